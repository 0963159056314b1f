"""Tables from and to pandas, polars and DuckDB. `benches` must be on the path, and BAYESD must name the binary."""

import io
import json

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import requests
from harness import BINARY, CSV, serving

rng = np.random.default_rng(1)
FRAME = pd.DataFrame(
    {
        "arm": rng.choice(["a rather long label", "é"], 500),
        "spend": rng.normal(1000, 300, 500).round(3),
        "visits": rng.poisson(3, 500).astype("uint8"),
        "paid": rng.random(500) < 0.3,
        "day": pd.date_range("2024-01-01", periods=500, tz="Europe/Berlin"),
    }
)


@pytest.fixture(scope="module")
def url():
    with serving(BINARY, "--log", "warn") as running:
        yield f"http://127.0.0.1:{running.port}"


def written(write, **options):
    sink = io.BytesIO()
    write(sink, **options)
    return sink.getvalue()


def duckdb_stream(sink):
    query = "select arm::enum('a rather long label', 'é') arm, spend::decimal(9, 3) spend, visits, paid from FRAME"
    table = pa.table(duckdb.sql(query))
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table, max_chunksize=64)


POLARS = pl.from_pandas(FRAME)
TABLES = {
    "pandas CSV": written(FRAME.to_csv),
    "pandas German CSV": written(FRAME.to_csv, sep=";", decimal=",", encoding="utf-16", index=False),
    "pandas text": FRAME.to_string(columns=["arm", "spend", "visits", "paid"], index=False, col_space=9).encode(),
    "pandas file": written(FRAME.to_feather),
    "pandas nullable": written(FRAME.convert_dtypes().astype({"arm": "category"}).to_feather, compression="zstd"),
    "polars CSV": written(POLARS.write_csv),
    "polars file": written(POLARS.write_ipc, compression="lz4"),
    "polars stream": written(POLARS.cast({"arm": pl.Categorical}).write_ipc_stream),
    "DuckDB": written(duckdb_stream),
}


@pytest.mark.parametrize("source", TABLES)
@pytest.mark.parametrize("column", ["spend", "visits", "paid"])
def test_a_frame_gives_the_answer_of_its_arrays(url, source, column):
    arms = [{"name": name, "data": rows[column].tolist()} for name, rows in FRAME.groupby("arm")]
    request = json.dumps({"arms": {"by": "arm", "data": {"column": column}}})
    answer = requests.post(f"{url}/compare", files={"table": TABLES[source]}, data={"request": request})
    assert answer.json() == requests.post(f"{url}/compare", json={"arms": arms}).json()


def test_infinities_in_csv_are_numbers_to_every_reader(url, tmp_path):
    """DuckDB takes a column that starts with one for dates. It would read 1e999, but pandas 2 would not."""
    request = {"distribution": {"family": "normal", "mean": 2, "sd": 1}, "p": [0.5, 0, 1]}
    path = tmp_path / "answer.csv"
    path.write_bytes(requests.post(f"{url}/quantile", json=request, headers={"Accept": CSV}).content)
    for frame in (pd.read_csv(path), pl.read_csv(path), duckdb.read_csv(path).df()):
        assert list(frame["values"]) == [2, -np.inf, np.inf]

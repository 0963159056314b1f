"""bayesd over HTTP against libraries in the caller's own process: `python frames.py [WORD ...]`.

bayesd's time includes writing the Arrow table and reading the answer. Each figure is the median of seven runs, in turn.
"""

import io
import json
import statistics
import sys
import timeit
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import ruptures
from harness import ARROW, JOINT, JSON, Json, Server, arrow_stream, encode, form, serving
from scipy import special, stats
from sklearn.linear_model import LinearRegression

Job = Callable[[], Any]
rng = np.random.default_rng(7)
AXES: Json = {"mu": {"start": -3, "stop": 3, "num": 2000}, "lambda": {"start": 0.01, "stop": 2, "num": 2000}}


def upload(server: Server, route: str, request: Json, table: Any, accept: str = JSON) -> Any:
    """`table` is a CSV file's bytes, or columns by name."""
    chunks, headers = form(request, arrow_stream(table) if isinstance(table, dict) else table)
    return post(server, route, chunks, headers | {"Accept": accept})


def post(server: Server, route: str, body: Any, headers: dict[str, str]) -> Any:
    connection = server.connect()
    connection.request("POST", route, body, headers)
    response = connection.getresponse()
    assert response.status == 200, response.read()
    if headers["Accept"] == JSON:
        return json.load(response)
    return [column.to_numpy() for column in pa.ipc.open_stream(response).read_all().columns]


def grid_in_process() -> Any:
    mu, precision = np.linspace(**AXES["mu"]), np.linspace(**AXES["lambda"])[:, None]
    return stats.norm.pdf(mu, 0, (2 * precision) ** -0.5) * stats.gamma.pdf(precision, 5, scale=1 / 6)


def draws_in_process() -> Any:
    precision = rng.gamma(5, 1 / 6, 10**6)
    return rng.standard_normal(10**6) / np.sqrt(2 * precision), precision


def workloads(server: Server) -> Iterator[tuple[str, Job, Job, float]]:
    """Name, bayesd, its peer, and the target ratio."""

    def computed(route: str, request: Json) -> Job:
        return lambda: post(server, route, encode({"distribution": JOINT, **request}), {"Accept": ARROW})

    yield "grid 2000x2000", computed("/grid", {"axes": AXES}), grid_in_process, 4
    yield "sample 1M joint", computed("/sample", {"n": 10**6}), draws_in_process, 2.5

    rows = 10**6
    visits = {"user": np.arange(rows), "arm": rng.choice(["control", "new"], rows), "won": rng.binomial(1, 0.1, rows)}
    export = pd.DataFrame(visits).to_csv(index=False).encode()
    by_arm = {"arms": {"by": "arm", "data": {"column": "won"}}}
    yield (
        "compare, 1M rows of CSV",
        lambda: upload(server, "/compare", by_arm, export),
        lambda: pd.read_csv(io.BytesIO(export)).groupby("arm")["won"].agg(["sum", "count"]),
        2,
    )

    def evaluation(route: str, field: str, points: Any) -> Job:
        request = {"distribution": {"family": "beta", "a": 41.5, "b": 459.5}, field: {"column": "at"}}
        return lambda: upload(server, route, request, {"at": points}, ARROW)

    x, p = rng.beta(41.5, 459.5, rows), rng.random(10**5)
    yield "pdf 1M", evaluation("/pdf", "x", x), lambda: stats.beta.pdf(x, 41.5, 459.5), 5
    yield "cdf 1M", evaluation("/cdf", "x", x), lambda: special.betainc(41.5, 459.5, x), 5
    yield "quantile 100k", evaluation("/quantile", "p", p), lambda: special.betaincinv(41.5, 459.5, p), 10

    predictors = rng.normal(size=(20, 200_000))
    y = predictors.sum(axis=0) + rng.normal(size=200_000)
    columns = {f"x{index}": column for index, column in enumerate(predictors)}
    linear = {"likelihood": "linear", "data": {"y": {"column": "y"}, "x": {name: {"column": name} for name in columns}}}
    yield (
        "regression 200k x 20",
        lambda: upload(server, "/posterior", linear, columns | {"y": y}),
        lambda: LinearRegression().fit(predictors.T, y),
        1.5,
    )

    series = np.repeat(rng.normal(0, 3, 20), 5000) + rng.normal(size=100_000)
    yield (
        "changepoints 100k",
        lambda: upload(server, "/changepoints", {"data": {"column": "value"}}, {"value": series}, ARROW),
        lambda: ruptures.KernelCPD("linear").fit_predict(series, pen=2 * np.log(len(series))),
        2,
    )


def main(words: list[str]) -> bool:
    """Prints a Markdown table, and says whether every target was met."""
    met = True
    print("| workload | bayesd, ms | peer, ms | ratio | target |\n|---|--:|--:|--:|--:|")
    with serving() as server:
        for name, ours, peer, target in workloads(server):
            if not words or any(word in name for word in words):
                runs = [[timeit.timeit(job, number=1) for job in (ours, peer)] for _ in range(7)]
                fast, slow = map(statistics.median, zip(*runs, strict=True))
                print(f"| {name} | {fast * 1e3:.3g} | {slow * 1e3:.3g} | {slow / fast:.1f} | {target} |", flush=True)
                met &= slow / fast >= target
    return met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))

"""The service against real Python clients. `benches` must be on the path, and BAYESD must name the binary."""

import io
import json
import subprocess

import fuzz
import jsonschema_rs
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from harness import ARROW, BINARY, CSV, JOINT, encode, serving

SWEEP = {"parameter": "a", "values": [0.2, 5]}
REQUESTS = [
    ("/sample", {"distribution": JOINT, "n": 70_000, "seed": 3}),
    ("/sample", {"distribution": {"family": "poisson", "rate": 4}, "n": 0, "seed": 3}),
    (
        "/sample",
        {
            "distribution": {"family": "dirichlet", "alpha": [0.001, 1], "labels": ['é, "a"', "b\nc"]},
            "n": 999,
            "seed": 3,
        },
    ),
    ("/grid", {"distribution": JOINT, "axes": {"lambda": {"start": 0}}, "log": True, "sweep": SWEEP}),
    ("/quantile", {"distribution": {"family": "student_t", "df": 0.1}, "p": [k / 5000 for k in range(5001)]}),
    ("/pdf", {"distribution": JOINT, "x": {"mu": 1.5, "lambda": 2.5}}),
]


@pytest.fixture(scope="module")
def server():
    # The low limit keeps the fuzzer's answers small.
    with serving(BINARY, "--log", "warn", "--max-values", "200000") as running:
        yield running


def fetch(server, route, request, accept):
    connection = server.connect()
    connection.request("POST", route, encode(request), {"Accept": accept})
    return io.BytesIO(connection.getresponse().read())


def bits(values):
    return np.asarray(values, dtype=object).astype(np.float64).ravel().tobytes()


@pytest.mark.parametrize(("route", "body"), REQUESTS)
def test_pyarrow_and_pandas_get_the_json_values_bit_for_bit(server, route, body):
    answer = server.ask(route, body)
    values = answer.pop("values")
    table = pa.ipc.open_stream(fetch(server, route, body, ARROW)).read_all()
    frame = pd.read_csv(fetch(server, route, body, CSV))
    for name, column in (values if isinstance(values, dict) else {"values": values}).items():
        assert bits(table[name].to_pylist()) == bits(column)
        assert bits(frame[name]) == bits(column)
    answer.pop("max", None)
    assert {key.decode(): json.loads(text) for key, text in (table.schema.metadata or {}).items()} == answer


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(server, tmp_path):
    url = f"http://127.0.0.1:{server.port}"
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = [
        "--url",
        url,
        "--checks",
        checks,
        "--seed",
        "1",
        "--max-examples",
        "40",
        "--suppress-health-check",
        "all",
    ]
    run = subprocess.run(
        ["schemathesis", "run", f"{url}/openapi.yaml", *options, "--phases", "examples,fuzzing"],
        cwd=tmp_path,
        timeout=1500,
    )
    assert run.returncode == 0


def test_every_catalogue_example_is_answered_within_the_schema(server):
    components = server.ask("/openapi.json")["components"]

    def check(name, value):
        jsonschema_rs.validate({"$ref": f"#/components/schemas/{name}", "components": components}, value)

    for family in server.ask("/families")["families"]:
        check("MomentsAnswer", server.ask("/moments", {"distribution": family["example"]}))
    for model in server.ask("/models")["models"]:
        check("PosteriorRequest", model["example"])
        check("PosteriorAnswer", server.ask("/posterior", model["example"]))


def test_mutated_requests_and_tables_find_no_fault():
    assert fuzz.main(seed=1, count=2000)

"""Sends mutated requests and tables to every route: `python fuzz.py [SEED [COUNT]]`.

The server runs with a small memory limit and a short deadline. It fails on a 500, an answer that is cut short, a NaN,
a wait past the deadline, or a peak over the limit. Needs Linux.
"""

import copy
import gzip
import http.client
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from harness import ARROW, BINARY, CSV, JSON, Json, Server, arrow_stream, encode, form, serving

MEMORY_MIB = 256
DEADLINE = 5
NUMBERS = [0, 1, -1, 2, 0.5, 1e-300, 5e-324, 1e300, -1e300, 1.7e308, 2**53, 1e9, 1e-9, 1 - 1e-16, 1000, 1e15]
OTHERS: list[Any] = [None, True, "", "Infinity", "=1", [], {}, [[]], [0] * 40, {"column": "k"}]
TEXTS = [b",", b";", b"\t", b'"', b"\n", b"\r", b"\0", b"\xff", b"NA", b"1e999", b"-", b" ", b"\xef\xbb\xbf", b",,,,"]
COLUMNS: Json = {"arm": ["a", "b"] * 20, "k": [step % 7 + step // 20 * 9 for step in range(40)], "n": [30] * 40}
K, N = {"column": "k"}, {"column": "n"}
TABLE_REQUESTS: list[tuple[str, Json]] = [
    ("/table", {}),
    ("/changepoints", {"data": K}),
    ("/monitor", {"likelihood": "binomial", "data": {"successes": K, "trials": N}}),
    ("/compare", {"arms": {"by": "arm", "data": K}, "missing": "drop"}),
    ("/plan", {"likelihood": "poisson", "arms": {"by": "arm", "data": K}, "more": [50]}),
    ("/rank", {"likelihood": "binomial", "groups": {"successes": K, "trials": N}}),
    ("/posterior", {"likelihood": "linear", "data": {"y": K, "x": {"b": {"column": "arm", "equals": "b"}}}}),
]


def examples(server: Server) -> Iterator[tuple[str, Json]]:
    """Those of OpenAPI, and each model's on the routes that take any model."""
    for route, methods in server.ask("/openapi.json")["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        yield from ((route, example["value"]) for example in content.get(JSON, {}).get("examples", {}).values())
    for model in server.ask("/models")["models"]:
        example = model["example"]
        bare = {"likelihood": example["likelihood"], "data": example["data"]}
        yield from ((route, one) for route in ("/posterior", "/changepoints", "/monitor") for one in (example, bare))
        if state := server.ask("/monitor", bare).get("state"):
            yield "/monitor", {"state": state, "data": example["data"]}


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Every container within `value`, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutated(request: Json, rng: random.Random) -> Json:
    request = copy.deepcopy(request)
    for _ in range(rng.choice([1, 1, 2, 4, 12])):
        container, key = rng.choice(list(places(request)))
        old = container[key]
        if rng.random() < 0.05:
            container[key] = copy.deepcopy(rng.choice(OTHERS))
        elif isinstance(old, int | float):
            container[key] = rng.choice([rng.choice(NUMBERS), 10 ** rng.randint(0, 12), 10 ** rng.uniform(-20, 20)])
        elif isinstance(old, list) and 0 < len(old) < 100 and all(isinstance(item, int | float) for item in old):
            run = [rng.choice([*old, *NUMBERS])] * rng.choice([0, 1, 7, 300])
            container[key] = rng.choice([old + run, run + old, old + run + old, old[: rng.randrange(4)]])
    return request


def damaged_table(rng: random.Random) -> bytes:
    rows = [list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows).encode()
    table = bytearray(rng.choice([text, text, gzip.compress(text), arrow_stream(COLUMNS).to_pybytes()]))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(table))
        piece = rng.choice([rng.choice(TEXTS), rng.randbytes(1)])
        table[at : at + rng.choice([0, len(piece)])] = piece
    return bytes(table)


def fault(server: Server, route: str, body: bytes, headers: dict[str, str], statuses: Counter[int]) -> str | None:
    began = time.monotonic()
    connection = server.connect()
    try:
        connection.request("POST", route, body, headers)
        response = connection.getresponse()
        answer = response.read()
    except (OSError, http.client.HTTPException) as error:
        return repr(error)
    statuses[response.status] += 1
    media_type = response.headers["Content-Type"]
    if response.status >= 500 or time.monotonic() - began > DEADLINE + 1:
        return f"{response.status} after {time.monotonic() - began:.1f} s"
    if media_type == ARROW:
        pa.ipc.open_stream(answer).read_all()
    elif media_type.endswith("json"):
        json.loads(answer)
    return "NaN" if media_type != ARROW and b"NaN" in answer and response.status == 200 else None


def main(seed: int = 0, count: int = 20_000) -> bool:
    rng = random.Random(seed)
    statuses: Counter[int] = Counter()
    faults = 0
    limits = ["--memory-bytes", str(MEMORY_MIB << 20), "--timeout-seconds", str(DEADLINE), "--max-work-seconds", "1"]
    with serving(BINARY, "--log", "error", "--max-values", "200000", *limits) as server:
        requests = list(examples(server))
        for _ in range(count):
            headers = {"Accept": f"{rng.choice([JSON, JSON, CSV, ARROW])}, {JSON};q=0.5"}
            if rng.random() < 0.25:
                route, request = rng.choice(TABLE_REQUESTS)
                chunks, form_headers = form(request, damaged_table(rng))
                body, headers = b"".join(chunks), headers | form_headers
            else:
                route, request = rng.choice(requests)
                body = encode(mutated(request, rng))
            if why := fault(server, route, body, headers, statuses):
                print(f"{why}: {route} {body[:1500]!r}", flush=True)
                faults += 1
        peak = server.mebibytes("VmHWM")
    print(f"{count} requests: statuses {dict(statuses)}, {faults} faults, peak {peak:.0f} MiB")
    return faults == 0 and peak < MEMORY_MIB


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))

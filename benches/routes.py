"""Times the routes that take data, in each format and at three sizes: `python routes.py [WORD ...]`.

The data goes as JSON, CSV or Arrow, and the answer comes in the same format where the route has it. Each figure is
milliseconds to the last byte, the best of three. BENCH_SEED draws other data.
"""

import os
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from harness import ARROW, CSV, JSON, Json, Server, arrow_stream, encode, form, serving

rng = np.random.default_rng(int(os.environ.get("BENCH_SEED", "0")))
Column = Callable[[str], Any]
SIZES = [100, 10_000, 100_000]
PREDICTORS = [f"x{index}" for index in range(8)]
PRIOR = {"family": "normal_gamma", "m": 0, "beta": 0.1, "a": 1, "b": 1}


def table(rows: int) -> Json:
    level = rng.uniform(1, 4, 5)[np.arange(rows) * 5 // rows]
    trials = 1 + rng.poisson(rng.gamma(2, 150, rows))
    return {
        "value": (level + rng.standard_t(5, rows)).round(4),
        "other": rng.normal(2.5, 1.5, rows).round(4),
        "count": rng.negative_binomial(5, 1 / (1 + 3 * level)),
        "trials": trials,
        "successes": rng.binomial(trials, rng.beta(20, 180, rows)),
        **{name: rng.normal(size=rows).round(4) for name in PREDICTORS},
    }


def arms(column: Column) -> Json:
    return {"arms": [{"name": name, "data": column(name)} for name in ("value", "other")]}


def regression(column: Column) -> Json:
    return {"likelihood": "linear", "data": {"y": column("value"), "x": {name: column(name) for name in PREDICTORS}}}


def rates(column: Column) -> Json:
    return {"successes": column("successes"), "trials": column("trials")}


WORKLOADS: list[tuple[str, str, Callable[[Column], Json]]] = [
    ("/compare", "normal arms", arms),
    ("/plan", "normal arms", arms),
    ("/posterior", "8 predictors", regression),
    (
        "/posterior",
        "and predictions",
        lambda column: regression(column) | {"predict": {"x": regression(column)["data"]["x"]}},
    ),
    ("/rank", "rates", lambda column: {"likelihood": "binomial", "groups": rates(column)}),
    ("/prior", "rates", lambda column: {"likelihood": "binomial", "groups": rates(column)}),
    ("/changepoints", "default", lambda column: {"data": column("value")}),
    ("/changepoints", "with a prior", lambda column: {"data": column("value"), "prior": PRIOR}),
    ("/changepoints", "counts", lambda column: {"likelihood": "poisson", "data": column("count")}),
    ("/monitor", "default", lambda column: {"data": column("value")}),
    ("/monitor", "counts", lambda column: {"likelihood": "poisson", "data": column("count")}),
    ("/monitor", "rates", lambda column: {"likelihood": "binomial", "data": rates(column)}),
]


def milliseconds(server: Server, route: str, request: Callable[[Column], Json], data: Json, media_type: str) -> str:
    used: Json = {}

    def named(name: str) -> Json:
        used[name] = data[name]
        return {"column": name}

    fields = request(named)
    body, headers = encode(request(data.__getitem__)), dict[str, str]()
    if media_type != JSON:
        file = arrow_stream(used) if media_type == ARROW else pd.DataFrame(used).to_csv(index=False).encode()
        chunks, headers = form(fields, file)
        body = b"".join(chunks)
    timings = [server.time(route, body, f"{media_type}, {JSON};q=0.5", headers) for _ in range(3)]
    best = min(timings, key=lambda timing: timing.seconds)
    return f"{float(f'{best.seconds * 1e3:.2g}'):g}" if best.status == 200 else f"({best.status})"


def main(words: list[str]) -> None:
    tables = [table(rows) for rows in SIZES]
    print(f"| JSON, CSV, Arrow | {' | '.join(f'{rows:,} rows' for rows in SIZES)} |\n|---|--:|--:|--:|")
    with serving() as server:
        for route, name, request in WORKLOADS:
            if not words or any(word in route + name for word in words):
                cells = [
                    ", ".join(milliseconds(server, route, request, data, kind) for kind in (JSON, CSV, ARROW))
                    for data in tables
                ]
                print(f"| `{route}`, {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

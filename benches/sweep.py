"""Times every family on every array route: `python sweep.py [VALUES [FORMAT [FACTOR]]]`.

VALUES is 100000 and FORMAT is json, csv or arrow. FACTOR multiplies the shapes and counts of each
family's example, to reach tiny or huge parameters. Prints milliseconds, the best of three.
"""

import random
import sys
from typing import Any

from harness import ARROW, CSV, JSON, Json, Server, encode, serving

ROUTES = ("/pdf", "/cdf", "/quantile", "/sample", "/grid")
SCALED = {"a", "b", "alpha", "shape", "df", "r", "n", "rate", "mean"}


def scaled(value: Any, key: str, factor: float) -> Any:
    if isinstance(value, dict):
        return {name: scaled(item, name, factor) for name, item in value.items()}
    if isinstance(value, list):
        return [scaled(item, key, factor) for item in value]
    if key == "n":
        return max(1, round(value * factor))
    return value * factor if key in SCALED else value


def requests(server: Server, distribution: Json, values: int) -> dict[str, Json]:
    """The points are the distribution's own draws."""
    sample, rng = {"n": values, "seed": 1}, random.Random(1)
    draws = server.ask("/sample", {"distribution": distribution, **sample})["values"]
    if isinstance(draws, dict):
        axes = {name: {"num": max(1, round(values**0.5))} for name in list(draws)[:2]}
        return {"/pdf": {"x": draws}, "/sample": sample, "/grid": {"axes": axes}}
    inputs = (
        {"x": draws},
        {"x": draws},
        {"p": [rng.random() for _ in draws]},
        sample,
        {"axes": {"x": {"num": values}}},
    )
    return dict(zip(ROUTES, inputs))


def cell(server: Server, route: str, request: Json, accept: str) -> str:
    body = encode(request)
    runs = [server.time(route, body, accept)]
    runs += [server.time(route, body, accept) for _ in range(2 if runs[0].seconds < 1 else 0)]
    return f"{min(run.seconds for run in runs) * 1e3:.3g}" if runs[0].status == 200 else f"({runs[0].status})"


def main(values: str = "100000", kind: str = "json", factor: str = "1") -> None:
    accept = {"json": JSON, "csv": CSV, "arrow": ARROW}[kind]
    print(f"| family | {' | '.join(ROUTES)} |\n|---|{'--:|' * len(ROUTES)}")
    with serving() as server:
        for family in server.ask("/families")["families"]:
            distribution = scaled(family["example"], "", float(factor))
            asked = requests(server, distribution, int(values))
            cells = (
                cell(server, r, {"distribution": distribution, **asked[r]}, accept) if r in asked else ""
                for r in ROUTES
            )
            print(f"| {family['name']} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""What the calibration's scenarios share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from harness import Json, Server

Rng = np.random.Generator
Draw = Callable[[Rng], Any]
Measure = Callable[[Server, Rng], float]


@dataclass
class Scenario:
    name: str
    measure: Measure
    low: float
    high: float


def ask_all(server: Server, route: str, requests: list[Json]) -> list[Json]:
    batches = (requests[first : first + 25] for first in range(0, len(requests), 25))
    return [answer for batch in batches for answer in server.ask(route, batch)]


def bursty(mean: float, dispersion: float, count: int) -> Draw:
    return lambda rng: rng.negative_binomial(mean / (dispersion - 1), 1 / dispersion, count)


def clicks(a: float, b: float, views: int, count: int) -> Draw:
    """Units that each have their own chance, from Beta(a, b)."""

    def draw(rng: Rng) -> Json:
        trials = 1 + rng.poisson(views, count)
        return {"successes": rng.binomial(trials, rng.beta(a, b, count)), "trials": trials}

    return draw

"""Series whose truth is known, for `calibrate.py`."""

from typing import Any

import numpy as np
from harness import Server
from scenario import Draw, Measure, Rng, Scenario, ask_all, bursty, clicks
from scipy.signal import lfilter

STEPS = np.arange(200)
CHANGE = 120
LATER = STEPS >= CHANGE
LONG = np.arange(1000)


def changed(draw: Draw, at: int | None = None, **fields: Any) -> Measure:
    """How often a series shows a change: any, or one within five steps of `at`."""

    def measure(server: Server, rng: Rng) -> float:
        answers = ask_all(server, "/changepoints", [{"data": draw(rng), **fields} for _ in range(1000)])
        found = [np.array(answer["changepoints"]) for answer in answers]
        return float(np.mean([len(steps) > 0 if at is None else any(abs(steps - at) <= 5) for steps in found]))

    return measure


def alarmed(draw: Draw, steps: range = range(1000), **fields: Any) -> Measure:
    """The share of `steps` that raise an alarm."""

    def measure(server: Server, rng: Rng) -> float:
        answers = ask_all(server, "/monitor", [{"data": draw(rng), **fields} for _ in range(200)])
        return float(np.mean([np.isin(steps, answer["alarms"]) for answer in answers]))

    return measure


def noisy(signal: Any) -> Draw:
    return lambda rng: rng.normal(signal)


def autoregressive(rho: float) -> Draw:
    return lambda rng: lfilter([1], [1, -rho], rng.normal(size=400))[200:]


SCENARIOS = [
    Scenario("false changes: noise", changed(noisy(0 * STEPS)), 0, 0.05),
    Scenario("false changes: ten values", changed(noisy(np.zeros(10))), 0, 0.05),
    Scenario("false changes: outliers, t with 3 df", changed(lambda rng: rng.standard_t(3, 200)), 0, 0.08),
    Scenario("false changes: lognormal noise", changed(lambda rng: rng.lognormal(size=200)), 0, 0.1),
    Scenario("false changes: autocorrelation 0.5", changed(autoregressive(0.5)), 0, 0.08),
    Scenario("false changes: autocorrelation 0.7", changed(autoregressive(0.7)), 0, 0.08),
    Scenario("false changes: autocorrelation 0.9", changed(autoregressive(0.9)), 0, 0.4),
    Scenario("false changes: a steady trend", changed(noisy(STEPS / 20)), 0, 0.05),
    Scenario("false changes: bursty counts", changed(bursty(18, 10, 200), likelihood="poisson"), 0, 0.08),
    Scenario("false changes: daily rates", changed(clicks(30, 270, 5000, 200), likelihood="binomial"), 0, 0.08),
    Scenario("changes found: a step of 1.5 sd", changed(noisy(1.5 * LATER), CHANGE), 0.84, 1),
    Scenario("changes found: a tripled sd", changed(lambda rng: rng.normal(0, 1 + 2 * LATER), CHANGE), 0.84, 1),
    Scenario(
        "changes found: counts from 5 to 9",
        changed(lambda rng: rng.poisson(5 + 4 * LATER), CHANGE, likelihood="poisson"),
        0.9,
        1,
    ),
    Scenario("false alarms: noise", alarmed(noisy(0 * LONG)), 0.0003, 0.002),
    Scenario("false alarms: bursty counts", alarmed(bursty(100, 50, 1000), likelihood="poisson"), 0, 0.003),
    Scenario("false alarms: daily rates", alarmed(clicks(30, 270, 5000, 1000), likelihood="binomial"), 0, 0.003),
    Scenario("false alarms: after a shift of 10 sd", alarmed(noisy(10 * LATER), range(126, 200)), 0, 0.003),
    Scenario("spikes found: 6 sd", alarmed(noisy(6 * (STEPS == 120)), range(120, 121)), 0.95, 1),
    Scenario(
        "spikes found: 6 sd, after one of 1,000",
        alarmed(noisy(1000 * (STEPS == 110) + 6 * (STEPS == 120)), range(120, 121)),
        0.95,
        1,
    ),
]

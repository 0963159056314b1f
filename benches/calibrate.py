"""Simulates data whose truth is known, and prints how often the default answers hold.

    python benches/calibrate.py [SEED [WORD ...]]

Words pick scenarios by name. It fails if a share is outside its range, which allows for the simulation's noise.
"""

import sys
import zlib
from typing import Any

import numpy as np
import series_scenarios
from harness import Json, Server, serving
from scenario import Draw, Measure, Rng, Scenario, ask_all, bursty, clicks


def comparison(likelihood: str, baseline: Any, other: Any) -> Json:
    return {"likelihood": likelihood, "arms": [{"name": "old", "data": baseline}, {"name": "new", "data": other}]}


def readouts(server: Server, requests: list[Json]) -> list[Json]:
    return [answer["arms"][1]["versus_baseline"] for answer in ask_all(server, "/compare", requests)]


def winner_rate(likelihood: str, baseline: Draw, other: Draw | None = None) -> Measure:
    """How often either arm is better with a probability over 0.975."""

    def measure(server: Server, rng: Rng) -> float:
        requests = [comparison(likelihood, baseline(rng), (other or baseline)(rng)) for _ in range(2000)]
        chances = np.array([readout["probability_better"] for readout in readouts(server, requests)])
        return float(np.mean((chances < 0.025) | (chances > 0.975)))

    return measure


def stop_rate(chances: tuple[float, float]) -> Measure:
    """How often the Bayes factor passes 10 on any of 15 days with 1,500 visitors an arm."""

    def stops(server: Server, rng: Rng) -> bool:
        totals = [np.cumsum(rng.binomial(1500, chance, 15)) for chance in chances]
        days = [[{"successes": int(arm[day]), "trials": 1500 * (day + 1)} for arm in totals] for day in range(15)]
        looks = readouts(server, [comparison("binomial", *arms) for arms in days])
        return bool(max(look["log_bayes_factor"] for look in looks) > np.log(10))

    return lambda server, rng: float(np.mean([stops(server, rng) for _ in range(400)]))


def lift_coverage(likelihood: str, baseline: Draw, other: Draw, truth: float) -> Measure:
    def measure(server: Server, rng: Rng) -> float:
        requests = [comparison(likelihood, baseline(rng), other(rng)) for _ in range(2000)]
        intervals = [readout["lift"]["interval"] for readout in readouts(server, requests)]
        return float(np.mean([low <= truth <= high for low, high in intervals]))

    return measure


def rank_coverage(likelihood: str, values: Draw, size: float) -> Measure:
    """How often a group's interval holds its true value. Sizes vary from half of `size` to twice it."""

    def measure(server: Server, rng: Rng) -> float:
        held = []
        for _ in range(400):
            truth = values(rng)
            sizes = size * rng.uniform(0.5, 2, len(truth))
            if likelihood == "binomial":
                groups = {"successes": rng.binomial(sizes.astype(int), truth), "trials": sizes.astype(int)}
            else:
                groups = {"counts": rng.poisson(truth * sizes), "exposure": sizes}
            items = server.ask("/rank", {"likelihood": likelihood, "groups": groups})["items"]
            ranked = truth[items["index"]]
            held.append((items["lower"] <= ranked) & (ranked <= items["upper"]))
        return float(np.mean(held))

    return measure


def poisson(mean: float, count: int) -> Draw:
    return lambda rng: rng.poisson(mean, count)


def lognormal(sdlog: float, count: int) -> Draw:
    return lambda rng: rng.lognormal(0, sdlog, count)


def waits(mean: float, count: int) -> Draw:
    return lambda rng: rng.exponential(mean, count)


def chances(a: float, b: float, count: int) -> Draw:
    return lambda rng: rng.beta(a, b, count)


SCENARIOS = [
    Scenario("false winners: Poisson counts", winner_rate("poisson", poisson(3, 200)), 0.03, 0.07),
    Scenario("false winners: sessions a user", winner_rate("poisson", bursty(5, 6, 500)), 0.03, 0.07),
    Scenario("false winners: a mild excess", winner_rate("poisson", bursty(4, 1.4, 300)), 0.03, 0.07),
    Scenario("false winners: ten daily counts", winner_rate("poisson", bursty(100, 5, 10)), 0.02, 0.085),
    Scenario("false winners: three daily counts", winner_rate("poisson", bursty(100, 5, 3)), 0.02, 0.085),
    Scenario("false winners: clicks a user", winner_rate("binomial", clicks(1, 9, 20, 400)), 0.03, 0.07),
    Scenario("false winners: skewed waits", winner_rate("exponential", lognormal(1.2, 1000)), 0.03, 0.07),
    Scenario("true winners: Poisson counts", winner_rate("poisson", poisson(3, 200), poisson(3.5, 200)), 0.74, 1),
    Scenario("false stops: daily looks", stop_rate((0.1, 0.1)), 0, 0.05),
    Scenario("true stops: a lift of a fifth", stop_rate((0.1, 0.12)), 0.9, 1),
    Scenario("lift held: waits", lift_coverage("exponential", waits(1, 40), waits(1.5, 40), 0.5), 0.93, 0.98),
    Scenario(
        "lift held: lognormal means",
        lift_coverage("lognormal", lognormal(0.5, 60), lognormal(1, 60), np.expm1(0.375)),
        0.93,
        0.975,
    ),
    Scenario("ranks held: four rare rates", rank_coverage("binomial", chances(4, 4000, 4), 10000), 0.915, 0.99),
    Scenario("ranks held: eight shops", rank_coverage("binomial", chances(20, 180, 8), 100), 0.925, 0.99),
    Scenario("ranks held: thirty wide rates", rank_coverage("binomial", chances(1, 4, 30), 20), 0.935, 0.975),
    Scenario("ranks held: six counts", rank_coverage("poisson", lambda rng: rng.gamma(10, 1, 6), 1), 0.92, 0.99),
    *series_scenarios.SCENARIOS,
]


def main() -> None:
    seed, *words = sys.argv[1:] or ["0"]
    chosen = [scenario for scenario in SCENARIOS if not words or any(word in scenario.name for word in words)]
    outside = 0
    with serving() as server:
        for scenario in chosen:
            share = scenario.measure(server, np.random.default_rng(zlib.crc32((seed + scenario.name).encode())))
            outside += not scenario.low <= share <= scenario.high
            print(f"| {scenario.name} | {share:.2%} | {scenario.low:.2%} to {scenario.high:.2%} |", flush=True)
    sys.exit(outside > 0)


if __name__ == "__main__":
    main()

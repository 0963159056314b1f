"""Times bayesd beside the SciPy baseline and a plain Rust one, in one run: `python versus_scipy.py [WORD ...]`.

Needs curl, wrk and Cargo. Words pick workloads by name, and BENCH_SEED draws other parameters and data.
Small requests are timed as throughput over 16 connections, and large ones as the median time to the
last byte, the servers in turn. The baselines always answer in full-precision JSON.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from harness import ARROW, JSON, Json, encode, serving

rng = random.Random(os.environ.get("BENCH_SEED", "0"))
JOINT = {"family": "normal_gamma", "m": rng.uniform(-1, 1), "beta": rng.uniform(1, 3)}
JOINT |= {"a": rng.uniform(3, 8), "b": rng.uniform(4, 8)}
BETA = {"family": "beta", "a": rng.uniform(30, 70), "b": rng.uniform(400, 800)}
COUNTS = {"likelihood": "binomial", "prior": BETA, "data": {"successes": 41, "trials": 500}}


def grid(num: int) -> Json:
    axes = {"mu": {"start": -3, "stop": 3, "num": num}, "lambda": {"start": 0.01, "stop": 2, "num": num}}
    return {"distribution": JOINT, "axes": axes}


def draws(distribution: Json) -> Json:
    return {"distribution": distribution, "n": 10**6, "seed": 1}


def points(n: int, top: float) -> list[float]:
    return [rng.uniform(0, top) for _ in range(n)]


def arms() -> Json:
    wins = {name: rng.randint(8000, 8400) for name in "ab"}
    return {
        "arms": [{"name": name, "distribution": {"family": "beta", "a": k, "b": 45000 - k}} for name, k in wins.items()]
    }


def bandit_step(size: int) -> Json:
    labels = ["intercept", *(f"x{index}" for index in range(1, size))]
    root = [[0.0] * row + [rng.uniform(9, 11), *points(size - row - 1, 1)] for row in range(size)]
    prior = {"family": "multivariate_normal_gamma", "labels": labels, "m": points(size, 0.1), "root": root}
    data = {"y": points(1, 1), "x": {label: points(1, 1) for label in labels[1:]}}
    return {"likelihood": "linear", "prior": prior | {"a": 50, "b": 40}, "data": data}


def groups(n: int) -> Json:
    trials = [1 + int(rng.lognormvariate(4, 1.5)) for _ in range(n)]
    return {
        "likelihood": "binomial",
        "groups": {"successes": [round(t * rng.betavariate(5, 20)) for t in trials], "trials": trials},
    }


# Name, route, request, format (None: a small request, timed as throughput) and target ratio.
WORKLOADS: list[tuple[str, str, Callable[[], Json], str | None, float]] = [
    ("pdf one point", "/pdf", lambda: {"distribution": JOINT, "x": {"mu": 1.5, "lambda": 2.5}}, None, 8),
    ("moments", "/moments", lambda: {"distribution": BETA}, None, 7),
    ("posterior counts", "/posterior", lambda: COUNTS, None, 7),
    ("bandit step", "/posterior", lambda: bandit_step(20), None, 5),
    ("grid 200x200", "/grid", lambda: grid(200), JSON, 2),
    ("grid 1000x1000", "/grid", lambda: grid(1000), JSON, 2.2),
    ("grid 1000x1000 digits", "/grid", lambda: grid(1000) | {"digits": 5}, JSON, 3.5),
    ("grid 1000x1000 arrow", "/grid", lambda: grid(1000), ARROW, 8),
    ("sample 1M joint", "/sample", lambda: draws(JOINT), JSON, 2.5),
    ("sample 1M joint arrow", "/sample", lambda: draws(JOINT), ARROW, 8),
    ("sample 1M beta", "/sample", lambda: draws(BETA), JSON, 2.5),
    ("pdf 1M", "/pdf", lambda: {"distribution": BETA, "x": points(10**6, 0.2)}, JSON, 4.5),
    ("quantile 100k", "/quantile", lambda: {"distribution": BETA, "p": points(10**5, 1)}, JSON, 8),
    (
        "posterior 1M values",
        "/posterior",
        lambda: {"likelihood": "normal", "prior": JOINT, "data": points(10**6, 9)},
        JSON,
        3.5,
    ),
    ("compare two arms", "/compare", arms, JSON, 15),
    ("rank 100k", "/rank", lambda: groups(10**5), JSON, 8),
]

# Words in the names of those that the plain Rust baseline answers.
PLAIN_WORKLOADS = ["grid", "1M", "quantile", "pdf one"]


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def latency(url: str, body: Path, accept: str) -> float:
    options = ["-sf", "-m", "30", "-o", os.devnull, "-H", "Expect:", "-H", f"Accept: {accept}"]
    return float(output("curl", *options, "-w", "%{time_total}", "--data-binary", f"@{body}", url))


def time_per_request(url: str, body: Path) -> float:
    script = body.with_suffix(".lua")
    script.write_text(f'wrk.method = "POST"\nwrk.body = [==[{body.read_text()}]==]\n')
    report = output("wrk", "-t1", "-c16", "-d2s", "-s", str(script), url)
    rate = re.search(r"Requests/sec:\s*([\d.]+)", report)
    if "Non-2xx" in report or not rate:
        raise RuntimeError(f"{url} refused requests under load")
    return 1 / float(rate[1])


def measure(urls: list[str], body: Path, accept: str | None) -> list[float]:
    """Seconds for bayesd, whose URL is the first, and for each baseline."""
    if accept is None:
        runs = [[time_per_request(url, body) for url in urls] for _ in range(3)]
    else:
        runs = [[latency(urls[0], body, accept), *(latency(url, body, JSON) for url in urls[1:])] for _ in range(12)][
            1:
        ]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def built_plain() -> str:
    folder = Path(__file__).parent / "plain"
    output("cargo", "build", "--release", "--manifest-path", f"{folder}/Cargo.toml", "--target-dir", f"{folder}/target")
    return f"{folder}/target/release/plain"


def main(words: list[str]) -> bool:
    """Prints a Markdown table, and says whether every target was met."""
    uvicorn = [sys.executable, "-m", "uvicorn", "baseline:app", "--app-dir", str(Path(__file__).parent)]
    workers = ["--workers", str(len(os.sched_getaffinity(0))), "--log-level", "warning"]
    # Each worker has one core, on which BLAS threads would only fight.
    os.environ["OMP_NUM_THREADS"] = "1"
    met = True
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(*command)) for command in ([], uvicorn + workers, [built_plain()])]
        body = Path(stack.enter_context(tempfile.TemporaryDirectory()), "body.json")
        time.sleep(5)  # The port opens before the workers have imported SciPy.
        print(
            "| workload | bayesd, ms | SciPy, ms | ratio | target | plain Rust, ms | ratio |\n|---" + "|--:" * 6 + "|"
        )
        for name, route, request, accept, target in WORKLOADS:
            if words and not any(word in name for word in words):
                continue
            body.write_bytes(encode(request()))
            able = servers if any(word in name for word in PLAIN_WORKLOADS) else servers[:2]
            ours, scipy, *plain = measure([f"http://127.0.0.1:{server.port}{route}" for server in able], body, accept)
            cells = [f"{ours * 1e3:.3g}", f"{scipy * 1e3:.3g}", f"{scipy / ours:.1f}", str(target)]
            cells += [f"{plain[0] * 1e3:.3g}", f"{plain[0] / ours:.1f}"] if plain else ["", ""]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
            met &= scipy / ours >= target
    return met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))

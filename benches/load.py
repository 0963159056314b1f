"""Load and fault scenarios on loopback, each against a fresh server: `python load.py [NAME ...]`.

Each prints its figures and fails if one is out of bounds. Needs Linux, and nginx for `replicas`.
SOAK_SECONDS shortens the soak from its five minutes.
"""

import gzip
import itertools
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from harness import ARROW, BINARY, CSV, JOINT, JSON, Json, Server, Timing, await_port, encode, form, free_port, serving

Request = tuple[str, bytes, str] | tuple[str, bytes, str, dict[str, str]]
SMALL = ("/posterior", encode({"likelihood": "binomial", "data": {"successes": 41, "trials": 500}}), JSON)


def upload(route: str, request: Json, table: bytes) -> Request:
    chunks, headers = form(request, table)
    return route, b"".join(chunks), JSON, headers


def draws(n: int) -> bytes:
    return encode({"distribution": JOINT, "n": n, "seed": 1})


def arms(count: int) -> Json:
    data = [{"successes": 8000 + 37 * index % 400, "trials": 45000} for index in range(count)]
    return {"likelihood": "binomial", "arms": [{"name": str(index), "data": each} for index, each in enumerate(data)]}


SHORT = ("/compare", encode(arms(2)), JSON)


def groups(count: int) -> Json:
    """Groups whose counts nearly all differ, which is the slowest case."""
    rng = random.Random(1)
    trials = [rng.randint(1, 100_000) for _ in range(count)]
    columns = {"successes": [round(n * rng.betavariate(5, 20)) for n in trials], "trials": trials}
    return {"likelihood": "binomial", "groups": {**columns, "names": [f"item {index}" for index in range(count)]}}


@contextmanager
def traffic(server: Server, requests: Sequence[Request], clients: int, pause: float = 0) -> Iterator[list[Timing]]:
    """Clients that go round `requests` until the block ends, or for at most 15 minutes."""
    timings: list[Timing] = []
    stop, deadline = threading.Event(), time.monotonic() + 900

    def client(first: int) -> None:
        for request in itertools.islice(itertools.cycle(requests), first, None):
            if stop.wait(pause) or time.monotonic() > deadline:
                return
            timings.append(server.time(*request))

    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(client, index) for index in range(clients)]
        try:
            yield timings
        finally:
            stop.set()
        for future in running:
            future.result()


def gauge(server: Server, name: str) -> float:
    connection = server.connect()
    connection.request("GET", "/metrics")
    lines = connection.getresponse().read().decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"bayesd_{name} "))


def streaming() -> bool:
    with serving() as server:
        one, ten, twenty = (server.time("/sample", draws(n * 10**6)) for n in (1, 10, 20))
        peak = server.mebibytes("VmHWM")
    print(f"1M, 10M and 20M joint draws: {one.seconds:.3f}, {ten.seconds:.2f} and {twenty.seconds:.2f} s")
    print(f"20M: first byte after {twenty.first_byte * 1e3:.1f} ms, peak {peak:.0f} MiB")
    return ten.seconds < 13 * one.seconds and twenty.first_byte < 0.02 and peak < 64


def stalled() -> bool:
    body = draws(10**7)
    with serving() as server:
        idle = [server.connect() for _ in range(40)]
        for connection in idle:
            connection.request("POST", "/sample", body)
        with traffic(server, [SMALL], 1, 0.002) as small, ThreadPoolExecutor(4) as pool:
            active = list(pool.map(lambda _: server.time("/sample", body), range(4)))
        peak, whole = server.mebibytes("VmHWM"), server.time("/sample", body).size
        for connection in idle:
            connection.close()
    p99 = sorted(timing.seconds for timing in small)[int(0.99 * len(small))]
    arrived = sum(timing.status == 200 and timing.size == whole for timing in active)
    print(f"40 stalled and 4 active readers: {arrived} whole in {max(timing.seconds for timing in active):.1f} s")
    print(f"p99 of {len(small)} small requests {p99 * 1e3:.1f} ms, peak {peak:.0f} MiB")
    return arrived == 4 and p99 < 0.05 and peak < 256 and all(timing.status == 200 for timing in small)


def never_read() -> bool:
    with serving(BINARY, "--log", "off", "--threads", "8") as server:
        readers = [server.connect() for _ in range(128)]
        for connection in readers:
            connection.request("POST", "/sample", draws(10**7))
        time.sleep(2)
        held, reserved = server.mebibytes("VmRSS"), gauge(server, "reserved_bytes") / 2**20
        short, long = server.time(*SHORT), server.time("/sample", draws(10**6))
        for connection in readers:
            connection.close()
        time.sleep(5)
        after = server.mebibytes("VmRSS")
    print(
        f"128 readers that never read: {held:.0f} MiB resident, {reserved:.0f} reserved, {after:.0f} after they leave"
    )
    print(f"meanwhile a comparison: {short.status} in {short.seconds * 1e3:.1f} ms; a million draws: {long.status}")
    return held < reserved + 64 and after < 100 and short.status == long.status == 200


def fairness() -> bool:
    parts = [{"family": "student_t", "df": 1.5, "loc": 1000 * index} for index in range(200)]
    wide = {"family": "beta_binomial", "n": 1e12, "a": 2, "b": 3}
    skewed = {"likelihood": "lognormal", "arms": [{"name": name, "data": [1, 2, 4]} for name in "ab"]}
    series = [random.random() for _ in range(500_000)]
    long_jobs: list[tuple[str, Any]] = [
        ("/compare", [arms(20)] * 100),
        ("/compare", [skewed] * 150),
        ("/moments", {"distribution": {"family": "mixture", "weights": [1] * 200, "components": parts}}),
        ("/grid", {"distribution": wide, "sweep": {"parameter": "a", "values": {"start": 1, "stop": 9, "num": 9999}}}),
        ("/rank", groups(200_000)),
        ("/changepoints", {"data": series}),
        ("/monitor", {"data": series}),
        ("/sample", {"distribution": {"family": "dirichlet", "alpha": [2] * 100}, "n": 50_000}),
    ]
    passed = True
    for route, request in long_jobs:
        load = [(route, encode(request), JSON)]
        with serving() as server, traffic(server, load, 4) as long, traffic(server, [SHORT], 1, 0.01) as short:
            time.sleep(4)
        slowest = max(timing.seconds for timing in short)
        print(f"beside four {route} of {long[0].seconds:.1f} s, the slowest comparison: {slowest * 1e3:.0f} ms")
        passed &= slowest < 0.1 and all(timing.status == 200 for timing in short + long)
    return passed


def stops() -> bool:
    def lost_by_one_client(server: Server) -> bool:
        """Sends on one connection until it is told to close, which loses nothing, or until it is cut off."""
        connection = server.connect()
        try:
            while True:
                connection.request("POST", SMALL[0], SMALL[1])
                with connection.getresponse() as response:
                    response.read()
                    if response.will_close:
                        return False
        except ConnectionError:
            return True

    lost = 0
    for _ in range(20):
        with serving() as server, ThreadPoolExecutor(8) as pool:
            clients = pool.map(lost_by_one_client, [server] * 8)
            time.sleep(0.3)
            server.process.terminate()
            lost += sum(clients)
    print(f"20 stops with 8 pooled clients: {lost} requests lost")
    return lost == 0


def bodies() -> bool:
    passed = True
    for pair in (b"0.1234567890123456,8.6543210987654321,", b"0,1,"):
        body = b'{"likelihood":"normal","data":[' + pair * ((60 << 20) // len(pair)) + b"1]}"
        with serving() as server, ThreadPoolExecutor(50) as pool:
            statuses = Counter(timing.status for timing in pool.map(server.time, ["/posterior"] * 50, [body] * 50))
            peak = server.mebibytes("VmHWM")
        print(f"50 bodies of 60 MiB at {len(pair) // 2} bytes a value: statuses {dict(statuses)}, peak {peak:.0f} MiB")
        passed &= set(statuses) <= {200, 503} and statuses[200] > 0 and peak < 1024
    return passed


def capped() -> bool:
    """Requests that each need much of the memory, all at once."""
    ones = [1] * 4_000_000
    requests = [
        ("/posterior", encode({"likelihood": "lognormal", "data": ones + [2]}), JSON),
        ("/posterior", encode({"likelihood": "binomial", "data": [True, False] * 1_000_000}), JSON),
        ("/changepoints", encode({"data": [random.random() for _ in range(200_000)]}), JSON),
        ("/changepoints", encode({"likelihood": "poisson", "data": ones[:100_000], "hazard": 0.01}), JSON),
        ("/monitor", encode({"data": ones[:700_000]}), JSON),
        ("/rank", encode(groups(100_000)), JSON),
        ("/sample", encode({"distribution": {"family": "dirichlet", "alpha": [2] * 100}, "n": 40_000}), JSON),
        ("/sample", draws(10**6), JSON),
    ]
    with serving(BINARY, "--log", "off", "--memory-bytes", str(256 << 20)) as server:
        with traffic(server, requests, 24, 0.02) as timings:
            time.sleep(20)
        peak = server.mebibytes("VmHWM")
    statuses = Counter(timing.status for timing in timings)
    print(f"24 clients with large requests, within 256 MiB: statuses {dict(statuses)}, peak {peak:.0f} MiB")
    return set(statuses) == {200, 503} and peak < 256


def decisions() -> bool:
    with serving() as server:
        two, twenty, most = (
            min(server.time("/compare", encode(arms(n))).seconds for _ in range(9)) for n in (2, 20, 200)
        )
        ranked, peak = server.time("/rank", encode(groups(10**6))), server.mebibytes("VmHWM")
    print(f"2, 20 and 200 arms: {two * 1e3:.1f}, {twenty * 1e3:.1f} and {most * 1e3:.0f} ms")
    print(f"a million named groups: {ranked.seconds:.2f} s, peak {peak:.0f} MiB")
    return twenty < 25 * two and ranked.status == 200 and peak < 500


def soak() -> bool:
    seconds, points = min(float(os.environ.get("SOAK_SECONDS", "300")), 800), [k / 10**5 for k in range(10**5)]
    series = [random.randrange(20) + step // 1000 * 10 for step in range(5000)]
    table = ("arm,x,y\n" + "".join(f"{step % 2},{step},{y}\n" for step, y in enumerate(series))).encode()
    mix: list[Request] = [
        *[SMALL] * 20,
        *(("/sample", draws(10**5), accept) for accept in (JSON, CSV, ARROW)),
        ("/grid", encode({"distribution": JOINT, "digits": 5}), JSON),
        ("/quantile", encode({"distribution": {"family": "gamma", "shape": 3, "rate": 1}, "p": points}), ARROW),
        ("/posterior", encode({"likelihood": "normal", "data": points}), JSON),
        ("/moments", encode([{"distribution": JOINT}] * 300), JSON),
        ("/compare", encode(arms(5)), JSON),
        ("/rank", encode(groups(5000)), JSON),
        ("/plan", encode(arms(2)), JSON),
        ("/changepoints", encode({"data": series}), ARROW),
        ("/monitor", encode({"likelihood": "poisson", "data": series}), CSV),
        upload(
            "/posterior", {"likelihood": "linear", "data": {"y": {"column": "y"}, "x": {"x": {"column": "x"}}}}, table
        ),
        upload("/compare", {"arms": {"by": "arm", "data": {"column": "y"}}}, gzip.compress(table)),
        upload("/table", {}, table),
    ]
    with serving() as server, traffic(server, mix, 8) as timings:
        memory = []
        for _ in range(100):
            time.sleep(seconds / 100)
            memory.append(server.mebibytes("VmRSS"))
    fifths = [sum(memory[start : start + 20]) / 20 for start in range(0, 100, 20)]
    errors = sum(timing.status != 200 for timing in timings)
    print(f"{len(timings)} mixed requests in {seconds:.0f} s: {errors} errors")
    print(f"mean resident memory in each fifth: {', '.join(f'{each:.0f}' for each in fifths)} MiB")
    return errors == 0 and fifths[4] < 1.15 * fifths[1]


def replicas() -> bool:
    """Two replicas behind the nginx configuration of docs/deployment.md, each restarted in turn."""
    page = (Path(__file__).parent.parent / "docs/deployment.md").read_text()
    configuration, ports = page.split("```nginx")[1].split("```")[0], [free_port() for _ in range(3)]
    for documented, port in zip(("listen 8080", "8081", "8082"), ports):
        configuration = configuration.replace(
            documented, f"listen 127.0.0.1:{port}" if " " in documented else str(port)
        )
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        os.chmod(folder, 0o755)
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        Path(folder, "conf").write_text(
            f"daemon off; pid pid; events {{}} http {{ access_log off; {paths} {configuration} }}"
        )
        running = {port: cleanup.enter_context(serving(port=port)) for port in ports[1:]}
        nginx = cleanup.enter_context(subprocess.Popen(["nginx", "-p", folder, "-c", "conf", "-e", "log"]))
        cleanup.callback(nginx.terminate)
        await_port(ports[0])
        with traffic(Server(nginx, ports[0]), [*[SMALL] * 30, ("/sample", draws(10**6), JSON)], 6) as timings:
            for port in ports[1:] * 3:
                time.sleep(2)
                running[port].process.terminate()
                running[port].process.wait()
                time.sleep(0.5)
                running[port] = cleanup.enter_context(serving(port=port))
    lost = sum(timing.status != 200 for timing in timings)
    print(f"{len(timings)} requests through nginx during 6 restarts: {lost} lost")
    return lost == 0


SCENARIOS: dict[str, Callable[[], bool]] = {
    run.__name__: run
    for run in (streaming, stalled, never_read, fairness, stops, bodies, capped, decisions, replicas, soak)
}

if __name__ == "__main__":
    failed = [name for name in sys.argv[1:] or SCENARIOS if not SCENARIOS[name]()]
    sys.exit(f"out of bounds: {', '.join(failed)}" if failed else 0)

"""Starting servers on loopback, timing requests and reading memory: what the benchmarks share."""

import http.client
import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

Json = dict[str, Any]
JSON, CSV, ARROW = "application/json", "text/csv", "application/vnd.apache.arrow.stream"
BINARY = os.environ.get("BAYESD", str(Path(__file__).parent.parent / "target/release/bayesd"))
JOINT = {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}


def encode(request: Any) -> bytes:
    return json.dumps(request, separators=(",", ":"), default=lambda array: array.tolist()).encode()


def arrow_stream(columns: Json) -> Any:
    batch, sink = pa.record_batch(columns), pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema) as writer:
        writer.write_batch(batch)
    return sink.getvalue()


def form(request: Json, table: Any) -> tuple[list[Any], dict[str, str]]:
    """The pieces of a body that brings a table's bytes, and its headers."""
    opening = b'--cut-here\r\nContent-Disposition: form-data; name="%b"\r\n\r\n'
    chunks = [opening % b"request" + encode(request) + b"\r\n" + opening % b"table", table, b"\r\n--cut-here--\r\n"]
    length = str(sum(map(len, chunks)))
    return chunks, {"Content-Type": "multipart/form-data; boundary=cut-here", "Content-Length": length}


@dataclass
class Timing:
    status: int
    first_byte: float
    seconds: float
    size: int


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def ask(self, route: str, request: Any = None) -> Any:
        """The parsed answer to a POST, or to a GET if there is no request."""
        connection = self.connect()
        connection.request("GET" if request is None else "POST", route, None if request is None else encode(request))
        return json.load(connection.getresponse())

    def time(self, route: str, body: bytes, accept: str = JSON, headers: dict[str, str] | None = None) -> Timing:
        """Posts on a new connection and discards the answer. One that is cut short raises."""
        connection, began = self.connect(), time.perf_counter()
        connection.request("POST", route, body, {"Accept": accept, **(headers or {})})
        response = connection.getresponse()
        first_byte, size = time.perf_counter() - began, 0
        while chunk := response.read(1 << 18):
            size += len(chunk)
        connection.close()
        return Timing(response.status, first_byte, time.perf_counter() - began, size)

    def mebibytes(self, field: str) -> float:
        """Resident memory on Linux: VmRSS now, or VmHWM at its peak."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def await_port(port: int) -> None:
    for _ in range(1200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise TimeoutError(f"nothing listens on port {port}")


@contextmanager
def serving(*command: str, port: int = 0) -> Iterator[Server]:
    """Runs the command, bayesd by default, with `--port` added."""
    port = port or free_port()
    with subprocess.Popen(
        [*(command or (BINARY, "--log", "off")), "--port", str(port)], stdout=subprocess.DEVNULL
    ) as process:
        try:
            await_port(port)
            yield Server(process, port)
        finally:
            process.terminate()

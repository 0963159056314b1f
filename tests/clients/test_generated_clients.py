"""Clients generated from `openapi.yaml` must get the answers that raw requests get.

Needs curl, jq and the packages of `tests/browser`. `benches` must be on the path, and BAYESD must name the binary.
"""

import importlib
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from harness import BINARY, JOINT, serving

ROOT = Path(__file__).parents[2]
NORMAL = {"family": "normal", "mean": 0, "sd": 1}
KNOWN_MEAN = {"family": "normal", "mean": 3}

# Branches of unions that the documents need not reach.
AWKWARD = [
    ("/posterior", {"likelihood": "poisson", "data": [3, 4], "predict": {"exposure": 30}}),
    ("/posterior", {"likelihood": KNOWN_MEAN, "prior": {"family": "gamma", "shape": 2, "scale": 1}, "data": [1, 2.5]}),
    ("/quantile", {"distribution": NORMAL, "p": [0, 0.5, 1]}),
    ("/cdf", {"distribution": NORMAL, "x": "-Infinity"}),
    ("/pdf", {"distribution": JOINT, "x": {"mu": [0, 1], "lambda": 2}}),
    ("/sample", {"distribution": JOINT, "n": 2, "seed": 2**53 - 1}),
    ("/grid", {"distribution": JOINT, "axes": {"mu": {"num": 3}, "lambda": [0, 1]}, "log": True}),
    ("/grid", {"distribution": JOINT, "axes": {"mu": [0], "lambda": [1]}, "sweep": {"parameter": "a", "values": [2]}}),
]


@pytest.fixture(scope="module")
def server():
    with serving(BINARY, "--log", "warn") as running:
        yield running


def record(server, script, folder):
    """Runs a shell script against the server through a relay, and returns the JSON requests that it posted."""
    posted = []

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            connection = server.connect()
            connection.request(self.command, self.path, body, dict(self.headers))
            response = connection.getresponse()
            with suppress(ValueError):
                posted.append((self.path, json.loads(body)))
            self.send_response_only(response.status)
            self.end_headers()
            self.wfile.write(response.read())

        do_GET = do_POST = relay

    with HTTPServer(("127.0.0.1", 0), Relay) as relay:
        Thread(target=relay.serve_forever, args=[0.01]).start()
        try:
            script = script.replace("localhost:8080", f"127.0.0.1:{relay.server_port}")
            environment = os.environ | {"no_proxy": "*"}
            subprocess.run(
                ["sh", "-ec", script], cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True, timeout=120
            )
        finally:
            relay.shutdown()
    return posted


def cookbook_requests(server, folder):
    scripts = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs/cookbook.md").read_text(), re.DOTALL | re.MULTILINE)
    requests = [request for script in scripts if not is_multipart(script) for request in record(server, script, folder)]
    assert requests
    return requests


def is_multipart(script):
    return re.search(r"\s(-s?F|--form)\s", script)


def openapi_requests(server):
    for route, methods in server.ask("/openapi.json")["paths"].items():
        if "post" in methods:
            for example in (
                methods["post"]["requestBody"]["content"].get("application/json", {}).get("examples", {}).values()
            ):
                yield route, example["value"]


def catalogue_requests(server):
    for family in server.ask("/families")["families"]:
        yield "/moments", {"distribution": family["example"]}
    for model in server.ask("/models")["models"]:
        yield "/posterior", model["example"]


def each(function, one_or_batch):
    return [function(one) for one in one_or_batch] if isinstance(one_or_batch, list) else function(one_or_batch)


@pytest.fixture(scope="module")
def exchanges(server, tmp_path_factory):
    """Each route and request, with its raw answer."""
    cookbook = cookbook_requests(server, tmp_path_factory.mktemp("cookbook"))
    found = []
    for route, request in [*cookbook, *openapi_requests(server), *catalogue_requests(server), *AWKWARD]:
        if route == "/sample":
            request = each(lambda one: {"seed": 1} | one, request)
        found.append((route, request, server.ask(route, request)))
    return found


@pytest.fixture(scope="module")
def python_client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    texts = dict.fromkeys(["application/yaml", "application/openmetrics-text"], "text/plain")
    config = folder / "config.json"
    config.write_text(json.dumps({"content_type_overrides": texts, "post_hooks": []}))
    generate = ["openapi-python-client", "generate", "--config", config, "--meta", "none"]
    paths = ["--path", ROOT / "openapi.yaml", "--output-path", folder / "generated"]
    printed = subprocess.check_output([*generate, *paths], stderr=subprocess.STDOUT, text=True)
    # It may skip each route's form, and nothing else.
    assert len(re.findall(r"^(WARNING|ERROR|Unable)", printed, re.MULTILINE)) == printed.count("$defs/upload"), printed
    sys.path.append(str(folder))
    return importlib.import_module("generated")


def operation(package, route):
    """The generated module that calls a route."""
    (file,) = Path(package.__file__).parent.glob(f"api/*{route}.py")
    return importlib.import_module(f"{package.__name__}.api.{file.parent.name}.{file.stem}")


@pytest.fixture
def client(server, python_client):
    return python_client.Client(f"http://127.0.0.1:{server.port}", httpx_args={"trust_env": False})


def test_the_python_client_keeps_every_request_and_answer(exchanges, python_client, client):
    for route, request, answer in exchanges:
        module = operation(python_client, route)
        body = each(getattr(module, route[1:].title().replace("_", "") + "Request").from_dict, request)
        assert each(lambda one: one.to_dict(), body) == request
        response = module.sync_detailed(client=client, body=body)
        assert response.status_code == 200, (route, request)
        assert each(lambda one: one.to_dict(), response.parsed) == answer, (route, request)


@pytest.mark.parametrize("route", ["/families", "/models", "/healthz"])
def test_the_python_client_reads_a_page(server, python_client, client, route):
    assert operation(python_client, route).sync(client=client).to_dict() == server.ask(route)


def test_the_python_client_reads_a_refusal(python_client, client):
    request = {"distribution": NORMAL | {"sd": -1}}
    moments = operation(python_client, "/moments")
    problem = moments.sync(client=client, body=moments.MomentsRequest.from_dict(request))
    assert (problem.code.value, problem.pointer) == ("invalid_request", "/distribution/sd")


def test_the_typescript_client_types_every_request_and_answer(server, exchanges):
    """Requests and answers are written as literals, so that the compiler checks them against the types."""
    lines = [
        "import createClient from 'openapi-fetch';",
        "import type { paths } from './api.js';",
        f"const client = createClient<paths>({{ baseUrl: 'http://127.0.0.1:{server.port}' }});",
    ]
    for route, request, answer in exchanges:
        content = f"paths['{route}']['post']['responses'][200]['content']"
        lines.append(f"({json.dumps(answer)}) satisfies {content}['application/json'];")
        lines.append(
            f"console.log(JSON.stringify((await client.POST('{route}', {{ body: {json.dumps(request)} }})).data));"
        )
    folder = ROOT / "tests/browser"
    subprocess.run(["npm", "run", "client"], cwd=folder, check=True)
    (folder / "generated/exchanges.ts").write_text("\n".join(lines))
    options = ["--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext"]
    subprocess.run(["node_modules/.bin/tsc", *options, "generated/exchanges.ts"], cwd=folder, check=True)
    printed = subprocess.check_output(["node", "generated/exchanges.js"], cwd=folder, text=True, timeout=300)
    # JavaScript prints a large double as a whole number, which is not the double's exact value.
    for line, (route, request, answer) in zip(printed.splitlines(), exchanges, strict=True):
        assert json.loads(line, parse_int=float) == answer, (route, request)

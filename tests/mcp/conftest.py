"""Ways for the official MCP client to reach the program that $TILEWALK_PROGRAM names."""

import itertools
import os
import socket
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

PROGRAM = os.environ["TILEWALK_PROGRAM"]
TOKEN = "an-example-token"
PATIENCE_SECONDS = 60


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The program's working directory, with one board of its own."""
    home = tmp_path_factory.mktemp("home")
    (home / "boards").mkdir()
    (home / "boards/strip.yaml").write_text("description: One row.\ngrid: {rows: 1, columns: 5}\n")
    (home / "tokens").write_text(f"{TOKEN}\n")
    return home


def is_ready(url):
    try:
        return httpx2.get(url.join("/readyz"), trust_env=False).is_success
    except httpx2.TransportError:
        return False


@contextmanager
def serving(home, *options):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url = httpx2.URL(f"http://{address}/mcp")
    with subprocess.Popen([PROGRAM, "serve", "--listen", address, *options], cwd=home) as server:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_ready(url):
                assert server.poll() is None and time.monotonic() < deadline, "the server did not start"
                time.sleep(0.05)
            yield url
        finally:
            server.kill()


@pytest.fixture(scope="session")
def replicas(home):
    with serving(home) as first, serving(home) as second:
        yield [first, second]


@pytest.fixture(scope="session")
def guarded(home):
    with serving(home, "--token-file", "tokens") as url:
        yield url


@asynccontextmanager
async def over_http(urls, headers=None):
    """A transport that sends each request to the next replica, as a balancer with no affinity would."""
    turns = itertools.cycle(urls)

    async def take_turns(request):
        request.url = next(turns)

    hooks = {"request": [take_turns]}
    http = httpx2.AsyncClient(headers=headers, event_hooks=hooks, timeout=PATIENCE_SECONDS, trust_env=False)
    async with http, streamable_http_client(str(urls[0]), http_client=http) as streams:
        yield streams


@pytest.fixture(scope="session", params=["stdio", "http", "http with a token", "two replicas"])
def route(request):
    return request.param


@pytest.fixture(scope="session", params=["legacy", "auto"], ids=["handshake", "discovery"])
async def client(request, route, home, replicas, guarded):
    """A connected client, for each route and each of the protocol's two ways to begin."""
    server = {
        "stdio": StdioServerParameters(command=PROGRAM, args=["mcp"], cwd=home),
        "http": over_http(replicas[:1]),
        "http with a token": over_http([guarded], {"Authorization": f"Bearer {TOKEN}"}),
        "two replicas": over_http(replicas),
    }[route]
    async with Client(server, mode=request.param, read_timeout_seconds=PATIENCE_SECONDS) as client:
        yield client

"""The server, Python and WebAssembly give the same bytes and the same errors. `.ci/clients` runs it."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import grpc
import pytest
from google.protobuf import json_format, message_factory
from tilewalk.v1 import catalog_pb2, solver_pb2

from tilewalk import Client, Local, error_details

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text(encoding="utf-8"))
METHODS = {
    method.name: method
    for module in (solver_pb2, catalog_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}

Node = subprocess.Popen[str]
Hosts = tuple[Client, Local, Node]


@pytest.fixture(scope="module")
def hosts() -> Iterator[Hosts]:
    command, project, pipe = ["node", str(HERE / "answer.js")], os.environ["NPM_PROJECT"], subprocess.PIPE
    with (
        Client(os.environ["FILES_SERVER"]) as server,
        pytest.warns(UserWarning, match="broken.yaml"),
        Local(boards=HERE / "boards", dicts=HERE / "dicts") as local,
        subprocess.Popen(command, cwd=project, stdin=pipe, stdout=pipe, encoding="utf-8") as node,
    ):
        yield server, local, node


def ask(client: Client, path: str, request: bytes) -> dict[str, Any]:
    answer: dict[str, Any] = {"replies": [], "error": None}
    try:
        for reply in client._channel.unary_stream(path, bytes, bytes)(request):
            answer["replies"].append(reply.hex())
    except grpc.RpcError as error:
        details = error_details(error)
        answer["error"] = [error.code().name, details.reason, details.field, error.details()]
    return answer


def agreed(hosts: Hosts, name: str, request: bytes) -> str | None:
    """Checks that all three give one answer, and returns its error's reason."""
    server, local, node = hosts
    path = f"/{METHODS[name].containing_service.full_name}/{name}"
    expected = ask(server, path, request)
    assert expected["replies"] or expected["error"]
    assert ask(local, path, request) == expected
    assert node.stdin and node.stdout
    print(json.dumps([name, request.hex()]), file=node.stdin, flush=True)
    assert json.loads(node.stdout.readline()) == expected
    return str(expected["error"][1]) if expected["error"] else None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["method"])
def test_a_case(hosts: Hosts, case: dict[str, Any]) -> None:
    message = message_factory.GetMessageClass(METHODS[case["method"]].input_type)()
    request = json_format.ParseDict(case["request"], message).SerializeToString()
    assert agreed(hosts, case["method"], request) == case.get("fails")


@pytest.mark.parametrize("method", ["ScoreBoards", "SolveBoards"])
def test_a_batch_of_many_replies(hosts: Hosts, method: str) -> None:
    letters = "thequickbrownfoxjumpsoverlazydog" * 2
    boards = [letters[start : start + 16] for start in range(32)] * (130 if method == "ScoreBoards" else 50)
    assert agreed(hosts, method, solver_pb2.ScoreBoardsRequest(letters=boards).SerializeToString()) is None


@pytest.mark.parametrize("request_bytes", [b"\xff", bytes(5 << 20)], ids=["unreadable", "too large"])
def test_a_request_that_is_no_message(hosts: Hosts, request_bytes: bytes) -> None:
    assert agreed(hosts, "Solve", request_bytes) == "INVALID_FIELD"


def test_every_method_has_a_case() -> None:
    assert {case["method"] for case in CASES} == set(METHODS)

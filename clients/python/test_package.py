"""The installed package, against the servers that `.ci/clients` starts."""

import asyncio
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status
from tilewalk.v1.catalog_pb2_grpc import CatalogServiceServicer, add_CatalogServiceServicer_to_server
from tilewalk.v1.solver_pb2_grpc import SolverServiceStub

from tilewalk import CHANNEL_OPTIONS, Client, ErrorDetails, error_details, v1

LETTERS = "lnto epro stie nesi"
MISNAMED = v1.SolveRequest(board=v1.BoardRef(name="clasic"), letters=LETTERS)


def failure(call):
    with pytest.raises(grpc.RpcError) as raised:
        call()
    return raised.value


def test_an_error_has_its_reason_and_field():
    with Client(os.environ["SERVER"]) as client:
        error = failure(lambda: list(client.solver.Solve(MISNAMED)))
    assert error_details(error) == ErrorDetails("BOARD_NOT_FOUND", "board.name")


@pytest.mark.parametrize(
    ("message", "fields", "fault"),
    [
        (v1.CheckWordsRequest, {"words": "tip"}, "CheckWordsRequest.words"),
        (v1.ScoreBoardsRequest, {"letters": LETTERS}, "ScoreBoardsRequest.letters"),
        (v1.SolveRequest, {"dictionary": {"exclude": "tip"}}, "DictionaryRef.exclude"),
        (v1.CheckRoundRequest, {"players": [{"plays": [{"cells": b"012"}]}]}, "Play.cells"),
    ],
)
def test_text_is_not_taken_for_a_list_of_its_letters(message, fields, fault):
    with pytest.raises(TypeError, match=f"{fault} must be a list"):
        message(**fields)


def test_an_error_from_elsewhere_has_no_details():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with Client(f"127.0.0.1:{deaf.getsockname()[1]}") as client:
            error = failure(lambda: client.catalog.ListBoards(v1.ListBoardsRequest()))
    assert (error.code(), error_details(error)) == (grpc.StatusCode.UNAVAILABLE, ErrorDetails())


def test_a_full_server_is_tried_four_times():
    attempts = []

    class Full(CatalogServiceServicer):
        def ListBoards(self, request, context):
            attempts.append(request)
            status = status_pb2.Status(code=8, message="full")
            status.details.add().Pack(error_details_pb2.RetryInfo(retry_delay={"seconds": 2}))
            status.details.add().Pack(error_details_pb2.ErrorInfo(domain="tilewalk", reason="SERVER_FULL"))
            context.abort_with_status(rpc_status.to_status(status))

    server = grpc.server(ThreadPoolExecutor(1))
    add_CatalogServiceServicer_to_server(Full(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    with Client(f"127.0.0.1:{port}") as client:
        error = failure(lambda: client.catalog.ListBoards(v1.ListBoardsRequest()))
    server.stop(None)
    assert len(attempts) == 4
    assert error_details(error) == ErrorDetails("SERVER_FULL", None, timedelta(seconds=2))


def test_tls_and_a_token_serve_both_kinds_of_call():
    address = os.environ["SECURE_SERVER"]
    credentials = grpc.ssl_channel_credentials(Path(os.environ["CERTIFICATE"]).read_bytes())
    with Client(address, credentials=credentials) as client:
        error = failure(lambda: client.catalog.ListBoards(v1.ListBoardsRequest()))
    assert error.code() == grpc.StatusCode.UNAUTHENTICATED

    with Client(address, credentials=credentials, token=os.environ["TOKEN"] + "\n") as client:
        assert client.catalog.ListBoards(v1.ListBoardsRequest(), metadata=[("x-game", "daily")]).boards
        assert list(client.solver.Solve(v1.SolveRequest(letters=LETTERS)))[-1].summary.word_count == 292
        assert error_details(failure(lambda: list(client.solver.Solve(MISNAMED)))).reason == "BOARD_NOT_FOUND"


def test_asyncio_gets_the_retries_and_the_reasons():
    async def solve():
        async with grpc.aio.insecure_channel(os.environ["PROXY"], CHANNEL_OPTIONS) as channel:
            return [reply async for reply in SolverServiceStub(channel).Solve(MISNAMED)]

    assert error_details(failure(lambda: asyncio.run(solve()))).reason == "BOARD_NOT_FOUND"

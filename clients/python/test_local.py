"""`Local`, from the installed packages. `test_agreement.py` holds its answers to the server's."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Timer

import grpc
import pytest

from tilewalk import Client, ErrorDetails, Local, error_details, v1

LETTERS = "lnto epro stie nesi"
# No test ends one of these by waiting. The second runs on several threads.
ENDLESS = v1.GenerateBoardRequest(seed=1, min_word_count=5000, max_tries=2**31 - 1)
WILDCARDS = v1.ScoreBoardsRequest(letters=["?" * 100] * 10_000)


@pytest.fixture
def client() -> Iterator[Local]:
    with Local(work_limit=600, threads=2) as client:
        yield client


def failure(call: Callable[[], object]) -> grpc.RpcError:
    with pytest.raises(grpc.RpcError) as raised:
        call()
    return raised.value


def is_word(client: Client, word: str) -> bool:
    request = v1.CheckWordsRequest(words=[word], dictionary=v1.DictionaryRef(name="club"))
    return client.solver.CheckWords(request).results[0].status == v1.WORD_STATUS_VALID


def test_an_error_is_the_network_clients(client: Local) -> None:
    replies = client.solver.Solve(v1.SolveRequest(board=v1.BoardRef(name="clasic"), letters=LETTERS))
    error = failure(lambda: list(replies))
    assert error_details(error) == ErrorDetails("BOARD_NOT_FOUND", "board.name")
    assert error.code() == grpc.StatusCode.NOT_FOUND
    assert "clasic" in str(error)


def test_a_single_reply_can_be_had_in_each_of_grpcs_ways(client: Local) -> None:
    get, request = client.catalog.GetBoard, v1.GetBoardRequest(name="classic")
    reply, call = get.with_call(request, metadata=(("x-game", "daily"),))
    assert reply == get(request) == get.future(request).result()
    assert (len(reply.cells), call.code()) == (16, grpc.StatusCode.OK)
    assert failure(get.future(v1.GetBoardRequest(name="clasic")).result).code() == grpc.StatusCode.NOT_FOUND


@pytest.mark.parametrize("timeout", [0.05, 0, -1])
def test_a_deadline_stops_a_search(client: Local, timeout: float) -> None:
    error = failure(lambda: list(client.solver.GenerateBoard(ENDLESS, timeout=timeout)))
    assert error.code() == grpc.StatusCode.DEADLINE_EXCEEDED


def test_the_work_limit_stops_a_search() -> None:
    with Local(work_limit=0.05) as client:
        assert (
            error_details(failure(lambda: list(client.solver.ScoreBoards(WILDCARDS)))).reason == "WORK_LIMIT"
        )


@pytest.mark.parametrize("is_parallel", [False, True])
def test_ctrl_c_stops_a_search(client: Local, is_parallel: bool) -> None:
    replies = client.solver.ScoreBoards(WILDCARDS) if is_parallel else client.solver.GenerateBoard(ENDLESS)
    # A shell's background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread runs only if the search lets go of the GIL.
    Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        list(replies)
    assert replies.code() == grpc.StatusCode.CANCELLED
    assert list(client.solver.Solve(v1.SolveRequest(letters=LETTERS)))[-1].summary.word_count > 0


def test_another_thread_can_cancel_a_call_or_close_the_client(client: Local) -> None:
    calls = [client.solver.GenerateBoard(ENDLESS) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        reading = [pool.submit(list, call) for call in calls]
        assert calls[0].cancel()
        assert failure(reading[0].result).code() == grpc.StatusCode.CANCELLED
        assert not reading[1].done()
        client.close()
        assert failure(reading[1].result).code() == grpc.StatusCode.CANCELLED
    with pytest.raises(ValueError, match="closed"):
        client.catalog.ListBoards(v1.ListBoardsRequest())


def test_it_follows_its_directories(tmp_path: Path) -> None:
    (tmp_path / "club.txt").write_text("cat\n")
    with Local(dicts=tmp_path) as client:
        assert is_word(client, "cat") and not is_word(client, "dog")
        (tmp_path / "next").write_text("dog\n")
        (tmp_path / "next").replace(tmp_path / "club.txt")
        give_up = time.monotonic() + 60
        while not is_word(client, "dog"):
            assert time.monotonic() < give_up
            time.sleep(0.02)


def test_a_missing_directory_and_a_remote_dictionary_are_refused(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="dcits"):
        Local(dicts=tmp_path / "dcits")
    (tmp_path / "club.yaml").write_text("remote: {url: 'http://127.0.0.1:9/{word}'}")
    with pytest.warns(UserWarning, match="club.yaml did not load"), Local(dicts=tmp_path) as client:
        assert "server" in str(failure(lambda: is_word(client, "cat")))


def test_a_table_has_what_the_replies_do(client: Local) -> None:
    # The wildcards give a board that fills several replies, with cells past one byte on the wire.
    boards = [LETTERS, "zzzz", "/".join(["z" * 12] * 10 + ["zzzzzzzzl?to", "zzzzzzzze?ro", "zzzzzzzzst?e"])]
    request = v1.SolveBoardsRequest(letters=boards)
    replies = list(client.solver.SolveBoards(request))
    rows = [
        {"board": board.index, "word": found.word, "score": found.score, "cells": list(found.cells)}
        for reply in replies
        for board in reply.boards
        for found in board.words
    ]
    assert len(replies) > 1 and {row["board"] for row in rows} == {0, 2}
    assert client.word_table(request).to_pylist() == rows
    with Client(os.environ["FILES_SERVER"]) as remote:
        assert remote.word_table(request).to_pylist() == rows
    assert client.word_table(v1.SolveBoardsRequest(letters=["zzzz"])).num_rows == 0
    error = failure(lambda: client.word_table(v1.SolveBoardsRequest(letters=["abcde"])))
    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT

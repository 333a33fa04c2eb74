"""Calls a tilewalk server. Usage: example.py [ADDRESS]"""

import sys
from pathlib import Path

import grpc
from tilewalk.v1 import board_pb2, solver_pb2
from tilewalk.v1.solver_pb2_grpc import SolverServiceStub

LETTERS = "lnto epro stie nesi"
DEADLINE_SECONDS = 10


def solve(solver: SolverServiceStub) -> None:
    request = solver_pb2.SolveRequest(letters=LETTERS, order=solver_pb2.WORD_ORDER_HIGHEST_SCORE, limit=3)
    for response in solver.Solve(request, timeout=DEADLINE_SECONDS):
        for found in response.words:
            print(f"{found.word}: {found.score} points")
        if response.HasField("summary"):
            print(f"{response.summary.word_count} words, {response.summary.score} points")


def find_paths(solver: SolverServiceStub) -> None:
    request = solver_pb2.FindPathsRequest(letters=LETTERS, word="tries")
    for response in solver.FindPaths(request, timeout=DEADLINE_SECONDS):
        for path in response.paths:
            print(f"{request.word}: cells", *path.cells)


def check_boggleable(solver: SolverServiceStub) -> None:
    request = solver_pb2.CheckBoggleableRequest(words=["quartz", "fork"])
    for response in solver.CheckBoggleable(request, timeout=DEADLINE_SECONDS):
        for result in response.results:
            answer = "the dice can spell it" if result.verdict == solver_pb2.VERDICT_YES else result.reason
            print(f"{result.word}: {answer}")


def misname_a_board(solver: SolverServiceStub) -> None:
    request = solver_pb2.SolveRequest(board=board_pb2.BoardRef(name="clasic"), letters=LETTERS)
    try:
        # A stream's error is raised by reading it, not by the call.
        list(solver.Solve(request, timeout=DEADLINE_SECONDS))
    except grpc.RpcError as error:
        if error.code() != grpc.StatusCode.NOT_FOUND:
            raise
        print(f"not found: {error.details()}")


def main() -> None:
    address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
    service_config = Path("../service-config.json").read_text()
    with grpc.insecure_channel(address, options=[("grpc.service_config", service_config)]) as channel:
        solver = SolverServiceStub(channel)
        solve(solver)
        find_paths(solver)
        check_boggleable(solver)
        misname_a_board(solver)


if __name__ == "__main__":
    main()

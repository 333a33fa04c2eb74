"""Checks the image and the manifests on the cluster that KUBECONFIG names, in a namespace that it removes."""

import argparse
import collections
import json
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import grpc
import tilewalk
from tilewalk import v1

from cluster import PATIENCE_SECONDS, Namespace, eventually

SOLVE = v1.SolveRequest(letters="lnto epro stie nesi", dictionary=v1.DictionaryRef(name="yawl"))


def require(holds: object, what: str) -> None:
    if not holds:
        raise AssertionError(f"it is not so that {what}")
    print(f"ok: {what}", flush=True)


def outcome(call: Callable[[], object]) -> str:
    """What the call returns, or the reason of its error."""
    try:
        return str(call())
    except grpc.RpcError as error:
        return tilewalk.error_details(error).reason or f"{error.code().name}: {error.details()}"


def word_count(client: tilewalk.Client, request: v1.SolveRequest = SOLVE) -> str:
    return outcome(lambda: list(client.solver.Solve(request, timeout=PATIENCE_SECONDS))[-1].summary.word_count)


@contextmanager
def steady_calls(client: tilewalk.Client, during: str) -> Iterator[None]:
    """Keeps calling from two threads, and requires that every call gets the right answer."""
    stop = threading.Event()

    def call() -> list[str]:
        outcomes = [word_count(client)]
        while not stop.wait(0.1):
            outcomes.append(word_count(client))
        return outcomes

    with ThreadPoolExecutor() as pool:
        callers = [pool.submit(call) for _ in range(2)]
        try:
            yield
        finally:
            stop.set()
    outcomes = collections.Counter(each for caller in callers for each in caller.result())
    require(set(outcomes) == {"292"}, f"no call fails during {during}: {dict(outcomes)}")


def apply(space: Namespace, variant: str, image: str | None, folder: Path) -> dict[str, int]:
    overlay: dict[str, object] = {"resources": [os.path.relpath(f"deploy/kubernetes/{variant}", folder)]}
    if image:
        overlay["images"] = [{"name": "tilewalk", "newName": image.rpartition(":")[0], "newTag": image.split(":")[-1]}]
    (folder / "kustomization.yaml").write_text(json.dumps(overlay))
    space.kubectl("apply", "--kustomize", str(folder), "--warnings-as-errors")
    replicas = space.settle()
    require(not any(replicas.values()), f"{variant} has {len(replicas)} ready replicas, none of which restarted")
    return replicas


def each_replica(space: Namespace, what: str, holds: Callable[[str], object]) -> None:
    for pod in space.restarts():
        with space.forward(pod, 50051) as address:
            eventually(f"{what} on {pod}", lambda: holds(address))
    print(f"ok: {what} on every replica", flush=True)


def check_boards(space: Namespace) -> None:
    def write(text: str) -> None:
        space.kubectl("patch", "configmap", "tilewalk-boards", "--patch", json.dumps({"data": {"strip.yaml": text}}))

    def serves(address: str, broken_files: list[str]) -> bool:
        board, dictionary = v1.BoardRef(name="strip"), v1.DictionaryRef(words=["cat"])
        request = v1.SolveRequest(board=board, letters="cat", dictionary=dictionary)
        with tilewalk.Client(address) as client:
            errors = [error.file for error in client.catalog.ListBoards(v1.ListBoardsRequest()).errors]
            return errors == broken_files and word_count(client, request) == "1"

    before = space.restarts()
    write("grid: {rows: 1, columns: 3}")
    each_replica(space, "a new board is served", lambda address: serves(address, []))
    write("grid: {rows: none}")
    each_replica(space, "a broken board leaves the last good one", lambda address: serves(address, ["strip.yaml"]))
    require(space.restarts() == before, "no replica restarted to reload")


def check_rolling_update(space: Namespace, client: tilewalk.Client) -> None:
    before = space.restarts()
    with steady_calls(client, "a rolling update"):
        # Any change to the pods will do.
        space.kubectl("set", "env", "deployment/tilewalk", "TILEWALK_WORK_LIMIT=15m")
        replicas = space.settle()
    require(not set(replicas) & set(before), "the update replaced every replica")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--image", metavar="NAME:TAG", help="your build of the image, if not as the manifests name it")
    parser.add_argument("--relay-image", metavar="NAME:TAG", default="busybox:stable", help="any image with BusyBox")
    arguments = parser.parse_args()
    # So that the namespace is removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    with tempfile.TemporaryDirectory() as scratch, Namespace() as space:
        print(space.kubectl("get", "nodes", "--output=wide"), flush=True)
        space.kubectl("label", "namespace", space.name, "pod-security.kubernetes.io/enforce=restricted")
        folder = Path(scratch).resolve()
        apply(space, "base", arguments.image, folder)
        with space.service(arguments.relay_image) as service, tilewalk.Client(service) as client:
            require(word_count(client) == "292", "base answers Solve through the Service")
            check_boards(space)
            check_rolling_update(space, client)
    print("every check passed, and the namespace is removed")


if __name__ == "__main__":
    main()

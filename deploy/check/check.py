"""Checks the image and the manifests on the cluster that KUBECONFIG names, in a namespace that it removes."""

import argparse
import collections
import json
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import grpc
import tilewalk
from tilewalk import v1

from cluster import PATIENCE_SECONDS, Namespace, eventually

SOLVE = v1.SolveRequest(letters="lnto epro stie nesi", dictionary=v1.DictionaryRef(name="yawl"))
ANSWER = "292"
LOAD_DRIVER = ["cargo", "test", "--quiet", "--locked", "--test", "cluster"]


def require(holds: object, what: str) -> None:
    if not holds:
        raise AssertionError(f"it is not so that {what}")
    print(f"ok: {what}", flush=True)


def word_count(client: tilewalk.Client, request: v1.SolveRequest = SOLVE) -> str:
    """How many words Solve finds, or the reason of its error."""
    try:
        return str(list(client.solver.Solve(request, timeout=PATIENCE_SECONDS))[-1].summary.word_count)
    except grpc.RpcError as error:
        return tilewalk.error_details(error).reason or f"{error.code().name}: {error.details()}"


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
    require(set(outcomes) == {ANSWER}, f"no call fails during {during}: {dict(outcomes)}")


def deploy(space: Namespace, variant: str, image: str | None, folder: Path) -> dict[str, int]:
    overlay: dict[str, object] = {"resources": [os.path.relpath(f"deploy/kubernetes/{variant}", folder)]}
    if image:
        patch = [{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": image}]
        overlay["patches"] = [{"target": {"kind": "Deployment"}, "patch": json.dumps(patch)}]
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


def check_disruptions(space: Namespace, client: tilewalk.Client) -> None:
    before = space.restarts()
    with steady_calls(client, "a rolling update"):
        # Any change would do. This one gives the heavy calls time to reach their peak on a slow node.
        space.kubectl("set", "env", "deployment/tilewalk", "TILEWALK_WORK_LIMIT=1m")
        replicas = space.settle()
    require(not set(replicas) & set(before), "the update replaced every replica")
    # The client's connection is to one of them, and nothing says which.
    with steady_calls(client, "the deletion of each pod"):
        for pod in replicas:
            space.kubectl("delete", "pod", pod)
            space.settle()


def check_memory(space: Namespace) -> None:
    pod = min(space.restarts())
    with space.forward(pod, 50051) as address:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        metrics = direct.open(f"http://{address}/metrics").read().decode().splitlines()
        require(f"tilewalk_memory_budget_bytes {(1 << 30) // 5 * 2}" in metrics, "the budget follows the pod's limit")
        # With many more uploads queued in it, a forwarded port times out.
        options = ["--time-limit=1h", "memory", f"--server={address}", "--connections=4", "--seconds=60"]
        subprocess.run([*LOAD_DRIVER, "--", *options], check=True)
    require(space.restarts()[pod] == 0, "a pod outlives the heaviest calls")
    print(f"it peaked at {space.peak_bytes(pod) / 2**20:.0f} MiB", flush=True)


def check_secure(space: Namespace, service: str, image: str | None, folder: Path) -> None:
    certificate, key = folder / "cert", folder / "key"
    kept, old, new = (secrets.token_hex(16) for _ in range(3))

    def write_tokens(*tokens: str) -> None:
        space.apply("Secret", {"name": "tilewalk-tokens"}, stringData={"tokens": "\n".join(tokens)})

    def connect(address: str, token: str) -> tilewalk.Client:
        return tilewalk.Client(address, token=token, credentials=grpc.ssl_channel_credentials(certificate.read_bytes()))

    def answers(address: str) -> list[str]:
        with connect(address, old) as with_old, connect(address, new) as with_new:
            return [word_count(with_old), word_count(with_new)]

    options = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=tilewalk -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *options.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    space.kubectl("create", "secret", "tls", "tilewalk-tls", f"--cert={certificate}", f"--key={key}")
    write_tokens(kept, old)
    replicas = deploy(space, "secure", image, folder)
    require(answers(service) == [ANSWER, "TOKEN_INVALID"], "secure answers through the Service, given a token")
    with connect(service, kept) as client, steady_calls(client, "a token's rotation"):
        write_tokens(kept, new)
        each_replica(space, "the new token replaces the old", lambda at: answers(at) == ["TOKEN_INVALID", ANSWER])
    require(space.restarts() == replicas, "no replica restarted for the token")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--image", help="your build of the image, if not as the manifests name it")
    parser.add_argument("--relay-image", metavar="IMAGE", default="busybox:stable", help="any image with BusyBox")
    arguments = parser.parse_args()
    subprocess.run([*LOAD_DRIVER, "--no-run"], check=True)
    # So that the namespace is removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    with tempfile.TemporaryDirectory() as scratch, Namespace() as space:
        print(space.kubectl("get", "nodes", "--output=wide"), flush=True)
        folder = Path(scratch).resolve()
        deploy(space, "base", arguments.image, folder)
        with space.service(arguments.relay_image) as service:
            with tilewalk.Client(service) as client:
                require(word_count(client) == ANSWER, "base answers Solve through the Service")
                check_boards(space)
                check_disruptions(space, client)
            check_memory(space)
            check_secure(space, service, arguments.image, folder)
    print("every check passed, and the namespace is removed")


if __name__ == "__main__":
    main()

"""A namespace of one's own, and a way to call a Service in it."""

import json
import re
import secrets
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

PATIENCE_SECONDS = 1200
"""It bounds a hang, on a node that may be emulated. It is no target for speed."""


def eventually(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(5)


class Namespace:
    """It enforces the strictest Pod Security standard, and is removed on leaving."""

    def __init__(self) -> None:
        self.name = f"tilewalk-check-{secrets.token_hex(3)}"

    def __enter__(self) -> Self:
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        self.apply("Namespace", {"name": self.name, "labels": labels})
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure:
                print(self.kubectl("get", "pods"), self.kubectl("events", "--types=Warning"), sep="\n")
        finally:
            subprocess.run(["kubectl", "delete", "namespace", self.name, f"--timeout={PATIENCE_SECONDS}s"], check=True)

    def command(self, *arguments: str) -> list[str]:
        return ["kubectl", "--namespace", self.name, *arguments]

    def kubectl(self, *arguments: str, stdin: str = "") -> str:
        return subprocess.check_output(self.command(*arguments), input=stdin, text=True)

    def get(self, *arguments: str) -> Any:
        return json.loads(self.kubectl("get", *arguments, "--output=json"))

    def apply(self, kind: str, metadata: object, **fields: object) -> None:
        manifest = {"apiVersion": "v1", "kind": kind, "metadata": metadata, **fields}
        self.kubectl("apply", "--filename=-", stdin=json.dumps(manifest))

    def restarts(self) -> dict[str, int]:
        """Each replica, with how often it has restarted. It fails at once if one cannot start."""
        restarts = {}
        for pod in self.get("pods", "--selector=app.kubernetes.io/name=tilewalk")["items"]:
            [container] = pod["status"].get("containerStatuses", [{"state": {}, "restartCount": 0}])
            waiting = container["state"].get("waiting", {})
            if waiting.get("reason", "").endswith("BackOff"):
                raise RuntimeError(f"a replica cannot start: {waiting}")
            restarts[pod["metadata"]["name"]] = container["restartCount"]
        return restarts

    def settle(self) -> dict[str, int]:
        """Waits until the newest replicas are all available, and no others are left."""
        least = self.get("horizontalpodautoscaler", "tilewalk")["spec"]["minReplicas"]

        def is_settled() -> bool:
            deployment = self.get("deployment", "tilewalk")
            status, wanted = deployment["status"], deployment["spec"]["replicas"]
            counts = {len(self.restarts()), status.get("updatedReplicas"), status.get("availableReplicas")}
            is_current = status.get("observedGeneration") == deployment["metadata"]["generation"]
            return is_current and wanted >= least and counts == {wanted}

        eventually("every replica is new and available", is_settled)
        return self.restarts()

    def peak_bytes(self, pod: str) -> float:
        """The most memory that the node has charged to a replica."""
        node = self.get("pod", pod)["spec"]["nodeName"]
        metrics = self.kubectl("get", "--raw", f"/api/v1/nodes/{node}/proxy/metrics/cadvisor")
        return max(map(float, re.findall(rf'container_memory_max_usage_bytes{{.*pod="{pod}".*}} (\S+)', metrics)))

    @contextmanager
    def forward(self, pod: str, port: int) -> Iterator[str]:
        """An address on this machine that leads to a pod's port."""
        command = self.command("port-forward", f"pod/{pod}", f":{port}")
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                output: Iterable[str] = process.stdout or []
                address = re.search(r"127\.0\.0\.1:\d+", next(iter(output), ""))
                if not address:
                    raise ConnectionError(f"no port could be forwarded to {pod}")
                # It prints a line for each connection, and would stop on a full pipe.
                threading.Thread(target=list, args=[output], daemon=True).start()
                yield address[0]
            finally:
                process.terminate()

    @contextmanager
    def service(self, relay_image: str) -> Iterator[str]:
        """An address that leads to the Service. Forwarding to it would pick one pod, so a pod relays."""
        address = self.get("service", "tilewalk")["spec"]["clusterIP"]
        container = {
            "name": "relay",
            "image": relay_image,
            "command": ["busybox", "nc", "-ll", "-p", "50051", "-e", "busybox", "nc", address, "50051"],
            "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
        }
        spec = {
            "containers": [container],
            "automountServiceAccountToken": False,
            "terminationGracePeriodSeconds": 1,
            "securityContext": {"runAsNonRoot": True, "runAsUser": 65532, "seccompProfile": {"type": "RuntimeDefault"}},
        }
        self.apply("Pod", {"name": "relay"}, spec=spec)
        self.kubectl("wait", "pod/relay", "--for=condition=Ready", f"--timeout={PATIENCE_SECONDS}s")
        with self.forward("relay", 50051) as relayed:
            yield relayed

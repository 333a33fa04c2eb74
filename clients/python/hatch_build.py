"""Generates `tilewalk.v1` from the repository's proto files while the package is built."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What the package takes from the repository. A source distribution has copies under `repository/`.
PROTO, SERVICE_CONFIG, LICENSE = "proto", "clients/service-config.json", "LICENSE"


class GenerateHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("tilewalk.v1 is generated when the package is built, so install it without -e")
        self.output = TemporaryDirectory()
        root = Path(self.root)
        repository = root / "repository" if (root / "repository").is_dir() else root.parent.parent
        if self.target_name == "sdist":
            files = {repository / name: f"repository/{name}" for name in (PROTO, SERVICE_CONFIG, LICENSE)}
        else:
            files = {
                generate(repository / PROTO, Path(self.output.name)): "tilewalk/v1",
                repository / SERVICE_CONFIG: "tilewalk/service-config.json",
                repository / LICENSE: "tilewalk/LICENSE",
            }
        build_data["force_include"].update({str(source): target for source, target in files.items()})

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.output.cleanup()


def generate(proto: Path, output: Path) -> Path:
    """Returns the directory of a package that exports every message and enum."""
    sources = sorted(proto.glob("tilewalk/v1/*.proto"))
    outputs = [f"--{kind}_out={output}" for kind in ("python", "grpc_python", "mypy", "mypy_grpc")]
    subprocess.run([sys.executable, "-m", "grpc_tools.protoc", f"-I{proto}", *outputs, *sources], check=True)
    package = output / "tilewalk/v1"
    lines = [
        "from tilewalk import _fields",
        *(f"from .{source.stem}_pb2 import *" for source in sources),
        "_fields.refuse_text_for_lists(globals())",
    ]
    (package / "__init__.py").write_text("\n".join(lines) + "\n")
    return package

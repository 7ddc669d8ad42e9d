"""The wheels that `wheels.txt` pins for Pyodide. pip fetches them, and they are kept."""

import json
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour.core.text import t
from parlour.hosts.offline.builder.files import digest
from parlour.hosts.offline.builder.node import HERE, NodeJs
from parlour.refusal import Unavailable

PINS = HERE / "wheels.txt"


def wheels(node: NodeJs) -> Iterator[Distribution]:
    folder = node.packages.with_name(f"wheels-{digest(PINS.read_bytes())}")
    if not folder.is_dir():
        pyodide = json.loads((node.packages / "pyodide/pyodide-lock.json").read_bytes())["info"]
        _install(folder, pyodide["python"], f"pyemscripten_{pyodide['abi_version']}_wasm32")
    yield from distributions(path=[str(folder)])


def _install(folder: Path, python: str, platform: str) -> None:
    with TemporaryDirectory(dir=folder.parent) as scratch:
        target = Path(scratch, "wheels")
        command: list[str | Path] = [
            *(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"),
            *("--platform", platform, "--python-version", python, "--only-binary", ":all:"),
            *("--target", target, "--require-hashes", "--requirement", PINS),
        ]
        done = subprocess.run(command, capture_output=True, check=False)
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip()
            raise Unavailable(t("pip could not fetch the site’s libraries: {cause}", cause=cause))
        try:
            target.rename(folder)
        except OSError:
            # Another build may have been quicker.
            if not folder.is_dir():
                raise

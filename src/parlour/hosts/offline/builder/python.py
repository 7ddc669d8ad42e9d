"""The site's folder `python/`: Pyodide, and the modules that it runs."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from parlour.hosts.offline.builder.files import Files, bundled, digest, pieces, zipped
from parlour.hosts.offline.builder.modules import OWN, STANDARD, Compiled, Modules
from parlour.hosts.offline.builder.node import NodeJs


class PythonFolder(NamedTuple):
    files: Files
    # `Contents` in `downloads.js`, but for the daily seed and the features.
    contents: dict[str, object]
    # The names of the other distributions in it.
    libraries: list[str]


def python_folder(node: NodeJs, features: Sequence[str]) -> PythonFolder:
    pyodide, files = node.packages / "pyodide", Files()

    def add(content: bytes, suffix: str) -> str:
        files[name := digest(content) + suffix] = content
        return name

    def packed(content: bytes) -> list[tuple[str, int]]:
        return [(add(piece, ".bin"), len(piece)) for piece in pieces(content)]

    at_start, site_packages = node.ask("python", "describe")
    modules = Modules(node, features)
    first, later = modules.find(at_start)
    own = _of(OWN, first) | modules.own_data(module for module in first if module.origin == OWN)
    origins = sorted({module.origin for module in later})
    archives = {
        name: add(zipped(_of(name, later) | modules.data.get(name, {}), compressed=True), ".zip")
        for name in origins
    }
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    contents: dict[str, object] = {
        # Not .mjs, for which some hosts know no type.
        "loader": add((pyodide / "pyodide.mjs").read_bytes(), ".js"),
        "runtime": add((pyodide / "pyodide.asm.mjs").read_bytes(), ".js"),
        "lock": {"info": lock["info"], "packages": {}},
        "packed": {
            "wasm": packed((pyodide / "pyodide.asm.wasm").read_bytes()),
            "standard": packed(zipped(_of(STANDARD, first), compressed=False)),
            "parlour": packed(bundled(own, site_packages)),
        },
        "libraries": {_package(module): archives[module.origin] for module in later},
    }
    return PythonFolder(files, contents, [name for name in origins if name != STANDARD])


def _of(origin: str, modules: list[Compiled]) -> Files:
    return {module.path: module.code for module in modules if module.origin == origin}


def _package(module: Compiled) -> str:
    return module.path.partition("/")[0].removesuffix(".pyc")

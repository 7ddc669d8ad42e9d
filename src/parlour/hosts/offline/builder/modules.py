"""Finds the modules that the browser may need, by following imports, and compiles them."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module, metadata
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from parlour.hosts.offline.builder.files import Files
from parlour.hosts.offline.builder.node import NodeJs
from parlour.hosts.offline.builder.wheels import wheels

OWN, STANDARD = "parlour", "standard"
WORKERS = ("parlour.hosts.offline.application", "parlour.hosts.offline.searches")
DATA = (".bin", ".so")
# These are imported from C or by a computed name, which no reading of a source shows.
UNSEEN = ("encodings", "_strptime", "_pylong", "_sysconfigdata")
# Functions of the standard library import these for debuggers, terminals, processes and networks.
# With all that they import in turn, they would double its size.
NOT_FOR_A_GAME = (
    *("_pyrepl", "argparse", "doctest", "pdb", "pydoc", "rlcompleter", "tracemalloc", "unittest"),
    *("concurrent.futures.process", "email", "http", "importlib.metadata", "multiprocessing"),
    *("tarfile", "urllib", "webbrowser"),
)


class ModuleFile(NamedTuple):
    path: str
    text: bytes
    # `OWN`, `STANDARD`, or the name of a distribution.
    origin: str


class Compiled(NamedTuple):
    path: str
    code: bytes
    origin: str


class Modules:
    def __init__(self, node: NodeJs, features: Sequence[str]) -> None:
        self._node = node
        self._roots = [*WORKERS, *(f"{package}.feature" for package in features)]
        self._own = _files_of(["parlour", *features])
        with ZipFile(node.packages / "pyodide/python_stdlib.zip") as library:
            standard = {path: library.read(path) for path in library.namelist()}
        own = {path: file.read_bytes() for path, file in self._own.items() if file.suffix == ".py"}
        self._sources = _sources(standard, STANDARD) | _sources(own, OWN)
        self._found: dict[str, Compiled] = {}
        self._wheels = list(wheels(node))
        # The other libraries' models and compiled extensions, by distribution.
        self.data: dict[str, Files] = {}

    def find(self, at_start: Iterable[str]) -> tuple[list[Compiled], list[Compiled]]:
        """Those of Parlour with the standard ones that it needs, and those of other libraries."""
        unseen = [name for name in self._sources if name.startswith(UNSEEN)]
        elsewhere = self._follow([*self._roots, *at_start, *unseen])
        first = {_top(name) for name in self._found}
        tried: set[str] = set()
        while untried := elsewhere - tried:
            tried |= untried
            for package in untried:
                self._sources |= self._library(package)
            # Whole, as a library may import its own modules by computed names.
            elsewhere = self._follow([name for name in self._sources if _top(name) in untried])
        # A package cannot be split between two archives.
        return (
            [module for name, module in self._found.items() if _top(name) in first],
            [module for name, module in self._found.items() if _top(name) not in first],
        )

    def own_data(self, modules: Iterable[Compiled]) -> Files:
        """The data files of the packages that these modules are in, but for the pages' own."""
        packages = {PurePosixPath(module.path).parent for module in modules}

        def is_wanted(path: PurePosixPath) -> bool:
            package = next(up for up in path.parents if f"{up}/__init__.py" in self._own)
            is_data = path.suffix not in (".py", ".po", ".typed") and "web" not in path.parts
            return is_data and package in packages

        return {
            p: file.read_bytes() for p, file in self._own.items() if is_wanted(PurePosixPath(p))
        }

    def _library(self, package: str) -> dict[str, ModuleFile]:
        """Empty unless it runs in Pyodide. So its importer must do without it."""
        installed = map(metadata.distribution, _distributions().get(package, ()))
        pure = (each for each in installed if "-none-any" in (each.read_text("WHEEL") or ""))
        for library in chain(self._wheels, pure):
            own = (file for file in library.files or () if _top(file.parts[0]) == package)
            if files := {file.as_posix(): file.read_binary() for file in own}:
                data = {path: files[path] for path in files if path.endswith(DATA)}
                self.data.setdefault(library.name, {}).update(data)
                return _sources(files, library.name)
        return {}

    def _follow(self, names: list[str]) -> set[str]:
        """Returns the packages that were imported, and are not among the sources."""
        elsewhere = set()
        while names:
            name = names.pop()
            if "." in name:
                names.append(name.rpartition(".")[0])
            if name in self._found or not (source := self._sources.get(name)):
                continue
            # Parlour keeps its assertions, as on a server. Others lose those and their docstrings.
            task = source.path, b64encode(source.text).decode(), 0 if source.origin == OWN else 2
            code, imports = self._node.ask("python", "compile_module", *task)
            self._found[name] = Compiled(f"{source.path}c", b64decode(code), source.origin)
            for imported, at_once in imports:
                if source.origin != STANDARD and _top(imported) not in self._sources:
                    elsewhere.add(_top(imported))
                elif (
                    at_once or source.origin != STANDARD or not imported.startswith(NOT_FOR_A_GAME)
                ):
                    names.append(imported)
        return elsewhere


def _files_of(packages: Iterable[str]) -> dict[str, Path]:
    """By the paths that they are imported by."""
    return {
        "/".join([*package.split("."), *file.relative_to(folder).parts]): file
        for package in packages
        for folder in map(Path, import_module(package).__path__)
        for file in folder.rglob("[!.]*.*")
        if file.is_file() and "__pycache__" not in file.parts
    }


_distributions = cache(metadata.packages_distributions)


def _sources(files: Files, origin: str) -> dict[str, ModuleFile]:
    return {
        path[:-3].removesuffix("/__init__").replace("/", "."): ModuleFile(path, text, origin)
        for path, text in files.items()
        if path.endswith(".py")
    }


def _top(module: str) -> str:
    return module.partition(".")[0]

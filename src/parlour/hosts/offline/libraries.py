"""Fetches the libraries that few players need, such as XlsxWriter, when they are first imported."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from parlour.core.text import t
from parlour.hosts.offline.bridge import Bridge
from parlour.refusal import Unavailable


class Unfetched(BaseException):
    """No `Exception`, so that no handler on the way takes it for a fault in the user's file."""

    refusal = Unavailable(t("A part of Parlour could not be fetched. Check the connection."))


class Libraries:
    """The last finder that an import tries."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def install(self) -> None:
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        try:
            archive = self._bridge.fetch_library(name)
        except Exception as error:
            raise Unfetched from error
        return PathFinder.find_spec(name, [_unpacked(archive)]) if archive else None


def _unpacked(archive: str) -> str:
    """A compiled extension, such as calamine, cannot be imported from a zip."""
    from zipfile import ZipFile

    folder = Path(archive).with_suffix("")
    if not folder.is_dir():
        with ZipFile(archive) as files:
            files.extractall(folder)
    return str(folder)

"""The `parlour` command."""

from parlour.commands import main

__all__ = ["main"]

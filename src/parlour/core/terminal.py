"""How commands talk: results on standard output, progress and errors on standard error."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console

from parlour.core.text import Phrase

# Markup is off so that a user's text stays text.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def allow_any_letter() -> None:
    """Windows writes redirected output in a code page of 256 letters, and fails on any other."""
    encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = None if stream.isatty() else encoding
            stream.reconfigure(encoding=chosen, errors="backslashreplace")


def print_json(result: object) -> None:
    print(json.dumps(result, default=_english))


def _english(value: object) -> str:
    if isinstance(value, Phrase):
        return str(value)
    raise TypeError(f"{type(value).__name__} is not JSON")


@contextmanager
def working(message: str) -> Iterator[None]:
    """A spinner while long work goes on, shown only in a terminal."""
    with err.status(message):
        yield

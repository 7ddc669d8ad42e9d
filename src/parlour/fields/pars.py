"""The best line known on each board of the Journey, as `python -m tools.find_pars` found it."""

import json
from functools import cache
from pathlib import Path
from typing import TypedDict

DATA = Path(__file__).with_name("pars.json")


class StoredPar(TypedDict):
    points: int
    # Whether the search proved that no line earns more.
    proven: bool
    # Each path as its cells with spaces between.
    line: list[str]


@cache
def stored() -> list[StoredPar]:
    found: list[StoredPar] = json.loads(DATA.read_bytes())
    return found


def of_level(level: int) -> StoredPar:
    return stored()[level - 1]

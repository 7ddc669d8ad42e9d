"""A further aim on each board of the Journey, as `python -m tools.choose_challenges` set it."""

import json
import math
from collections.abc import Sequence
from functools import cache, reduce
from pathlib import Path
from typing import TypedDict

from parlour.fields.board import LONGEST, Board

DATA = Path(__file__).with_name("challenges.json")


class Challenge(TypedDict):
    """To clear the board in at most so many paths, or with that colour last. The other is None."""

    paths: int | None
    last: str | None


class StoredChallenge(TypedDict):
    challenge: Challenge
    # A clear that meets it.
    solution: list[str]


@cache
def stored() -> list[StoredChallenge]:
    found: list[StoredChallenge] = json.loads(DATA.read_bytes())
    return found


def of_level(level: int) -> Challenge:
    return stored()[level - 1]["challenge"]


def is_met(challenge: Challenge, start: Board, clear: Sequence[Sequence[str]]) -> bool:
    """By paths that clear the board."""
    if challenge["paths"] is not None:
        return len(clear) <= challenge["paths"]
    return challenge["last"] == max(str(reduce(Board.remove, clear[:-1], start)))


def is_in_reach(challenge: Challenge, board: Board, paths: int) -> bool:
    """After so many paths. False only once it is plain that the challenge cannot be met."""
    if challenge["paths"] is not None:
        return paths + math.ceil(board.left / LONGEST) <= challenge["paths"]
    return any(str(challenge["last"]) in column for column in board.columns)

"""Our own variant: each guesses at their own level, for points that make the match even."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from parlour.core.game import PlayerLevel
from parlour.icecream.match import Footing

USUAL_LEVELS: dict[PlayerLevel, str] = {"beginner": "junior", "regular": "easy", "expert": "hard"}
# Made by `python -m tools.even_points`.
POINTS = Path(__file__).with_name("even_points.json")


def footings_for(levels: Sequence[PlayerLevel]) -> list[Footing]:
    return [{"level": USUAL_LEVELS[level], "points": _points()[level]} for level in levels]


def levels_of(footings: Sequence[Footing]) -> list[PlayerLevel]:
    players = {usual: level for level, usual in USUAL_LEVELS.items()}
    return [players[footing["level"]] for footing in footings]


@cache
def _points() -> dict[PlayerLevel, list[int]]:
    points: dict[PlayerLevel, list[int]] = json.loads(POINTS.read_bytes())
    return points

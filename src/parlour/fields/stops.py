"""The forty boards of the Journey, as `python -m tools.choose_journey` chose them."""

import json
from functools import cache
from pathlib import Path
from typing import TypedDict

from parlour.fields.board import Board
from parlour.fields.dealing import Deal
from parlour.fields.levels import stage_of
from parlour.fields.names import JourneyName

DATA = Path(__file__).with_name("journey.json")


class Stop(TypedDict):
    # The number from which the tool builds this board again.
    candidate: int
    # The plain player's exact chance of clearing it.
    clear_rate: float
    # The share of simulated plays cleared by one who takes the groups in any order.
    casual_rate: float
    board: list[str]
    solution: list[str]


@cache
def stops() -> list[Stop]:
    found: list[Stop] = json.loads(DATA.read_bytes())
    return found


def journey(level: int) -> Deal:
    """The Journey's board at that level."""
    stage = stage_of(level)
    stop = stops()[level - 1]
    board = Board.of_rows(stop["board"])
    solution = [path.split() for path in stop["solution"]]
    return Deal(board, stage.seconds, solution, JourneyName(level))

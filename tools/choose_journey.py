"""Chooses the Journey's boards by simulation: `python -m tools.choose_journey`.

Each stage builds numbered candidates, and each of its levels takes the one whose clear rates come
nearest to the level's aim. The same code always chooses the same boards.
"""

import json
import math
from collections.abc import Iterator
from functools import partial
from itertools import islice
from statistics import mean

from rich.progress import track

from parlour.core.terminal import err
from parlour.fields import groups, plain, stops
from parlour.fields.board import Board
from parlour.fields.building import Solution, build
from parlour.fields.chance import Chance
from parlour.fields.levels import LEVELS, STAGES, Stage
from parlour.fields.scoring import stars

PLAYS = 200
CASUAL_PLAYS = 50
# For each stage.
CANDIDATES = (326, 294, 89, 53, 65, 89)
# The clear rates aimed at, with equal ratios between these levels. They lie far enough inside the
# rules' bands that 200 plays will not stray out.
AIMS = {1: 1.0, 3: 0.9, 4: 0.63, 8: 0.38, 9: 0.28, 16: 0.135, 24: 0.05, 32: 0.017, 40: 0.005}
# Boards with more ways to go than this take too long to check.
POSITIONS = 1500


class Tangled(Exception):
    """A board has too many positions for an exact clear rate."""


def aim(level: int) -> float:
    before = max(known for known in AIMS if known <= level)
    after = min(known for known in AIMS if known >= level)
    way = (level - before) / max(1, after - before)
    return math.pow(AIMS[before], 1 - way) * math.pow(AIMS[after], way)


def clear_rate(board: Board, known: dict[Board, float], positions: int = POSITIONS) -> float:
    """The plain player's exact chance of clearing the board, over every way that it can go."""
    limit = len(known) + positions

    def rate(position: Board) -> float:
        if position not in known:
            if len(known) > limit:
                raise Tangled
            sets = [] if position.stranded() else groups.largest_sets(position)
            rates = [rate(groups.without(position, cells)) for cells in sets]
            known[position] = math.fsum(rates) / len(rates) if rates else float(not position.left)
        return known[position]

    return rate(board)


def casual_plays(board: Board, chance: Chance) -> Iterator[int]:
    """Like a newcomer: take as much as possible, but of whichever group catches the eye."""
    while True:
        position = board
        while options := [
            sets
            for group in groups.groups(position)
            if (sets := groups.largest_sets_in(group, board.height))
        ]:
            position = groups.without(position, chance.pick(chance.pick(options)))
        yield position.left


def candidate(stage: Stage, number: int) -> tuple[Board, Solution]:
    """A board that the plain player can clear, and not far less often than the stage asks."""
    floor = aim(stage.levels[-1]) * 0.95
    known: dict[Board, float] = {}

    def accept(board: Board) -> bool:
        try:
            return clear_rate(board, known, positions=100) >= floor
        except Tangled:
            return False

    return build(stage, 6, Chance(number * len(LEVELS) + stage.levels[0]), accept)


def measure(stage: Stage, number: int) -> stops.Stop | None:
    """The candidate's record, or None if it suits no level of the stage."""
    board, solution = candidate(stage, number)
    try:
        rate = clear_rate(board, {})
    except Tangled:
        return None
    if not 0.97 * aim(stage.levels[-1]) <= rate <= 1.15 * aim(stage.levels[0]):
        return None
    # Plain play should nearly always earn the star that opens the next board.
    lefts = islice(plain.plays(board, Chance(number)), PLAYS)
    if mean(stars(board.left, left) > 0 for left in lefts) < 0.9:
        return None
    casual = list(islice(casual_plays(board, Chance(number)), CASUAL_PLAYS))
    return stops.Stop(
        candidate=number,
        clear_rate=round(rate, 6),
        casual_rate=casual.count(0) / CASUAL_PLAYS,
        board=board.lines(),
        solution=[" ".join(path) for path in solution],
    )


def distance(stop: stops.Stop, level: int) -> float:
    """The casual player tells apart boards that are all the same to the plain one."""
    plain_off = abs(math.log(stop["clear_rate"] / aim(level)))
    return plain_off + abs(stop["casual_rate"] - aim(level) ** 2) / 3


def choose(stage: Stage, candidates: int) -> list[stops.Stop]:
    numbers = track(range(candidates), f"From level {stage.levels[0]}", console=err)
    pool = [stop for number in numbers if (stop := measure(stage, number))]
    chosen = []
    for level in stage.levels:
        chosen.append(min(pool, key=partial(distance, level=level)))
        pool.remove(chosen[-1])
    return sorted(chosen, key=lambda stop: (-stop["clear_rate"], -stop["casual_rate"]))


if __name__ == "__main__":
    journey = [stop for pair in zip(STAGES, CANDIDATES, strict=True) for stop in choose(*pair)]
    stops.DATA.write_text(json.dumps(journey, indent=2) + "\n", newline="\n")

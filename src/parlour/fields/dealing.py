"""Deals boards by playing backwards: paths are pushed into an empty board until it is full."""

from dataclasses import dataclass

from parlour.fields import names
from parlour.fields.board import COLOURS, LONGEST, SHORTEST, Board, Cell, cell_name
from parlour.fields.chance import Chance
from parlour.fields.levels import LEVELS, SEEDS, stage_of
from parlour.refusal import Malformed, quote
from parlour.text import t


@dataclass(frozen=True)
class Deal:
    board: Board
    seconds: int
    # Paths of cell names that clear the board.
    solution: list[list[str]]
    title: names.Name

    @property
    def name(self) -> str:
        """The title in English."""
        return str(self.title)


def deal(level: int, seed: int) -> Deal:
    """The surprise board of that level and seed."""
    stage = stage_of(level)
    if type(seed) is not int or seed not in SEEDS:
        raise Malformed(t("{seed} is not a seed.", seed=quote(seed)))
    chance = Chance(seed * len(LEVELS) + level)
    title = names.make_up(chance)
    while True:
        columns = [""] * stage.size
        solution: list[list[str]] = []
        for _ in range(500):
            room = [stage.size - len(column) for column in columns]
            if not any(room):
                return Deal(Board(tuple(columns)), stage.seconds, solution, title)
            path = _walk(room, SHORTEST + chance.below(LONGEST - SHORTEST + 1), chance)
            if len(path) >= SHORTEST:
                colour = min(COLOURS[: stage.colours], key="".join(columns).count)
                for x, y in sorted(path):
                    columns[x] = columns[x][:y] + colour + columns[x][y:]
                solution.insert(0, [cell_name(cell) for cell in path])


def _walk(room: list[int], length: int, chance: Chance) -> list[Cell]:
    size, path = len(room), []
    x = chance.pick([x for x in range(size) for _ in range(room[x])])
    steps = [(x, y) for y in range(size - room[x] + 1)]
    while steps and len(path) < length:
        x, y = chance.pick(steps)
        path.append((x, y))
        room[x] -= 1
        steps = [
            (a, b)
            for a, b in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            if 0 <= a < size and room[a] and 0 <= b <= size - room[a] and (a, b) not in path
        ]
    return path

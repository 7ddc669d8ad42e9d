"""Searches the empty board of each level that is small enough, for the coach's first hint.

python -m tools.openings
"""

import json
from importlib.resources import files
from pathlib import Path

from parlour.icecream.coach.engine import UNLIMITED, Task
from parlour.icecream.coach.peg_grid import SMALL_GRID, grid_for
from parlour.icecream.coach.weighing import OPENINGS, start_engine
from parlour.icecream.rules import ALL_LEVELS, LEVELS, Rules

BOOK = Path(str(files("parlour.icecream.coach") / OPENINGS))


def book() -> str:
    engine, entries = start_engine(2**16), []
    for level in ALL_LEVELS:
        for doubles in (False, True) if level in LEVELS else (False,):
            grid = grid_for(Rules.for_level(level, doubles))
            if grid.size <= SMALL_GRID:
                best = engine.search(Task(grid, grid.every_code), UNLIMITED)
                on_board = engine.search(Task(grid, grid.every_code, grid.rules.rows), UNLIMITED)
                assert best
                assert on_board
                # So the same guess is a best one with any number of rows between.
                assert best.total == on_board.total
                entry = {"level": level, "doubles": doubles, "guess": best.guess}
                entries.append({**entry, "total": best.total})
    return json.dumps(entries, indent=2) + "\n"


if __name__ == "__main__":
    BOOK.write_text(book(), "utf-8")

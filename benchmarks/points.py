"""How the search for points compares with the dealer's line, from the board alone.

    python -m benchmarks.points

Searches are allowed CPU time, so that a busy machine does not matter.
"""

import argparse
import time
from collections import defaultdict
from functools import reduce
from statistics import mean, median
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

from parlour import fields
from parlour.fields import scoring
from parlour.fields.board import Board
from parlour.fields.dealing import Deal
from parlour.fields.levels import LEVELS
from parlour.fields.solver import best_line, search
from parlour.fields.solver.par import par_line


class Trial(NamedTuple):
    # Of the line's points to the dealer's.
    ratio: float
    proven: bool
    beats_par: bool
    seconds_for_par: float


def trial(deal: Deal, seconds: float) -> Trial:
    line = best_line(deal.board, seconds)
    assert reduce(Board.remove, line.paths, deal.board).left == line.left
    started = time.process_time()
    par = par_line(deal.board, deal.solution)
    taken = time.process_time() - started
    ratio = line.points / scoring.of_line(deal.board, deal.solution)
    return Trial(ratio, line.proven, line.points > par.points, taken)


def report(name: str, trials: list[Trial]) -> None:
    ratios = [each.ratio for each in trials]
    print(
        f"| {name} | {sum(ratio >= 1 for ratio in ratios)} of {len(trials)} "
        f"| {mean(ratios):.3f} | {min(ratios):.3f} | {sum(each.proven for each in trials)} "
        f"| {sum(each.beats_par for each in trials)} "
        f"| {median(each.seconds_for_par for each in trials):.2f} s |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200, help="spread evenly over the levels")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each board")
    options = parser.parse_args()
    by_size = defaultdict(list)
    with patch.object(search, "time", SimpleNamespace(monotonic=time.process_time)):
        for number in range(options.boards):
            deal = fields.deal(LEVELS[number % len(LEVELS)], seed=1000 + number)
            by_size[deal.board.width].append(trial(deal, options.seconds))
    print("| Size | Reaches the dealer | Mean ratio | Lowest | Proven | Beats par | Time for par |")
    for size, trials in by_size.items():
        report(f"{size}×{size}", trials)
    report("all", [each for trials in by_size.values() for each in trials])


if __name__ == "__main__":
    main()

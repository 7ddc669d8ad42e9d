"""Clear rates, times and memory of the Connect the Fields solver: `python -m benchmarks.solver`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from parlour import fields
from parlour.fields import groups
from parlour.fields.board import Board
from parlour.fields.building import build
from parlour.fields.chance import Chance
from parlour.fields.game import ConnectTheFields
from parlour.fields.levels import stage_of
from parlour.fields.solver import adviser, search
from parlour.fields.solver.tracing import trace
from tests.support.rules import ask

# A level, and the seconds allowed for one of its boards.
TRIALS = ((5, 1.0), (17, 3.0), (33, 3.0))

# A fresh process compiles, then fills its widest beam on a board that it cannot finish.
WORKER = """
import random, resource, time
from parlour.fields import Board
from parlour.fields.solver import search
search.warm_up()
ready = time.process_time()
marks = random.Random(1).choices
search.solve(Board.parse("\\n".join("".join(marks("ABCD", k=16)) for _ in range(16))), 10)
print(f"ready after {ready:.1f} s, peak {resource.getrusage(0).ru_maxrss / 1024:.0f} MiB")
"""


def unsifted(level: int, seed: int) -> Board:
    """Built like a dealt board, but from paths as short as four and with no plain player."""
    return build(stage_of(level), 4, Chance(seed), lambda _: True)[0]


def report(kind: str, boards: list[Board], seconds: float) -> None:
    times, cleared = [], 0
    for board in boards:
        start = time.perf_counter()
        result = search.solve(board, seconds)
        times.append(1000 * (time.perf_counter() - start))
        for path in result.paths:
            board = board.remove(path)
        cleared += not board.left
    print(
        f"| {kind} | {boards[0].width}×{boards[0].height} | {seconds:g} s "
        f"| {cleared} of {len(boards)} | {median(times):.0f} ms | {max(times):,.0f} ms |",
        flush=True,
    )


def report_reviews(level: int, games: int) -> None:
    """Games in which the player takes as much as possible of a random group, until stuck."""
    times, shown = [], 0
    for seed in range(games):
        deal, chance, paths = fields.deal(level, seed), Chance(seed), []
        board = deal.board
        while board.has_move():
            group = chance.pick(list(groups.groups(board)))
            if sets := groups.largest_sets_in(group, board.height):
                paths.append(trace(groups.cells_of(chance.pick(sets), board.height)) or [])
                board = board.remove(paths[-1])
        if board.left:
            view = {"start": deal.board.lines(), "paths": paths, "solution": deal.solution}
            start = time.perf_counter()
            shown += (
                ask(ConnectTheFields(), {"topic": "review"}, view, seconds=adviser.SECONDS)[
                    "lost_at"
                ]
                is not None
            )
            times.append(time.perf_counter() - start)
    print(
        f"| {board.width}×{board.height} | {shown} of {len(times)} "
        f"| {median(times):.2f} s | {max(times):.2f} s |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200, help="boards of each kind and size")
    seeds = range(1000, 1000 + parser.parse_args().boards)
    search.warm_up()
    print("| Boards | Size | Allowed | Cleared | Median | Slowest |\n|---|---|---|---|---|---|")
    for level, seconds in TRIALS:
        report("dealt", [fields.deal(level, seed).board for seed in seeds], seconds)
        report("unsifted", [unsifted(level, seed) for seed in seeds], seconds)
    print("\n| Size | Losing move shown | Median | Slowest |\n|---|---|---|---|")
    for level, _ in TRIALS:
        report_reviews(level, len(seeds) // 8)
    with tempfile.TemporaryDirectory() as cache:
        for start in ("Compiling", "From the cache"):
            print(f"{start}: ", end="", flush=True)
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", WORKER], env=environment, check=True)


if __name__ == "__main__":
    main()

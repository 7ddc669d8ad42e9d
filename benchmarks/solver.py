"""Clear rates, times and memory of the Connect the Fields solver.

    python -m benchmarks.solver

Searches are allowed CPU time, so that a busy machine does not matter.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

from benchmarks.beside import Install
from parlour import fields
from parlour.fields import groups
from parlour.fields.board import Board
from parlour.fields.building import build
from parlour.fields.chance import Chance
from parlour.fields.game import ConnectTheFields
from parlour.fields.levels import stage_of
from parlour.fields.solver import adviser, lines, search
from parlour.fields.solver.tracing import trace
from tests.support.rules import ask

# A level, and the seconds allowed for one of its boards.
TRIALS = ((5, 1.0), (17, 3.0), (33, 3.0))
CLASS = 30

# For each board of a file, prints the time taken and the cells left when the paths are replayed.
SOLVE = """
import json, sys, time, types
from parlour.fields import Board
from parlour.fields.solver import search
search.warm_up()
search.time = types.SimpleNamespace(monotonic=time.process_time)
for text in json.load(open(sys.argv[1])):
    board, started = Board.parse(text), time.process_time()
    result = search.solve(board, float(sys.argv[2]))
    seconds = time.process_time() - started
    for path in result.paths:
        board = board.remove(path)
    print(seconds, board.left)
"""
# As one of a server's workers: every level's opening, and then a board that is never finished.
WORKER = """
import random, time, types
from parlour.fields import Board
from parlour.fields.solver import search
from parlour.icecream.coach import adviser
adviser.warm_up()
search.warm_up()
print(time.process_time())
search.time = types.SimpleNamespace(monotonic=time.process_time)
marks = random.Random(1).choices
search.solve(Board.parse("\\n".join("".join(marks("ABCD", k=16)) for _ in range(16))), 5)
"""


def unsifted(level: int, seed: int) -> Board:
    """Built like a dealt board, but from paths as short as four and with no plain player."""
    return build(stage_of(level), 4, Chance(seed), lambda _: True)[0]


def report(kind: str, install: Install, boards: list[Board], seconds: float, file: Path) -> None:
    file.write_text(json.dumps(list(map(str, boards))))
    said = install.python("-c", SOLVE, str(file), str(seconds)).output.splitlines()
    results = [(1000 * float(taken), left == "0") for taken, left in map(str.split, said)]
    times, clears = [ms for ms, _ in results], [ms for ms, cleared in results if cleared]
    print(
        f"| {kind} | {boards[0].width}×{boards[0].height} | {seconds:g} s "
        f"| {len(clears)} of {len(boards)} | {sum(ms <= 1000 for ms in clears)} "
        f"| {median(times):.1f} ms | {max(times):,.0f} ms |",
        flush=True,
    )


def lost_games(level: int) -> Iterator[tuple[int, list[Board], list[list[str]]]]:
    """The player takes as much as possible of a random group, until stuck."""
    for seed in range(10 * CLASS):
        boards, chance, paths = [fields.deal(level, seed).board], Chance(seed), []
        while (board := boards[-1]).has_move():
            group = chance.pick(list(groups.groups(board)))
            if sets := groups.largest_sets_in(group, board.height):
                paths.append(trace(groups.cells_of(chance.pick(sets), board.height)) or [])
                boards.append(board.remove(paths[-1]))
        if board.left:
            yield seed, boards, paths


def report_advice(level: int) -> None:
    """Each pupil asks for a hint at some point of a game, and for its review."""
    game, shown, hints, reviews = ConnectTheFields(), 0, [], []
    for _, (seed, boards, paths) in zip(range(CLASS), lost_games(level), strict=False):
        view = {
            "level": level,
            "seed": seed,
            "practice": True,
            "source": "surprise",
            "start": boards[0].lines(),
        }
        played = seed % len(paths)
        midway = {**view, "board": boards[played].lines(), "paths": paths[:played]}
        ended = {**view, "paths": paths, "solution": fields.deal(level, seed).solution}
        started = time.process_time()
        review = ask(game, {"topic": "review"}, ended, seconds=adviser.AskBoardReview.seconds)
        shown += review["lost_at"] is not None
        reviews.append(time.process_time() - started)
        lines.forget()
        started = time.process_time()
        ask(game, {"topic": "hint"}, midway, seconds=adviser.AskPath.seconds)
        hints.append(time.process_time() - started)
    size = stage_of(level).size
    print(f"| {size}×{size} | {sum(hints):.1f} s | {sum(reviews):.1f} s | {shown} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200, help="boards of each kind and size")
    options = parser.parse_args()
    seeds = range(1000, 1000 + options.boards)
    with tempfile.TemporaryDirectory() as folder:
        now, file = Install(Path(folder, "now")), Path(folder, "boards.json")
        worker = now.python("-c", WORKER)
        print(f"A worker: ready in {float(worker.output):.1f} s, peak {worker.mebibytes:.0f} MiB")
        print("| Boards | Size | Allowed | Cleared | In 1 s | Median | Slowest |")
        for level, seconds in TRIALS:
            dealt = [fields.deal(level, seed).board for seed in seeds]
            report("unsifted", now, [unsifted(level, seed) for seed in seeds], seconds, file)
            report("dealt", now, dealt, seconds, file)
    print(f"\n| Size | {CLASS} hints | {CLASS} reviews | Losing move proven |")
    search.warm_up()
    clock = SimpleNamespace(monotonic=time.process_time)
    with patch.object(search, "time", clock), patch.object(adviser, "time", clock):
        for level, _ in TRIALS:
            report_advice(level)


if __name__ == "__main__":
    main()

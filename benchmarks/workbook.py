"""The network's workbook: how long it takes, how that grows, and how well its presets learn.

    python -m benchmarks.workbook [--seeds N]

Exits with 1 if a target is missed. Times are CPU times, on one core.
"""

import argparse
import os
import sys
import time
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from parlour import fields
from parlour.network import first_lesson
from parlour.network.presets import Preset, preset, steps_for
from parlour.network.workbook import write_workbook

MOST_SECONDS = 2.0
# Ten times the steps may cost this many times as much, which leaves room for noise.
MOST_GROWTH = 12.0


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def command(steps: int, folder: str) -> Cost:
    """The whole of `parlour network workbook`, Python's start included."""
    arguments = ["network", "workbook", str(Path(folder, "out.xlsx")), "--steps", str(steps)]
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    python = [sys.executable, "-m", "parlour", *arguments]
    _, status, usage = os.wait4(
        os.posix_spawn(python[0], python, os.environ, file_actions=quiet), 0
    )
    if status:
        sys.exit("The command failed.")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)


def has_move(board: str) -> bool:
    return fields.Board.parse(board).has_move()


def writing(steps: int) -> float:
    started = time.process_time()
    write_workbook(first_lesson(), steps)
    return time.process_time() - started


def cost() -> bool:
    with TemporaryDirectory() as folder:
        runs = [(command(1_000, folder), command(10_000, folder)) for _ in range(3)]
    default, longest = (
        Cost(*map(median, zip(*side, strict=True))) for side in zip(*runs, strict=True)
    )
    for steps, (seconds, mebibytes) in (1_000, default), (10_000, longest):
        print(f"the command, {steps:,} steps: {seconds:.2f} s, {mebibytes:.0f} MiB")
    growth = median(writing(10_000) / writing(1_000) for _ in range(3))
    memory = longest.mebibytes / default.mebibytes
    print(f"ten times the steps: {growth:.1f}x the time to write, {memory:.1f}x the memory")
    patch, started = preset("patch", has_move), time.process_time()
    write_workbook(patch, steps_for("patch"))
    seconds = time.process_time() - started
    print(f"writing alone: {writing(1_000):.2f} s for the lesson, {seconds:.2f} s for the patches")
    return default.seconds < MOST_SECONDS and max(growth, memory) <= MOST_GROWTH


def learning(seeds: int) -> bool:
    def figures(name: Preset, seed: int) -> tuple[float, float]:
        lesson = preset(name, has_move, seed=seed)
        answers = lesson.answers(lesson.train(steps_for(name)))
        unseen = answers[lesson.trained_on :] or answers
        return max(answer.miss or 0 for answer in answers), fmean(answer.right for answer in unseen)

    worst = max(figures("xor", seed)[0] for seed in range(1, 10 * seeds + 1))
    print(f"XOR, {10 * seeds} seeds: the worst miss is {worst:.3f}")
    shares = [figures("patch", seed)[1] for seed in range(1, seeds + 1)]
    print(
        f"patches held out, {seeds} seeds: {fmean(shares):.1%} right, "
        f"from {min(shares):.1%} to {max(shares):.1%}; seed 1 gets {shares[0]:.1%}"
    )
    return worst < 0.1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = parser.parse_args().seeds
    sys.exit(not all([cost(), learning(seeds)]))

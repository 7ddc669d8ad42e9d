"""Whole strategies: what the command reaches in a given time, and its CPU time beside two peers'.

    python -m benchmarks.strategies [--mikemag PATH] [--mmstrat PATH] [--no-targets]

Each path is of a built program. That of mikemag/Mastermind must be set up to play five of eight by
entropy on the CPU, which is its best. `mmstrat` is from widmaN/mastermind-strategy.
"""

import argparse
import json
import re
import sys
import time
from contextlib import chdir
from pathlib import Path
from statistics import median

from benchmarks.beside import measure
from parlour.icecream import Rules
from tests.support.claims import total_by_replay

TARGETS = [("classic", 5, 2), ("master", 12, 10), ("master", 12, 60), ("bulls", 10, 30)]
MASTER = Rules.for_level("master")
# Ends as soon as it has a strategy that is at least as good as the given total.
REACH = """
import sys
from parlour.icecream import Rules
from parlour.icecream.coach import strategy
def stop_at(total):
    if total <= int(sys.argv[1]):
        sys.exit()
strategy(Rules.for_level("master"), seconds=600, on_better=stop_at)
sys.exit("It was not reached.")
"""


def targets() -> None:
    runs = []
    for level, most, seconds in TARGETS:
        options = f"--level {level} --most {most} --seconds {seconds} --json".split()
        started = time.perf_counter()
        run = measure([sys.executable, "-m", "parlour", "icecream", "strategy", *options])
        runs.append((level, run, time.perf_counter() - started))
    # Afterwards, as this process's memory would count in the next one's.
    for level, run, took in runs:
        found = json.loads(run.output)
        figures = total_by_replay(Rules.for_level(level), found["tree"])
        assert figures == (found["total"], found["worst"])
        print(
            f"{level}: {found['total']:,}, at worst {found['worst']}"
            f"{', proven' * found['exact']}; {took:.1f} s, CPU {run.seconds:.1f} s, "
            f"{run.mebibytes:.0f} MiB"
        )


def mikemag(program: Path) -> tuple[int, float]:
    # It reads its tables from where it runs.
    with chdir(program.parent):
        run = measure([program])
    mean = re.search(r"Average number of turns was ([\d.]+)", run.output)
    assert mean
    # The least total that rounds to that mean.
    return int((float(mean[1]) - 0.00005) * MASTER.code_count) + 1, run.seconds


def mmstrat(program: Path) -> tuple[int, float]:
    """By the best of its heuristics."""
    command = [str(program), "-r", "p5c8r", "-q", "-S", "-s"]
    kinds = ("minmax", "minavg", "entropy", "parts")
    runs = (measure([*command, kind], OMP_NUM_THREADS="1") for kind in kinds)
    return min((int(run.output.split(":")[0]), run.seconds) for run in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for peer in (mikemag, mmstrat):
        parser.add_argument(f"--{peer.__name__}", type=Path)
    parser.add_argument("--targets", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    if options.targets:
        targets()
    for peer in (mikemag, mmstrat):
        if program := getattr(options, peer.__name__):
            total, theirs = peer(program.resolve())
            reach = [sys.executable, "-c", REACH, str(total)]
            ours = median(measure(reach).seconds for _ in range(3))
            print(
                f"{peer.__name__} totals {total:,} at master in {theirs:.2f} s of CPU time. "
                f"We reach that in {ours:.2f} s: {ours / theirs:.2f}×"
            )


if __name__ == "__main__":
    main()

"""How long dealing takes, and how the plain player fares: `python -m benchmarks.dealing`."""

import argparse
import time
from itertools import islice
from statistics import mean, median

from parlour import fields
from parlour.fields import plain
from parlour.fields.chance import Chance
from parlour.fields.gym import ConnectTheFieldsEnv
from parlour.fields.levels import STAGES

PLAYS = 20
RESETS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=40, help="boards for each stage")
    boards = parser.parse_args().boards
    print("| Levels | Size | Median | Slowest | Plain player clears | and removes |")
    print("|---|---|---|---|---|---|")
    for stage in STAGES:
        times: list[float] = []
        lefts: list[int] = []
        for seed in range(boards):
            start = time.process_time()
            board = fields.deal(level=stage.levels[0], seed=seed).board
            times.append(1000 * (time.process_time() - start))
            lefts += islice(plain.plays(board, Chance(seed)), PLAYS)
        print(
            f"| {stage.levels[0]}–{stage.levels[-1]} | {stage.size}×{stage.size} "
            f"| {median(times):.1f} ms | {max(times):.0f} ms "
            f"| {lefts.count(0) / len(lefts):.1%} | {1 - mean(lefts) / stage.size**2:.0%} |"
        )
    env = ConnectTheFieldsEnv(level=STAGES[-1].levels[0], pool=boards)
    start = time.process_time()
    for _ in range(RESETS):
        env.reset()
    each = 1000 * (time.process_time() - start) / RESETS
    print(f"\nGymnasium resets from a pool of the largest boards in {each:.2f} ms.")


if __name__ == "__main__":
    main()

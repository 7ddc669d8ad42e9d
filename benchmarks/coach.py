"""The Ice Cream Code coach: its search against the C++ `mmstrat`, its advice, and its memory.

    python -m benchmarks.coach [--peer PATH_TO_MMSTRAT]

Exits with 1 if a target is missed. Times are CPU times, on one core.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach import advise, adviser, optimal_total
from parlour.icecream.coach.computer import STRENGTHS, choose_guess
from parlour.icecream.coach.table import table_for
from parlour.icecream.game import IceCreamCode
from tests.support.rules import ask

CLASSIC = Rules(length=4, flavours=6, repeats="any", positional=False, rows=10)
CLASSIC_TOTAL = 5625
LEVEL_RULES = {
    level + (", doubles" if doubles else ""): Rules.for_level(level, doubles)
    for level in LEVELS
    for doubles in (False, True)
}
MOST_TIMES_PEER, MOST_P99_MS, LEAST_EXACT, MOST_MIB = 2.0, 100.0, 0.99, 400


def time_search(rules: Rules) -> tuple[float, int]:
    started = time.process_time()
    total = optimal_total(rules)
    return time.process_time() - started, total


def time_peer(peer: Path) -> tuple[float, int]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(peer.resolve()), "-r", "mm", "-s", "optimal", "-q", "-S"]
    one_thread = {**os.environ, "OMP_NUM_THREADS": "1"}
    summary = subprocess.check_output(command, env=one_thread, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, int(summary.split(":")[0])


def against_peer(peer: Path, runs: int) -> bool:
    pairs = [(time_search(CLASSIC), time_peer(peer)) for _ in range(runs)]
    ours, theirs = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(f"classic: {ours * 1e3:.0f} ms; mmstrat: {theirs * 1e3:.0f} ms; {ours / theirs:.2f}x")
    agreed = all(total == CLASSIC_TOTAL for pair in pairs for _, total in pair)
    return agreed and ours <= MOST_TIMES_PEER * theirs


def random_positions(rules: Rules, games: int) -> Iterator[list[Row]]:
    """Half of the games guess any row, and half a code that fits. Each ends when one code fits."""
    chance, table = Random(1), table_for(rules)
    codes, guesses = rules.codes(), rules.guesses()
    for game in range(games):
        code, rows = chance.choice(codes), list[Row]()
        while len(rows) < rules.rows and len(fitting := table.fitting(rows)) > 1:
            # The empty board is left out: a worker searches it once, while it warms up.
            if rows:
                yield list(rows)
            guess = chance.choice(guesses) if game % 2 else table.text(chance.choice(fitting))
            rows.append(Row(guess, rules.pegs(code, guess)))


def advice_in_play(name: str, rules: Rules, games: int) -> bool:
    times, exact = [], []
    for rows in random_positions(rules, games):
        started = time.process_time()
        exact.append(advise(rules, rows).exact)
        times.append((time.process_time() - started) * 1e3)
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    print(
        f"{name:16}{len(times):6} positions; median {median(times):.2f} ms, p99 {p99:.1f} ms, "
        f"slowest {max(times):.0f} ms; {fmean(exact):.2%} exact"
    )
    return p99 <= MOST_P99_MS and fmean(exact) >= LEAST_EXACT


def computer_points(rules: Rules, strength: str, games: int) -> float:
    chance, points = Random(1), 0
    for code in chance.choices(rules.codes(), k=games):
        rows: list[Row] = []
        while len(rows) < rules.rows:
            guess = choose_guess(rules, rows, strength, chance)
            rows.append(Row(guess, rules.pegs(code, guess)))
            if guess == code:
                points += rules.points(len(rows))
                break
    return points / games


def act_as_worker() -> None:
    """Warm up and answer the heaviest questions, then report the time and the peak memory."""
    adviser.warm_up()
    seconds = time.process_time()
    for level in LEVELS:
        rules = Rules.for_level(level, doubles=True)
        options = {"level": level, "doubles": True}
        rows = [{"guess": "1" * rules.length, "pegs": "." * rules.length}]
        ask(IceCreamCode(), {"topic": "companion", **options, "rows": rows, "step": 3})
        ask(IceCreamCode(), {"topic": "puzzles", **options, "grade": "fiendish", "count": 12})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps([seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)]))


def worker_memory() -> bool:
    peaks: list[float] = []
    with tempfile.TemporaryDirectory() as cache:
        for start in ("compiling", "from Numba's cache"):
            report = subprocess.run(
                [sys.executable, "-m", "benchmarks.coach", "--as-worker"],
                env={**os.environ, "NUMBA_CACHE_DIR": cache},
                capture_output=True,
                check=True,
            )
            seconds, peak = json.loads(report.stdout)
            print(f"a worker, {start}: warm in {seconds:.1f} s, {peak:.0f} MiB at most")
            peaks.append(peak)
    return max(peaks) < MOST_MIB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a built mmstrat")
    parser.add_argument("--runs", type=int, default=21, help="of each search against the peer")
    parser.add_argument("--games", type=int, default=1000, help="for each set of rules")
    parser.add_argument("--as-worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.as_worker:
        act_as_worker()
        return

    # First, because a child's peak memory starts from its parent's.
    met = [worker_memory()]
    adviser.warm_up()
    print("\noptimal_total, median of 5")
    for name, rules in {**LEVEL_RULES, "classic": CLASSIC}.items():
        seconds, total = sorted(time_search(rules) for _ in range(5))[2]
        print(f"{name:16}{total:6} in {seconds * 1e3:.0f} ms")
    if options.peer:
        met.append(against_peer(options.peer, options.runs))
    print("\nadvise, in positions reached by random guessing")
    met += [advice_in_play(name, rules, options.games) for name, rules in LEVEL_RULES.items()]
    print(f"\npoints a code for the computer players: {', '.join(STRENGTHS)}")
    for name, rules in LEVEL_RULES.items():
        points = (computer_points(rules, strength, options.games) for strength in STRENGTHS)
        print(f"{name:16}" + "".join(f"{mean:6.1f}" for mean in points))
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()

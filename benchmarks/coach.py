"""The Ice Cream Code coach: its start, its search against the C++ `mmstrat`, and its advice.

    python -m benchmarks.coach [--peer PATH_TO_MMSTRAT] [--before COMMIT] [--long]

Times are CPU times, on one core. Numba must be installed.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

from benchmarks.beside import SOURCE, Install, Measured, measure
from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach import advise, adviser, optimal_total, review_game
from parlour.icecream.coach.computer import STRENGTHS, choose_guess
from parlour.icecream.coach.peg_grid import grid_for

LEVEL_RULES = {
    level + (", doubles" if doubles else ""): Rules.for_level(level, doubles)
    for level in LEVELS
    for doubles in (False, True)
}
HINT = ("-m", "parlour", "icecream", "hint", "--level", "hard", "--json", "1123:XO")
# Prints the total for 4 of so many flavours, and the median time of so many searches.
SEARCH = """
import sys, time
from parlour.icecream import Rules
from parlour.icecream.coach import optimal_total
times = []
for _ in range(int(sys.argv[2])):
    started = time.process_time()
    total = optimal_total(Rules(4, int(sys.argv[1]), "any", False, 10))
    times.append(time.process_time() - started)
print(total, sorted(times)[len(times) // 2])
"""
# Prints the least time of so many searches of each level.
SEARCH_LEVELS = """
import time
from parlour.icecream import Rules
from parlour.icecream.coach import optimal_total
def timed(rules):
    started = time.process_time()
    optimal_total(rules)
    return time.process_time() - started
levels = [Rules.for_level(name, doubles) for name in ("easy", "hard") for doubles in (False, True)]
print(*(min(timed(rules) for _ in range(3)) for rules in levels))
"""
TOTALS = {6: 5625, 7: 11228}


def run_peer(peer: Path, flavours: int) -> float:
    command = [str(peer.resolve()), "-r", f"p4c{flavours}r", "-s", "optimal", "-q", "-S"]
    run = measure(command, OMP_NUM_THREADS="1")
    assert int(run.output.split(":")[0]) == TOTALS[flavours]
    return run.seconds


def compare(title: str, ours: dict[str, float], peer: float | None) -> None:
    print(f"\n{title}" + (f"; mmstrat {peer:.3f} s" if peer else ""))
    for name, seconds in ours.items():
        print(f"{name:16}{seconds:8.3f} s" + (f"{seconds / peer:8.3f}× mmstrat" if peer else ""))


def side_by_side(folder: Path, peer: Path | None, long: bool) -> None:
    now = Install(folder / "now")
    pythons: dict[str, Callable[..., Measured]] = {
        "WebAssembly": now.python,
        "native": partial(now.python, runtime="native"),
    }
    print("parlour icecream hint")
    for name, python in pythons.items():
        first, later = python(*HINT), python(*HINT)
        print(
            f"{name:16}first {first.seconds:.2f} s and {first.mebibytes:.0f} MiB; "
            f"later {later.seconds:.2f} s and {later.mebibytes:.0f} MiB"
        )

    warm: dict[str, list[float]] = {name: [] for name in pythons}
    theirs = []
    for _ in range(5):
        for name, python in pythons.items():
            total, seconds = python("-c", SEARCH, "6", "7").output.split()
            assert int(total) == TOTALS[6]
            warm[name].append(float(seconds))
        theirs += [run_peer(peer, 6) for _ in range(3) if peer]
    medians = {name: median(times) for name, times in warm.items()}
    compare("classic, warm", medians, median(theirs) if peer else None)
    if long:
        runs = {name: python("-c", SEARCH, "7", "1") for name, python in pythons.items()}
        assert {int(run.output.split()[0]) for run in runs.values()} == {TOTALS[7]}
        whole = {name: run.seconds for name, run in runs.items()}
        compare("4 of 7, whole processes", whole, run_peer(peer, 7) if peer else None)
        print("peak MiB:", *(f"{name} {run.mebibytes:.0f}" for name, run in runs.items()))


def beside_before(folder: Path, commit: str) -> None:
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=SOURCE.parent)
    subprocess.run(["tar", "-xC", folder], input=archive, check=True)

    def times(source: Path) -> list[float]:
        def python(*arguments: str) -> list[str]:
            return measure(
                [sys.executable, "-c", *arguments], PYTHONPATH=str(source)
            ).output.split()

        ends = python(SEARCH, "6", "5")[1], python(SEARCH, "7", "1")[1]
        return list(map(float, (*python(SEARCH_LEVELS), *ends)))

    rounds = [(times(SOURCE), times(folder / "src")) for _ in range(3)]
    now, before = (map(min, *runs) for runs in zip(*rounds, strict=True))
    print(f"optimal_total, beside {commit}")
    names = ("easy", "easy, doubles", "hard", "hard, doubles", "classic", "4 of 7")
    for name, ours, theirs in zip(names, now, before, strict=True):
        print(f"{name:16}{ours:8.3f} s{ours / theirs:8.2f}×")


def time_search(rules: Rules) -> tuple[float, int]:
    started = time.process_time()
    total = optimal_total(rules)
    return time.process_time() - started, total


def random_positions(rules: Rules, games: int) -> Iterator[list[Row]]:
    """Half of the games guess any row, and half a code that fits. Each ends when one code fits."""
    chance, table = Random(1), grid_for(rules)
    codes, guesses = rules.codes(), rules.guesses()
    for game in range(games):
        code, rows = chance.choice(codes), list[Row]()
        while len(rows) < rules.rows and (count := table.fits(*rows).bit_count()) > 1:
            # The empty board is left out: it is in the book of openings.
            if rows:
                yield list(rows)
            if game % 2:
                guess = chance.choice(guesses)
            else:
                guess = table.nth(table.fits(*rows), chance.randrange(count))
            rows.append(Row(guess, rules.pegs(code, guess)))


def advice_in_play(name: str, rules: Rules, games: int) -> None:
    times, exact = [], []
    for rows in random_positions(rules, games):
        grid_for(rules).memory.clear()
        started = time.process_time()
        exact.append(advise(rules, rows).exact)
        times.append((time.process_time() - started) * 1e3)
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    print(
        f"{name:16}{len(times):6} positions; median {median(times):.2f} ms, p99 {p99:.1f} ms, "
        f"slowest {max(times):.0f} ms; {fmean(exact):.2%} exact"
    )


def computer_games(rules: Rules, strength: str, games: int) -> Iterator[tuple[str, list[str]]]:
    chance = Random(1)
    for code in chance.choices(rules.codes(), k=games):
        rows: list[Row] = []
        while len(rows) < rules.rows and not (rows and rows[-1].guess == code):
            guess = choose_guess(rules, rows, strength, chance)
            rows.append(Row(guess, rules.pegs(code, guess)))
        yield code, [row.guess for row in rows]


def time_reviews(rules: Rules) -> float:
    games, started = list(computer_games(rules, "easy", 200)), time.process_time()
    for code, guesses in games:
        review_game(rules, code, guesses)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a built mmstrat")
    parser.add_argument("--before", help="only time the exact searches beside this commit's")
    parser.add_argument("--long", action="store_true", help="also 4 of 7, at which it is slow")
    parser.add_argument("--games", type=int, default=1000, help="for each set of rules")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.before:
            beside_before(Path(folder), options.before)
            return
        side_by_side(Path(folder), options.peer, options.long)

    adviser.warm_up()
    print("\noptimal_total, median of 5; and 200 reviews of the easy computer's games")
    for name, rules in LEVEL_RULES.items():
        seconds, total = sorted(time_search(rules) for _ in range(5))[2]
        print(f"{name:16}{total:6} in {seconds * 1e3:.0f} ms; {time_reviews(rules):.1f} s")
    print("\nadvise, in positions reached by random guessing")
    for name, rules in LEVEL_RULES.items():
        advice_in_play(name, rules, options.games)
    print(f"\npoints a code for the computer players: {', '.join(STRENGTHS)}")
    for name, rules in LEVEL_RULES.items():
        plays = (computer_games(rules, strength, options.games) for strength in STRENGTHS)
        # A code that is not cracked takes every row, and so scores nothing.
        points = (fmean(rules.points(len(guesses)) for _, guesses in games) for games in plays)
        print(f"{name:16}" + "".join(f"{mean:6.1f}" for mean in points))


if __name__ == "__main__":
    main()

"""Simulates a player of each level, and scales their points so that all score alike on average.

python -m tools.even_points

It then says how even that comes out on other codes, and for players who are better or worse.
"""

import json
from collections import Counter
from itertools import permutations
from random import Random

from parlour.core.game import PlayerLevel
from parlour.icecream.coach.computer import STRENGTHS, choose_guess
from parlour.icecream.even import POINTS, USUAL_LEVELS
from parlour.icecream.rules import Row, Rules

# The computer that stands for a player of each level.
SIMULATED: dict[PlayerLevel, str] = {"beginner": "easy", "regular": "medium", "expert": "perfect"}
MEAN = 10
CODES = 10_000

# The share of codes that are cracked on each row. The rest are not cracked.
Shares = list[float]


def simulate(level: PlayerLevel, strength: str, codes: int, chance: Random) -> Shares:
    rules, cracked = Rules.for_level(USUAL_LEVELS[level]), Counter[int]()
    for _ in range(codes):
        code, rows = rules.random_code(chance), list[Row]()
        for row in range(rules.rows):
            if (guess := choose_guess(rules, rows, strength, chance)) == code:
                cracked[row] += 1
                break
            rows.append(Row(guess, rules.pegs(code, guess)))
    return [cracked[row] / codes for row in range(rules.rows)]


def mean_of(shares: Shares, points: list[int]) -> float:
    return sum(share * each for share, each in zip(shares, points, strict=True))


def even_points(shares: Shares) -> list[int]:
    """The box's points, times the factor that comes nearest to `MEAN` once they are rounded."""
    empty_rows = range(len(shares))[::-1]
    scaled = ([round(n * factor / 100) for n in empty_rows] for factor in range(100, 1000))
    return min(scaled, key=lambda points: abs(mean_of(shares, points) - MEAN))


def _odds(shares: Shares, points: list[int]) -> list[tuple[float, int]]:
    return [*zip(shares, points, strict=True), (1 - sum(shares), 0)]


def main() -> None:
    chance = Random(0)
    points = {
        level: even_points(simulate(level, strength, CODES, chance))
        for level, strength in SIMULATED.items()
    }
    POINTS.write_text(json.dumps(points, indent=2) + "\n", "utf-8")
    odds = {}
    for level, own in points.items():
        for strength in STRENGTHS:
            shares = simulate(level, strength, CODES, chance)
            print(f"{level}, played by {strength}: {mean_of(shares, own):.2f} points a code")
            if strength == SIMULATED[level]:
                odds[level] = _odds(shares, own)
    for one, other in permutations(odds, 2):
        wins = sum(p * q for p, mine in odds[one] for q, theirs in odds[other] if mine > theirs)
        print(f"{one} beats {other} in {wins:.0%} of single rounds")


if __name__ == "__main__":
    main()

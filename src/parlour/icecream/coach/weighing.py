"""The coach's one measure of play: exact where a fixed amount of work finds it, else estimated.

It is the total of tries over the codes that fit, in which a code that is still hidden when the
rows run out counts as cracked by one try more.
"""

import json
from functools import cache
from importlib.resources import files
from math import exp, log

from parlour import kernels
from parlour.icecream.coach.engine import (
    KERNEL,
    Effort,
    Engine,
    Task,
    Weighed,
    block_size,
    typical_tries,
)
from parlour.icecream.coach.peg_grid import SMALL_GRID, Codes, PegGrid, remembered
from parlour.icecream.coach.search.messages import MOST_SAMPLE
from parlour.icecream.rules import DIGITS, Rules

# The openings of small rules get more, as they are searched only once.
WORK_IN_PLAY = 60_000_000
WORK_FOR_OPENING = 200_000_000
# For more codes than this, an estimate looks only one guess ahead.
MOST_PLAYED_OUT = 4096
OPENINGS = "openings.json"
_SLOTS = 2**15


@remembered
def solve(grid: PegGrid, codes: Codes, rows: int) -> Weighed:
    """A best guess with that many rows left, or a good one if the search runs out of work."""
    count, task = codes.bit_count(), Task(grid, codes, rows)
    if count <= 2 or rows <= 1:
        return Weighed(grid.first(codes), 2 * count - 1 if rows else count, True)
    opening = codes == grid.every_code
    if opening and rows >= grid.rules.rows and grid.rules in _openings():
        return _openings()[grid.rules]
    work = WORK_FOR_OPENING if opening and grid.size <= SMALL_GRID else WORK_IN_PLAY
    best = _engine().search(task, work) or estimate(task)
    return best._replace(guess=plainest(best.guess)) if opening else best


def is_always_exact(rules: Rules) -> bool:
    """Known only of the levels in the book of openings."""
    return rules in _openings()


def total_with(grid: PegGrid, codes: Codes, guess: str, rows: int) -> Weighed:
    """The same measure for a given guess, with best play after it."""
    best = solve(grid, codes, rows)
    if guess == best.guess:
        return best
    if codes == grid.every_code:
        if (alike := plainest(guess)) == plainest(best.guess):
            return best._replace(guess=guess)
        return _total_with(grid, codes, alike, rows)._replace(guess=guess)
    return _total_with(grid, codes, guess, rows)


def estimate(task: Task, guess: str | None = None) -> Weighed:
    """For that guess, or else for a good one. Up to MOST_PLAYED_OUT codes, play can achieve it."""
    count, rules = task.codes.bit_count(), task.grid.rules
    if count > MOST_PLAYED_OUT:
        good, branches = _look_ahead(task.grid, task.codes)
        sizes = _part_sizes(task.grid, task.codes, guess or good)
        tries = sum(size * min(typical_tries(size, branches), task.rows) for size in sizes)
        return Weighed(guess or good, count + round(tries), False)
    breadth = 8 if count <= 256 else 4 if count <= 1024 else 2
    # Of a code and a guess. Pegs by place take longer to work out.
    pairs = 2**22 if rules.positional else 2**24
    then = Effort(min(pairs // (count * breadth), MOST_SAMPLE), 1)
    played = _engine().play_out(task, guess or Effort(pairs // 256, breadth), then)
    assert played
    # Only a code that tells all the others apart does better than 2n, and a playout looks for it.
    return Weighed(played.guess(rules), played.total, not guess and played.total <= 2 * count)


@remembered
def _total_with(grid: PegGrid, codes: Codes, guess: str, rows: int) -> Weighed:
    if not solve(grid, codes, rows).exact:
        return estimate(Task(grid, codes, rows), guess)
    parts = [solve(grid, part, rows - 1) for part in grid.split(codes, guess)]
    total = codes.bit_count() + sum(part.total for part in parts)
    return Weighed(guess, total, all(part.exact for part in parts))


@remembered
def _part_sizes(grid: PegGrid, codes: Codes, guess: str) -> list[int]:
    return _engine().part_sizes(Task(grid, codes), guess)


@remembered
def _look_ahead(grid: PegGrid, codes: Codes) -> tuple[str, float]:
    """A good guess, and into how many equal parts later guesses can be expected to split a set."""
    task, count = Task(grid, codes), codes.bit_count()
    effort = Effort(MOST_SAMPLE // (8 if grid.rules.positional else 2), 3)

    def entropy_of(guess: str) -> tuple[float, str]:
        sizes = _part_sizes(grid, codes, guess)
        return log(count) - sum(size * log(size) for size in sizes) / count, guess

    # The shortlist was ranked on a sample of the codes.
    entropy, guess = max(map(entropy_of, _engine().shortlist(task, effort)))
    # Pegs by place tell less as places become known, and pooled pegs a little more.
    return guess, exp(entropy * (0.8 if grid.rules.positional else 1.05))


def plainest(guess: str) -> str:
    """On an empty board, only how often a guess repeats its flavours matters."""
    repeats = sorted(map(guess.count, set(guess)), reverse=True)
    return "".join(digit * times for digit, times in zip(DIGITS, repeats, strict=False))


@cache
def _openings() -> dict[Rules, Weighed]:
    """The levels' empty boards take the longest to search, so `tools.openings` does it ahead."""
    book = json.loads(files(__package__).joinpath(OPENINGS).read_text("utf-8"))
    return {
        Rules.for_level(entry["level"], entry["doubles"]): Weighed(
            entry["guess"], entry["total"], True
        )
        for entry in book
    }


@cache
def _engine() -> Engine:
    return start_engine(_SLOTS)


def start_engine(slots: int) -> Engine:
    return Engine(kernels.start(KERNEL, block_size(slots)), slots)

"""Contests between programs that guess.

A bot is the user's own code, so only the command line may import this. import-linter holds the
rest to that.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from parlour.icecream.bots.process import Failed, running
from parlour.icecream.rules import Row, Rules
from parlour.refusal import Refusal

SECONDS_A_GUESS = 30
# Rules with more codes than this are played on a sample.
MOST_CODES, SAMPLE = 6000, 1000


@dataclass(frozen=True)
class Result:
    # Its file.
    bot: str
    codes: int
    # A code that outlasts the rows counts as one try more. A bot that failed has no figures.
    total: int | None = None
    mean: float | None = None
    worst: int | None = None
    uncracked: int | None = None
    error: str | None = None


def contest_codes(rules: Rules) -> list[str]:
    """The same for every bot and in every contest."""
    if rules.code_count <= MOST_CODES:
        return rules.codes()
    return list(map(rules.code_at, sorted(Random(0).sample(range(rules.code_count), SAMPLE))))


def play_bot(file: str, rules: Rules, codes: Sequence[str], seconds: float) -> Result:
    try:
        with running(file, rules, seconds) as ask:
            tries = _play(ask, rules, codes)
    except Failed as failure:
        return Result(file, len(codes), error=str(failure))
    total = sum(tries.elements())
    return Result(file, len(codes), total, total / len(codes), max(tries), tries[rules.rows + 1])


def ranks(results: Sequence[Result]) -> list[int | None]:
    """By the fewest codes left uncracked, and then the least total. Equals share a rank."""
    keys = [None if each.total is None else (each.uncracked, each.total) for each in results]
    in_order = sorted(filter(None, keys))
    return [key and in_order.index(key) + 1 for key in keys]


def _play(ask: Callable[[list[Row]], str], rules: Rules, codes: Sequence[str]) -> Counter[int]:
    """How many codes took each number of tries. Games with the same rows so far share one guess."""
    tries, pending = Counter[int](), [(list[Row](), codes)]
    while pending:
        rows, hidden = pending.pop()
        if len(rows) == rules.rows:
            tries[rules.rows + 1] += len(hidden)
            continue
        guess, by_pegs = _legal_guess(ask, rules, rows), defaultdict(list)
        for code in hidden:
            if code == guess:
                tries[len(rows) + 1] += 1
            else:
                by_pegs[rules.pegs(code, guess)].append(code)
        pending += [([*rows, Row(guess, pegs)], part) for pegs, part in by_pegs.items()]
    return tries


def _legal_guess(ask: Callable[[list[Row]], str], rules: Rules, rows: list[Row]) -> str:
    board = " ".join(map(":".join, rows))
    when = f"After {board}," if rows else "On the empty board,"
    try:
        return rules.check_guess(ask(rows))
    except Refusal as refusal:
        raise Failed(f"{when} it made an illegal guess. {refusal}") from None
    except Failed as failure:
        raise Failed(f"{when} {failure}") from None

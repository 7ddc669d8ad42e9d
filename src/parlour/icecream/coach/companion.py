"""Follows a game on the wooden board, where people place the pegs and can slip."""

from typing import NotRequired, TypedDict

from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.coach.hints import CodeHint, Position, hint
from parlour.icecream.coach.review import Review, review_game
from parlour.icecream.coach.rows import corrections, describe_clash, is_cracked
from parlour.icecream.rules import BEIGE, BROWN, Row, Rules, place_pegs
from parlour.text import Phrase, tn


class Suspect(TypedDict):
    row: int
    # Those that it may have earned.
    pegs: list[str]


class Followed(TypedDict):
    remaining: int
    cracked: bool
    over: bool
    points: int
    suspects: list[Suspect]
    trouble: NotRequired[Phrase]
    review: NotRequired[Review]
    guess: NotRequired[str]
    exact: NotRequired[bool]
    hint: NotRequired[CodeHint]


def as_ruled(rules: Rules, row: Row) -> Row:
    """At a table, a repeated flavour's beige peg may go by either scoop. Ours go on the left."""
    if not rules.positional:
        return row
    spare = [digit for digit, peg in zip(*row, strict=True) if peg == BEIGE]
    tokens = ((digit, peg == BROWN) for digit, peg in zip(*row, strict=True))
    return Row(row.guess, place_pegs(tokens, spare))


def follow(position: Position, step: int | None, code: str | None) -> Followed:
    """How the game stands, with the coach's own next guess and, given a step, a hint.

    If the pegs cannot all be true there is `trouble` instead, and `suspects`: the rows that could
    be wrong. Given the code, those are the rows that are wrong.
    """
    rules, rows, table = position.rules, position.rows, position.table
    remaining = table.fits(*rows).bit_count()
    if code is not None:
        right = [rules.pegs(code, row.guess) for row in rows]
        suspects = {at + 1: [pegs] for at, pegs in enumerate(right) if pegs != rows[at].pegs}
    else:
        suspects = {} if remaining else corrections(table, rows)

    # A correction can make an earlier row the winning one.
    tries = next((number for number, row in enumerate(rows, 1) if is_cracked([row])), 0)
    cracked = tries > 0 and not suspects
    over = not suspects and (cracked or len(rows) == rules.rows)
    answer: Followed = {
        "remaining": remaining,
        "cracked": cracked,
        "over": over,
        "points": rules.points(tries) if cracked else 0,
        "suspects": [{"row": number, "pegs": pegs} for number, pegs in suspects.items()],
    }
    if suspects and code is not None:
        answer["trouble"] = tn(
            "With that code, the pegs of row {rows} are wrong.",
            "With that code, the pegs of rows {rows} are wrong.",
            len(suspects),
            rows=list(suspects),
        )
    elif suspects:
        answer["trouble"] = describe_clash(table, rows)
    elif cracked:
        guesses = [row.guess for row in rows[:tries]]
        answer["review"] = review_game(rules, guesses[-1], guesses)
    elif not over:
        answer["guess"], answer["exact"] = guess_to_play(rules, rows)
        if step is not None:
            answer["hint"] = hint(position, step)
    return answer

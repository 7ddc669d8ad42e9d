"""Follows a game on the wooden board, where people place the pegs and can slip."""

from typing import NotRequired, TypedDict

from parlour.core.text import Phrase, t, tn
from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.coach.hints import CodeHint, Position, hint
from parlour.icecream.coach.review import review_game
from parlour.icecream.coach.rows import corrections, describe_clash, is_cracked
from parlour.icecream.coach.telling import ToldReview, tell
from parlour.icecream.rules import BEIGE, BROWN, Row, Rules, place_pegs
from parlour.icecream.sentences import code_ending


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
    # Once the code is over, or while there is trouble.
    headline: NotRequired[Phrase]
    trouble: NotRequired[Phrase]
    # Which rows could be wrong, while the code has not been told.
    doubt: NotRequired[Phrase]
    # The row to correct, by number. Among several suspects, only the code can tell which.
    wrong_row: NotRequired[int]
    review: NotRequired[ToldReview]
    guess: NotRequired[str]
    exact: NotRequired[bool]
    hint: NotRequired[CodeHint]


def as_ruled(rules: Rules, row: Row) -> Row:
    """At a grid, a repeated flavour's beige peg may go by either scoop. Ours go on the left."""
    if not rules.positional:
        return row
    spare = [digit for digit, peg in zip(*row, strict=True) if peg == BEIGE]
    tokens = ((digit, peg == BROWN) for digit, peg in zip(*row, strict=True))
    return Row(row.guess, place_pegs(tokens, spare))


def follow(position: Position, step: int | None, code: str | None, given_up: bool) -> Followed:
    """How the game stands, with the coach's own next guess and, given a step, a hint.

    If the pegs cannot all be true there is `trouble` instead, and `suspects`: the rows that could
    be wrong. Given the code, those are the rows that are wrong.
    """
    rules, rows, grid = position.rules, position.rows, position.grid
    remaining = grid.fits(*rows).bit_count()
    if code is not None:
        right = [rules.pegs(code, row.guess) for row in rows]
        suspects = {at + 1: [pegs] for at, pegs in enumerate(right) if pegs != rows[at].pegs}
    else:
        suspects = {} if remaining else corrections(grid, rows)

    # A correction can make an earlier row the winning one.
    tries = next((number for number, row in enumerate(rows, 1) if is_cracked([row])), 0)
    cracked = tries > 0 and not suspects
    over = given_up or (not suspects and (cracked or len(rows) == rules.rows))
    answer: Followed = {
        "remaining": remaining,
        "cracked": cracked,
        "over": over,
        "points": rules.points(tries) if cracked else 0,
        "suspects": [{"row": number, "pegs": pegs} for number, pegs in suspects.items()],
    }
    if over:
        answer["headline"] = code_ending(tries if cracked else len(rows), cracked)
        if cracked:
            guesses = [row.guess for row in rows[:tries]]
            answer["review"] = tell(rules, review_game(rules, guesses[-1], guesses))
    elif suspects:
        _add_trouble(answer, position, list(suspects), told=code is not None)
    else:
        answer["guess"], answer["exact"] = guess_to_play(rules, rows)
        if step is not None:
            answer["hint"] = hint(position, step)
    return answer


def _add_trouble(answer: Followed, position: Position, suspects: list[int], told: bool) -> None:
    if told:
        answer["headline"] = t("These pegs do not fit that code.")
        answer["trouble"] = tn(
            "With that code, the pegs of row {rows} are wrong.",
            "With that code, the pegs of rows {rows} are wrong.",
            len(suspects),
            rows=suspects,
        )
    else:
        answer["headline"] = t("These pegs cannot all be true.")
        answer["trouble"] = describe_clash(position.grid, position.rows)
        answer["doubt"] = tn(
            "Row {rows} could be wrong. Tap it to correct it.",
            "Rows {rows} could be wrong. Tap one to correct it.",
            len(suspects),
            rows=suspects,
        )
    if told or len(suspects) == 1:
        answer["wrong_row"] = suspects[0]

"""What is said of a row's pegs, and of how a code or a puzzle ended."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypedDict

from parlour.core.text import Phrase, t, tn
from parlour.icecream.flavours import NAMES
from parlour.icecream.rules import BEIGE, BROWN, DIGITS, NO_PEG, Row


class PegMeaning(TypedDict):
    # The peg to draw beside the text, if any.
    peg: str | None
    text: Phrase


def code_ending(tries: int, cracked: bool) -> Phrase:
    if cracked:
        return t("Cracked on try {row}!", row=tries)
    return t("Not cracked this time.") if tries else t("No row was tried.")


def puzzle_ending(solved: bool) -> Phrase:
    return t("Solved!") if solved else t("Not solved this time.")


# Each view of a game asks again for every row.
@lru_cache(maxsize=4096)
def meaning_of(row: Row, positional: bool, flavours: tuple[str, ...]) -> Sequence[PegMeaning]:
    """Worked out from the row alone, so it can reveal nothing more."""
    lines = _by_place(row, flavours) if positional else _pooled(row)
    return tuple({"peg": peg, "text": text} for peg, text in lines)


def _by_place(row: Row, flavours: Sequence[str]) -> Iterator[tuple[str | None, Phrase]]:
    scoops = list(zip(*row, strict=True))
    pegged = {digit for digit, peg in scoops if peg != NO_PEG}
    for digit, peg in scoops:
        name = NAMES[flavours[DIGITS.index(digit)]]
        if peg == BROWN:
            yield peg, t("{flavour}: in the right place.", flavour=name)
        elif peg == BEIGE:
            yield peg, t("{flavour}: in the code, but elsewhere.", flavour=name)
        elif digit in pegged:
            yield peg, t("{flavour} again: the code has no more of it, so no peg.", flavour=name)
        else:
            yield peg, t("{flavour}: not in the code.", flavour=name)


def _pooled(row: Row) -> Iterator[tuple[str | None, Phrase]]:
    browns, beiges = row.pegs.count(BROWN), row.pegs.count(BEIGE)
    if browns + beiges == 0:
        yield NO_PEG, t("None of these flavours is in the code.")
        return
    if browns:
        text = tn("{n} scoop is in the right place.", "{n} scoops are in the right place.", browns)
        yield BROWN, text
    if beiges:
        text = tn(
            "{n} scoop is in the code, but elsewhere.",
            "{n} scoops are in the code, but elsewhere.",
            beiges,
        )
        yield BEIGE, text
    if len(set(row.guess)) < len(row.guess) and NO_PEG in row.pegs:
        yield NO_PEG, t("A scoop of the code earns one peg at most.")
    if browns < len(row.guess):
        yield None, t("Pegs do not say which scoops.")

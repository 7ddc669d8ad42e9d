"""Rows of guesses and pegs: reading them as people type them, and finding the ones that clash."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from parlour.core.text import Phrase, t, tn
from parlour.icecream.coach.peg_grid import Codes, PegGrid
from parlour.icecream.rules import BEIGE, BROWN, NO_PEG, Row, Rules
from parlour.refusal import Illegal, Malformed, Refusal, TooLarge, quote

MAX_ROWS = 100


@contextmanager
def in_row(number: int) -> Iterator[None]:
    """Make any refusal name the row."""
    try:
        yield
    except Refusal as refusal:
        reason = t("Row {row}: {reason}", row=number, reason=refusal.reason)
        raise type(refusal)(reason) from None


def numbered(rows: Iterable[object], most: int = MAX_ROWS) -> list[tuple[int, object]]:
    taken = list(enumerate(islice(rows, most + 1), 1))
    if len(taken) > most:
        raise TooLarge(tn("There can be at most {n} row.", "There can be at most {n} rows.", most))
    return taken


def read_rows(rules: Rules, given: Iterable[object], most: int = MAX_ROWS) -> list[Row]:
    """Each row is a pair of a guess and its pegs, or an object with those two fields."""
    rows = []
    for number, row in numbered(given, most):
        with in_row(number):
            match row:
                case (guess, pegs) | {"guess": guess, "pegs": pegs}:
                    rows.append(Row(rules.check_guess(guess), _read_pegs(rules, pegs)))
                case _:
                    raise Malformed(t("A row needs a guess and its pegs."))
    return rows


def _read_pegs(rules: Rules, given: object) -> str:
    """Small letters will do. Pooled pegs may come in any order, and without their dots."""
    if not isinstance(given, str) or given.upper().strip(BROWN + BEIGE + NO_PEG):
        raise Malformed(
            t(
                "{pegs} are not pegs. Write X for brown, O for beige and a dot for none.",
                pegs=quote(given),
            )
        )
    pegs = given.upper()
    if len(pegs) > rules.length or (rules.positional and len(pegs) < rules.length):
        raise Malformed(
            tn(
                "The pegs need {n} place, but {pegs} has {count}.",
                "The pegs need {n} places, but {pegs} has {count}.",
                rules.length,
                pegs=quote(given),
                count=len(pegs),
            )
        )
    return (
        pegs if rules.positional else "".join(sorted(pegs.ljust(rules.length, "."), reverse=True))
    )


def is_cracked(rows: Sequence[Row]) -> bool:
    return any(set(row.pegs) == {BROWN} for row in rows)


def codes_that_fit(grid: PegGrid, rows: Sequence[Row]) -> Codes:
    """At least one code, or a refusal that names the rows which clash."""
    codes = grid.fits(*rows)
    if not codes:
        raise Illegal(describe_clash(grid, rows))
    return codes


def describe_clash(grid: PegGrid, rows: Sequence[Row]) -> Phrase:
    """Name the first row that no code fits, with only the earlier rows needed to show it."""
    last = next(at for at in range(len(rows)) if not grid.fits(*rows[: at + 1]))
    needed = list(range(last))
    for spare in range(last):
        others = [at for at in needed if at != spare]
        if not grid.fits(*(rows[at] for at in [*others, last])):
            needed = others
    if not needed:
        return t("Row {row} cannot be right: no code gives that guess those pegs.", row=last + 1)
    return tn(
        "Row {row} contradicts row {rows}: no code fits both.",
        "Row {row} contradicts rows {rows}: no code fits them all.",
        len(needed),
        row=last + 1,
        rows=[at + 1 for at in needed],
    )


def corrections(grid: PegGrid, rows: Sequence[Row]) -> dict[int, list[str]]:
    """The rows that could be wrong, by number, each with the pegs that it may have earned.

    People make few slips, so only the codes that disagree with the fewest rows are considered.
    """
    fits = [grid.fits(row) for row in rows]
    nearest = next(filter(None, (grid.every_code & rows for rows in reversed(grid.tally(fits)))))
    found = {}
    for number, (row, fitting) in enumerate(zip(rows, fits, strict=True), 1):
        if pegs := [pegs for pegs, _ in grid.by_pegs(nearest & ~fitting, row.guess)]:
            found[number] = sorted(pegs, reverse=True)
    return found

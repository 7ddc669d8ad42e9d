"""Deduction puzzles: a few rows that exactly one code fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from parlour.core.text import t
from parlour.icecream.coach.facts import Fact, FactKind, facts_for, groups_of
from parlour.icecream.coach.peg_grid import Codes, PegGrid, grid_for
from parlour.icecream.rules import BROWN, Row, Rules
from parlour.refusal import Illegal, Malformed, TooLarge, quote

GRADES = ("gentle", "tricky", "fiendish")
_ROW_COUNTS = range(2, 7)
_ATTEMPTS = 5000
# Six rows seldom single out one of more, and grading them takes long.
_MOST_ROWS_OF_FLAVOURS = 2**15


@dataclass(frozen=True)
class Puzzle:
    rows: tuple[Row, ...]
    code: str
    grade: str
    seed: int


def deal_puzzle(rules: Rules, grade: str, seed: int) -> Puzzle:
    """The same puzzle for the same arguments."""
    if grade not in GRADES:
        raise Malformed(
            t("There is no grade {grade}. The grades are {all}.", grade=quote(grade), all=GRADES)
        )
    if rules.flavours**rules.length > _MOST_ROWS_OF_FLAVOURS:
        raise TooLarge(t("These rules are too large for a puzzle. Take fewer places or flavours."))
    grid = grid_for(rules)
    chance = Random(f"{grade} {seed}")
    for _ in range(_ATTEMPTS):
        code = grid.rules.random_code(chance)
        rows = _draw_rows(grid, code, grade, chance)
        if len(rows) in _ROW_COUNTS and grade_of(grid, rows) == grade:
            return Puzzle(tuple(rows), code, grade, seed)
    raise Illegal(t("No puzzle of that grade was found for these rules."))


def grade_of(grid: PegGrid, rows: Sequence[Row]) -> str | None:
    """None unless exactly one code fits.

    Pooled pegs are graded by how often a person has to hold two rows in mind at once: never, once,
    or more than that. Pegs by place can always be taken one row at a time, so they are graded by
    how many places a brown peg gives away: several, one or none.
    """
    if grid.fits(*rows).bit_count() != 1:
        return None
    if grid.rules.positional:
        given = {place for row in rows for place, peg in enumerate(row.pegs) if peg == BROWN}
        return GRADES[max(2 - len(given), 0)]

    fits = [grid.fits(row) for row in rows]
    facts = [fact for fact in facts_for(grid) if fact.kind != FactKind.EITHER]
    noted = _note(facts, grid.every_code, fits)
    if noted.bit_count() == 1:
        return "gentle"
    for _, pair in groups_of(fits, 2):
        if _note(facts, _note(facts, noted, [pair]), fits).bit_count() == 1:
            return "tricky"
    return "fiendish"


def _note(facts: Sequence[Fact], noted: Codes, clues: Sequence[Codes]) -> Codes:
    """Narrow the codes by noting the facts that follow from one clue and the notes so far."""
    before = 0
    while noted != before:
        before = noted
        for clue in clues:
            for fact in facts:
                if fact.holds_for(noted & clue):
                    noted &= fact.codes
    return noted


def _any_guess(grid: PegGrid, chance: Random) -> str:
    """The codes count first. Shared links depend on that."""
    codes = grid.every_code.bit_count()
    index = chance.randrange(grid.size if grid.rules.guess_repeats else codes)
    if index < codes:
        return grid.nth(grid.every_code, index)
    return grid.nth(grid.every_row ^ grid.every_code, index - codes)


def _draw_rows(grid: PegGrid, code: str, grade: str, chance: Random) -> list[Row]:
    """Add rows until the code can be found at that grade, then drop those not needed."""
    rules = grid.rules

    def enough(rows: Sequence[Row]) -> bool:
        found = grade_of(grid, rows)
        if rules.positional:
            return found is not None
        return found in GRADES[: GRADES.index(grade) + 1]

    # By place, browns would solve a harder puzzle for the player.
    most_browns = (2, 1, 0)[GRADES.index(grade)] if rules.positional else rules.length - 1
    rows: list[Row] = []
    for _ in range(4 * _ROW_COUNTS[-1]):
        guess = _any_guess(grid, chance)
        pegs = rules.pegs(code, guess)
        if pegs.count(BROWN) <= most_browns and len(set(guess)) >= rules.length - 1:
            rows.append(Row(guess, pegs))
            if enough(rows):
                break
    else:
        return []
    for row in list(rows):
        others = [other for other in rows if other is not row]
        if enough(others):
            rows = others
    return rows

"""Inputs that would let a network seem cleverer than it is."""

import re
from collections.abc import Sequence
from statistics import StatisticsError, correlation

from parlour.core.sheets.notes import Note
from parlour.core.text import t
from parlour.network.table.columns import Column
from parlour.network.table.roles import LONG, column_note, counts_rows, is_numbering

# With fewer rows, chance explains too much.
ENOUGH_ROWS = 8
SAMPLE = 1_000
# "Atomic number" is among these, so they are too weak to have a column left out.
_CODE = re.compile(r"\b(number|no|nr|code|key|numer|kod|pesel|numurs|kods)\b(?! of)", re.IGNORECASE)


def warnings_on(
    column: Column, values: Sequence[float], targets: Sequence[Sequence[float]], first: bool
) -> list[Note]:
    """For one of several inputs."""
    if len(values) >= ENOUGH_ROWS and any(_gives_away(values, target) for target in targets):
        text = t("gives the answer away: the target follows from it alone")
    elif _looks_like_an_identifier(column, first):
        text = t("looks like an identifier, from which nothing can be learnt")
    else:
        return []
    return [column_note(column, text, "ignore")]


def _gives_away(values: Sequence[float], target: Sequence[float]) -> bool:
    kinds = len(set(values))
    if 3 * kinds <= len(values):
        return len(set(target)) > 1 and len(set(zip(values, target, strict=True))) == kinds
    stride = 1 + len(values) // SAMPLE
    try:
        return abs(correlation(values[::stride], target[::stride])) > 0.9999
    except StatisticsError:
        return False


def _looks_like_an_identifier(column: Column, first: bool) -> bool:
    if not column.whole:
        return False
    if is_numbering(column):
        return True
    numbers = column.numbers
    if len(numbers) < 5 or len(set(numbers)) < 0.9 * len(numbers):
        return False
    if column.counting:
        return counts_rows(column) and (numbers[0] < 2 or len(numbers) >= LONG)
    padded = any(
        str(cell).startswith("0") and str(cell).isdigit() and str(cell)[1:]
        for cell in column.values
    )
    # Prices and populations are long numbers too, but they come with a heading.
    long = first and not column.heading and min(numbers) >= 10_000
    return padded or long or bool(_CODE.search(column.heading.replace("_", " ")))

"""Rows under the header that are no examples: totals, units, a repeated header, a footnote."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import fsum, isclose

from parlour.network.table.choices import Note, listed
from parlour.network.table.columns import Column
from parlour.network.table.grid import SheetRow
from parlour.network.table.numerals import is_number, is_word
from parlour.text import t, tn

_SUMMARY = re.compile(
    r"\s*((grand |sub-?)?totals?|sum|average|mean|median|razem|suma|ogółem|łącznie|średnia"
    r"|kopā|kopsumma|pavisam|summa|vidēji|vidējais|Σ)\b.{0,20}",
    re.IGNORECASE,
)


def without_text(header: SheetRow | None, body: list[SheetRow]) -> tuple[list[SheetRow], list[Note]]:
    """Leaves out a row of units under the header, the header again, and footnotes."""
    numeric = [any(map(is_number, row.cells.values())) for row in body]
    if 2 * sum(numeric) < len(body):
        text = {row.number for row in body if header and row.cells == header.cells}
    else:
        width = max(len(row.cells) for row in (header, *body) if row) if body else 0
        last = max((i for i, found in enumerate(numeric) if found), default=0)
        text = {
            row.number
            for i, row in enumerate(body)
            if not numeric[i]
            and (
                (header and row.cells == header.cells)
                or (header and i == 0 and all(map(is_word, row.cells.values())))
                or (
                    i > last
                    and 2 * len(row.cells) <= width
                    and any(map(is_word, row.cells.values()))
                )
            )
        }
    if not text:
        return body, []
    note = tn(
        "{n} row holds only text, and is left out: {rows}.",
        "{n} rows hold only text, and are left out: {rows}.",
        len(text),
        rows=listed(sorted(text)),
    )
    return [row for row in body if row.number not in text], [Note(note)]


def find_totals(body: list[SheetRow], columns: Sequence[Column]) -> tuple[set[int], list[Note]]:
    """Their places in `body`. A row of totals says that it is one, or else it adds up."""
    places = {
        column.cells.index(cell)
        for column in columns
        for cell in column.others
        if column.counts[cell] == 1 and _SUMMARY.fullmatch(str(cell))
    }
    # Further up, "Total Recall" is a film.
    places = {i for i in places if i >= max(len(body) - 3, 2)}
    if not places:
        places = {i for i in {0, len(body) - 1} if body and _adds_up(i, columns)}
    notes = [
        Note(t("Row {row} sums up the others, and is left out.", row=body[i].number), "totals")
        for i in sorted(places)
    ]
    return places, notes


def _evenly_spaced(numbers: Sequence[float]) -> bool:
    """Such as row numbers, or 0, 5, 10, 15, where the last is the sum of the others by chance."""
    return all(isclose(b - a, numbers[1] - numbers[0]) for a, b in pairwise(numbers))


def _adds_up(i: int, columns: Sequence[Column]) -> bool:
    """In a short table a sum may be chance, so the fewer the rows, the more columns must agree."""
    sums, misses = [], 0
    for column in columns:
        found = column.values.get(column.cells[i])
        if column.contents != "numbers" or found is None or _evenly_spaced(column.numbers):
            continue
        others = column.numbers[1:] if i == 0 else column.numbers[:-1]
        # Decimals were rounded after they were added.
        if isclose(found, fsum(others), rel_tol=0 if column.whole else 1e-4):
            sums.append(sum(map(bool, others)) if found else 0)
        else:
            misses += 1
    if sum(terms >= 5 for terms in sums) >= 2:
        return True
    rows = len(columns[0].cells)
    unnamed = any(
        c.contents == "words" and c.cells[i] == "" and c.filled == rows - 1 for c in columns
    )
    agreed = sum(terms >= 2 for terms in sums) > 1 and rows > 3
    return i > 0 and not misses and max(sums, default=0) >= 2 and (agreed or unnamed)

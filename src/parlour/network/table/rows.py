"""Rows under the header that are no examples: totals, units, a repeated header, a footnote."""

import re
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from math import fsum, isclose
from statistics import fmean, stdev

from parlour.core.sheets.grid import SheetRow
from parlour.core.sheets.notes import Note, listed
from parlour.core.sheets.numerals import is_number, is_word
from parlour.core.text import t, tn
from parlour.network.table.columns import Column

_TOTAL = r"(grand |sub-?)?totals?|sum|razem|suma|ogółem|łącznie|kopā|kopsumma|pavisam|summa|Σ"
_STATISTIC = (
    r"average|avg|mean|mediana?|mediāna|średnia|vidēji|vidējais|(min|max|maks)imums?"
    r"|st(an)?d?(ard)?\W*(dev|err)\w*|variance|odchylenie|odch|standartnovirze"
    r"|(class|overall|group) (average|mean|total)|klases vidējais"
)
_SUMMARY = re.compile(rf"\s*({_TOTAL}|{_STATISTIC})\b.{{0,20}}", re.IGNORECASE)
# Max is a boy and SD a state, so these count only next to another summary.
_LEAST, _GREATEST = "min|lowest|smallest", "max|maks|highest|largest"
_COUNT = "count|n|number|liczba|ilość|skaits"
_SHORT = re.compile(
    rf"\s*({_LEAST}|{_GREATEST}|{_COUNT}|s\.?[de]|std|σ|var|range|mode|moda|q[13]|iqr)\W*",
    re.IGNORECASE,
)
_FULL_MARKS = re.compile(
    r"\s*((max|maks)\w*\W+(possible|points?|pts|scores?|marks?|pkt|punkt\w*|liczba \w+)( \w+)?"
    r"|(points|marks) (possible|available)|possible points|full marks|out of)\W*",
    re.IGNORECASE,
)
_SUBTOTAL = re.compile(rf"\b({_TOTAL})\b", re.IGNORECASE)


def without_text(
    header: SheetRow | None, body: list[SheetRow]
) -> tuple[list[SheetRow], list[Note]]:
    """Leaves out a row of units under the header, the header again, subtitles and footnotes."""
    wordy = [row for row in body if not any(map(is_number, row.cells.values()))]
    among_numbers = 2 * len(wordy) <= len(body)
    width = max((len(row.cells) for row in (header, *body) if row), default=0)

    def is_text(row: SheetRow) -> bool:
        if header and row.cells == header.cells:
            return True
        if not among_numbers:
            return False
        words = sum(map(is_word, row.cells.values()))
        units = bool(header) and row is body[0] and words == len(row.cells)
        return units or (words > 0 and 2 * len(row.cells) <= width)

    text = {row.number for row in wordy if is_text(row)}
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
    by_index = {column.index: column for column in columns}
    firsts = [(by_index[c], cell) for row in body for c, cell in islice(row.cells.items(), 1)]
    # One that comes back, as "average" may, is a class.
    labels = [str(cell) if column.counts[cell] == 1 else "" for column, cell in firsts]
    places = _subtotals([str(cell) for _, cell in firsts], columns) | _summaries(labels)
    ends = {0, len(body) - 1} if body else set()
    places |= {i for i in ends if _is_as_labelled(i, labels[i], columns)}
    if not places:
        places = {i for i in ends if _adds_up(i, columns)}
    full = {i for i, label in enumerate(labels) if _FULL_MARKS.fullmatch(label)} - places
    notes = [
        Note(t("Row {row} holds the full marks, and is left out.", row=body[i].number), "totals")
        for i in sorted(full)
    ]
    if not places:
        return full, notes
    text = tn(
        "{n} row sums up others, and is left out: row {rows}.",
        "{n} rows sum up others, and are left out: rows {rows}.",
        len(places),
        rows=listed([body[i].number for i in sorted(places)]),
    )
    return places | full, [*notes, Note(text, "totals")]


def _is_as_labelled(i: int, label: str, columns: Sequence[Column]) -> bool:
    """Whether a first or last row such as "Count" or "Max" holds just that, of the other rows."""
    tests: dict[str, Callable[[float, list[float]], bool]] = {
        _COUNT: lambda found, others: found == len(others),
        _LEAST: lambda found, others: found == min(others),
        _GREATEST: lambda found, others: found == max(others),
        "maximum|maksimums?": lambda found, others: found >= max(others),
        r"s\.?d|std|σ": lambda found, others: isclose(found, stdev(others), rel_tol=0.1),
        _STATISTIC: lambda found, others: isclose(found, fmean(others), rel_tol=0.02),
    }
    test = next((tests[w] for w in tests if re.fullmatch(rf"\s*({w})\W*", label, re.I)), None)
    if test is None:
        return False
    agreed = [
        test(c.values[c.cells[i]], c.numbers[1:] if i == 0 else c.numbers[:-1])
        for c in columns
        if c.cells[i] in c.values and len(c.numbers) > 4
    ]
    return bool(agreed) and all(agreed)


def _summaries(labels: Sequence[str]) -> set[int]:
    """At the foot of the table. Further up, "Total Recall" is a film."""
    start = len(labels)
    while start > 2 and (_SUMMARY.fullmatch(last := labels[start - 1]) or _SHORT.fullmatch(last)):
        start -= 1
    foot = range(max(min(start, len(labels) - 3), 2), len(labels))
    named = {i for i in foot if _SUMMARY.fullmatch(labels[i])}
    block = range(start, len(labels))
    return named | set(block) if len(block) > 1 else named


def _subtotals(labels: Sequence[str], columns: Sequence[Column]) -> set[int]:
    """Rows such as "East Total", in which most numbers are the sums of those since the last."""
    places, start = set(), 0
    for i in (i for i, label in enumerate(labels) if _SUBTOTAL.search(label)):
        agreed = [
            isclose(found, fsum(c.values.get(cell, 0) for cell in c.cells[start:i]), rel_tol=1e-4)
            for c in columns
            if (found := c.values.get(c.cells[i]))
        ]
        if 2 * sum(agreed) > len(agreed):
            places.add(i)
        start = i + 1
    return places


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

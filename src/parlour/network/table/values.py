"""Turns a column's cells into the numbers that a lesson holds, or says which are in the way."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from parlour.core.sheets.grid import Cell, Uncalculated, as_text, tidied
from parlour.core.sheets.notes import Note, Sentences, listed
from parlour.core.sheets.numerals import TIME, TRUTH, day_number, is_date, rounded
from parlour.core.text import Phrase, t
from parlour.network.lesson import LARGEST
from parlour.network.table.choices import DecimalMark
from parlour.network.table.columns import Column
from parlour.network.table.marks import Marks
from parlour.network.table.roles import column_note
from parlour.refusal import quote

# Faults beyond these are given by their rows alone.
SPELT_OUT = 6


class BadCell(NamedTuple):
    row: int
    column: Column
    cause: Phrase


class Meanings(NamedTuple):
    # What each cell stands for. A gap or a fault has no entry.
    meanings: dict[Cell, float | str]
    causes: dict[Cell, Phrase]
    notes: list[Note]


def values_of(column: Column, marks: Marks, decimal: DecimalMark | None) -> Meanings:
    if column.contents in ("words", "codes"):
        causes: dict[Cell, Phrase] = {
            c: _no_number(c) for c in column.others if isinstance(c, Uncalculated)
        }
        words: dict[Cell, float | str] = {c: w for c, w in column.words.items() if c not in causes}
        merged = (
            t("has {text} read as {word}", text=quote(tidied(cell)), word=quote(word))
            for cell, word in words.items()
            if tidied(cell) != word
        )
        said = list(islice(merged, 3))
        if apart := column.told_by_case:
            said.append(t("keeps {all} apart, as capitals may matter in them", all=apart[:9]))
        return Meanings(words, causes, [column_note(column, text) for text in said])
    if column.contents == "dates":
        return _days(column)
    values = Meanings({**column.plain}, {cell: _no_number(cell) for cell in column.others}, [])
    settled = {mark: decimal or marks.decimal(column, mark) for mark in ".,"}
    units = [found.unit for found in column.numerals.values() if found.unit]
    units.sort(key=Counter(units).__getitem__, reverse=True)
    # Among times, a bare 5 may be minutes or seconds.
    if TIME in units or column.unit:
        values.causes.update({cell: _other_unit(cell) for cell in column.plain})
    thousands: tuple[Cell, DecimalMark] | None = None
    for cell, found in column.numerals.items():
        mark: DecimalMark | None = "."
        if found.doubtful:
            mark = settled["," if "," in str(cell) else "."]
            if mark and mark not in str(cell):
                thousands = thousands or (cell, mark)
        if mark is None:
            values.causes[cell] = _doubtful(str(cell).strip())
        elif not abs(value := found.value(mark)) < LARGEST:
            values.causes[cell] = t("{value} is too large.", value=quote(cell))
        elif (found.unit or column.unit) and found.unit != units[0]:
            values.causes[cell] = _other_unit(cell)
        else:
            values.meanings[cell] = rounded(value)
    values.notes.extend(_unit_notes(column, units))
    if column.flagged:
        cell = column.flagged[0]
        text = t(
            "has letters after some numbers, so {text} is read as {number}",
            text=quote(tidied(cell)),
            number=as_text(column.values[cell]),
        )
        values.notes.append(column_note(column, text))
    if thousands and not decimal:
        cell, mark = thousands
        text = t(
            "has thousands marks, so {text} is read as {number}",
            text=quote(str(cell).strip()),
            number=as_text(column.numerals[cell].value(mark)),
        )
        note = column_note(column, text, "decimal")
        values.notes.append(replace(note, value="," if mark == "." else "."))
    return values


def _unit_notes(column: Column, units: list[str]) -> list[Note]:
    if not units:
        return []
    if units[0] == TRUTH:
        return [column_note(column, t("has true as 1, and false as 0"))]
    if units[0] == TIME:
        cell, time = next(pair for pair in column.numerals.items() if pair[1].unit)
        text = t(
            "holds times, so {text} is read as {number}",
            text=quote(tidied(cell)),
            number=as_text(time.value()),
        )
        return [column_note(column, text)]
    if units[0] == "%":
        return [column_note(column, t("is in per cent, so 50% is read as 0.5"))]
    return [column_note(column, t("is read as plain numbers, without {unit}", unit=units[0]))]


def _days(column: Column) -> Meanings:
    days = {cell: day_number(cell) for cell in column.counts.keys() - column.gaps}
    causes: dict[Cell, Phrase] = {
        cell: t("{value} is not a date such as 2027-03-28.", value=quote(cell))
        for cell, day in days.items()
        if day is None
    }
    note = column_note(column, t("is read as days, counted as a spreadsheet counts them"))
    return Meanings({c: float(day) for c, day in days.items() if day is not None}, causes, [note])


def _other_unit(cell: Cell) -> Phrase:
    return t("{value} is in another unit than the rest.", value=quote(tidied(cell)))


def _no_number(cell: Cell) -> Phrase:
    value = quote(str(cell).strip())
    if isinstance(cell, Uncalculated):
        return t(
            "the formula {value} has no stored value. Open the file in a spreadsheet, and save it.",
            value=value,
        )
    if is_date(cell):
        return t("{value} is a date, not a number.", value=value)
    return t("{value} is not a number.", value=value)


def _doubtful(text: str) -> Note:
    cause = t(
        "{value} may be a decimal or have a thousands mark. Write {decimal} or {whole}.",
        value=quote(text),
        decimal=re.sub(r"(?<=[.,]\d{3})", "0", text),
        whole=re.sub(r"[.,](?=\d)", "", text),
    )
    return Note(cause, "decimal")


def all_faults(faults: Sequence[BadCell]) -> Phrase:
    """One message with every place in it."""
    faults = sorted(faults, key=lambda fault: (fault.row, fault.column.index))
    parts: list[Phrase] = []
    further: dict[Column, list[int]] = defaultdict(list)
    named = set()
    doubts = 0
    for row, column, cause in faults:
        # One choice settles all the doubts about a decimal mark, so one of them is enough.
        doubt = isinstance(cause, Note) and cause.choice == "decimal"
        doubts += doubt
        if doubts == 1 if doubt else len(parts) < SPELT_OUT or column not in named:
            named.add(column)
            where = t("Row {row}, column {column}", row=row, column=column.label)
            parts.append(t("{where}: {problem}", where=where, problem=cause))
        else:
            further[column].append(row)
    for column, rows in further.items():
        text = t(
            "In column {column}, see also these rows: {rows}.",
            column=column.label,
            rows=listed(rows, 200),
        )
        parts.append(text)
    if doubts:
        parts.append(
            t("To settle all such numbers at once, use the Decimal mark menu, or --decimal.")
        )
    if doubts < len(faults):
        parts.append(t("Correct or empty such cells, or leave their column out."))
    return Sentences(parts)

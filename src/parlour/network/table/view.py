"""What was understood of a file, as the page shows it."""

from typing import TypedDict

from parlour.core.sheets.decoding import CodePage
from parlour.core.sheets.grid import tidied
from parlour.core.sheets.notes import Note
from parlour.core.text import Phrase
from parlour.network.model import MAX_OUTPUTS
from parlour.network.table.columns import Column, Contents
from parlour.network.table.marks import decimal_marks
from parlour.network.table.reader import Understanding
from parlour.network.table.roles import ColumnRole
from parlour.refusal import Refusal

SHOWN_ROWS = 4
OFFERED_HEADERS = 12


class NoteView(TypedDict):
    text: Phrase
    # The choice that answers it, if one does.
    choice: str
    value: str


class ColumnView(TypedDict):
    letter: str
    heading: str
    role: ColumnRole
    contents: Contents
    gaps: bool
    # Whether it could be a target of classes, though it holds numbers.
    few_numbers: bool
    first_cells: list[str]
    notes: list[NoteView]


class UnderstandingView(TypedDict):
    sheet: str | None
    sheets: list[str]
    code_page: CodePage | None
    # The header's row, 0 for none, or None while it is in doubt; and the rows that it could be.
    header: int | None
    top_rows: list[int]
    columns: list[ColumnView]
    # Those that are about no one column.
    notes: list[NoteView]
    # How many examples the table gives, unless there is a problem.
    examples: int
    problem: Phrase | None
    # Whether it has numbers such as 1,234, for which a decimal mark may be chosen.
    doubtful: bool


def understanding_view(found: Understanding) -> UnderstandingView:
    grid, outcome = found.grid, found.outcome
    header = found.header.number if found.header else 0
    top_rows = {row.number for row in grid.rows[:OFFERED_HEADERS]} | {header}
    return {
        "sheet": grid.sheet,
        "sheets": list(grid.sheets),
        "code_page": grid.code_page,
        "header": None if found.header_in_doubt else header,
        "top_rows": sorted(top_rows - {0}),
        "columns": [_column_view(column, found) for column in found.columns],
        "notes": _note_views(found.notes, None),
        "examples": 0 if isinstance(outcome, Refusal) else len(outcome.rows),
        "problem": outcome.reason if isinstance(outcome, Refusal) else None,
        "doubtful": any(map(_is_doubtful, found.columns)),
    }


def _column_view(column: Column, found: Understanding) -> ColumnView:
    return {
        "letter": column.letter,
        "heading": column.heading,
        "role": found.roles.role(column),
        "contents": column.contents,
        "gaps": bool(column.gaps),
        "few_numbers": column.contents == "numbers" and 1 < len(set(column.numbers)) <= MAX_OUTPUTS,
        "first_cells": list(map(tidied, column.cells[:SHOWN_ROWS])),
        "notes": _note_views(found.notes, column.index),
    }


def _is_doubtful(column: Column) -> bool:
    """A 7.925 among numbers such as 7.25 is not worth asking about."""
    unsure = {"," if "," in str(cell) else "." for cell, n in column.numerals.items() if n.doubtful}
    marks = decimal_marks(column)
    return any(marks != {mark} for mark in unsure)


def _note_views(notes: list[Note], column: int | None) -> list[NoteView]:
    return [
        {"text": note.text, "choice": note.choice, "value": note.value}
        for note in notes
        if note.column == column
    ]

"""A class's names, from a list as a teacher types it or a register exports it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from parlour.core.sheets.decoding import CodePage
from parlour.core.sheets.files import read_grid
from parlour.core.sheets.grid import Cell, Grid, SheetRow, as_text, letter
from parlour.core.sheets.names import (
    CLASS,
    MAX_NAME,
    is_name,
    mostly_names,
    mostly_whole,
    name_in,
    one_to_a_row,
    tidy,
    without_labels,
)
from parlour.core.sheets.notes import Note, listed
from parlour.core.sheets.numerals import is_word
from parlour.core.sheets.side_by_side import cells_of, columns_of, further_lists, groups_under
from parlour.core.text import t, tn
from parlour.refusal import Malformed, TooLarge, quote

MAX_PUPILS = 200
# The rows in which a header may stand.
SEARCHED = 20

# Headings, in lower case and with no accents or punctuation.
_WHOSE = r"(?:pupil|student|learner|child|participant|uczen|uczni|skolen|izglitojam)\w{0,2}"
_FIRST = (
    r"(?:first|given|fore|christian) ?names?(?: s)?|first|imie|imiona|vards?(?: i)?|vardi"
    r"|vorname|prenom|имя"
)
_LAST = r"(?:last|family|sur) ?names?|last|nazwisk[oa]|uzvard[si]|nachname|nom|фамилия"
_PART = rf"(?:{_FIRST}|{_LAST}|names?)"
_HEADINGS = {
    kind: re.compile(rf"(?:{_WHOSE} (?:s )?)?(?:{pattern})(?: (?:of )?{_WHOSE})?")
    for kind, pattern in {
        "first": _FIRST,
        "last": _LAST,
        "whole": rf"(?:full|display) ?name|{_PART} (?:(?:and|i|un) )?{_PART}|фио",
        # Beside a column of surnames, these hold the first names.
        "name": rf"names?|{_WHOSE}|children|uczniowie|dziecko",
    }.items()
}
# These headings are surnames too.
_SURNAMES = ("Child", "First", "Last", "Nom")
_TITLE = re.compile(
    r".*:( .*)?|(class|form|grade|group|year|klas[ae]|grupa|total|razem|kopā)\b.*\d.*"
    r"|\d+\W*\w?\W+(klas[ae]s?|class|grade|form)\b.*|.*\b(saraksts|register|roster)"
    r"|.*\b(class|pupil|student|name)s? list|girls|boys|dziewczęta|chłopcy|meitenes|zēni"
    r"|(list of|lista) .*|.*\d{4}[-/.]\d\d.*|.*\d\.\d\d\.\d{4}.*|#.*",
    re.IGNORECASE,
)
# The first cell of a row that is about the class.
_LABEL = re.compile(r".*:|\D.*: .*|total|razem|kopā|points possible", re.IGNORECASE)
_AND = re.compile(r"(?:^| )(?:and|i|oraz|un|&) ")


class ClassList(NamedTuple):
    # In the list's order. Namesakes stay as they are.
    names: list[str]
    notes: list[Note]


def read_class_list(
    given: bytes | str,
    language: str = "en",
    *,
    encoding: CodePage | None = None,
    sheet: str | None = None,
    most: int = MAX_PUPILS,
    longest: int = MAX_NAME,
) -> ClassList:
    """From pasted text or a file's bytes. Raises a Refusal that says what to do."""
    return class_list_in(list_grid(given, language, encoding=encoding, sheet=sheet), most, longest)


def list_grid(
    given: bytes | str, language: str, *, encoding: CodePage | None, sheet: str | None
) -> Grid:
    return read_grid(
        given, language, encoding=encoding, sheet=sheet, wanted=_holds_a_list, spaces=False
    )


def class_list_in(grid: Grid, most: int = MAX_PUPILS, longest: int = MAX_NAME) -> ClassList:
    too_many = TooLarge(t("A class list has at most {most} names.", most=most))
    if len(grid.rows) > most + 5 * SEARCHED:
        raise too_many
    notes = list(grid.notes)
    rows, labels = without_labels(grid.rows)
    header, columns = _header(grid.rows)
    if header and columns:
        rows, labels = grid.rows, []
    elif labels:
        header = None
        shown = [quote(label) for label in labels[:5]]
        notes.append(Note(t("What stands before a colon is left out: {labels}.", labels=shown)))
    body = [row for row in rows if not header or row.number > header.number]
    body = [row for row in body if not _is_aside(row) and (not header or row.cells != header.cells)]
    body = body[1:] if _opens_with_a_class(body) else body
    lines, body = len(body), one_to_a_row(body)
    groups = groups_under(body[0], body[1:]) if body and not header else []
    if groups and not _is_typed(body[1:], grid.separator):
        named = _by_row(body[1:], [[column] for column in groups], grid, body[0], notes)
    elif header and (groups := groups_under(header, body)):
        named = _by_row(body, [[column] for column in groups], grid, header, notes)
    elif labels or (not header and _is_running_text(body, grid.separator)):
        named = list(_running(body[1:] if groups else body))
        notes.append(_several_to_a_line())
    else:
        columns = columns or _name_columns(body)
        lists = [columns, *further_lists(body, header, columns)] if columns else []
        named = _by_row(body, lists, grid, header, notes)
        notes += [_several_to_a_line()] if len(body) > lines else []
    named = [(row, name) for row, name in named if name]
    if not named:
        raise Malformed(t("No names were found. Put one name on each line."))
    if len(named) > most:
        raise too_many
    for row, name in named:
        if len(name) > longest:
            text = t(
                "Line {line} is longer than {most} characters. Put one name on each line.",
                line=row,
                most=longest,
            )
            raise Malformed(text)
    used = {row for row, _ in named}
    notes += _left_out([row for row in grid.rows if row.number not in used])
    return ClassList([name for _, name in named], notes)


def _several_to_a_line() -> Note:
    return Note(t("The names are read one after another, several to a line."))


def _is_aside(row: SheetRow) -> bool:
    """A title, a teacher's name, a date, a count or a ruled line."""
    line = tidy(" ".join(map(as_text, row.cells.values()))[: 10 * MAX_NAME])
    first = tidy(as_text(next(iter(row.cells.values())))[: 10 * MAX_NAME])
    titled = _LABEL.fullmatch(first) or (len(row.cells) == 1 and _TITLE.fullmatch(line))
    return bool(titled) or not re.search(r"[^-–—=_:+|. ]", line)


def _opens_with_a_class(rows: Sequence[SheetRow]) -> bool:
    """Above names, 4B is a title. Among 4A and 4C it is a pupil's number."""
    if len(rows) < 2 or not CLASS.fullmatch(" ".join(map(as_text, rows[0].cells.values()))):
        return False
    return any(map(is_name, rows[1].cells.values()))


def _kind(cell: Cell) -> str | None:
    plain = unicodedata.normalize("NFD", as_text(cell)[:MAX_NAME].casefold())
    words = " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", plain)))
    return next((kind for kind, heading in _HEADINGS.items() if heading.fullmatch(words)), None)


def _holds_a_list(rows: list[SheetRow]) -> bool:
    names = sum(any(map(is_name, row.cells.values())) for row in rows[:SEARCHED])
    return names > 2 or _header(rows)[0] is not None


def _header(rows: Sequence[SheetRow]) -> tuple[SheetRow | None, list[int]]:
    """With the columns that its headings give as those of the names."""
    top = [
        (i, row, {c: kind for c, cell in row.cells.items() if (kind := _kind(cell))})
        for i, row in enumerate(rows[:SEARCHED])
    ]
    # A title such as "Pupils" may stand above the true header, which has more to it.
    top.sort(key=lambda each: (len(each[2]) < 2, len(each[1].cells) < 2))
    for i, row, kinds in top:
        sure = i == 0 or len(kinds) > 1 or any(row.cells[c] not in _SURNAMES for c in kinds)
        if not (kinds and sure):
            continue
        found: dict[str, int] = {}
        for column, kind in kinds.items():
            if mostly_names([below.cells.get(column, "") for below in rows[i + 1 :]]):
                found.setdefault(kind, column)
        parts = [found[kind] for kind in ("first", "last", "name") if kind in found][:2]
        if parts[1:] and "name" in found and parts[1] == found["name"]:
            # Unless it holds the whole name already.
            other, name = ([name_in(r.cells.get(c, "")) for r in rows[i + 1 :]] for c in parts)
            parts = parts[1:] if all(map(str.__contains__, name, other)) else parts
        return row, [found["whole"]] if "whole" in found else sorted(parts)
    return _unknown_header(rows), []


def _unknown_header(rows: Sequence[SheetRow]) -> SheetRow | None:
    """It has a word where the rows under it have numbers, dates or addresses."""
    wide = [row for row in rows if len(row.cells) > 1 and not _is_aside(row)]
    if len(wide) < 2 or not all(map(_is_heading, wide[0].cells.values())):
        return None
    under = ([row.cells.get(column, "") for row in wide[1:]] for column in wide[0].cells)
    return wide[0] if any(all(c and not _is_heading(c) for c in cells) for cells in under) else None


def _is_heading(cell: Cell) -> bool:
    return not re.search(r"[\d@]", as_text(cell))


def _name_columns(rows: Sequence[SheetRow]) -> list[int]:
    """With no headings to go by: the first of names, and the next if these are half names."""

    def names_in(column: int) -> list[str]:
        """None in a column of remarks, of classes, or of boys and girls."""
        names = [name_in(cell) for row in rows if is_name(cell := row.cells.get(column, ""))]
        varied = 3 * len(set(names)) >= len(names) and sum(map(len, names)) > len(names)
        return names if varied and 2 * len(names) > len(rows) else []

    columns = columns_of(rows)
    first = next(filter(names_in, columns), None)
    if first is None:
        # A class may go by numbers or nicknames.
        worded = (c for c in columns if all(is_word(row.cells.get(c, "")) for row in rows))
        return [*worded, *columns][:1]
    both = mostly_whole(names_in(first)) and mostly_whole(names_in(first + 1))
    whole = both or all(" " in name for name in names_in(first))
    return [first, first + 1] if names_in(first + 1) and not whole else [first]


def _is_running_text(rows: Sequence[SheetRow], separator: str) -> bool:
    """As in "Ada Oak, Ben Elm, Cora Ash". But "Oak, Ada" on a line of its own is one pupil."""
    cells = [cell for row in rows for cell in row.cells.values()]
    if len(cells) == len(rows) or not all(map(is_name, cells)):
        return False
    whole = all(" " in name_in(cell) for cell in cells)
    if len(rows) == 1:
        return whole or len(cells) > 2 or separator == ","
    widths = [len(row.cells) for row in rows]
    return _is_typed(rows, separator) and (whole or sum(widths) > 2 * len(rows))


def _is_typed(rows: Sequence[SheetRow], separator: str) -> bool:
    """A person puts a space after a comma, and a program does not."""
    later = [cell for row in rows for column, cell in row.cells.items() if column]
    return separator == "," and all(str(cell).startswith(" ") for cell in later)


def _running(rows: Iterable[SheetRow]) -> Iterator[tuple[int, str]]:
    for number, cells in rows:
        for cell in cells.values():
            yield from ((number, name_in(part)) for part in _AND.split(name_in(cell)))


def _by_row(
    body: Sequence[SheetRow],
    lists: list[list[int]],
    grid: Grid,
    header: SheetRow | None,
    notes: list[Note],
) -> list[tuple[int, str]]:
    """A pupil for each row of each list. A list is given by the columns of its names."""
    columns = [column for each in lists for column in each]
    if not header and _is_typed(body, grid.separator):
        # "Oak, Ada" stays as it was typed.
        kept = ([c for i, c in row.cells.items() if not i or is_name(c)] for row in body)
        if columns[:1] == [0] and not lists[1:]:
            if any(not is_name(c) for row in body for i, c in row.cells.items() if i):
                notes.append(_columns_note(columns, header))
            return [(r.number, ", ".join(map(name_in, k))) for r, k in zip(body, kept, strict=True)]
    if any(row.cells.keys() - columns for row in body) or columns[1:]:
        notes.append(_columns_note(columns, header))
    for column in columns_of(body):
        if column not in columns and _may_be_pupils(cells_of(body, column), header, column):
            text = t(
                "Column {column} may hold names too, and is left out.",
                column=_label(column, header),
            )
            notes.append(Note(text))
    return [
        (row.number, " ".join(name_in(row.cells.get(column, "")) for column in each).strip())
        for each in lists
        for row in body
    ]


def _may_be_pupils(cells: Sequence[Cell], header: SheetRow | None, column: int) -> bool:
    varied = 2 * len(set(cells)) > len(cells) and any(name_in(cell)[1:] for cell in cells)
    heading = header.cells.get(column) if header else None
    return varied and (mostly_whole(cells) or (mostly_names(cells) and not heading))


def _label(column: int, header: SheetRow | None) -> str:
    heading = tidy(as_text(header.cells.get(column, ""))[:MAX_NAME]) if header else ""
    return f"{letter(column)} ({heading})" if heading else letter(column)


def _columns_note(columns: Sequence[int], header: SheetRow | None) -> Note:
    return Note(
        tn(
            "The names are taken from column {all}.",
            "The names are taken from columns {all}.",
            len(columns),
            all=[_label(column, header) for column in columns],
        )
    )


def _left_out(rows: Sequence[SheetRow]) -> list[Note]:
    if not rows:
        return []
    text = tn(
        "{n} line names no pupil, and is left out: line {rows}, which starts with {text}.",
        "{n} lines name no pupil, and are left out: lines {rows}. They start with {text}.",
        len(rows),
        rows=listed([row.number for row in rows]),
        text=[quote(tidy(as_text(next(iter(row.cells.values())))[:99])) for row in rows[:5]],
    )
    return [Note(text)]

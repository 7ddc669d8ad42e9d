"""Which columns are inputs, which are targets and which are left out, and why."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from parlour.core.sheets.grid import tidied
from parlour.core.sheets.notes import Note
from parlour.core.text import Phrase, t
from parlour.network.table.choices import Choices
from parlour.network.table.columns import Column
from parlour.network.table.header import YEARS
from parlour.refusal import Malformed, quote

ColumnRole = Literal["input", "target", "ignored"]

# An input with more different words than this is left out, unless the learner keeps it.
FEW_WORDS = 20
# From this many rows, a first column that counts them needs no telling heading.
LONG = 20

_NUMBERING = re.compile(
    r"(?i:#|№|n[or]\.?|l\.? ?p\.?|n\.? ?p\.? ?k\.?|nr\.? ?p\.? ?k\.?|numer|numurs|inde(x|ks)|idx"
    r"|rows?|row[ ._]?(names?|no\.?|number)|obs|unnamed: 0|serial( no\.?)?|(.*[ ._-])?id|id[ _].*)"
    r"|.*[a-z](Id|ID)"
)
_TIME = re.compile(
    r"[xtn]|(time|hour|minute|second|day|week|month|year|age|czas|godzin|dzie|dni|tydzie|miesi"
    r"|rok|wiek|laiks|stund|dien|nedēļ|mēne|gad|vecum).*",
    re.IGNORECASE,
)
_REMARKS = re.compile(
    r"(remark|note|comment)s?|uwag[ai]|komentarze?|notatk[ai]|piezīmes?|komentār[si]", re.IGNORECASE
)


class Roles(NamedTuple):
    inputs: list[Column]
    targets: list[Column]
    notes: list[Note]

    def role(self, column: Column) -> ColumnRole:
        return (
            "input" if column in self.inputs else "target" if column in self.targets else "ignored"
        )


def is_numbering(column: Column) -> bool:
    """Whether its heading is one that identifiers have."""
    return bool(_NUMBERING.fullmatch(column.heading))


def give_roles(columns: Sequence[Column], choices: Choices, headed: bool) -> Roles:
    """`headed` says whether the table has a header."""
    targets, kept, ignored = (
        sorted({_named(name, columns) for name in names}, key=columns.index)
        for names in (choices.target, choices.keep, choices.ignore)
    )
    for column in ignored:
        if column in targets or column in kept:
            raise Malformed(
                t("Column {column} cannot be both used and left out.", column=column.label)
            )
    free = [column for column in columns if column not in ignored]
    reasons = {
        column: reason
        for column in free
        if column not in (*targets, *kept) and (reason := _unfit(column, columns, headed))
    }
    notes = []
    if not targets:
        fit = [column for column in free if column not in reasons]
        # Words that never repeat are still the target, if nothing else could be.
        if len(fit) <= choices.targets and free and free[-1].filled:
            fit = [*(column for column in fit if column is not free[-1]), free[-1]]
        targets = fit[-choices.targets :]
        if targets and targets[-1] is not free[-1]:
            notes.append(column_note(targets[-1], t("is the target, as the last one that is used")))
    inputs = [column for column in free if column not in targets and column not in reasons]
    spare = [column for column in reasons if column not in targets and column.filled > 1]
    if spare and not inputs:
        inputs = [min(spare, key=lambda c: (c.contents == "words", -c.filled, -c.index))]
        if not inputs[0].counting or is_numbering(inputs[0]):
            notes.append(column_note(inputs[0], t("stays, as the table’s only input"), "ignore"))
    for column in columns:
        if column in ignored:
            notes.append(column_note(column, t("is left out, as you asked"), ""))
        elif column not in inputs and column not in targets:
            notes.append(column_note(column, reasons[column], "keep"))
    return Roles(inputs, targets, notes)


def column_note(column: Column, text: Phrase, choice: str = "") -> Note:
    """`text` goes on from "Column A (size)"."""
    sentence = t("Column {column} {text}.", column=column.label, text=text)
    return Note(
        sentence,
        choice,
        column.letter if choice in ("keep", "ignore", "target") else "",
        column.index,
    )


def _named(name: str, columns: Sequence[Column]) -> Column:
    """A heading comes first, since a heading may itself be a letter. $A is the letter."""
    wanted = tidied(name)
    for found in (
        [column for column in columns if f"${column.letter}" == wanted],
        [column for column in columns if column.heading == wanted != ""],
        [column for column in columns if column.letter == wanted],
        [column for column in columns if column.heading.casefold() == wanted.casefold() != ""],
        [column for column in columns if column.letter == wanted.upper()],
    ):
        if found[1:]:
            letters = [column.letter for column in found]
            raise Malformed(
                t(
                    "Columns {all} are all called {name}. Give a letter.",
                    all=letters,
                    name=quote(name),
                )
            )
        if found:
            return found[0]
    known = [column.label for column in columns]
    raise Malformed(t("There is no column {name}. There are {all}.", name=quote(name), all=known))


def _unfit(column: Column, columns: Sequence[Column], headed: bool) -> Phrase | None:
    """Why the column is better left out, if it is."""
    rows, first = len(column.cells), column is columns[0]
    words = column.contents == "words"
    if words and _REMARKS.fullmatch(column.heading):
        return t("is left out, as it holds remarks")
    if 2 * column.filled < rows + words:
        return t("is left out, as it is mostly empty")
    if column.contents == "dates":
        return t("is left out, as it holds dates")
    if column.contents == "codes":
        sample = quote(min(map(str, column.others)).strip())
        return t("is left out, as it mixes numbers with text such as {text}", text=sample)
    if words and column.kinds == 1:
        return t("is left out, as it has only one word")
    if words:
        repeated = 4 * column.kinds <= 3 * column.filled
        if not repeated:
            return t("is left out, as its words hardly repeat, like names or remarks")
        if column.kinds > FEW_WORDS and column is not columns[-1]:
            return t("is left out, as it has over 20 different words")
    elif _numbers_the_rows(column, first, headed):
        return t("is left out, as it only numbers the rows")
    return None


def counts_rows(column: Column) -> bool:
    """Whether it goes up by one, and not as years or hours do."""
    timed = _TIME.fullmatch(column.heading) or _holds_years(column)
    return column.counting and not timed


def _holds_years(column: Column) -> bool:
    return all(number in YEARS for number in map(int, column.numbers))


def _numbers_the_rows(column: Column, first: bool, headed: bool) -> bool:
    if not column.whole or column.others or len(set(column.numbers)) < len(column.numbers):
        return False
    if is_numbering(column) or (first and headed and not (column.heading or _holds_years(column))):
        return True
    # From 0, 1 or 1001. From 15 it may well be a temperature, and gets only a warning.
    if not first or not counts_rows(column) or (column.numbers[0] and column.numbers[0] % 100 != 1):
        return False
    return len(column.cells) >= LONG or (not headed and column.filled > 4)

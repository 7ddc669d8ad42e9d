"""From the chosen columns to a table of examples: numbers and words, with no gaps."""

import re
from collections.abc import Mapping, Sequence, Set
from statistics import mode
from typing import NamedTuple, TypeVar

from parlour.core.sheets.grid import as_text
from parlour.core.sheets.notes import Note, listed
from parlour.core.text import t, tn
from parlour.network.lesson import inputs_for
from parlour.network.model import MAX_INPUTS, MAX_OUTPUTS
from parlour.network.table.choices import MAX_TARGETS, Choices
from parlour.network.table.columns import Column
from parlour.network.table.marks import Marks
from parlour.network.table.roles import Roles, column_note
from parlour.network.table.values import BadCell, all_faults, values_of
from parlour.network.table.warnings import warnings_on
from parlour.refusal import Malformed, TooLarge

Value = TypeVar("Value", bound=float | str)
# A column's values from the top down. None is a gap.
Series = list[float | str | None]

_CLASS = re.compile(
    "class|label|target|kind|species|diagnosis|outcome|survived|klasa|gatunek|klase|suga",
    re.IGNORECASE,
)


class _NamesAndRows(NamedTuple):
    names: Sequence[str]
    rows: Sequence[Sequence[float]]


class Table(_NamesAndRows):
    """The columns that are used, the targets last. It unpacks as `names, rows`."""

    # For each column of words, by its place in `names`. A row holds a word's place among them.
    words: Mapping[int, Sequence[str]] = {}
    targets = 1
    notes: Sequence[Note] = ()
    # For each column that had gaps, their places in `rows`.
    gaps: Mapping[int, Set[int]] = {}

    def filled_from(self, trained_on: Sequence[int]) -> list[list[float]]:
        """`rows` has its gaps filled from all the rows. This fills them from those named alone."""
        rows = list(map(list, self.rows))
        for place, gaps in self.gaps.items():
            known = [rows[i][place] for i in sorted(trained_on) if i not in gaps]
            usual = _usual(known or [0], words=place in self.words)
            for i in gaps:
                rows[i][place] = usual
        return rows


def build_table(
    rows: Sequence[int], roles: Roles, marks: Marks, choices: Choices, earlier: Sequence[Note]
) -> Table:
    """`rows` are the spreadsheet's numbers for the columns' cells."""
    if not roles.inputs or not roles.targets:
        raise Malformed(t("The table needs at least one column of inputs before its targets."))
    used, notes = [*roles.inputs, *roles.targets], list(earlier)
    series = _read(used, rows, marks, choices, notes)
    # A target is never made up.
    fillable = [column for column in roles.inputs if choices.fill and column.filled]
    kept = _kept({c: series[c] for c in used if c not in fillable}, rows, roles, choices, notes)
    gaps = [{n for n, i in enumerate(kept) if series[column][i] is None} for column in used]
    whole = [_filled(column, [series[column][i] for i in kept], notes) for column in used]
    numbers, words = [], {}
    for place, (column, values) in enumerate(zip(used, whole, strict=True)):
        if isinstance(values[0], str) or (choices.classes and column in roles.targets):
            kinds = {value: n for n, value in enumerate(sorted(set(values), key=_order))}
            words[place] = list(map(as_text, kinds))
            numbers.append([float(kinds[value]) for value in values])
        else:
            numbers.append(list(map(float, values)))
    split = len(roles.inputs)
    _check_size(roles, words)
    for place, column in enumerate(used):
        notes += _describe(column, numbers[place], words.get(place), roles)
        if place < split and split > 1:
            notes += warnings_on(column, numbers[place], numbers[split:], column.index == 0)
    if split > max(2 * len(rows), 4):
        text = t("There are far more columns than rows. Each example should have a row of its own.")
        notes.append(Note(text))
    if not choices.target and roles.targets[1:] == []:
        notes += _other_targets(roles, numbers, words)
    table = Table([column.name for column in used], list(map(list, zip(*numbers, strict=True))))
    table.words, table.targets, table.notes = words, len(roles.targets), notes
    table.gaps = {place: found for place, found in enumerate(gaps) if found}
    return table


def _read(
    used: Sequence[Column], rows: Sequence[int], marks: Marks, choices: Choices, notes: list[Note]
) -> dict[Column, Series]:
    series: dict[Column, Series] = {}
    faults = []
    for column in used:
        meanings, causes, found = values_of(column, marks, choices.decimal)
        series[column] = list(map(meanings.get, column.cells))
        notes += found
        if causes:
            cells = zip(rows, column.cells, strict=True)
            faults += [BadCell(row, column, causes[cell]) for row, cell in cells if cell in causes]
    if faults:
        raise Malformed(all_faults(faults))
    return series


def _usual(known: Sequence[Value], words: bool) -> Value:
    usual: Value = mode(known) if words else sorted(known)[(len(known) - 1) // 2]
    return usual


def _filled(column: Column, values: Series, notes: list[Note]) -> list[float | str]:
    known = [value for value in values if value is not None]
    if len(known) == len(values):
        return known
    if not known:
        raise Malformed(column_note(column, t("is empty in every row that has a target"), "ignore"))
    words, count = isinstance(known[0], str), len(values) - len(known)
    text = tn(
        "has {n} gap, filled with {value}",
        "has {n} gaps, filled with {value}",
        count,
        value=t("the commonest word of the rows trained on")
        if words
        else t("the median of the rows trained on"),
    )
    notes.append(column_note(column, text, "no-fill"))
    usual = _usual(known, words)
    return [usual if value is None else value for value in values]


def _kept(
    series: dict[Column, Series],
    rows: Sequence[int],
    roles: Roles,
    choices: Choices,
    notes: list[Note],
) -> list[int]:
    """The places of the rows that have no gap in these columns."""
    gappy = [column for column, values in series.items() if None in values]
    skipped = {i for column in gappy for i, value in enumerate(series[column]) if value is None}
    if len(rows) - len(skipped) < 2:
        if not skipped:
            raise Malformed(t("The table needs at least two rows of numbers."))
        text = t(
            "Fewer than two rows have no gaps. Fill the gaps, or leave out their columns: {all}.",
            all=[column.label for column in gappy],
        )
        raise Malformed(text)
    if skipped:
        text = tn(
            "{n} row is skipped, as it has a gap in column {columns}: row {rows}.",
            "{n} rows are skipped, as they have gaps in column {columns}: rows {rows}.",
            len(skipped),
            columns=[column.label for column in gappy],
            rows=listed([rows[i] for i in sorted(skipped)]),
        )
        fillable = not choices.fill and any(column in roles.inputs for column in gappy)
        notes.append(Note(text, "fill" if fillable else ""))
    return [i for i in range(len(rows)) if i not in skipped]


def _order(value: float | str) -> tuple[float | str, ...]:
    return (value.casefold(), value) if isinstance(value, str) else (value,)


def _check_size(roles: Roles, words: Mapping[int, Sequence[str]]) -> None:
    split = len(roles.inputs)
    if len(roles.targets) > MAX_TARGETS:
        raise TooLarge(t("A table has at most 4 targets."))
    for place, column in enumerate(roles.targets, split):
        if place not in words:
            continue
        if roles.targets[1:]:
            text = t("holds classes, so it must be the only target")
            raise Malformed(column_note(column, text))
        if len(words[place]) == 1:
            raise Malformed(column_note(column, t("has only one class. Choose another target")))
        if len(words[place]) > MAX_OUTPUTS:
            text = t(
                "has {count} different values, and a target has at most 10 classes. "
                "Choose another target",
                count=len(words[place]),
            )
            raise TooLarge(column_note(column, text))
    made = {c: len(inputs_for(words.get(place, ()))) for place, c in enumerate(roles.inputs)}
    count = sum(made.values())
    widest: list[Column] = []
    # Of equally wide columns, the last go first.
    for column in sorted(made, key=lambda column: (-made[column], -column.index)):
        if count - sum(map(made.__getitem__, widest)) > MAX_INPUTS:
            widest.append(column)
    if widest:
        raise TooLarge(
            t(
                "The columns make {count} inputs, counting one for each word, and a network has "
                "at most 64. It is enough to leave out these: {columns}.",
                count=count,
                columns=[column.label for column in roles.inputs if column in widest],
            )
        )


def _other_targets(
    roles: Roles, numbers: Sequence[Sequence[float]], words: Mapping[int, Sequence[str]]
) -> list[Note]:
    """Many tables do not have their class last. One input that looks like it is offered."""
    kinds = {column: len(set(numbers[place])) for place, column in enumerate(roles.inputs)}
    few = [column for column in kinds if 1 < kinds[column] <= MAX_OUTPUTS and len(kinds) > 1]
    likely = [column for column in few if _CLASS.fullmatch(column.heading)]
    if _CLASS.fullmatch(roles.targets[0].heading):
        return []
    is_quantity = len(kinds) not in words and len(set(numbers[-1])) > 2
    if is_quantity and len(words) == 1:
        likely += [column for column in few if roles.inputs.index(column) in words]
    first = roles.inputs[0]
    # With no headings, nothing else would show it.
    labelled = first.whole and not first.heading and _could_be_classes(numbers[0])
    if labelled and first in few and len(set(numbers[-1])) > 5 * MAX_OUTPUTS:
        likely.append(first)
    return [
        column_note(
            column,
            t("has only {count} different values. It may be the target", count=kinds[column]),
            "target",
        )
        for column in likely[:1]
    ]


def _describe(
    column: Column, values: Sequence[float], words: Sequence[str] | None, roles: Roles
) -> list[Note]:
    if words and column in roles.targets:
        text = tn("has {n} class: {all}", "has {n} classes: {all}", len(words), all=words)
    elif words and len(words) == 2:
        text = t("has {yes} as 1, and {no} as 0", yes=words[1], no=words[0])
    elif words:
        text = t("gives an input for each of its words: {all}", all=words)
    elif column in roles.targets and len(set(values)) == 1:
        text = t("is the same in every row, so there is nothing to learn. Choose another target")
    elif roles.targets == [column] and _could_be_classes(values):
        text = t(
            "is learnt as a quantity, but has only {count} different values. They may be classes",
            count=len(set(values)),
        )
        return [column_note(column, text, "classes")]
    else:
        return []
    return [column_note(column, text)]


def _could_be_classes(values: Sequence[float]) -> bool:
    """Two values are learnt as yes and no in any case."""
    kinds = set(values)
    return 2 < len(kinds) <= MAX_OUTPUTS and 3 * len(kinds) <= 2 * len(values)

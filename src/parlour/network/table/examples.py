"""From the chosen columns to a table of examples: numbers and words, with no gaps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median_low
from typing import NamedTuple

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

# A column's values from the top down. None is a gap.
Series = list[float | str | None]


class _NamesAndRows(NamedTuple):
    names: Sequence[str]
    rows: Sequence[Sequence[float]]


class Table(_NamesAndRows):
    """The columns that are used, the targets last. It unpacks as `names, rows`."""

    # For each column of words, by its place in `names`. A row holds a word's place among them.
    words: Mapping[int, Sequence[str]] = {}
    targets = 1
    notes: Sequence[Note] = ()


def build_table(
    rows: Sequence[int], roles: Roles, marks: Marks, choices: Choices, earlier: Sequence[Note]
) -> Table:
    """`rows` are the spreadsheet's numbers for the columns' cells."""
    if not roles.inputs or not roles.targets:
        raise Malformed(t("The table needs at least one column of inputs before its targets."))
    used, notes = [*roles.inputs, *roles.targets], list(earlier)
    series = _read(used, rows, marks, choices, notes)
    if choices.fill:
        for column in roles.inputs:
            series[column] = _filled(column, series[column], notes)
    whole = _without_gaps(series, rows, roles, choices, notes)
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
    first = roles.inputs[0]
    # Some collections put the class first. With no headings, nothing else would show it.
    labelled = first.whole and not first.heading and _could_be_classes(numbers[0])
    if labelled and not choices.target and len(set(numbers[-1])) > 5 * MAX_OUTPUTS and split > 1:
        text = t(
            "has only {count} different values. It may be the target", count=len(set(numbers[0]))
        )
        notes.append(column_note(first, text, "target"))
    table = Table([column.name for column in used], list(map(list, zip(*numbers, strict=True))))
    table.words, table.targets, table.notes = words, len(roles.targets), notes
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


def _filled(column: Column, values: Series, notes: list[Note]) -> Series:
    known = [value for value in values if value is not None]
    if len(known) in (0, len(values)):
        return values
    usual = Counter(known).most_common(1)[0][0] if isinstance(known[0], str) else median_low(known)
    text = tn(
        "has {n} gap, filled with {value}",
        "has {n} gaps, filled with {value}",
        len(values) - len(known),
        value=as_text(usual),
    )
    notes.append(column_note(column, text))
    return [usual if value is None else value for value in values]


def _without_gaps(
    series: dict[Column, Series],
    rows: Sequence[int],
    roles: Roles,
    choices: Choices,
    notes: list[Note],
) -> list[list[float | str]]:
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
        # A target is never made up.
        fillable = not choices.fill and any(column in roles.inputs for column in gappy)
        notes.append(Note(text, "fill" if fillable else ""))
    return [
        [value for i, value in enumerate(values) if value is not None and i not in skipped]
        for values in series.values()
    ]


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
    count = sum(len(inputs_for(words.get(place, ()))) for place in range(split))
    if count > MAX_INPUTS:
        raise TooLarge(
            t(
                "The columns make {count} inputs, counting one for each word, and a network has "
                "at most 64. Leave some columns out.",
                count=count,
            )
        )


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

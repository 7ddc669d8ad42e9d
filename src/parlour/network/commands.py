"""The `parlour network` commands."""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from parlour import fields
from parlour.core.sheets.decoding import CodePage
from parlour.core.sheets.numerals import numeral
from parlour.core.terminal import AsJson, err, out, print_json, working
from parlour.core.text import t
from parlour.network import presets
from parlour.network.assignment import commands as assignment
from parlour.network.lesson import Lesson
from parlour.network.presets import Preset
from parlour.network.report import (
    note_line,
    option_for,
    print_training,
    print_understanding,
    training_json,
)
from parlour.network.table import MAX_BYTES, Choices, Note, Table, Understanding, understand
from parlour.network.table.choices import DecimalMark
from parlour.refusal import Malformed, Refusal

app = typer.Typer(no_args_is_help=True, help="A neural network, trained step by step.")
for command in (assignment.class_set, assignment.mark):
    app.command()(command)

TABLE_HELP = "A CSV, xlsx, xls or ods table, or - for standard input."
ChosenPreset = Annotated[
    Preset | None, typer.Option("--preset", help="Ready-made examples, in place of a table.")
]
Seed = Annotated[int, typer.Option(min=0, help="Picks the first weights and the rows held out.")]
Hidden = Annotated[int | None, typer.Option(min=1, max=16, help="How many hidden units.")]
Rate = Annotated[
    float | None,
    typer.Option(min=0, max=100, help="The learning rate. For a table, a trial chooses it."),
]
Biases = Annotated[
    bool | None,
    typer.Option(help="Whether the biases are trained too. Only the lesson leaves them fixed."),
]


def _table_option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Reading the table", **more)


Columns = list[str] | None
Target = Annotated[
    Columns,
    _table_option("The column to learn, by heading or letter. Else the last.", metavar="COLUMN"),
]
Targets = Annotated[int, _table_option("Learn this many of the last columns.", min=1, max=4)]
Classes = Annotated[bool, _table_option("Take a target of numbers as classes.", "--classes")]
Ignore = Annotated[Columns, _table_option("Leave a column out. May repeat.", metavar="COLUMN")]
Keep = Annotated[Columns, _table_option("Keep one that would be left out.", metavar="COLUMN")]
Header = Annotated[int | None, _table_option("The header's row, or 0.", metavar="ROW", min=0)]
Sheet = Annotated[str | None, _table_option("The sheet of a workbook.", metavar="NAME")]
Totals = Annotated[bool, _table_option("Keep rows that look like totals.", "--totals")]
Fill = Annotated[bool, _table_option("Fill the inputs' gaps, or else skip their rows.")]
Decimal = Annotated[DecimalMark | None, _table_option("The decimal mark, where 1,234 is in doubt.")]
Encoding = Annotated[CodePage | None, _table_option("The code page, if it is not Unicode.")]


@app.command()
def workbook(
    path: Annotated[Path, typer.Argument(metavar="OUT.xlsx", help="The file to write.")],
    data: Annotated[Path | None, typer.Option(metavar="FILE", help=TABLE_HELP)] = None,
    preset: ChosenPreset = None,
    lang: Annotated[str, typer.Option(help="The workbook's language: en, lv or pl.")] = "en",
    steps: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, help="Rows of training: from 1,000 to 6,000 unless given."),
    ] = None,
    seed: Seed = 1,
    hidden: Hidden = None,
    rate: Rate = None,
    biases: Biases = None,
    target: Target = None,
    targets: Targets = 1,
    classes: Classes = False,
    ignore: Ignore = None,
    keep: Keep = None,
    header: Header = None,
    sheet: Sheet = None,
    totals: Totals = False,
    fill: Fill = True,
    decimal: Decimal = None,
    encoding: Encoding = None,
) -> None:
    """Write the lesson as a workbook of live formulas."""
    from parlour.languages import language
    from parlour.network.workbook import most_steps, write_workbook

    if path.suffix.lower() != ".xlsx":
        raise typer.BadParameter("The name must end in .xlsx.", param_hint="OUT.xlsx")
    if data and data.exists() and path.exists() and path.samefile(data):
        raise typer.BadParameter("That would overwrite the table.", param_hint="OUT.xlsx")
    spoken = language(lang)
    named = tuple(target or ()), targets, classes, tuple(ignore or ()), tuple(keep or ())
    choices = Choices(sheet, header, *named, totals, fill, decimal, encoding)
    lesson, found = _lesson(data, preset, choices, seed, hidden, rate, biases, lang)
    usual = presets.steps_at(lesson.learning_rate) if found else presets.steps_for(preset)
    steps = steps or min(usual, most_steps(lesson))
    print_understanding(data, found, lesson)
    try:
        # Written beside its place and moved in, so that a failure leaves an older file whole.
        with TemporaryDirectory(dir=path.parent) as folder, working("Writing the workbook"):
            draft = Path(folder, "draft")
            draft.write_bytes(write_workbook(lesson, steps, spoken))
            draft.replace(path)
    except OSError as error:
        reason = t("Cannot write {path}: {reason}.", path=path, reason=error.strerror)
        raise Malformed(reason) from error
    out.print(f"Wrote {path}: a {lesson.network.shape} network, {steps:,} steps of training.")


@app.command()
def train(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=TABLE_HELP)] = None,
    preset: ChosenPreset = None,
    steps: Annotated[
        int | None,
        typer.Option(min=0, max=1_000_000, help="One example each. Else by trial, or 10,000."),
    ] = None,
    seed: Seed = 1,
    hidden: Hidden = None,
    rate: Rate = None,
    biases: Biases = None,
    target: Target = None,
    targets: Targets = 1,
    classes: Classes = False,
    ignore: Ignore = None,
    keep: Keep = None,
    header: Header = None,
    sheet: Sheet = None,
    totals: Totals = False,
    fill: Fill = True,
    decimal: Decimal = None,
    encoding: Encoding = None,
    predict: Annotated[
        str | None,
        typer.Option(metavar="VALUES", help="A new example's inputs: 5.1,red or 5,1;red."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train on a table. Say how well the network does on it, and on rows held out."""
    if file is None and preset is None:
        raise typer.BadParameter("Name a table, or choose a --preset.", param_hint="FILE")
    named = tuple(target or ()), targets, classes, tuple(ignore or ()), tuple(keep or ())
    choices = Choices(sheet, header, *named, totals, fill, decimal, encoding)
    lesson, found = _lesson(file, preset, choices, seed, hidden, rate, biases)
    steps = lesson.enough if steps is None else steps
    with working("Training"):
        network = lesson.train(steps)
    prediction = None if predict is None else lesson.predict(network, _example(predict, lesson))
    if as_json:
        notes = list(map(note_line, [*found.notes, *lesson.notes] if found else []))
        more = {"seed": seed, "steps": steps, "prediction": prediction}
        print_json(training_json(lesson, network, notes) | more)
        return
    print_understanding(file, found, lesson)
    print_training(lesson, network, steps)
    if prediction:
        said = (value if isinstance(value, str) else f"{value:.6g}" for value in prediction)
        out.print(f"For {predict} it predicts {', '.join(said)}.")


def _lesson(
    file: Path | None,
    preset: Preset | None,
    choices: Choices,
    seed: int,
    hidden: int | None,
    rate: float | None,
    biases: bool | None,
    language: str = "en",
) -> tuple[Lesson, Understanding | None]:
    if file and preset:
        raise typer.BadParameter("Give a table or a preset, not both.", param_hint="--preset")
    if not file and choices != Choices():
        raise typer.BadParameter("Only a table has columns to choose.")
    if choices.target and choices.targets != 1:
        raise typer.BadParameter(
            "Name the targets or count them, not both.", param_hint="--targets"
        )
    found = understand(_read(file), choices, language) if file else None
    if found:
        lesson = presets.from_table(_table(found), seed=seed, hidden=hidden, rate=rate)
    else:
        lesson = presets.preset(preset or "lesson", _holds_a_path, seed=seed, hidden=hidden)
    rate = lesson.learning_rate if rate is None else rate
    biases = lesson.train_biases if biases is None else biases
    return replace(lesson, learning_rate=rate, train_biases=biases), found


def _table(found: Understanding) -> Table:
    """The notes go before a refusal, as they may be its cause."""
    if isinstance(found.outcome, Refusal):
        for note in found.notes:
            err.print(f"Note: {note_line(note)}")
        if isinstance(doubt := found.outcome.reason, Note) and doubt.choice:
            err.print(f"Try {option_for(doubt)}.")
    return found.table()


def _example(text: str, lesson: Lesson) -> list[float | str]:
    """Commas part the values, unless semicolons do or there is only one."""
    separator = "," if lesson.input_names[1:] and ";" not in text else ";"
    cells = [cell.strip() for cell in text.split(separator)]
    mark = "," if ";" in text else "."
    return [
        found.value(mark) if column not in lesson.words and (found := numeral(cell)) else cell
        for column, cell in enumerate(cells)
    ]


def _holds_a_path(board: str) -> bool:
    return fields.Board.parse(board).has_move()


def _read(path: Path) -> bytes:
    """One byte past the limit is enough to refuse a file of any size."""
    if str(path) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        reason = t("Cannot read {path}: {reason}.", path=path, reason=error.strerror)
        raise Malformed(reason) from error

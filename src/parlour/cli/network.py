"""The `parlour network` commands."""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from rich.table import Table

from parlour import fields
from parlour.cli import assignment
from parlour.cli.output import AsJson, out, print_json, working
from parlour.network import presets
from parlour.network.lesson import Lesson
from parlour.network.presets import Preset
from parlour.network.table import MAX_BYTES, read_table
from parlour.refusal import Malformed
from parlour.text import t

app = typer.Typer(no_args_is_help=True, help="A neural network, trained step by step.")
for command in (assignment.class_set, assignment.mark):
    app.command()(command)

TABLE_HELP = "A CSV, TSV or xlsx table whose last column is the target, or - for standard input."
ChosenPreset = Annotated[
    Preset | None, typer.Option("--preset", help="Ready-made examples, in place of a table.")
]
Seed = Annotated[int, typer.Option(min=0, help="Picks the first weights and the rows held out.")]
Hidden = Annotated[int | None, typer.Option(min=1, max=16, help="How many hidden units.")]
Targets = Annotated[
    int, typer.Option(min=1, max=4, help="How many of the table's last columns are targets.")
]
Rate = Annotated[float | None, typer.Option(min=0, max=100, help="The learning rate.")]
Biases = Annotated[
    bool | None,
    typer.Option(help="Whether the biases are trained too. Only the lesson leaves them fixed."),
]


@app.command()
def workbook(
    path: Annotated[Path, typer.Argument(metavar="OUT.xlsx", help="The file to write.")],
    data: Annotated[Path | None, typer.Option(metavar="FILE", help=TABLE_HELP)] = None,
    preset: ChosenPreset = None,
    lang: Annotated[str, typer.Option(help="The workbook's language: en, lv or pl.")] = "en",
    steps: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, help="Rows of training: 1,000, or 4,000 for the patch."),
    ] = None,
    seed: Seed = 1,
    hidden: Hidden = None,
    targets: Targets = 1,
    rate: Rate = None,
    biases: Biases = None,
) -> None:
    """Write the lesson as a workbook of live formulas."""
    from parlour.languages import language
    from parlour.network.workbook import write_workbook

    if path.suffix.lower() != ".xlsx":
        raise typer.BadParameter("The name must end in .xlsx.", param_hint="OUT.xlsx")
    if data and data.exists() and path.exists() and path.samefile(data):
        raise typer.BadParameter("That would overwrite the table.", param_hint="OUT.xlsx")
    spoken = language(lang)
    lesson = _lesson(data, preset, seed, hidden, targets, rate, biases)
    steps = steps or presets.steps_for(preset)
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
        int, typer.Option(min=0, max=1_000_000, help="Each step learns from one example.")
    ] = 10_000,
    seed: Seed = 1,
    hidden: Hidden = None,
    targets: Targets = 1,
    rate: Rate = None,
    biases: Biases = None,
    as_json: AsJson = False,
) -> None:
    """Train on a table, and say how well the network does on it and on rows held out."""
    if file is None and preset is None:
        raise typer.BadParameter("Name a table, or choose a --preset.", param_hint="FILE")
    lesson = _lesson(file, preset, seed, hidden, targets, rate, biases)
    with working("Training"):
        network = lesson.train(steps)
    answers = lesson.answers(network)
    before, _ = lesson.scores(lesson.answers(lesson.network))
    after, held_out = lesson.scores(answers)
    if as_json:
        rows = sorted(zip(lesson.examples, answers, strict=True), key=lambda row: row[0].number)
        print_json(
            {
                "inputs": lesson.input_names,
                "targets": lesson.target_names,
                "hidden": network.shape.hidden,
                "seed": seed,
                "steps": steps,
                "learning_rate": lesson.learning_rate,
                "train_biases": lesson.train_biases,
                "error_before": before.error,
                "error_after": after.error,
                "trained_on": after._asdict(),
                "held_out": held_out and held_out._asdict(),
                "scales": [scale._asdict() for scale in lesson.scales],
                "weights": network.weights,
                "biases": network.biases,
                "predictions": [answer.predictions for _, answer in rows],
            }
        )
        return
    learnt = ", ".join(map(str, lesson.target_names))
    out.print(f"A {network.shape} network for {learnt}, after {steps:,} steps:")
    table = Table("", "Examples", "Mean error", "Mean miss", box=None, pad_edge=False)
    if lesson.yes_or_no:
        table.add_column("Accuracy")
    for name, score in ("Before training", before), ("Trained on", after), ("Held out", held_out):
        if score:
            accuracy = [] if score.accuracy is None else [f"{score.accuracy:.1%}"]
            figures = f"{score.examples:,}", f"{score.error:.6g}", f"{score.miss:.4g}"
            table.add_row(name, *figures, *accuracy)
    out.print(table)


def _lesson(
    file: Path | None,
    preset: Preset | None,
    seed: int,
    hidden: int | None,
    targets: int,
    rate: float | None,
    biases: bool | None,
) -> Lesson:
    if file and preset:
        raise typer.BadParameter("Give a table or a preset, not both.", param_hint="--preset")
    if not file and targets != 1:
        raise typer.BadParameter("Only a table has columns to choose.", param_hint="--targets")
    if file:
        table = read_table(_read(file))
        lesson = presets.from_table(table, seed=seed, hidden=hidden, targets=targets)
    else:
        lesson = presets.preset(preset or "lesson", _holds_a_path, seed=seed, hidden=hidden)
    return replace(
        lesson,
        learning_rate=lesson.learning_rate if rate is None else rate,
        train_biases=lesson.train_biases if biases is None else biases,
    )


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

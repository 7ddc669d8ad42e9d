"""What the `parlour network` commands print about a table, and about training on it."""

from collections.abc import Sequence
from pathlib import Path
from shlex import quote

from rich.table import Table as Printout

from parlour.core.sheets.grid import tidied
from parlour.core.terminal import out
from parlour.network.classes import class_names, confusions
from parlour.network.guessing import guessing, unbeaten_guess
from parlour.network.lesson import Answer, Lesson, Score
from parlour.network.model import Network
from parlour.network.table import Note, Understanding

SHOWN_ROWS = 3


def option_for(note: Note) -> str:
    return f"--{note.choice} {quote(note.value)}" if note.value else f"--{note.choice}"


def note_line(note: Note) -> str:
    return f"{note} ({option_for(note)})" if note.choice else str(note)


def print_understanding(file: Path | None, found: Understanding | None, lesson: Lesson) -> None:
    if not found:
        return
    sheet = f", sheet {found.grid.sheet!r}" if found.grid.sheet else ""
    header = f"the header in row {found.header.number}" if found.header else "no header"
    out.print(f"Read {file}{sheet}: {len(found.table().rows):,} examples, with {header}.")
    for title, columns in ("Inputs", found.roles.inputs), ("Target", found.roles.targets):
        out.print(f"{title}: {', '.join(column.name for column in columns)}")
    for i, row in enumerate(found.body[:SHOWN_ROWS]):
        given, wanted = (
            "; ".join(tidied(column.cells[i]) for column in columns)
            for columns in (found.roles.inputs, found.roles.targets)
        )
        out.print(f"Row {row.number}: {given} → {wanted}")
    for note in (*found.notes, *lesson.notes):
        out.print(f"Note: {note_line(note)}")
    out.print()


def training_json(lesson: Lesson, network: Network, notes: list[str]) -> dict[str, object]:
    answers = lesson.answers(network)
    before, _ = lesson.scores(lesson.answers(lesson.network))
    after, held_out = lesson.scores(answers)
    rows = sorted(zip(lesson.examples, answers, strict=True), key=lambda row: row[0].number)
    classes, told_apart = lesson.classes, bool(class_names(lesson))
    return {
        "notes": [*notes, *_warnings(lesson, held_out or after)],
        "inputs": lesson.input_names,
        "targets": lesson.target_names,
        "classes": classes,
        "hidden": network.shape.hidden,
        "learning_rate": lesson.learning_rate,
        "train_biases": lesson.train_biases,
        "error_before": before.error,
        "error_after": after.error,
        "trained_on": after._asdict(),
        "held_out": held_out and held_out._asdict(),
        "guessing": guessing(lesson)._asdict() if lesson.scaled else None,
        "confusions": confusions(lesson, answers) if told_apart else None,
        "encoded": lesson.feed_names,
        "scales": [scale._asdict() for scale in lesson.scales],
        "weights": network.weights,
        "biases": network.biases,
        "predictions": [
            [classes[int(answer.predictions[0])]] if classes else answer.predictions
            for _, answer in rows
        ],
    }


def print_training(lesson: Lesson, network: Network, steps: int) -> None:
    answers = lesson.answers(network)
    before, _ = lesson.scores(lesson.answers(lesson.network))
    after, held_out = lesson.scores(answers)
    learnt = ", ".join(map(str, lesson.target_names))
    out.print(f"A {network.shape} network for {learnt}, after {steps:,} steps:")
    scores = {"Before training": before, "Trained on": after, "Held out": held_out}
    rows = {name: _figures(score) for name, score in scores.items() if score}
    if lesson.scaled:
        guess = guessing(lesson)
        answer, look = (guess.answer, ".1%") if guess.miss is None else ("the mean", ".4g")
        for name, figure in ("Trained on", guess.trained_on), ("Held out", guess.held_out):
            if figure is not None:
                rows[name][f"Always {answer}"] = format(figure, look)
    _print(["", *rows["Trained on"]], [[name, *row.values()] for name, row in rows.items()])
    for warning in _warnings(lesson, held_out or after):
        out.print(warning)
    if lesson.classes:
        _print_confusions(lesson, lesson.classes, answers)


def _warnings(lesson: Lesson, score: Score) -> list[str]:
    guess = unbeaten_guess(lesson, score) if lesson.scaled else None
    return [f"The network does no better than guessing {guess} every time."] if guess else []


def _figures(score: Score) -> dict[str, str]:
    figures = {"Examples": f"{score.examples:,}", "Mean error": f"{score.error:.6g}"}
    if score.miss is not None:
        figures["Mean miss"] = f"{score.miss:.4g}"
    if score.accuracy is not None:
        figures["Accuracy"] = f"{score.accuracy:.1%}"
    return figures


def _print_confusions(lesson: Lesson, classes: Sequence[str], answers: Sequence[Answer]) -> None:
    judged = "held out" if lesson.held_out else "trained on"
    out.print(f"\nExamples {judged}, by their true class (down) and the one predicted (across):")
    rows = zip(classes, confusions(lesson, answers), strict=True)
    _print(["", *classes], [[name, *map(str, counts)] for name, counts in rows])


def _print(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Printout(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    out.print(table)

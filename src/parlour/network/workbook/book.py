"""Puts the sheets together, and gives the first step's numbers their names."""

from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from parlour.core.text import ENGLISH, Language, t, tn
from parlour.network.classes import class_names
from parlour.network.lesson import Lesson
from parlour.network.model import Numbers
from parlour.network.presets import STEPS
from parlour.network.workbook import training
from parlour.network.workbook.diagram import Diagram
from parlour.network.workbook.examples import LEAD, Examples
from parlour.network.workbook.exercise import write_exercise
from parlour.network.workbook.long_tables import with_rows
from parlour.network.workbook.one_step import write_step
from parlour.network.workbook.prediction import write_prediction
from parlour.network.workbook.results import result_groups, write_results
from parlour.network.workbook.sheet import BERRY, BLUE, FONT, MINT, Figure, Formula, Place, Sheet
from parlour.network.working import ERROR, RATE, SWITCH, Working, new
from parlour.refusal import Malformed, TooLarge

MAX_STEPS = 10_000
# In the long tables. The largest table fits, with some steps.
MAX_CELLS = 2_000_000


def write_workbook(
    lesson: Lesson, steps: int = STEPS, language: Language = ENGLISH, tried: Numbers | None = None
) -> bytes:
    """The sheet "Try it" has the inputs `tried`, or the last example's, which may be held out."""
    tried = lesson.examples[-1].inputs if tried is None else tried
    lesson.check_inputs(tried)
    working = Working(lesson.network.shape)
    if not 1 <= steps <= MAX_STEPS:
        raise Malformed(t("A workbook has from 1 to 10,000 steps."))
    if steps > (most := most_steps(lesson)):
        raise TooLarge(
            t(
                "A workbook holds at most 2,000,000 cells. For this network and these examples, "
                "the most steps that fit is {most}.",
                most=most,
            )
        )
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "default_format_properties": FONT}) as book:
        book.set_properties({"title": t("A neural network, step by step").say(language)})
        sheets = _fill(book, lesson, working, steps, language, tried)
        for sheet in sheets:
            sheet.fix_heights()
    return with_rows(file, [sheet.tables for sheet in sheets])


def most_steps(lesson: Lesson) -> int:
    working = Working(lesson.network.shape)
    step = sum(len(symbols) for _, symbols in training.groups(lesson, working))
    result = sum(len(names) for _, names in result_groups(lesson, working))
    example = 2 * LEAD + len(lesson.columns) + len(lesson.feeds) + result
    return min(MAX_STEPS, (MAX_CELLS - example * len(lesson.examples)) // step - 1)


def _fill(
    book: Any, lesson: Lesson, working: Working, steps: int, language: Language, tried: Numbers
) -> list[Sheet]:
    # Translators: sheets' names have at most 31 characters, and none of []:*?/\
    front = Sheet(book, t("Network"), language, BERRY)
    table = Sheet(book, t("Examples"), language, BLUE) if lesson.scaled else None
    words = Sheet(book, t("Words"), language, BLUE) if lesson.words else None
    step_sheet = Sheet(book, t("One step"), language, BERRY)
    training_sheet = Sheet(book, t("Training"), language, BERRY)
    results = Sheet(book, t("Results"), language, BLUE) if lesson.scaled else None
    classes = Sheet(book, t("Confusions"), language, BLUE) if class_names(lesson) else None
    trial = Sheet(book, t("Try it"), language, MINT) if lesson.scaled else None
    exercise = Sheet(book, t("Exercise"), language, MINT)

    values = working.values(next(lesson.steps()), lesson.learning_rate, lesson.train_biases)
    examples = Examples(table, words, lesson, working) if table else None
    sources = examples.scaled if examples else {}
    diagram = Diagram(front, lesson, working, values, sources)
    givens = diagram.places
    step = write_step(step_sheet, working, values, givens)
    trained = training.write_training(training_sheet, lesson, working, steps, givens, sources)
    write_exercise(exercise, working, values, givens, step)

    figures: list[Figure] = [
        (t("Error before the step"), Formula(step[ERROR].far, values[ERROR]), "error"),
        (t("Error after the step"), Formula(step[new(ERROR)].far, values[new(ERROR)]), "error"),
    ]
    names = _names(working, givens, step, trained.places)
    if examples and results and trial:
        figures.append(write_results(results, classes, examples, working, trained))
        names |= write_prediction(trial, examples, working, trained, tried)
    else:
        title = tn("Error after {n} step", "Error after {n} steps", steps)
        figures.append((title, Formula(trained.places[ERROR].far, trained.error), "error"))
    diagram.finish(step, figures)
    for name, place in names.items():
        book.define_name(name, "=" + place.far)
    sheets = front, table, words, step_sheet, training_sheet, results, classes, trial, exercise
    return list(filter(None, sheets))


def _names(
    working: Working, givens: dict[str, Place], step: dict[str, Place], last: dict[str, Place]
) -> dict[str, Place]:
    """The same in every language, so that a formula or a program can rely on them."""
    names = {
        "learning_rate": givens[RATE],
        "train_biases": givens[SWITCH],
        "error_before": step[ERROR],
        "error_after": step[new(ERROR)],
        "final_error": last[ERROR],
    }
    for kind, symbols in ("input", working.inputs), ("target", working.targets):
        names |= {f"{kind}_{n}": givens[symbol] for n, symbol in enumerate(symbols, 1)}
    for kind, symbols in ("weight", working.weights), ("bias", working.biases):
        for n, symbol in enumerate(symbols, 1):
            names[f"{kind}_{n}"] = givens[symbol]
            names[f"new_{kind}_{n}"] = step[new(symbol)]
            names[f"final_{kind}_{n}"] = last[symbol]
    return names

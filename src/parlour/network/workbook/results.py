"""What the trained network makes of each example, and which classes it confuses."""

from collections.abc import Sequence

from parlour.core.text import t
from parlour.network.classes import class_names, confusions
from parlour.network.guessing import guessing
from parlour.network.lesson import Answer, Lesson, Score, class_of
from parlour.network.workbook.examples import (
    FIRST,
    LEAD,
    LEAD_FIELDS,
    LEAST,
    Examples,
    Group,
    leads,
    put_header,
)
from parlour.network.workbook.forward import error_formula, row_of, span, unit_formulas
from parlour.network.workbook.long_tables import LongColumn, LongTable
from parlour.network.workbook.sheet import Figure, Formula, Place, Sheet
from parlour.network.workbook.training import Trained
from parlour.network.working import Working


def result_groups(lesson: Lesson, working: Working) -> list[Group]:
    miss = [] if lesson.classes else [t("Miss")]
    right = [t("Right (1) or wrong (0)")] if lesson.has_accuracy else []
    return [
        (t("Targets"), lesson.target_names),
        (t("Predicted"), lesson.target_names),
        (t("How close"), [t("Error"), *miss, *right]),
        (t("Values of the units"), [node.name for node in working.nodes]),
    ]


def write_results(
    sheet: Sheet, classes: Sheet | None, examples: Examples, working: Working, trained: Trained
) -> Figure:
    """Returns the headline figure, for the first sheet to show."""
    lesson = examples.lesson
    note = t(
        "What the trained network makes of every example. Predictions and misses are scaled back "
        "to the table’s own units."
    )
    groups = result_groups(lesson, working)
    put_header(sheet, lesson, t("Results"), note, groups)
    columns = iter(range(LEAD, 2**14))
    places = [[sheet.place(FIRST, next(columns)) for _ in headings] for _, headings in groups]
    answers = lesson.answers(trained.network)
    first = len(lesson.input_names)
    rows = []
    for lead, example, answer in zip(leads(sheet, lesson), lesson.examples, answers, strict=True):
        told = examples.spelt(example.targets, first) + examples.spelt(answer.predictions, first)
        measures = [answer.error, *([] if answer.miss is None else [answer.miss])]
        measures += [int(answer.right)] * lesson.has_accuracy
        rows.append([*lead, *told, *measures, *answer.hidden, *answer.outputs])
    sheet.put_table(LongTable(FIRST, _fields(examples, working, trained, places), rows))
    if classes:
        _write_classes(classes, examples, answers, places)
    if not lesson.has_accuracy:
        _always_the_mean(sheet, lesson, places[0])
    return _summary(sheet, lesson, places[2], *lesson.scores(answers))


def _fields(
    examples: Examples, working: Working, trained: Trained, places: Sequence[Sequence[Place]]
) -> list[LongColumn]:
    lesson = examples.lesson
    targets, predictions, _, units = ([p.in_row(far=False) for p in group] for group in places)
    hidden, outputs = units[: len(working.hidden)], units[len(working.hidden) :]
    inputs, wanted = (
        [examples.scaled[symbol].in_row() for symbol in symbols]
        for symbols in (working.inputs, working.targets)
    )
    measures = [error_formula(span(wanted), outputs)]
    if lesson.classes:
        measures.append(f"IF(EXACT({targets[0]},{predictions[0]}),1,0)")
    else:
        misses = (f"ABS({p}-{y})" for p, y in zip(predictions, targets, strict=True))
        measures.append(f"AVERAGE({','.join(misses)})")
    if lesson.yes_or_no:
        sides = (f"({o}>=0.5)=({y}>=0.5)" for o, y in zip(outputs, wanted, strict=True))
        measures.append(f"IF(AND({','.join(sides)}),1,0)")
    text = bool(lesson.classes)
    return [
        *LEAD_FIELDS,
        *(LongColumn("ruled right", p.in_row(), text) for p in examples.given[-len(targets) :]),
        *(LongColumn("ruled bold right", formula, text) for formula in examples.decoded(outputs)),
        LongColumn("ruled error", measures[0]),
        *(LongColumn("ruled", formula) for formula in measures[1:]),
        *(
            LongColumn("ruled note four", f)
            for f in unit_formulas(working, trained.cells, span(inputs), hidden)
        ),
    ]


def _summary(
    sheet: Sheet, lesson: Lesson, measures: Sequence[Place], trained: Score, held_out: Score | None
) -> Figure:
    parts = [(t("Trained on"), FIRST, trained)]
    if held_out:
        parts.append((t("Held out"), FIRST + trained.examples, held_out))
    sheet.put(LEAST, 0, None, "head", LEAD)
    for column, (name, start, score) in enumerate(parts, LEAD):
        sheet.put(LEAST, column, name, "head right shrink")
        figures = [(t("Mean error"), score.error, "error")]
        if score.miss is not None:
            figures.append((t("Mean miss"), score.miss, ""))
        if score.accuracy is not None:
            figures.append((t("Accuracy"), score.accuracy, "percent"))
        for i, (label, value, style) in enumerate(figures):
            cells = measures[i]._replace(row=start).down(score.examples, far=False)
            if column == LEAD:
                sheet.put(LEAST + 1 + i, 0, label, "ruled", LEAD)
            mean = Formula(f"AVERAGE({cells})", value)
            place = sheet.put(LEAST + 1 + i, column, mean, f"ruled bold {style}")
    # The last figure written is the most telling one.
    if lesson.has_accuracy:
        title = t("Accuracy on examples held out") if held_out else t("Accuracy after training")
    else:
        title = t("Mean miss on examples held out") if held_out else t("Mean miss after training")
    return title, Formula(place.far, value), style


def _always_the_mean(sheet: Sheet, lesson: Lesson, targets: Sequence[Place]) -> None:
    """Under the mean miss."""
    guess, row = guessing(lesson), LEAST + 3
    sheet.put(row, 0, t("Always the mean"), "ruled shrink", LEAD)
    parts = [(FIRST, lesson.trained_on, guess.trained_on)]
    if guess.held_out is not None:
        parts.append((FIRST + lesson.trained_on, lesson.held_out, guess.held_out))
    for column, (start, count, miss) in enumerate(parts, LEAD):
        misses = (
            f"SUMPRODUCT(ABS({target._replace(row=start).down(count, far=False)}"
            f"-AVERAGE({target.down(lesson.trained_on, far=False)})))"
            for target in targets
        )
        formula = Formula(f"({'+'.join(misses)})/{count * len(targets)}", miss)
        sheet.put(row, column, formula, "ruled bold")


def _write_classes(
    sheet: Sheet, examples: Examples, answers: Sequence[Answer], places: Sequence[Sequence[Place]]
) -> None:
    lesson = examples.lesson
    names, counts = class_names(lesson), confusions(lesson, answers)
    start = FIRST + (lesson.trained_on if lesson.held_out else 0)
    judged = lesson.held_out or lesson.trained_on
    (target,), (predicted,), (*_, right), _ = places
    truths, guesses, rights = (
        p._replace(row=start).down(judged) for p in (target, predicted, right)
    )
    note = (
        t("Each row is a true class, and counts what the network said of its examples held out.")
        if lesson.held_out
        else t("Each row is a true class, and counts what the network said of its examples.")
    )
    sheet.heading(t("Confusions"), note, len(names) + 4, lines=1)
    sheet.widths(200, *[112] * (len(names) + 3))
    top, tally = 7, len(names) + 2
    sheet.put(top - 2, 1, t("Predicted"), "band centre", len(names))
    sheet.put(top - 1, 0, t("True class"), "head")
    sheet.put(top - 1, tally, t("Trained on"), "head right shrink")

    def same(cells: str, cell: str) -> str:
        # = ignores case, but Gnumeric cannot take EXACT over a range.
        if len({name.casefold() for name in names}) < len(names):
            return f"EXACT({cells},{cell})"
        return f'({cells}&""={cell}&"")'

    for true, name in enumerate(names):
        if lesson.classes:
            label = Formula(examples.word(len(lesson.input_names), true).far, name)
        else:
            label = Formula(examples.bounds(len(lesson.input_names))[true], float(name))
        cell = sheet.put(top + true, 0, label, "ruled bold shrink indent").fixed
        sheet.put(top - 1, 1 + true, label, "head right shrink")
        for guess, count in enumerate(counts[true]):
            heading = sheet.place(top - 1, 1 + guess).fixed
            said = (
                same(guesses, heading) if lesson.classes else same(rights, str(int(guess == true)))
            )
            formula = Formula(f"SUMPRODUCT({same(truths, cell)}*{said})", count)
            sheet.put(top + true, 1 + guess, formula, "boxed bold" if guess == true else "ruled")
        seen = sum(class_of(fed.targets) == true for fed in lesson.fed[: lesson.trained_on])
        formula = Formula(f"SUMPRODUCT(--{same(target.down(lesson.trained_on), cell)})", seen)
        sheet.put(top + true, tally, formula, "ruled note")
    tallies = sheet.place(top, tally).down(len(names), far=False)
    table = span([sheet.place(top, 1).fixed, sheet.place(top + len(names) - 1, len(names)).fixed])
    commonest = row_of(table, f"MATCH(MAX({tallies}),{tallies},0)", len(names))
    _, on_trained, on_held_out, _ = guessing(lesson)
    figures = [
        (t("Accuracy"), f"AVERAGE({rights})", sum(row[i] for i, row in enumerate(counts)) / judged),
        (
            t("Always the commonest"),
            f"SUM({commonest})/{judged}",
            on_trained if on_held_out is None else on_held_out,
        ),
    ]
    for row, (title, text, value) in enumerate(figures, 2):
        sheet.put(row, 0, title, "ruled shrink")
        sheet.put(row, 1, Formula(text, value), "ruled bold percent")
    sheet.raw.set_landscape()
    sheet.raw.fit_to_pages(1, 1)

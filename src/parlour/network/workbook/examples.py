"""For a lesson of many examples: the table with its scaling, and what training made of it."""

from collections.abc import Sequence

from parlour.network.lesson import Lesson, Score
from parlour.network.workbook.long_tables import Field, LongTable
from parlour.network.workbook.sheet import Figure, Formula, Place, Sheet, letter
from parlour.network.workbook.training import Trained
from parlour.network.working import Working, net
from parlour.text import Phrase, t

# Both sheets have an example in the same row, after two columns that say which it is.
LEAST, GREATEST, LOW, HIGH, GROUPS, HEADER, FIRST = 3, 4, 5, 6, 8, 9, 10
LEAD = 2
PRINTED_ROWS = 512
LEAD_FIELDS = Field("ruled centre"), Field("ruled centre note", text=True)

Group = tuple[Phrase, Sequence[str | Phrase]]


def write_examples(sheet: Sheet, lesson: Lesson, working: Working) -> dict[str, Place]:
    """Returns where each scaled input and target of the first example is."""
    symbols = [*working.inputs, *working.targets]
    names = [*lesson.input_names, *lesson.target_names]
    note = t(
        "Training takes these examples in turn, and never sees the ones held out. Each column is "
        "first scaled from its own range to one that suits the network."
    )
    _header(sheet, lesson, t("Examples"), note, [(t("As given"), names), (t("Scaled"), symbols)])
    labels = t("Least"), t("Greatest"), t("Least becomes"), t("Greatest becomes")
    for row, label in enumerate(labels, LEAST):
        sheet.put(row, 0, label, "ruled", LEAD)
    formulas = []
    for column, scale in enumerate(lesson.scales, LEAD):
        given = sheet.place(FIRST, column).down(len(lesson.examples), far=False)
        least = sheet.put(LEAST, column, Formula(f"MIN({given})", scale.least), "ruled").fixed
        most = sheet.put(GREATEST, column, Formula(f"MAX({given})", scale.greatest), "ruled").fixed
        low = sheet.put(LOW, column, scale.low, "ruled").fixed
        high = sheet.put(HIGH, column, scale.high, "ruled").fixed
        share = f"({letter(column)}{{row}}-{least})/({most}-{least})"
        formulas.append(f"IF({most}={least},({low}+{high})/2,{low}+({high}-{low})*({share}))")
    fields = [*LEAD_FIELDS, *[Field("given")] * len(names)]
    fields += [Field("ruled four", formula) for formula in formulas]
    rows = [
        [*lead, *given.inputs, *given.targets, *fed.inputs, *fed.targets]
        for lead, given, fed in zip(_leads(sheet, lesson), lesson.examples, lesson.fed, strict=True)
    ]
    sheet.put_table(LongTable(FIRST, fields, rows))
    return {s: sheet.place(FIRST, c) for c, s in enumerate(symbols, LEAD + len(symbols))}


def result_groups(lesson: Lesson, working: Working) -> list[Group]:
    right = [t("Right (1) or wrong (0)")] if lesson.yes_or_no else []
    return [
        (t("Targets"), lesson.target_names),
        (t("Predicted"), lesson.target_names),
        (t("How close"), [t("Error"), t("Miss"), *right]),
        (t("Values of the units"), [node.name for node in working.nodes]),
    ]


def write_results(
    sheet: Sheet, lesson: Lesson, working: Working, sources: dict[str, Place], trained: Trained
) -> list[Figure]:
    """Returns the headline figure, for the first sheet to show."""
    note = t(
        "What the trained network makes of every example. Predictions and misses are scaled back "
        "to the table’s own units."
    )
    _header(sheet, lesson, t("Results"), note, result_groups(lesson, working))
    answers = lesson.answers(trained.network)
    headline = _summary(sheet, lesson, *lesson.scores(answers))
    formulas = _result_formulas(lesson, working, sources, trained)
    outputs = len(working.targets)
    styles = ["ruled"] * outputs + ["ruled bold"] * outputs + ["ruled"] * 2
    styles += ["ruled"] * lesson.yes_or_no + ["ruled note four"] * len(working.nodes)
    rows = []
    for lead, example, answer in zip(_leads(sheet, lesson), lesson.examples, answers, strict=True):
        values = [*example.targets, *answer.predictions, answer.error, answer.miss]
        values += [*[int(answer.right)] * lesson.yes_or_no, *answer.hidden, *answer.outputs]
        rows.append([*lead, *values])
    sheet.put_table(LongTable(FIRST, [*LEAD_FIELDS, *map(Field, styles, formulas)], rows))
    return [headline]


def _result_formulas(
    lesson: Lesson, working: Working, sources: dict[str, Place], trained: Trained
) -> list[str]:
    outputs = len(working.targets)
    lines = {line.symbol: line for line in working.lines}
    units = [node.name for node in working.nodes]

    def here(column: int) -> str:
        return letter(LEAD + column) + "{row}"

    def there(place: Place) -> str:
        return f"{place.sheet}!{letter(place.column)}{{row}}"

    terms = {symbol: trained.places[symbol].far for symbol in (*working.weights, *working.biases)}
    terms |= {symbol: there(place) for symbol, place in sources.items()}
    terms |= {unit: here(c) for c, unit in enumerate(units, 2 * outputs + 2 + lesson.yes_or_no)}

    def spelled(symbol: str) -> str:
        return lines[symbol].formula([terms[used] for used in lines[symbol].uses])

    targets, predictions, misses, sides = [], [], [], []
    for i, (target, node) in enumerate(zip(working.targets, working.output, strict=True)):
        given = sources[target]._replace(column=sources[target].column - len(sources))
        least, most, low, high = (given._replace(row=r).far for r in (LEAST, GREATEST, LOW, HIGH))
        output = terms[node.name]
        targets.append(there(given))
        predictions.append(f"{least}+({most}-{least})*(({output}-{low})/({high}-{low}))")
        misses.append(f"ABS({here(outputs + i)}-{here(i)})")
        sides.append(f"({output}>=0.5)=({terms[target]}>=0.5)")
    return [
        *targets,
        *predictions,
        "+".join(map(spelled, working.parts)),
        f"AVERAGE({','.join(misses)})",
        *[f"IF(AND({','.join(sides)}),1,0)"] * lesson.yes_or_no,
        *(lines[unit].formula([spelled(net(unit))]) for unit in units),
    ]


def _summary(sheet: Sheet, lesson: Lesson, trained: Score, held_out: Score | None) -> Figure:
    error = LEAD + 2 * len(lesson.target_names)
    parts = [(t("Trained on"), FIRST, trained)]
    if held_out:
        parts.append((t("Held out"), FIRST + trained.examples, held_out))
    sheet.put(LEAST, 0, None, "head", LEAD)
    for column, (name, start, score) in enumerate(parts, LEAD):
        sheet.put(LEAST, column, name, "head right shrink")
        figures = [(t("Mean error"), score.error, ""), (t("Mean miss"), score.miss, "")]
        if score.accuracy is not None:
            figures.append((t("Accuracy"), score.accuracy, "percent"))
        for i, (label, value, style) in enumerate(figures):
            cells = sheet.place(start, error + i).down(score.examples, far=False)
            if column == LEAD:
                sheet.put(LEAST + 1 + i, 0, label, "ruled", LEAD)
            mean = Formula(f"AVERAGE({cells})", value)
            place = sheet.put(LEAST + 1 + i, column, mean, f"ruled bold {style}")
    # The last figure written is the most telling one.
    if lesson.yes_or_no:
        title = t("Accuracy on examples held out") if held_out else t("Accuracy after training")
    else:
        title = t("Mean miss on examples held out") if held_out else t("Mean miss after training")
    return title, Formula(place.far, value), style


def _header(sheet: Sheet, lesson: Lesson, title: Phrase, note: Phrase, named: list[Group]) -> None:
    column = 0
    for name, headings in [(t("Example"), [t("In the table"), t("Used for")]), *named]:
        sheet.put(GROUPS, column, name, "band centre shrink divided", len(headings))
        for heading in headings:
            sheet.put(
                HEADER, column, heading, "head wrap " + ("right" if column >= LEAD else "centre")
            )
            column += 1
    sheet.heading(title, note, min(column, 8))
    sheet.widths(*[112] * column)
    sheet.heights[HEADER] = 42
    sheet.heights[LEAST - 1] = 4
    sheet.heights[GROUPS - 1] = 10
    sheet.raw.freeze_panes(FIRST, 0)
    sheet.raw.fit_to_pages(1, 0)
    sheet.raw.repeat_rows(GROUPS, HEADER)
    sheet.raw.print_area(0, 0, HEADER + min(len(lesson.examples), PRINTED_ROWS), column - 1)
    if column > 10:
        sheet.raw.set_landscape()


def _leads(sheet: Sheet, lesson: Lesson) -> list[list[float | str]]:
    uses = [sheet.say(t("training"))] * lesson.trained_on
    uses += [sheet.say(t("held out"))] * lesson.held_out
    return [[example.number, use] for example, use in zip(lesson.examples, uses, strict=True)]

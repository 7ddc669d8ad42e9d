"""A new example to type in, and what the trained network makes of it."""

from parlour.core.text import Phrase, t
from parlour.network.model import Numbers
from parlour.network.workbook.examples import Examples
from parlour.network.workbook.forward import span, unit_formulas
from parlour.network.workbook.sheet import Content, Formula, Place, Sheet
from parlour.network.workbook.training import Trained
from parlour.network.working import Working

# The top row of each band. Its names are in the row below, and their values under those.
GIVEN, PREDICTED, SCALED, HIDDEN, OUTPUTS = range(3, 23, 4)


def write_prediction(
    sheet: Sheet, examples: Examples, working: Working, trained: Trained, tried: Numbers
) -> dict[str, Place]:
    """Returns the cells to type in and those of the predictions, by their defined names."""
    lesson = examples.lesson
    width = max(6, *lesson.network.shape)
    note = t("Type an example of your own into the yellow cells. The trained network answers.")
    sheet.heading(t("Try it"), note, 6, lines=1)
    sheet.widths(*[120] * width)

    def band(
        row: int, title: Phrase, names: list[str | Phrase], cells: list[Content], style: str
    ) -> list[Place]:
        sheet.heights |= {row - 1: 10, row + 1: 34}
        sheet.put(row, 0, title, "band", width)
        for column, name in enumerate(names):
            sheet.put(row + 1, column, name, "head centre wrap")
        return [sheet.put(row + 2, c, cell, f"{style} centre") for c, cell in enumerate(cells)]

    fed = lesson.encode(tried)
    _, hidden, _, outputs = trained.network.forward(fed)
    typed = band(
        GIVEN, t("A new example"), [*lesson.input_names], [*examples.spelt(tried)], "given"
    )
    for column in examples.words.keys() & range(len(typed)):
        examples.offer_words(sheet, column, typed[column], 1)
    encoded: list[Content] = [
        Formula(examples.encoded(n, typed[lesson.feeds[n].column].near), value)
        for n, value in enumerate(fed)
    ]
    inputs = band(SCALED, t("Scaled"), lesson.feed_names[: len(encoded)], encoded, "ruled four")
    hidden_cells, output_cells = (
        [sheet.place(row + 2, column).near for column in range(len(values))]
        for row, values in ((HIDDEN, hidden), (OUTPUTS, outputs))
    )
    formulas = unit_formulas(working, trained.cells, span([p.near for p in inputs]), hidden_cells)
    units: list[Content] = list(map(Formula, formulas, [*hidden, *outputs]))
    names: list[str | Phrase] = [node.name for node in working.hidden]
    band(HIDDEN, t("Hidden units"), names, units[: len(hidden)], "ruled four")
    band(
        OUTPUTS, t("Outputs"), lesson.feed_names[len(encoded) :], units[len(hidden) :], "ruled four"
    )
    values = examples.spelt(lesson.decode(outputs), len(typed))
    # An empty cell would count as 0, and an unknown word as none of its column's.
    checks = [
        _any(
            [f"EXACT({examples.word(c, w).far},{place.near})" for w in range(len(lesson.words[c]))]
        )
        if c in examples.words
        else f"ISNUMBER({place.near})"
        for c, place in enumerate(typed)
    ]
    answers: list[Content] = [
        Formula(f'IF(AND({",".join(checks)}),{formula},"?")', value)
        for formula, value in zip(examples.decoded(output_cells), values, strict=True)
    ]
    predicted = band(PREDICTED, t("Predicted"), [*lesson.target_names], answers, "boxed bold")
    sheet.raw.set_landscape()
    sheet.raw.fit_to_pages(1, 1)
    named = {"try": typed, "prediction": predicted}
    return {f"{kind}_{n}": p for kind, places in named.items() for n, p in enumerate(places, 1)}


def _any(tests: list[str]) -> str:
    return f"OR({','.join(tests)})"

"""How a step is laid out, worked or as an exercise: its givens, then a row for each line."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from parlour.core.text import Phrase, t
from parlour.network.workbook.sheet import ROW_HEIGHT, Content, Formula, Place, Sheet
from parlour.network.working import RATE, STAGES, SWITCH, Line, Working

# A line's parts span the columns that the givens stand in.
TITLE, SYMBOL, VALUE, FORMULA, WORDS, LAST = 0, 2, 3, 4, 6, 10
SPANS = {TITLE: 2, SYMBOL: 1, VALUE: 1, FORMULA: 2, WORDS: 4, LAST: 1}
ALIGNED = {
    TITLE: "",
    SYMBOL: "right spaced",
    VALUE: "right",
    FORMULA: "indent",
    WORDS: "indent",
    LAST: "indent",
}
WIDTHS = 100, 100, 84, 112, 84, 112, 56, 112, 56, 112, 270
GIVENS, GIVENS_ACROSS = 3, 4
# In pixels, when the sheet is as wide as a page of A4 lying on its side.
PAGE_HEIGHT = 760
# Excel allows no more.
TALLEST_ROW = 545


def put_givens(
    sheet: Sheet, working: Working, values: dict[str, float], givens: dict[str, Place] | None = None
) -> dict[str, Place]:
    """A copy of the givens, so that the formulas point at cells close by; or the numbers alone."""
    sheet.widths(*WIDTHS)
    _band(sheet, GIVENS, t("Givens"), t("The numbers that the step starts from."))
    kinds = [
        (t("Inputs"), working.inputs),
        (t("Targets"), working.targets),
        (t("Weights"), working.weights),
        (t("Biases"), working.biases),
        (t("Learning rate and switch"), [RATE, SWITCH]),
    ]
    places, row = {}, GIVENS + 1
    for kind, symbols in kinds:
        sheet.put(row, TITLE, kind, "shrink", SPANS[TITLE])
        for i, symbol in enumerate(symbols):
            down, across = divmod(i, GIVENS_ACROSS)
            sheet.put(row + down, SYMBOL + 2 * across, symbol, "bold right spaced")
            copy = Formula(givens[symbol].far, values[symbol]) if givens else values[symbol]
            places[symbol] = sheet.put(row + down, VALUE + 2 * across, copy, "boxed centre")
        row += down + 1
    return places


def _band(sheet: Sheet, row: int, name: Phrase | str, purpose: Phrase) -> None:
    sheet.heights[row - 1] = 10 if row > GIVENS else ROW_HEIGHT
    sheet.put(row, TITLE, name, "band", SPANS[TITLE])
    sheet.put(row, SYMBOL, purpose, "band plain", len(WIDTHS) - SYMBOL)


def put_part(sheet: Sheet, row: int, column: int, content: Content, style: str) -> Place:
    return sheet.put(row, column, content, style, SPANS[column])


def put_lines(
    sheet: Sheet, lines: list[Line], places: dict[str, Place], last: Phrase
) -> Iterator[tuple[int, Line]]:
    """Labels a row for each line, under its stage, and adds it to `places`."""
    row = max(place.row for place in places.values()) + 1
    names = t("What"), t("Symbol"), t("Value"), t("Formula"), t("In words"), last
    bands = []
    for number, (stage, part) in enumerate(groupby(lines, lambda line: line.stage), 1):
        name, purpose = STAGES[stage]
        bands.append(row + 1)
        _band(sheet, row + 1, f"{number}. {sheet.say(name)}", purpose)
        for column, name in zip(SPANS, names, strict=True):
            put_part(sheet, row + 2, column, name, "head " + ALIGNED[column])
        row += 3
        for line in part:
            # No program fits a row to the text of merged cells, so it is done here.
            sheet.heights[row] = min(2 + 15 * max(2, ceil(len(line.uses) / 3.5)), TALLEST_ROW)
            put_part(sheet, row, TITLE, line.title, "ruled wrap")
            put_part(sheet, row, SYMBOL, line.symbol, "ruled bold right spaced")
            put_part(sheet, row, FORMULA, line.pattern.format(*line.uses), "ruled wrap indent")
            put_part(sheet, row, WORDS, line.words, "ruled note wrap indent small")
            places[line.symbol] = sheet.place(row, VALUE)
            yield row, line
            row += 1
    _paginate(sheet, bands, row)


def _paginate(sheet: Sheet, bands: list[int], end: int) -> None:
    """No page ends on a stage's heading, or on only the first rows of a stage."""
    breaks, filled = [], 0
    for row in range(end):
        ahead = range(row, row + (5 if row in bands else 1))
        if filled + sum(sheet.heights.get(r, ROW_HEIGHT) for r in ahead) > PAGE_HEIGHT:
            breaks.append(row)
            filled = 0
        filled += sheet.heights.get(row, ROW_HEIGHT)
    sheet.raw.set_h_pagebreaks(breaks)
    sheet.raw.set_landscape()
    sheet.raw.fit_to_pages(1, 0)

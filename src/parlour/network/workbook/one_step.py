"""One step in full, a number a row, and the same step left blank as an exercise."""

import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import groupby
from math import ceil

from parlour.network.workbook.sheet import (
    BERRY,
    MINT,
    ROW_HEIGHT,
    Content,
    Formula,
    Place,
    Sheet,
    literal,
)
from parlour.network.working import RATE, STAGES, SWITCH, Line, Working
from parlour.text import Phrase, t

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
# Lets a learner round to nine decimals on the way, but not pass the old weight off as the new.
TOLERANCE = "1E-6"


def write_step(
    sheet: Sheet, working: Working, values: dict[str, float], givens: dict[str, Place]
) -> dict[str, Place]:
    """Returns where each symbol's number is."""
    note = t(
        "Each number has a cell of its own. Click one to see its formula. "
        "To change a given, go to the first sheet."
    )
    sheet.heading(t("One step in full"), note, LAST + 1, lines=1)
    guard = t("In a sigmoid’s formula, MAX only keeps EXP from overflowing on a huge sum.")
    sheet.put(2, 0, guard, "note top", LAST + 1)
    places = _givens(sheet, working, values, givens)
    for row, line in _rows(sheet, working.lines, places, t("With the numbers, rounded")):
        cells = [places[symbol].near for symbol in line.uses]
        formula = Formula(line.formula(cells), values[line.symbol])
        sheet.put(row, VALUE, formula, "ruled bold nine")
        numbers = [values[symbol] for symbol in line.uses]
        sheet.put(row, LAST, _with_numbers(line, cells, numbers), "ruled note wrap small indent")
    return places


def write_exercise(
    sheet: Sheet,
    working: Working,
    values: dict[str, float],
    givens: dict[str, Place],
    answers: dict[str, Place],
) -> None:
    places = _givens(sheet, working, values, givens)
    start = max(place.row for place in places.values()) + 1
    note = t(
        "Type each formula into its yellow cell: start with =, then click the cells that it needs. "
        "The first one is {formula}. Write exp as EXP, × as * and ² as ^2.",
        formula="=" + working.lines[0].formula([places[s].near for s in working.lines[0].uses]),
    )
    sheet.heading(t("Now it is your turn"), note, LAST + 1)
    lines = [
        line
        for line in working.lines
        if line.stage != "check" and (values[SWITCH] or not line.for_biases)
    ]
    for row, line in _rows(sheet, lines, places, t("Is it right?")):
        typed = sheet.put(row, VALUE, None, "given nine").near
        sheet.put(row, LAST, _verdict(sheet, typed, answers[line.symbol].far), "ruled wrap indent")
    verdicts = f"{sheet.place(start, LAST).near}:{sheet.place(row, LAST).near}"
    for mark, colour, tint in ("✓", MINT, "#DDF3E8"), ("✗", BERRY, "#FBE1E8"):
        look = sheet.book.add_format({"font_color": colour, "bg_color": tint, "bold": True})
        rule = {"type": "text", "criteria": "begins with", "value": mark, "format": look}
        sheet.raw.conditional_format(verdicts, rule)
    score = f'COUNTIF({verdicts},{literal(sheet.say(t("✓ Right")))})&" / {len(lines)}"'
    _put(sheet, 2, WORDS, t("Formulas right so far:"), "right")
    sheet.put(2, LAST, Formula(score, f"0 / {len(lines)}"), "bold indent")


def _verdict(sheet: Sheet, typed: str, answer: str) -> Formula:
    def said(text: Phrase) -> str:
        return literal(sheet.say(text))

    def within(gap: str) -> str:
        return f"ABS({gap})<={TOLERANCE}*ABS({answer})+1E-15"

    waiting = t("Not yet answered")
    right, formula = within(f"{typed}-{answer}"), f"_xlfn.ISFORMULA({typed})"
    cases = [
        (f"ISBLANK({typed})", waiting),
        (f"NOT(ISNUMBER({typed}))", t("✗ That is not a number")),
        (f"AND({right},{formula})", t("✓ Right")),
        (right, t("Right number. Now use a formula")),
        (within(f"{typed}+{answer}"), t("✗ Check the sign")),
    ]
    opened = "".join(f"IF({test},{said(verdict)}," for test, verdict in cases)
    return Formula(opened + said(t("✗ Not quite, try again")) + ")" * len(cases), waiting)


def _givens(
    sheet: Sheet, working: Working, values: dict[str, float], givens: dict[str, Place]
) -> dict[str, Place]:
    """A copy of the givens, so that the formulas point at cells close by."""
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
            copy = Formula(givens[symbol].far, values[symbol])
            style = "boxed centre " + ("whole" if symbol == SWITCH else "short")
            places[symbol] = sheet.put(row + down, VALUE + 2 * across, copy, style)
        row += down + 1
    return places


def _band(sheet: Sheet, row: int, name: Phrase | str, purpose: Phrase) -> None:
    sheet.heights[row - 1] = 10 if row > GIVENS else ROW_HEIGHT
    sheet.put(row, TITLE, name, "band", SPANS[TITLE])
    sheet.put(row, SYMBOL, purpose, "band plain", len(WIDTHS) - SYMBOL)


def _put(sheet: Sheet, row: int, column: int, content: Content, style: str) -> Place:
    return sheet.put(row, column, content, style, SPANS[column])


def _rows(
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
            _put(sheet, row + 2, column, name, "head " + ALIGNED[column])
        row += 3
        for line in part:
            # No program fits a row to the text of merged cells, so it is done here.
            sheet.heights[row] = 2 + 15 * max(2, ceil(len(line.uses) / 3.5))
            _put(sheet, row, TITLE, line.title, "ruled wrap")
            _put(sheet, row, SYMBOL, line.symbol, "ruled bold right spaced")
            _put(sheet, row, FORMULA, line.pattern.format(*line.uses), "ruled wrap indent")
            _put(sheet, row, WORDS, line.words, "ruled note wrap indent small")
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


def _with_numbers(line: Line, cells: list[str], numbers: list[float]) -> Formula:
    """The line's arithmetic as live text, with negative numbers in brackets."""
    pieces = re.split(r"\{(\d+)\}", line.pattern)
    terms = [
        f'IF({cells[int(p)]}<0,"(−"&FIXED(-{cells[int(p)]},4,TRUE)&")",FIXED({cells[int(p)]},4,TRUE))'
        if i % 2
        else literal(p)
        for i, p in enumerate(pieces)
        if p
    ]
    shown = [f"(−{_fixed(-n)})" if n < 0 else _fixed(abs(n)) for n in numbers]
    return Formula("&".join(terms), line.pattern.format(*shown))


def _fixed(number: float) -> str:
    """As a spreadsheet rounds: from 15 digits, and halves upwards."""
    exact = Decimal(f"{number:.15g}")
    return str(exact.quantize(Decimal("0.0001"), ROUND_HALF_UP, Context(prec=400)))

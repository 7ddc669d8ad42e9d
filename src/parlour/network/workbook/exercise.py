"""The step left blank, with a verdict beside each formula that the learner types.

A right value does not prove a formula right. Late in training a weight hardly moves, so adding
its gradient gives much the same number as taking it away; and an input of 1 can be forgotten. So
a verdict also reads the formula's text, which a hidden column holds.
"""

from collections.abc import Iterable

from parlour.core.text import Phrase, t
from parlour.network.workbook.sheet import BERRY, MINT, Formula, Place, Sheet, letter, literal
from parlour.network.workbook.step_layout import (
    GIVENS_ACROSS,
    LAST,
    VALUE,
    WORDS,
    put_givens,
    put_lines,
    put_part,
)
from parlour.network.working import SWITCH, Line, Working

TEXT = LAST + 1
TOLERANCE = "1E-6"
# What adding in another order may change.
NOISE = "1E-15"
# A result, or a weight's move, of less than this cannot tell one formula from another. A slope
# needs more, since 1 − h differs from h × (1 − h) only by the square of it.
TELLING, TELLING_SLOPE = "1E-9", "2E-6"


def write_exercise(
    sheet: Sheet,
    working: Working,
    values: dict[str, float],
    givens: dict[str, Place],
    answers: dict[str, Place],
) -> None:
    places = put_givens(sheet, working, values, givens)
    start = max(place.row for place in places.values()) + 1
    note = t(
        "Type each formula into its yellow cell: start with =, then click the cells that it needs. "
        "The first one is {formula}. Write exp as EXP, × as * and ² as ^2.",
        formula=_as_printed(working.lines[0], places),
    )
    sheet.heading(t("Now it is your turn"), note, LAST + 1)
    lines = [
        line
        for line in working.lines
        if line.stage != "check" and (values[SWITCH] or not line.for_biases)
    ]
    for row, line in put_lines(sheet, lines, places, t("Is it right?")):
        sheet.put(row, TEXT, _text_of(sheet.put(row, VALUE, None, "given").near))
        needed = [places[s].near for s in line.uses if s in givens and s != SWITCH]
        verdict = _verdict(sheet, line, places, needed, answers[line.symbol].far)
        sheet.put(row, LAST, verdict, "ruled wrap indent")
    sheet.hide_columns(TEXT, TEXT)
    verdicts = f"{sheet.place(start, LAST).near}:{sheet.place(row, LAST).near}"
    for mark, colour, tint in ("✓", MINT, "#DDF3E8"), ("✗", BERRY, "#FBE1E8"):
        look = sheet.book.add_format({"font_color": colour, "bg_color": tint, "bold": True})
        rule = {"type": "text", "criteria": "begins with", "value": mark, "format": look}
        sheet.raw.conditional_format(verdicts, rule)
    score = f'COUNTIF({verdicts},{literal(sheet.say(t("✓ Right")))})&" / {len(lines)}"'
    put_part(sheet, 2, WORDS, t("Formulas right so far:"), "right")
    sheet.put(2, LAST, Formula(score, f"0 / {len(lines)}"), "bold indent")


def _as_printed(line: Line, places: dict[str, Place]) -> str:
    cells = [places[symbol].near for symbol in line.uses]
    return f"=1/(1+EXP(-{cells[0]}))" if line.rule == "sigmoid" else "=" + line.formula(cells)


def _text_of(cell: str) -> Formula:
    """Without spaces and dollars, and with a decimal point in every language."""
    text = f"_xlfn.FORMULATEXT({cell})"
    for old, new in (" ", ""), ("$", ""), (",", "."):
        text = f'SUBSTITUTE({text},"{old}","{new}")'
    # Gnumeric has no FORMULATEXT. "_" passes for a defined name, so that the value alone decides.
    return Formula(f'IF(_xlfn.ISFORMULA({cell}),IFERROR({text},"_"),"-")', "-")


def _verdict(
    sheet: Sheet, line: Line, places: dict[str, Place], needed: list[str], answer: str
) -> Formula:
    """`needed` are the givens' cells that any right formula mentions."""
    typed = places[line.symbol].near
    text = places[line.symbol]._replace(column=TEXT).near

    def said(verdict: Phrase) -> str:
        return literal(sheet.say(verdict))

    def within(gap: str, size: str) -> str:
        return f"ABS({gap})<={TOLERANCE}*ABS({size})+{NOISE}"

    def mentions(pieces: Iterable[str]) -> str:
        return "(" + "+".join(f"ISNUMBER(FIND({literal(p)},{text}))*1" for p in pieces) + ")"

    # An update is judged by how far it moves the weight.
    size = f"{answer}-{places[line.uses[0]].near}" if line.rule == "descend" else answer
    near = within(f"{typed}-{answer}", answer)
    printed = _as_printed(line, places)
    # A cell is mentioned by its column, by its sheet or by its defined name.
    references = [*(letter(VALUE + 2 * i) for i in range(GIVENS_ACROSS)), "!", "_"]
    complete = f"OR({mentions(needed)}={len(needed)},{mentions('_')}>0)" if needed else "TRUE"
    waiting, wrong = t("Not yet answered"), t("✗ Not quite, try again")
    cases = [
        (f"ISBLANK({typed})", waiting),
        (f"NOT(ISNUMBER({typed}))", t("✗ That is not a number")),
        (f"AND({near},{_same(text, printed)})", t("✓ Right")),
        (f"AND(NOT({near}),{within(f'{typed}+{answer}', answer)})", t("✗ Check the sign")),
        (f"NOT({near})", wrong),
        (f"{mentions(references)}=0", t("Right number. Now use a formula")),
        (f"{mentions('!')}>0", t("✗ Use the cells of this sheet")),
        (
            f"ABS({size})<{TELLING_SLOPE if line.rule == 'slope' else TELLING}",
            t("✗ The numbers are too small to tell. Type it just as printed"),
        ),
        (f"AND({within(f'{typed}-{answer}', size)},{complete})", t("✓ Right")),
    ]
    opened = "".join(f"IF({test},{said(verdict)}," for test, verdict in cases)
    return Formula(opened + said(wrong) + ")" * len(cases), waiting)


def _same(cell: str, text: str) -> str:
    # Excel allows 255 characters between quotation marks.
    pieces = (literal(text[start : start + 255]) for start in range(0, len(text), 255))
    return f"EXACT({cell},{'&'.join(pieces)})"

"""One step in full, a number a row."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from math import floor, log10

from parlour.core.text import t
from parlour.network.workbook.sheet import Formula, Place, Sheet, literal
from parlour.network.workbook.step_layout import LAST, VALUE, put_givens, put_lines
from parlour.network.working import Line, Working

# Below this a number is written with an exponent.
TINY = 1e-7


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
    places = put_givens(sheet, working, values, givens)
    for row, line in put_lines(sheet, working.lines, places, t("With the numbers, rounded")):
        formula = line.formula([places[symbol].near for symbol in line.uses])
        sheet.put(row, VALUE, Formula(formula, values[line.symbol]), "ruled bold")
        sheet.put(row, LAST, _with_numbers(line, places, values), "ruled note wrap small indent")
    for symbol, place in places.items():
        sheet.put(place.row, _twin(place).column, _rounded(place.near, values[symbol]))
    sheet.hide_columns(LAST + 1, 2 * LAST)
    return places


def _twin(place: Place) -> Place:
    """The hidden cell that holds the same number as rounded text."""
    return place._replace(column=place.column + LAST)


def _with_numbers(line: Line, places: dict[str, Place], values: dict[str, float]) -> Formula:
    """The line's arithmetic as live text."""
    cells = [_twin(places[symbol]).near for symbol in line.uses]
    pieces = enumerate(re.split(r"\{(\d+)\}", line.pattern))
    terms = [cells[int(piece)] if i % 2 else literal(piece) for i, piece in pieces if piece]
    return Formula("&".join(terms), line.pattern.format(*(_text(values[s]) for s in line.uses)))


def _rounded(cell: str, number: float) -> Formula:
    """Four decimals, or as many as show three digits. A negative number is in brackets."""
    size = f"ABS({cell})"
    power = f"IF({cell}=0,0,INT(LOG10({size})))"
    plain = f"FIXED({size},MAX(4,2-{power}),TRUE)"
    tiny = f'FIXED({size}/10^{power},2,TRUE)&"E"&{power}'
    digits = f"IF(AND({size}>0,{size}<{TINY:.0E}),{tiny},{plain})"
    return Formula(f'IF({cell}<0,"(−","")&{digits}&IF({cell}<0,")","")', _text(number))


def _text(number: float) -> str:
    """What the formula of `_rounded` gives."""
    if number < 0:
        return f"(−{_text(-number)})"
    power = floor(log10(number)) if number else 0
    if 0 < number < TINY:
        return f"{_fixed(Decimal(f'{number:.15g}').scaleb(-power), 2)}E{power}"
    return _fixed(Decimal(f"{abs(number):.15g}"), max(4, 2 - power))


def _fixed(number: Decimal, places: int) -> str:
    """As a spreadsheet rounds: from 15 digits, and halves upwards."""
    return f"{number.quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=400)):f}"

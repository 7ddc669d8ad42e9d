"""Each cell's verdict, and the likely cause of a mistake.

A cell is right if it follows from the student's own earlier numbers, so a slip is charged once.
"""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from parlour.network.assignment.questions import LINES, WORKING, Values, outcome, worked_out
from parlour.network.assignment.submission import Submission
from parlour.network.working import RATE, SWITCH, Line, new
from parlour.text import Phrase, t

Verdict = Literal["right", "wrong", "typed", "empty"]
TOLERANCE, NOISE = 1e-5, 1e-14


class JudgedCell(NamedTuple):
    line: Line
    verdict: Verdict
    cause: Phrase | None = None


def judge(submission: Submission, givens: Values) -> Iterator[JudgedCell]:
    right, own = worked_out(givens), dict(givens)
    for line in LINES:
        symbol, following = line.symbol, outcome(line, own)
        value = submission.value(symbol)
        # Where there is no number, the next lines may still have been worked out in one go.
        own[symbol] = value if isinstance(value, float) else following
        if value is None:
            yield JudgedCell(line, "empty")
        elif isinstance(value, str):
            if _only_inherits_an_error(submission, line):
                yield JudgedCell(line, "right")
            else:
                yield JudgedCell(
                    line, "wrong", t("The cell holds text or an error, and no number.")
                )
        else:
            worked = submission.shows_working(symbol)
            rounded = not worked or "ROUND" in submission.formula(symbol).upper()
            if _only_inherits_a_gap(submission, line, value, own) or any(
                _agrees(line, value, wanted, own)
                or (rounded and _rounds_to(line, value, wanted, own))
                for wanted in (following, right[symbol])
            ):
                yield JudgedCell(line, "right" if worked else "typed")
            else:
                slips = _slips(line, {**right, **own, symbol: following})
                causes = (cause for result, cause in slips if _agrees(line, value, result, own))
                yield JudgedCell(
                    line, "wrong", _typed_symbols(submission, line) or next(causes, None)
                )


def _agrees(line: Line, value: float, wanted: float, own: Values) -> bool:
    return (
        math.isfinite(wanted)
        and abs(value - wanted) <= TOLERANCE * _size(line, wanted, own) + NOISE
    )


def _rounds_to(line: Line, value: float, wanted: float, own: Values) -> bool:
    """To three decimals or more, and never so far as to hide the result or a weight's move."""
    decimals = -int(Decimal(f"{value:.15g}").as_tuple().exponent) if math.isfinite(value) else 0
    return abs(value - wanted) < min(10.0 ** -max(3, decimals), _size(line, wanted, own) / 2)


def _size(line: Line, wanted: float, own: Values) -> float:
    """An update is judged by how far it moves the weight."""
    return abs(wanted - own[line.uses[0]] if line.rule == "descend" else wanted)


def _names_the_right_cells(submission: Submission, line: Line) -> bool:
    return submission.mentioned(line.symbol) == set(line.uses)


def _only_inherits_an_error(submission: Submission, line: Line) -> bool:
    """The formula names just the right cells, and one of those holds no number."""
    inherited = any(isinstance(submission.value(symbol), str) for symbol in line.uses)
    return inherited and _names_the_right_cells(submission, line)


def _only_inherits_a_gap(submission: Submission, line: Line, value: float, own: Values) -> bool:
    """The formula names just the right cells, and took an empty one for 0, as spreadsheets do."""
    gaps = {symbol: 0.0 for symbol in line.uses if submission.value(symbol) is None}
    return (
        bool(gaps)
        and _names_the_right_cells(submission, line)
        and _agrees(line, value, outcome(line, {**own, **gaps}), own)
    )


def _typed_symbols(submission: Submission, line: Line) -> Phrase | None:
    """To a spreadsheet, `=i1*w1` is about the cells I1 and W1."""
    words = re.findall(r"\w+", submission.formula(line.symbol).upper())
    if all(symbol.upper() in words for symbol in line.uses):
        return t("The symbols are typed in as they stand. Click their cells instead.")
    return None


def _slips(line: Line, values: Values) -> Iterator[tuple[float, Phrase]]:
    """What the usual slips would give, the likeliest first."""
    wanted, first, last = values[line.symbol], line.uses[0], line.uses[-1]

    def instead(symbol: str, number: float) -> float:
        return outcome(line, {**values, symbol: number})

    if line.rule == "descend":
        sign = t("A sign is wrong: the step is added, but should be taken away.")
        yield instead(RATE, -values[RATE]), sign
        yield instead(RATE, 1), t("The learning rate is left out.")
    elif line.rule == "sigmoid":
        yield instead(first, -values[first]), t("A sign is wrong: EXP needs a minus in it.")
    elif line.rule == "half_square":
        yield 2 * wanted, t("The half is left out.")
        yield (values[first] - values[last]) / 2, t("The gap is not squared.")
    elif last in WORKING.biases:
        yield instead(last, 0), t("The bias is left out.")
    yield -wanted, t("A sign is wrong: the number is the opposite of the right one.")
    early = t("A new weight is used too early: every gradient needs the old weights.")
    yield _with_new_weights(values)[line.symbol], early
    for used in line.uses:
        if used in WORKING.weights and line.rule != "descend":
            yield instead(used, values[new(used)]), early
        for other in sorted(values.keys() - {line.symbol, used, SWITCH}):
            swapped = t("{other} is used in place of {symbol}.", other=other, symbol=used)
            yield instead(used, values[other]), swapped


def _with_new_weights(values: Values) -> Values:
    """The step of somebody who passes the error back along weights that have already moved."""
    hasty = dict(values)
    moved = {w: values[new(w)] for node in WORKING.output for w in node.weights}
    for line in LINES:
        if line.stage in ("gradients", "update"):
            hasty[line.symbol] = outcome(
                line, hasty | moved if line.stage == "gradients" else hasty
            )
    return hasty

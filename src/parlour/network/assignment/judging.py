"""Each cell's verdict, and the likely cause of a mistake.

A formula is tried on the true numbers, whatever the student has in the exercise's other cells. So
no slip, gap or error elsewhere can excuse it or condemn it.
"""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from parlour.core.text import Phrase, t
from parlour.network.assignment.formulas import ENOUGH_DECIMALS, UnknownName, Unreadable
from parlour.network.assignment.questions import LINES, WORKING, Values, outcome, worked_out
from parlour.network.assignment.submission import Submission, Trial
from parlour.network.working import RATE, SWITCH, Line, new

Verdict = Literal["right", "wrong", "typed", "empty", "unjudged"]
TOLERANCE, NOISE = 1e-5, 1e-14


class JudgedCell(NamedTuple):
    line: Line
    verdict: Verdict
    cause: Phrase | None = None


def judge(submission: Submission, givens: Values) -> Iterator[JudgedCell]:
    """`givens` are those that were handed out."""
    right = worked_out(givens)
    # The student's own numbers so far. They only tell a typed number from a wrong one.
    own: dict[str, float] = {}

    def note(symbol: str, otherwise: float) -> None:
        value = submission.value(symbol)
        own[symbol] = value if isinstance(value, float) else otherwise

    for symbol, given in givens.items():
        note(symbol, given)
    for line in LINES:
        if submission.formula(line.symbol):
            yield _judge_formula(submission, line, right, own)
        else:
            yield _judge_entry(submission.value(line.symbol), line, right, own)
        # Where there is no number, the next lines may still have been worked out in one go.
        note(line.symbol, outcome(line, own))


def _judge_formula(submission: Submission, line: Line, right: Values, own: Values) -> JudgedCell:
    try:
        trial = submission.tried(line.symbol, right)
    except Unreadable:
        return JudgedCell(line, "unjudged")
    except UnknownName:
        return JudgedCell(line, "wrong", _typed_in())
    if line.symbol in trial.symbols:
        return JudgedCell(line, "wrong", t("The formula points at its own cell."))
    agrees = _agrees(line, trial.result, right[line.symbol], right)
    if trial.symbols and not _copies(trial, right):
        if agrees:
            # Two cells that are each worked out from the other would both pass.
            return JudgedCell(line, "right" if trial.symbols <= own.keys() else "unjudged")
        if not _copies(trial, own):
            cause = _cause(trial.result, line, right)
            return JudgedCell(line, "wrong", _typed_symbols(submission, line) or cause)
    stored = submission.value(line.symbol)
    judged = _judge_entry(stored if isinstance(stored, float) else trial.result, line, right, own)
    if agrees or judged.verdict == "typed":
        return JudgedCell(line, "typed")
    return judged._replace(cause=_typed_symbols(submission, line) or judged.cause)


def _judge_entry(value: str | float | None, line: Line, right: Values, own: Values) -> JudgedCell:
    """What was typed in, or worked out from numbers that were."""
    if value is None:
        return JudgedCell(line, "empty")
    if isinstance(value, str):
        return JudgedCell(line, "wrong", _no_number())
    following = {**right, **own, line.symbol: outcome(line, own)}
    for values in right, following:
        wanted = values[line.symbol]
        if _agrees(line, value, wanted, values) or _rounds_to(line, value, wanted, values):
            return JudgedCell(line, "typed")
    return JudgedCell(line, "wrong", _cause(value, line, following))


def _copies(trial: Trial, values: Values) -> bool:
    """Whether a result was typed into the formula, in place of its cell."""
    results = [values[line.symbol] for line in LINES if line.symbol in values]
    return any(
        abs(abs(number) - abs(result)) < min(10.0**-decimals, abs(result) / 2)
        for number in set(trial.typed)
        if (decimals := _decimals(number)) >= ENOUGH_DECIMALS
        for result in results
    )


def _cause(value: float, line: Line, values: Values) -> Phrase | None:
    if math.isnan(value):
        return _no_number()
    slips = _slips(line, values)
    return next((cause for result, cause in slips if _agrees(line, value, result, values)), None)


def _no_number() -> Phrase:
    return t("The cell holds text or an error, and no number.")


def _typed_in() -> Phrase:
    return t("The symbols are typed in as they stand. Click their cells instead.")


def _decimals(number: float) -> int:
    return -int(Decimal(f"{number:.15g}").as_tuple().exponent) if math.isfinite(number) else 0


def _agrees(line: Line, value: float, wanted: float, own: Values) -> bool:
    return (
        math.isfinite(wanted)
        and abs(value - wanted) <= TOLERANCE * _size(line, wanted, own) + NOISE
    )


def _rounds_to(line: Line, value: float, wanted: float, own: Values) -> bool:
    """To three decimals or more, and never so far as to hide the result or a weight's move."""
    last_place = 10.0 ** -max(ENOUGH_DECIMALS, _decimals(value))
    return abs(value - wanted) < min(last_place, _size(line, wanted, own) / 2)


def _size(line: Line, wanted: float, own: Values) -> float:
    """An update is judged by how far it moves the weight."""
    return abs(wanted - own[line.uses[0]] if line.rule == "descend" else wanted)


def _typed_symbols(submission: Submission, line: Line) -> Phrase | None:
    """To a spreadsheet, `=i1*w1` is about the cells I1 and W1."""
    words = re.findall(r"\w+", (submission.formula(line.symbol) or "").upper())
    return _typed_in() if all(symbol.upper() in words for symbol in line.uses) else None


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

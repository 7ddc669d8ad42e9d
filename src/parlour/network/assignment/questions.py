"""What each student is asked: the lines of one step, and numbers of their own to start from."""

from collections.abc import Mapping, Sequence
from operator import mul
from random import Random

from parlour.network.model import Shape, sigmoid
from parlour.network.working import ERROR, RATE, SWITCH, Line, Rule, Working, new

# A number for each symbol.
Values = Mapping[str, float]

WORKING = Working(Shape(2, 2, 2))
LINES = [line for line in WORKING.lines if line.stage != "check" and not line.for_biases]
MAX_SEED = 999_999_999
# A weight that moved less would not tell a right formula from a wrong one.
LEAST_MOVE = 5e-4


def _numbered(kind: str, symbols: Sequence[str]) -> dict[str, str]:
    return {symbol: f"{kind}_{n}" for n, symbol in enumerate(symbols, 1)}


def _name(line: Line) -> str:
    if line.symbol == ERROR:
        return "error_before"
    if line.rule == "descend":
        return f"new_{GIVEN_NAMES[line.uses[0]]}"
    kinds = {"sigmoid": "value", "half_square": "error", "slope": "slope"}
    usual = "sum" if line.stage == "forward" else "delta" if "δ" in line.symbol else "gradient"
    return f"{kinds.get(line.rule, usual)}_{line.about[0]}"


# The cells' defined names, by symbol. Where the lesson's workbook has a name, it is the same.
GIVEN_NAMES = {
    **_numbered("input", WORKING.inputs),
    **_numbered("target", WORKING.targets),
    **_numbered("weight", WORKING.weights),
    **_numbered("bias", WORKING.biases),
    RATE: "learning_rate",
    SWITCH: "train_biases",
}
ANSWER_NAMES = {line.symbol: _name(line) for line in LINES}


def givens_of(student: str, seed: int) -> Values:
    """Marking draws them again, so a change here would spoil every workbook handed out."""
    chance = Random(f"{seed} {student}")

    def hundredths(least: int, most: int) -> float:
        return (least + int(chance.random() * (most - least + 1))) / 100

    while True:
        givens = {symbol: hundredths(20, 95) for symbol in WORKING.inputs}
        givens |= zip(WORKING.targets, (hundredths(1, 15), hundredths(85, 99)), strict=True)
        givens[RATE] = hundredths(55, 95)
        for symbol in (*WORKING.weights, *WORKING.biases):
            givens[symbol] = hundredths(10, 95) * (-1 if chance.random() < 0.3 else 1)
        # With no two alike, a formula that points at the wrong cell gives a wrong number.
        if len(set(map(abs, givens.values()))) == len(givens):
            values = worked_out(givens)
            if all(abs(values[new(w)] - values[w]) >= LEAST_MOVE for w in WORKING.weights):
                return givens | {SWITCH: 0.0}


def worked_out(givens: Values) -> Values:
    values = dict(givens)
    for line in LINES:
        values[line.symbol] = outcome(line, values)
    return values


def outcome(line: Line, values: Values) -> float:
    """What the line's formula gives for these numbers, be they right or wrong."""
    return _apply(line.rule, [values[symbol] for symbol in line.uses])


def _apply(rule: Rule, terms: list[float]) -> float:
    a, b = terms[0], terms[-1]
    match rule:
        case "dot":
            products: float = sum(map(mul, terms[::2], [*terms[1::2], 1]))
            return products
        case "sigmoid":
            return sigmoid(a)
        case "half_square":
            return 0.5 * (a - b) * (a - b)
        case "total":
            return sum(terms)
        case "difference":
            return a - b
        case "slope":
            return a * (1 - a)
        case "descend":
            return a - terms[1] * b

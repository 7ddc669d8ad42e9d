"""One training step written out as a learner would: a line for each number, in order.

The workbook's formulas and the page's walk-through are both made from these lines.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import Literal, NamedTuple

from parlour.core.text import Phrase, t
from parlour.network.model import LOWEST_SUM, Forward, Numbers, Shape, Step, errors

Stage = Literal["forward", "error", "gradients", "update", "check"]
Rule = Literal["dot", "sigmoid", "half_square", "total", "difference", "slope", "descend"]

RATE, SWITCH, ERROR = "η", "s", "E"

# Each stage's name, and what it is for.
STAGES: dict[Stage, tuple[Phrase, Phrase]] = {
    # Translators: the forward pass through a neural network. Keep the five stages' names short.
    "forward": (t("Forward"), t("The inputs flow through the network, and give its outputs.")),
    "error": (t("Error"), t("One number says how far the outputs are from their targets.")),
    "gradients": (
        t("Gradients"),
        t("Working backwards, the chain rule finds how the error changes with each weight."),
    ),
    "update": (t("Update"), t("Every weight takes a small step against its gradient.")),
    "check": (t("Did it help?"), t("The same inputs go through again, with the new weights.")),
}


class Line(NamedTuple):
    stage: Stage
    symbol: str
    rule: Rule
    uses: Sequence[str]
    title: Phrase
    words: Phrase
    # The units, weights and biases in the diagram that the line is about, the main one first.
    about: Sequence[str]
    # Matters only while the biases are trained.
    for_biases: bool = False

    def formula(self, terms: Sequence[str]) -> str:
        """For a spreadsheet, with a term in place of each of `uses`."""
        a, b = terms[0], terms[-1]
        match self.rule:
            case "dot":
                return "+".join("*".join(terms[i : i + 2]) for i in range(0, len(terms), 2))
            case "sigmoid":
                return f"1/(1+EXP(-MAX({a},{LOWEST_SUM})))"
            case "half_square":
                return f"0.5*({a}-{b})^2"
            case "total":
                return "+".join(terms)
            case "difference":
                return f"{a}-{b}"
            case "slope":
                return f"{a}*(1-{a})"
            case "descend":
                return f"{a}-{'*'.join(terms[1:])}"

    @property
    def pattern(self) -> str:
        """For a reader, with `{0}`, `{1}`… in place of `uses`."""
        if self.rule == "sigmoid":
            return "1 / (1 + exp(−{0}))"
        text = self.formula([f"{{{i}}}" for i in range(len(self.uses))])
        for typed, printed in ("0.5", "½"), ("^2", "²"), ("*", " × "), ("+", " + "), ("-", " − "):
            text = text.replace(typed, printed)
        return text


class Node(NamedTuple):
    """The symbols of a unit and of what comes into it."""

    name: str
    sources: Sequence[str]
    weights: Sequence[str]
    bias: str


def net(unit: str) -> str:
    return f"net {unit}"


def delta(unit: str) -> str:
    return f"δ{unit}"


def gradient(symbol: str) -> str:
    return f"∂E/∂{symbol}"


def new(symbol: str) -> str:
    return f"{symbol}′"


def _slope(unit: str) -> str:
    return f"∂{unit}/∂net"


def _numbered(letter: str, n: int) -> list[str]:
    return [f"{letter}{i}" for i in range(1, n + 1)]


class Working:
    def __init__(self, shape: Shape) -> None:
        shape.check()
        numbers, units = count(1), count(1)

        def layer(letter: str, size: int, sources: list[str]) -> list[Node]:
            return [
                Node(name, sources, [f"w{n}" for n in islice(numbers, len(sources))], f"b{b}")
                for name, b in zip(_numbered(letter, size), units, strict=False)
            ]

        self.inputs = _numbered("i", shape.inputs)
        self.targets = _numbered("t", shape.outputs)
        self.hidden = layer("h", shape.hidden, self.inputs)
        self.output = layer("o", shape.outputs, [node.name for node in self.hidden])
        self.nodes = [*self.hidden, *self.output]
        self.weights = [weight for node in self.nodes for weight in node.weights]
        self.biases = [node.bias for node in self.nodes]
        self.parts = _numbered(ERROR, shape.outputs)
        first = [*self._forward(), *self._error()]
        self.lines = [*first, *self._gradients(), *self._update(), *self._check(first)]

    def _forward(self) -> Iterator[Line]:
        for unit, sources, weights, bias in self.nodes:
            yield Line(
                "forward",
                net(unit),
                "dot",
                [*chain(*zip(sources, weights, strict=True)), bias],
                t("Weighted sum of {unit}", unit=unit),
                t("Multiply each incoming value by its weight, add them up, and add the bias."),
                [unit, *sources, *weights, bias],
            )
            yield Line(
                "forward",
                unit,
                "sigmoid",
                [net(unit)],
                t("Value of {unit}", unit=unit),
                t("The sigmoid squeezes the sum to between 0 and 1."),
                [unit],
            )

    def _error(self) -> Iterator[Line]:
        outputs = [node.name for node in self.output]
        for part, target, unit in zip(self.parts, self.targets, outputs, strict=True):
            yield Line(
                "error",
                part,
                "half_square",
                [target, unit],
                t("Error of {unit}", unit=unit),
                t("Square the gap between target and output, and halve it."),
                [unit, target],
            )
        words = t("Add up the errors of all the outputs.")
        yield Line("error", ERROR, "total", self.parts, t("Total error"), words, outputs)

    def _gradients(self) -> Iterator[Line]:
        for node, target in zip(self.output, self.targets, strict=True):
            words = t("Output minus target: its sign says whether the output is too high or low.")
            yield from _back(node, "difference", [node.name, target], words, [target])
        for i, node in enumerate(self.hidden):
            onward = [(output.name, output.weights[i]) for output in self.output]
            uses = [term for unit, weight in onward for term in (delta(unit), weight)]
            words = t("Each output passes its delta back along its weight. Add them up.")
            yield from _back(node, "dot", uses, words, list(chain(*onward)))

    def _update(self) -> Iterator[Line]:
        for unit, _, weights, bias in self.nodes:
            for weight in weights:
                yield Line(
                    "update",
                    new(weight),
                    "descend",
                    [weight, RATE, gradient(weight)],
                    t("New weight {weight}", weight=weight),
                    t("Take the learning rate times the gradient away from the old weight."),
                    [weight],
                )
            yield Line(
                "update",
                new(bias),
                "descend",
                [bias, SWITCH, RATE, gradient(bias)],
                t("New bias {bias}", bias=bias),
                t("As for a weight, but only while the switch s is 1."),
                [bias, unit],
                for_biases=True,
            )

    def _check(self, first: list[Line]) -> Iterator[Line]:
        fixed = {*self.inputs, *self.targets}
        for line in first:
            uses = [symbol if symbol in fixed else new(symbol) for symbol in line.uses]
            line = line._replace(stage="check", symbol=new(line.symbol), uses=uses)
            if line.rule == "total":
                words = t("If this is less than E, the network has learnt something.")
                line = line._replace(title=t("Error after the step"), words=words)
            yield line

    def values(self, step: Step, rate: float, train_biases: bool) -> dict[str, float]:
        """The number for every given and every line, as the model works it out."""
        values = {RATE: rate, SWITCH: int(train_biases)}

        def put(symbols: Sequence[str], numbers: Numbers, mark: str = "{}") -> None:
            values.update(zip(map(mark.format, symbols), numbers, strict=True))

        def put_forward(forward: Forward, mark: str) -> None:
            parts = errors(step.targets, forward.outputs)
            put(units, [*forward.hidden_sums, *forward.output_sums], net(mark))
            put(units, [*forward.hidden, *forward.outputs], mark)
            put([*self.parts, ERROR], [*parts, sum(parts)], mark)

        units = [node.name for node in self.nodes]
        givens = [*self.weights, *self.biases]
        put([*self.inputs, *self.targets], [*step.inputs, *step.targets])
        put(givens, [*step.before.weights, *step.before.biases])
        put_forward(step.forward, "{}")
        put(units, [*step.hidden.blames, *step.output.blames], gradient("{}"))
        put(units, [*step.hidden.slopes, *step.output.slopes], _slope("{}"))
        put(units, step.deltas, delta("{}"))
        put(givens, [*step.gradients, *step.deltas], gradient("{}"))
        put(givens, [*step.after.weights, *step.after.biases], new("{}"))
        put_forward(step.after.forward(step.inputs), new("{}"))
        return values


def _back(
    node: Node, rule: Rule, uses: list[str], words: Phrase, onward: list[str]
) -> Iterator[Line]:
    """A unit's share of the chain rule. Only its first line differs between the layers."""
    unit = node.name
    title = t("How the error changes with {unit}", unit=unit)
    yield Line("gradients", gradient(unit), rule, uses, title, words, [unit, *onward])
    yield Line(
        "gradients",
        _slope(unit),
        "slope",
        [unit],
        t("Slope of the sigmoid at {unit}", unit=unit),
        t("Multiply the unit’s value by one minus that value."),
        [unit],
    )
    yield Line(
        "gradients",
        delta(unit),
        "dot",
        [gradient(unit), _slope(unit)],
        t("Delta of {unit}", unit=unit),
        t("Multiply the last two results: this is how the error changes with the unit’s sum."),
        [unit],
    )
    for source, weight in zip(node.sources, node.weights, strict=True):
        yield Line(
            "gradients",
            gradient(weight),
            "dot",
            [delta(unit), source],
            t("Gradient of {symbol}", symbol=weight),
            t("Multiply the unit’s delta by the value that came in along this weight."),
            [weight, unit, source],
        )
    yield Line(
        "gradients",
        gradient(node.bias),
        "dot",
        [delta(unit)],
        t("Gradient of {symbol}", symbol=node.bias),
        t("A bias is added as it is, so its gradient is the unit’s delta."),
        [node.bias, unit],
        for_biases=True,
    )

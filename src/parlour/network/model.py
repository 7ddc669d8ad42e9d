"""A network with one hidden layer of sigmoid units, and one step of gradient descent on it.

Plain floats, in the order of operations that the workbook's formulas use, so that the two agree.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add, mul
from random import Random
from typing import NamedTuple, Self

from parlour.core.text import t
from parlour.refusal import Malformed, TooLarge

MAX_INPUTS, MAX_HIDDEN, MAX_OUTPUTS = 64, 16, 10
# e to the power of 710 overflows, here and in a spreadsheet. The sigmoid is 0 long before that.
LOWEST_SUM = -700

Numbers = Sequence[float]


def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-max(x, LOWEST_SUM)))


def dot(a: Numbers, b: Numbers) -> float:
    # From left to right, as a spreadsheet adds. Since Python 3.12, `sum` rounds otherwise.
    total: float = reduce(add, map(mul, a, b))
    return total


def errors(targets: Numbers, outputs: Numbers) -> list[float]:
    return [0.5 * (target - output) ** 2 for target, output in zip(targets, outputs, strict=True)]


class Shape(NamedTuple):
    inputs: int
    hidden: int
    outputs: int

    def check(self) -> None:
        if min(self) < 1:
            raise Malformed(t("A network needs at least one input, hidden unit and output."))
        if self.inputs > MAX_INPUTS or self.hidden > MAX_HIDDEN or self.outputs > MAX_OUTPUTS:
            raise TooLarge(
                t(
                    "A network has at most 16 hidden units, 64 inputs and 10 outputs, "
                    "but this one is {shape}.",
                    shape=str(self),
                )
            )

    def __str__(self) -> str:
        return "–".join(map(str, self))


class Unit(NamedTuple):
    weights: Numbers
    bias: float

    def moved(self, sources: Numbers, delta: float, rate: float, bias_too: bool) -> "Unit":
        """A weight's gradient is the unit's delta times what came in along that weight."""
        weights = [w - rate * (delta * x) for w, x in zip(self.weights, sources, strict=True)]
        return Unit(tuple(weights), self.bias - rate * delta if bias_too else self.bias)


class Forward(NamedTuple):
    hidden_sums: Numbers
    hidden: Numbers
    output_sums: Numbers
    outputs: Numbers


class Backward(NamedTuple):
    """How the error changes with each unit's value, with its sum (the delta), and between them."""

    blames: Numbers
    slopes: Numbers
    deltas: Numbers

    @classmethod
    def through(cls, values: Numbers, blames: Numbers) -> Self:
        slopes = [value * (1 - value) for value in values]
        return cls(blames, slopes, list(map(mul, blames, slopes)))


@dataclass(frozen=True)
class Network:
    hidden: Sequence[Unit]
    output: Sequence[Unit]

    def __post_init__(self) -> None:
        self.shape.check()
        widths = [len(unit.weights) for unit in (*self.hidden, *self.output)]
        inputs, hidden, outputs = self.shape
        if widths != [inputs] * hidden + [hidden] * outputs:
            raise Malformed(t("Every unit needs one weight for each unit of the layer before it."))

    @classmethod
    def random(cls, shape: Shape, chance: Random) -> Self:
        """Weights between −1 and 1, with two decimals so that a learner can follow them."""
        shape.check()

        def unit(sources: int) -> Unit:
            *weights, bias = (round(2 * chance.random() - 1, 2) for _ in range(sources + 1))
            return Unit(tuple(weights), bias)

        return cls(
            tuple(unit(shape.inputs) for _ in range(shape.hidden)),
            tuple(unit(shape.hidden) for _ in range(shape.outputs)),
        )

    @property
    def shape(self) -> Shape:
        inputs = len(self.hidden[0].weights) if self.hidden else 0
        return Shape(inputs, len(self.hidden), len(self.output))

    @property
    def weights(self) -> list[float]:
        """In the lesson's numbering: unit by unit, the hidden ones first."""
        return [weight for unit in (*self.hidden, *self.output) for weight in unit.weights]

    @property
    def biases(self) -> list[float]:
        return [unit.bias for unit in (*self.hidden, *self.output)]

    def forward(self, inputs: Numbers) -> Forward:
        hidden_sums = [dot(inputs, unit.weights) + unit.bias for unit in self.hidden]
        hidden = list(map(sigmoid, hidden_sums))
        output_sums = [dot(hidden, unit.weights) + unit.bias for unit in self.output]
        return Forward(hidden_sums, hidden, output_sums, list(map(sigmoid, output_sums)))

    def error(self, inputs: Numbers, targets: Numbers) -> float:
        return sum(errors(targets, self.forward(inputs).outputs))

    def step(self, inputs: Numbers, targets: Numbers, rate: float, train_biases: bool) -> "Step":
        """Every gradient is taken before any weight changes."""
        forward = self.forward(inputs)
        misses = [output - target for output, target in zip(forward.outputs, targets, strict=True)]
        output = Backward.through(forward.outputs, misses)
        outgoing = zip(*(unit.weights for unit in self.output), strict=True)
        hidden = Backward.through(forward.hidden, [dot(output.deltas, w) for w in outgoing])

        def moved(units: Sequence[Unit], sources: Numbers, deltas: Numbers) -> tuple[Unit, ...]:
            pairs = zip(units, deltas, strict=True)
            return tuple(unit.moved(sources, delta, rate, train_biases) for unit, delta in pairs)

        after = Network(
            moved(self.hidden, inputs, hidden.deltas),
            moved(self.output, forward.hidden, output.deltas),
        )
        return Step(self, inputs, targets, forward, output, hidden, after)


class Step(NamedTuple):
    before: Network
    inputs: Numbers
    targets: Numbers
    forward: Forward
    output: Backward
    hidden: Backward
    after: Network

    @property
    def error(self) -> float:
        """Before the weights change."""
        return sum(errors(self.targets, self.forward.outputs))

    @property
    def deltas(self) -> list[float]:
        """In the order of `Network.biases`, whose gradients they are."""
        return [*self.hidden.deltas, *self.output.deltas]

    @property
    def gradients(self) -> list[float]:
        """In the order of `Network.weights`."""
        layers = (self.hidden.deltas, self.inputs), (self.output.deltas, self.forward.hidden)
        return [delta * x for deltas, sources in layers for delta in deltas for x in sources]

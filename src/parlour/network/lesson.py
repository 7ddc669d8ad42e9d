"""A lesson: a network, the examples that it learns from, and how it is trained and judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, cycle, islice
from statistics import fmean
from typing import NamedTuple

from parlour.network.model import Network, Numbers, Step, errors
from parlour.refusal import Malformed, TooLarge
from parlour.text import Phrase, t

MAX_EXAMPLES = 10_000
MAX_RATE = 100
# A spreadsheet keeps 15 digits. With givens this small, no number in training can overflow.
LARGEST = 1e15
# Inputs on both sides of zero train faster, and a sigmoid never quite reaches 0 or 1.
INPUT_RANGE, TARGET_RANGE = (-1, 1), (0.1, 0.9)


class Example(NamedTuple):
    # Its place in the table that it came from, counted from 1.
    number: int
    inputs: Numbers
    targets: Numbers


class Scale(NamedTuple):
    """A straight line that takes a column's least value to `low` and its greatest to `high`."""

    least: float
    greatest: float
    low: float
    high: float

    def apply(self, value: float) -> float:
        if self.greatest == self.least:
            return (self.low + self.high) / 2
        share = (value - self.least) / (self.greatest - self.least)
        return self.low + (self.high - self.low) * share

    def undo(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return self.least + (self.greatest - self.least) * share


class Answer(NamedTuple):
    """What a network makes of one example. `predictions` and `miss` are in the table's units."""

    hidden: Numbers
    outputs: Numbers
    predictions: Numbers
    error: float
    miss: float
    right: bool


class Score(NamedTuple):
    """Means over some examples. Only yes-or-no targets have an accuracy."""

    examples: int
    error: float
    miss: float
    accuracy: float | None


@dataclass(frozen=True)
class Lesson:
    network: Network
    # In the order of training. The last `held_out` of them are never trained on.
    examples: Sequence[Example]
    input_names: Sequence[str | Phrase]
    target_names: Sequence[str | Phrase]
    learning_rate: float
    train_biases: bool
    held_out: int = 0

    def __post_init__(self) -> None:
        inputs, _, outputs = self.network.shape
        if len(self.examples) > MAX_EXAMPLES:
            raise TooLarge(t("A table has at most 10,000 rows of numbers."))
        if not 0 <= self.held_out < len(self.examples):
            raise Malformed(t("At least one example must be left to train on."))
        widths = {(len(example.inputs), len(example.targets)) for example in self.examples}
        if widths | {(len(self.input_names), len(self.target_names))} != {(inputs, outputs)}:
            raise Malformed(t("Every example needs one number for each input and each output."))
        if not 0 <= self.learning_rate <= MAX_RATE:
            raise Malformed(t("The learning rate must be a number from 0 to 100."))
        numbers = [example.number for example in self.examples]
        givens = chain(numbers, self.network.weights, self.network.biases, *self.columns)
        if not all(abs(number) < LARGEST for number in givens):
            raise Malformed(t("Every number must have at most 15 digits before the decimal mark."))

    @property
    def scaled(self) -> bool:
        """A single example has no range to scale by, and goes in as it is."""
        return len(self.examples) > 1

    @property
    def trained_on(self) -> int:
        return len(self.examples) - self.held_out

    @cached_property
    def columns(self) -> list[Numbers]:
        """The inputs, then the targets."""
        return list(zip(*((*e.inputs, *e.targets) for e in self.examples), strict=True))

    @cached_property
    def scales(self) -> list[Scale]:
        """One for each of `columns`, or none."""
        if not self.scaled:
            return []
        ranges = [INPUT_RANGE] * len(self.input_names) + [TARGET_RANGE] * len(self.target_names)
        return [Scale(min(c), max(c), *r) for c, r in zip(self.columns, ranges, strict=True)]

    @cached_property
    def fed(self) -> Sequence[Example]:
        """The examples as the network gets them."""
        if not self.scaled:
            return self.examples
        inputs = len(self.input_names)
        fed = []
        for number, *parts in self.examples:
            row = list(map(Scale.apply, self.scales, chain(*parts)))
            fed.append(Example(number, row[:inputs], row[inputs:]))
        return fed

    @cached_property
    def yes_or_no(self) -> bool:
        """Whether every target takes just two values, one on each side of a half."""
        columns = map(set, zip(*(example.targets for example in self.fed), strict=True))
        return all(len(values) == 2 and min(values) < 0.5 <= max(values) for values in columns)

    def steps(self) -> Iterator[Step]:
        """Training without end: one example a step, each in its turn."""
        network = self.network
        for _, inputs, targets in cycle(self.fed[: self.trained_on]):
            step = network.step(inputs, targets, self.learning_rate, self.train_biases)
            yield step
            network = step.after

    def train(self, steps: int) -> Network:
        return next(islice(self.steps(), steps, None)).before

    def answers(self, network: Network) -> list[Answer]:
        scales = self.scales[len(self.input_names) :]
        answers = []
        for given, (_, inputs, targets) in zip(self.examples, self.fed, strict=True):
            _, hidden, _, outputs = network.forward(inputs)
            predictions = list(map(Scale.undo, scales, outputs)) if scales else outputs
            miss = fmean(abs(p - y) for p, y in zip(predictions, given.targets, strict=True))
            right = all((o >= 0.5) == (y >= 0.5) for o, y in zip(outputs, targets, strict=True))
            error = sum(errors(targets, outputs))
            answers.append(Answer(hidden, outputs, predictions, error, miss, right))
        return answers

    def scores(self, answers: Sequence[Answer]) -> tuple[Score, Score | None]:
        """For the examples trained on, and for those held out."""

        def score(part: Sequence[Answer]) -> Score:
            accuracy = fmean(answer.right for answer in part) if self.yes_or_no else None
            error, miss = fmean(a.error for a in part), fmean(a.miss for a in part)
            return Score(len(part), error, miss, accuracy)

        held_out = answers[self.trained_on :]
        return score(answers[: self.trained_on]), score(held_out) if held_out else None

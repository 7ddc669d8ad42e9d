"""A lesson: a network, the examples that it learns from, and how it is trained and judged."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, cycle, islice
from statistics import fmean
from typing import NamedTuple

from parlour.core.sheets.notes import Note
from parlour.core.text import Phrase, t
from parlour.network.descent import descend
from parlour.network.model import Network, Numbers, Step, errors
from parlour.refusal import Malformed, TooLarge, quote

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


class Feed(NamedTuple):
    """Where one of the network's inputs or targets comes from."""

    # Counting the inputs' columns, then the targets'.
    column: int
    # In a column of words: the one for which this is 1. For all others it is 0.
    word: int | None = None

    def take(self, row: Numbers) -> float:
        return row[self.column] if self.word is None else float(row[self.column] == self.word)


def inputs_for(words: Sequence[str]) -> Sequence[int | None]:
    """A column of numbers makes one input, and so do two words. More words make one each."""
    return [1] if len(words) == 2 else range(len(words)) or [None]


def class_of(outputs: Numbers) -> int:
    """The one with the greatest output. A single output says no (0) or yes (1)."""
    return outputs.index(max(outputs)) if outputs[1:] else int(outputs[0] >= 0.5)


class Answer(NamedTuple):
    """What a network makes of one example. `predictions` and `miss` are in the table's units.

    A class is predicted by its place among the classes, and has no miss.
    """

    hidden: Numbers
    outputs: Numbers
    predictions: Numbers
    error: float
    miss: float | None
    right: bool


class Score(NamedTuple):
    """Means over some examples. Only classes and yes-or-no targets have an accuracy."""

    examples: int
    error: float
    miss: float | None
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
    # For each of `columns` that holds words. An example has a word's place among them.
    words: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # For inputs that keep the least and greatest values that they had before examples were drawn.
    ranges: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    # The steps that it takes to learn, and what the learner should know of the settings.
    enough: int = 10_000
    notes: Sequence[Note] = ()

    def __post_init__(self) -> None:
        if len(self.examples) > MAX_EXAMPLES:
            raise TooLarge(t("A table has at most 10,000 rows."))
        if not 0 <= self.held_out < len(self.examples):
            raise Malformed(t("At least one example must be left to train on."))
        widths = {(len(example.inputs), len(example.targets)) for example in self.examples}
        inputs, _, outputs = self.network.shape
        named = len(self.input_names), len(self.target_names)
        fed_in = sum(feed.column < named[0] for feed in self.feeds)
        if widths != {named} or (fed_in, len(self.feeds) - fed_in) != (inputs, outputs):
            raise Malformed(t("Every example needs one number for each input and each output."))
        if not 0 <= self.learning_rate <= MAX_RATE:
            raise Malformed(t("The learning rate must be a number from 0 to 100."))
        numbers = [example.number for example in self.examples]
        givens = chain(numbers, self.network.weights, self.network.biases, *self.columns)
        if not all(abs(number) < LARGEST for number in givens):
            raise Malformed(t("Every number must have at most 15 digits before the decimal mark."))
        if not all(self._holds(column, words) for column, words in self.words.items()):
            raise Malformed(t("The words do not fit the examples."))
        for example in self.examples if self.ranges else ():
            self.check_inputs(example.inputs)

    def check_inputs(self, inputs: Numbers) -> None:
        """Of an example that may lie outside the ranges."""
        if len(inputs) != len(self.input_names):
            raise Malformed(t("Every example needs one number for each input and each output."))
        if any(x not in range(len(self.words[c])) for c, x in enumerate(inputs) if c in self.words):
            raise Malformed(t("The words do not fit the examples."))
        if not all(abs(number) < LARGEST for number in (*inputs, *self.encode(inputs))):
            raise Malformed(t("Every number must have at most 15 digits before the decimal mark."))

    def _holds(self, column: int, words: Sequence[str]) -> bool:
        is_target = column >= len(self.input_names)
        return (
            self.scaled
            and 0 <= column < len(self.columns)
            and not (is_target and (len(self.target_names) > 1 or len(words) < 2))
            and set(self.columns[column]) <= set(range(len(words)))
        )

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

    @property
    def names(self) -> list[str | Phrase]:
        """Of `columns`."""
        return [*self.input_names, *self.target_names]

    @property
    def classes(self) -> Sequence[str] | None:
        return self.words.get(len(self.input_names))

    @cached_property
    def feeds(self) -> list[Feed]:
        """For the network's inputs, then for its targets. Each class has an output."""
        inputs = range(len(self.input_names))
        feeds = [Feed(c, word) for c in inputs for word in inputs_for(self.words.get(c, ()))]
        if self.classes:
            return feeds + [Feed(len(inputs), word) for word in range(len(self.classes))]
        return feeds + [Feed(column) for column in range(len(inputs), len(self.names))]

    @property
    def feed_names(self) -> list[str | Phrase]:
        names = self.names
        return [
            names[c]
            if word is None
            else t("{name}: {word}", name=names[c], word=self.words[c][word])
            for c, word in self.feeds
        ]

    @cached_property
    def scales(self) -> list[Scale]:
        """One for each of `feeds`, or none."""
        if not self.scaled:
            return []
        inputs, _, outputs = self.network.shape
        ranges = [INPUT_RANGE] * inputs + [TARGET_RANGE] * outputs
        spans = (
            self.ranges.get(c, self.columns[c]) if word is None else (0, 1)
            for c, word in self.feeds
        )
        return [Scale(min(s), max(s), *r) for s, r in zip(spans, ranges, strict=True)]

    @cached_property
    def fed(self) -> Sequence[Example]:
        """The examples as the network gets them."""
        inputs = self.network.shape.inputs
        rows = (
            (number, self.encode([*given, *targets])) for number, given, targets in self.examples
        )
        return [Example(number, row[:inputs], row[inputs:]) for number, row in rows]

    def encode(self, row: Numbers) -> Numbers:
        """An example's columns, or only its inputs, as the network gets them."""
        taken = [feed.take(row) for feed in self.feeds if feed.column < len(row)]
        return list(map(Scale.apply, self.scales, taken)) if self.scaled else taken

    def decode(self, outputs: Numbers) -> Numbers:
        """The network's outputs in the table's units."""
        if self.classes:
            return [class_of(outputs)]
        scales = self.scales[self.network.shape.inputs :]
        return list(map(Scale.undo, scales, outputs)) if scales else outputs

    @cached_property
    def yes_or_no(self) -> bool:
        """Whether every target takes just two values, one on each side of a half."""
        columns = map(set, zip(*(example.targets for example in self.fed), strict=True))
        two = all(len(values) == 2 and min(values) < 0.5 <= max(values) for values in columns)
        return two and not self.classes

    @property
    def has_accuracy(self) -> bool:
        return self.yes_or_no or bool(self.classes)

    def steps(self) -> Iterator[Step]:
        """Training without end: one example a step, each in its turn."""
        network = self.network
        for _, inputs, targets in cycle(self.fed[: self.trained_on]):
            step = network.step(inputs, targets, self.learning_rate, self.train_biases)
            yield step
            network = step.after

    def train(self, steps: int | None = None) -> Network:
        """The network after that many steps, or else after `enough`."""
        turns = cycle((inputs, targets) for _, inputs, targets in self.fed[: self.trained_on])
        taken = islice(turns, self.enough if steps is None else steps)
        return descend(self.network, taken, self.learning_rate, self.train_biases)

    def answers(self, network: Network) -> list[Answer]:
        answers = []
        for given, (_, inputs, targets) in zip(self.examples, self.fed, strict=True):
            _, hidden, _, outputs = network.forward(inputs)
            predictions, miss = self.decode(outputs), None
            if self.classes:
                right = predictions[0] == given.targets[0]
            else:
                miss = fmean(abs(p - y) for p, y in zip(predictions, given.targets, strict=True))
                right = all((o >= 0.5) == (y >= 0.5) for o, y in zip(outputs, targets, strict=True))
            error = sum(errors(targets, outputs))
            answers.append(Answer(hidden, outputs, predictions, error, miss, right))
        return answers

    def predict(self, network: Network, inputs: Sequence[float | str]) -> Sequence[float | str]:
        """For a new example, with words as words: its class, or a number for each target."""
        if len(inputs) != len(self.input_names):
            raise Malformed(t("An example needs a value for each of {all}.", all=self.input_names))
        row = [self._number(column, value) for column, value in enumerate(inputs)]
        predictions = self.decode(network.forward(self.encode(row)).outputs)
        return [self.classes[int(predictions[0])]] if self.classes else predictions

    def _number(self, column: int, value: float | str) -> float:
        name, words = self.names[column], self.words.get(column)
        if words is None:
            if isinstance(value, str) or not abs(value) < LARGEST:
                raise Malformed(
                    t("{name} needs a number, not {value}.", name=name, value=quote(value))
                )
            return value
        for spelling in str, str.casefold:
            if spelling(str(value)) in (known := list(map(spelling, words))):
                return known.index(spelling(str(value)))
        raise Malformed(
            t("{name} has no {value}, only {all}.", name=name, value=quote(value), all=words)
        )

    def scores(self, answers: Sequence[Answer]) -> tuple[Score, Score | None]:
        """For the examples trained on, and for those held out."""

        def score(part: Sequence[Answer]) -> Score:
            accuracy = fmean(answer.right for answer in part) if self.has_accuracy else None
            miss = None if self.classes else fmean(answer.miss or 0 for answer in part)
            return Score(len(part), fmean(answer.error for answer in part), miss, accuracy)

        held_out = answers[self.trained_on :]
        return score(answers[: self.trained_on]), score(held_out) if held_out else None

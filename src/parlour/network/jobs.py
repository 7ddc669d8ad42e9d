"""What the network's page asks of its host.

Each may take a second or more, so a host runs them away from its other work. That is also why a
large body arrives here as bytes, and is parsed here.
"""

import json
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Annotated

from parlour.core.shapes import read
from parlour.core.sheets.grid import tidied
from parlour.core.text import t
from parlour.languages import language
from parlour.network import presets
from parlour.network.lesson import MAX_EXAMPLES, Example, Lesson
from parlour.network.model import Network, Shape, Unit
from parlour.network.table import Choices, Understanding, understand
from parlour.network.table.choices import MAX_TARGETS
from parlour.network.table.view import UnderstandingView, understanding_view
from parlour.network.views import NetworkView, WeightsView, WorkingView, network_view, working_view
from parlour.refusal import Malformed

# The whole numbers that JavaScript holds exactly.
SEEDS = range(2**53)


@dataclass(frozen=True)
class PresetJob:
    name: presets.Preset
    seed: Annotated[int, SEEDS] = 1
    hidden: int | None = None


@dataclass(frozen=True)
class WorkingJob:
    inputs: int
    hidden: int
    outputs: int


@dataclass(frozen=True)
class WeightsJob(WorkingJob):
    examples: Annotated[int, range(MAX_EXAMPLES + 1)]
    seed: Annotated[int, SEEDS] = 1


@dataclass(frozen=True)
class TableJob:
    # The learner's file.
    data: bytes
    seed: Annotated[int, SEEDS] = 1
    hidden: int | None = None
    targets: Annotated[int, range(1, MAX_TARGETS + 1)] = 1
    # `Choices` in JSON.
    choices: str = "{}"

    def understood(self, language: str) -> Understanding:
        choices = read(Choices, _parsed(self.choices))
        return understand(self.data, replace(choices, targets=self.targets), language)


@dataclass(frozen=True)
class WorkbookJob:
    # A `LessonView` in JSON, with whatever the learner has changed.
    data: bytes
    language: str = "en"


def preset(job: PresetJob, judge: presets.Judge) -> NetworkView:
    lesson = presets.preset(job.name, judge, seed=job.seed, hidden=job.hidden)
    steps = presets.steps_for(job.name)
    return network_view(
        replace(lesson, enough=steps), steps, job.seed, job.name in ("ring", "moons")
    )


def working(job: WorkingJob) -> WorkingView:
    return working_view(Shape(job.inputs, job.hidden, job.outputs))


def weights(job: WeightsJob) -> WeightsView:
    """First weights for examples that the page already has."""
    shape = Shape(job.inputs, job.hidden, job.outputs)
    network = presets.first_network(shape, job.seed, job.examples)
    return {"weights": network.weights, "biases": network.biases, "working": working_view(shape)}


def understanding(job: TableJob, language: str) -> UnderstandingView:
    return understanding_view(job.understood(language))


def table(job: TableJob, language: str) -> NetworkView:
    lesson = presets.from_table(job.understood(language).table(), seed=job.seed, hidden=job.hidden)
    return network_view(lesson, presets.STEPS, job.seed)


def workbook(job: WorkbookJob) -> bytes:
    from parlour.network.workbook import write_workbook

    shown = read(_OnScreen, _parsed(job.data))
    return write_workbook(shown.lesson(), shown.steps, language(job.language), shown.trial)


def _parsed(data: bytes | str) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise Malformed(t("The network cannot be read. Reload the page.")) from None


@dataclass(frozen=True)
class _Feed:
    name: str
    column: int
    word: int | None
    least: float
    greatest: float
    low: float
    high: float


@dataclass(frozen=True)
class _OnScreen:
    shape: tuple[int, int, int]
    names: list[str]
    examples: list[tuple[int, list[float], list[float]]]
    held_out: int
    weights: list[float]
    biases: list[float]
    rate: float
    train_biases: bool
    steps: int
    words: list[list[str]] = field(default_factory=list)
    feeds: list[_Feed] = field(default_factory=list)
    # The inputs of the learner's new example.
    trial: list[float] | None = None
    # These follow from the examples, or matter only to the page.
    yes_or_no: object = None
    coloured: object = None
    seed: object = None
    enough: object = None
    notes: object = None

    def lesson(self) -> Lesson:
        shape = Shape(*self.shape)
        shape.check()
        widths = [shape.inputs] * shape.hidden + [shape.hidden] * shape.outputs
        if (len(self.weights), len(self.biases)) != (sum(widths), len(widths)):
            raise Malformed(t("Every unit needs one weight for each unit of the layer before it."))
        given = iter(self.weights)
        pairs = zip(widths, self.biases, strict=True)
        units = [Unit(list(islice(given, width)), bias) for width, bias in pairs]
        names = list(map(tidied, self.names))
        split = len(self.examples[0][1]) if self.examples else shape.inputs
        words = {c: list(map(tidied, words)) for c, words in enumerate(self.words) if words}
        lesson = Lesson(
            Network(units[: shape.hidden], units[shape.hidden :]),
            [Example(*example) for example in self.examples],
            names[:split],
            names[split:],
            self.rate,
            self.train_biases,
            self.held_out,
            words,
        )
        # Points that are drawn or rubbed out leave the scales as they were.
        kept = {
            feed.column: (feed.least, feed.greatest)
            for feed, scale in zip(self.feeds[: shape.inputs], lesson.scales, strict=False)
            if (feed.least, feed.greatest) != (scale.least, scale.greatest)
        }
        return replace(lesson, ranges=kept) if kept else lesson

"""What the network's page asks of its host.

Each may take a second or more, so a host runs them away from its other work. That is also why a
large body arrives here as bytes, and is parsed here.
"""

import json
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from parlour.languages import language
from parlour.network import presets
from parlour.network.lesson import Example, Lesson
from parlour.network.model import Network, Shape, Unit
from parlour.network.table import read_table
from parlour.network.table.reader import clean_name
from parlour.network.views import NetworkView, WorkingView, network_view, working_view
from parlour.refusal import Malformed
from parlour.shapes import read
from parlour.text import t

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
class TableJob:
    # The learner's file.
    data: bytes
    seed: Annotated[int, SEEDS] = 1
    hidden: int | None = None
    targets: int = 1


@dataclass(frozen=True)
class WorkbookJob:
    # A `LessonView` in JSON, with whatever the learner has changed.
    data: bytes
    language: str = "en"


def preset(job: PresetJob, judge: presets.Judge) -> NetworkView:
    lesson = presets.preset(job.name, judge, seed=job.seed, hidden=job.hidden)
    return network_view(lesson, presets.steps_for(job.name))


def working(job: WorkingJob) -> WorkingView:
    return working_view(Shape(job.inputs, job.hidden, job.outputs))


def table(job: TableJob) -> NetworkView:
    found = read_table(job.data)
    lesson = presets.from_table(found, seed=job.seed, hidden=job.hidden, targets=job.targets)
    return network_view(lesson, presets.STEPS)


def workbook(job: WorkbookJob) -> bytes:
    from parlour.network.workbook import write_workbook

    shown = read(_OnScreen, _parsed(job.data))
    return write_workbook(shown.lesson(), shown.steps, language(job.language))


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise Malformed(t("The network cannot be read. Reload the page.")) from None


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
    # These follow from the examples, and are worked out afresh.
    scales: object = None
    yes_or_no: object = None

    def lesson(self) -> Lesson:
        shape = Shape(*self.shape)
        shape.check()
        widths = [shape.inputs] * shape.hidden + [shape.hidden] * shape.outputs
        if (len(self.weights), len(self.biases)) != (sum(widths), len(widths)):
            raise Malformed(t("Every unit needs one weight for each unit of the layer before it."))
        weights = iter(self.weights)
        pairs = zip(widths, self.biases, strict=True)
        units = [Unit(list(islice(weights, width)), bias) for width, bias in pairs]
        names = list(map(clean_name, self.names))
        return Lesson(
            Network(units[: shape.hidden], units[shape.hidden :]),
            [Example(*example) for example in self.examples],
            names[: shape.inputs],
            names[shape.inputs :],
            self.rate,
            self.train_biases,
            self.held_out,
        )

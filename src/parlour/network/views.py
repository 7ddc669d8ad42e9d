"""A lesson and its working as the page gets them. The page does the training itself."""

from collections.abc import Sequence
from typing import TypedDict

from parlour.core.text import Phrase
from parlour.network.lesson import Lesson
from parlour.network.model import Shape
from parlour.network.working import STAGES, Node, Rule, Stage, Working


class FeedView(TypedDict):
    """One of the network's inputs or targets: its column, its word if it has one, and its scale."""

    name: str | Phrase
    column: int
    word: int | None
    least: float
    greatest: float
    low: float
    high: float


class LessonView(TypedDict):
    # Inputs, hidden units and outputs.
    shape: tuple[int, int, int]
    names: list[str | Phrase]
    # Each is its number in the table, its inputs and its targets. Those held out come last.
    examples: list[tuple[int, list[float], list[float]]]
    held_out: int
    weights: list[float]
    biases: list[float]
    rate: float
    train_biases: bool
    # For the workbook.
    steps: int
    # For each column: its words, or none if it holds numbers.
    words: list[list[str]]
    # None for a single example, which goes in as it is.
    feeds: list[FeedView]
    yes_or_no: bool
    # Whether the target's 0 and 1 stand for the colours of points.
    coloured: bool
    # That of its first weights.
    seed: int
    # The steps that one press of Train runs, and how they and the rate were chosen.
    enough: int
    notes: list[Phrase]


class NodeView(TypedDict):
    name: str
    sources: list[str]
    weights: list[str]
    bias: str


class StageView(TypedDict):
    name: Phrase
    purpose: Phrase


class LineView(TypedDict):
    stage: Stage
    symbol: str
    rule: Rule
    uses: list[str]
    pattern: str
    title: Phrase
    words: Phrase
    about: list[str]
    for_biases: bool


class WorkingView(TypedDict):
    inputs: list[str]
    targets: list[str]
    hidden: list[NodeView]
    output: list[NodeView]
    stages: dict[str, StageView]
    lines: list[LineView]


class NetworkView(TypedDict):
    lesson: LessonView
    working: WorkingView


class WeightsView(TypedDict):
    weights: list[float]
    biases: list[float]
    working: WorkingView


def network_view(lesson: Lesson, steps: int, seed: int, coloured: bool = False) -> NetworkView:
    shown = _lesson_view(lesson, steps, seed, coloured)
    return {"lesson": shown, "working": working_view(lesson.network.shape)}


def _lesson_view(lesson: Lesson, steps: int, seed: int, coloured: bool) -> LessonView:
    return {
        "shape": lesson.network.shape,
        "names": lesson.names,
        "examples": [(n, list(inputs), list(targets)) for n, inputs, targets in lesson.examples],
        "held_out": lesson.held_out,
        "weights": lesson.network.weights,
        "biases": lesson.network.biases,
        "rate": lesson.learning_rate,
        "train_biases": lesson.train_biases,
        "steps": steps,
        "words": [list(lesson.words.get(column, ())) for column in range(len(lesson.names))],
        "feeds": [
            {
                "name": name,
                "column": column,
                "word": word,
                "least": least,
                "greatest": greatest,
                "low": low,
                "high": high,
            }
            for name, (column, word), (least, greatest, low, high) in zip(
                lesson.feed_names, lesson.feeds, lesson.scales, strict=False
            )
        ],
        "yes_or_no": lesson.yes_or_no,
        "coloured": coloured,
        "seed": seed,
        "enough": lesson.enough,
        "notes": list(lesson.notes),
    }


def working_view(shape: Shape) -> WorkingView:
    working = Working(shape)
    return {
        "inputs": working.inputs,
        "targets": working.targets,
        "hidden": _node_views(working.hidden),
        "output": _node_views(working.output),
        "stages": {stage: {"name": name, "purpose": why} for stage, (name, why) in STAGES.items()},
        "lines": [
            {
                "stage": line.stage,
                "symbol": line.symbol,
                "rule": line.rule,
                "uses": list(line.uses),
                "pattern": line.pattern,
                "title": line.title,
                "words": line.words,
                "about": list(line.about),
                "for_biases": line.for_biases,
            }
            for line in working.lines
        ],
    }


def _node_views(nodes: Sequence[Node]) -> list[NodeView]:
    return [
        {"name": name, "sources": list(sources), "weights": list(weights), "bias": bias}
        for name, sources, weights, bias in nodes
    ]

"""What the network's page asks of the server. Runs in a worker, and answers in finished bytes."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from parlour import fields
from parlour.game import Json
from parlour.languages import language
from parlour.network import presets
from parlour.network.lesson import Example, Lesson
from parlour.network.model import Network, Shape, Unit
from parlour.network.table import read_table
from parlour.network.table.reader import clean_name
from parlour.network.working import STAGES, Working
from parlour.refusal import Malformed, quote
from parlour.server.answers import to_json
from parlour.text import t


class OnScreen(BaseModel):
    """A lesson as `describe` gives it, with whatever the learner has changed."""

    model_config = ConfigDict(strict=True)
    shape: tuple[int, int, int]
    names: list[str]
    # Each is its number in the table, its inputs and its targets.
    examples: list[tuple[int, list[float], list[float]]]
    held_out: int
    weights: list[float]
    biases: list[float]
    rate: float
    train_biases: bool
    steps: int


def describe(lesson: Lesson, steps: int = presets.STEPS) -> Json:
    network = lesson.network
    return {
        "lesson": {
            "shape": network.shape,
            "names": [*lesson.input_names, *lesson.target_names],
            "examples": lesson.examples,
            "held_out": lesson.held_out,
            "weights": network.weights,
            "biases": network.biases,
            "rate": lesson.learning_rate,
            "train_biases": lesson.train_biases,
            "steps": steps,
            "scales": [scale._asdict() for scale in lesson.scales],
            "yes_or_no": lesson.yes_or_no,
        },
        "working": _describe_working(network.shape),
    }


def _describe_working(shape: Shape) -> Json:
    working = Working(shape)
    return {
        "inputs": working.inputs,
        "targets": working.targets,
        "hidden": [node._asdict() for node in working.hidden],
        "output": [node._asdict() for node in working.output],
        "stages": {stage: {"name": name, "purpose": why} for stage, (name, why) in STAGES.items()},
        "lines": [line._asdict() | {"pattern": line.pattern} for line in working.lines],
    }


def _preset(code: str, name: presets.Preset, seed: int, hidden: int | None) -> str:
    def judge(board: str) -> bool:
        return fields.Board.parse(board).has_move()

    lesson = presets.preset(name, judge, seed=seed, hidden=hidden)
    return to_json(describe(lesson, presets.steps_for(name)), code)


def _working(code: str, inputs: int, hidden: int, outputs: int) -> str:
    return to_json(_describe_working(Shape(inputs, hidden, outputs)), code)


def _table(code: str, data: bytes, seed: int, hidden: int | None, targets: int) -> str:
    lesson = presets.from_table(read_table(data), seed=seed, hidden=hidden, targets=targets)
    return to_json(describe(lesson), code)


def _workbook(code: str, data: bytes) -> bytes:
    from parlour.network.workbook import write_workbook

    try:
        shown = OnScreen.model_validate_json(data)
    except ValidationError as error:
        part = quote(".".join(map(str, error.errors()[0]["loc"])) or "JSON")
        raise Malformed(t("The network cannot be read: see {part}.", part=part)) from None
    return write_workbook(_lesson(shown), shown.steps, language(code))


def _lesson(shown: OnScreen) -> Lesson:
    shape = Shape(*shown.shape)
    shape.check()
    widths = [shape.inputs] * shape.hidden + [shape.hidden] * shape.outputs
    if (len(shown.weights), len(shown.biases)) != (sum(widths), len(widths)):
        raise Malformed(t("Every unit needs one weight for each unit of the layer before it."))
    weights = iter(shown.weights)
    units = [Unit(list(islice(weights, n)), b) for n, b in zip(widths, shown.biases, strict=True)]
    names = list(map(clean_name, shown.names))
    return Lesson(
        Network(units[: shape.hidden], units[shape.hidden :]),
        [Example(*example) for example in shown.examples],
        names[: shape.inputs],
        names[shape.inputs :],
        shown.rate,
        shown.train_biases,
        shown.held_out,
    )


JOBS: dict[str, Callable[..., str | bytes]] = {
    "preset": _preset,
    "working": _working,
    "table": _table,
    "workbook": _workbook,
}


def warm_up() -> None:
    """A worker calls this as it starts. Nothing here is slow enough to prepare."""


def answer(question: dict[str, Any], _view: None) -> Json:
    return {"body": JOBS[question.pop("job")](**question)}

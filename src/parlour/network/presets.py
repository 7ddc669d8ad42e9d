"""The ready-made lessons, and the lesson for a learner's own table."""

from collections.abc import Callable, Sequence
from itertools import product
from math import cos, pi, sin
from random import Random
from typing import Literal, TypeVar

from parlour.core.text import t
from parlour.network.lesson import Example, Lesson, inputs_for
from parlour.network.model import Network, Shape, Unit
from parlour.network.table import Table
from parlour.network.tuning import TRIAL_RATE, tuned
from parlour.refusal import Malformed

Preset = Literal["lesson", "and", "xor", "ring", "moons", "patch"]
# Says whether a board, in the game's notation, holds a move. The games stand beside this package,
# so whoever knows both passes it in.
Judge = Callable[[str], bool]

Item = TypeVar("Item")

STEPS, MOST_FOR_A_TABLE = 1_000, 4_000
# With fewer rows than this, a table has none to spare.
HOLD_OUT_FROM = 20
DRAWS = 10
POINTS = 150


def preset(name: Preset, judge: Judge, *, seed: int = 1, hidden: int | None = None) -> Lesson:
    match name:
        case "lesson":
            return first_lesson(seed=seed, hidden=hidden)
        case "and":
            return _gate("AND", (0, 0, 0, 1), seed, 2 if hidden is None else hidden)
        case "xor":
            return _gate("XOR", (0, 1, 1, 0), seed, 3 if hidden is None else hidden)
        case "ring":
            return _points(_ring, seed, 6 if hidden is None else hidden, rate=4)
        case "moons":
            return _points(_moons, seed, 6 if hidden is None else hidden, rate=8)
        case "patch":
            return _patches(judge, seed, 8 if hidden is None else hidden)


def steps_for(name: Preset | None) -> int:
    """A workbook's steps unless others are asked for: enough for the preset to be learnt."""
    return {"ring": 2, "patch": 4, "moons": 6}.get(name or "", 1) * STEPS


def steps_at(rate: float) -> int:
    """A table's workbook has more steps at a lower rate, so that it learns as much."""
    return round(min(max(STEPS * TRIAL_RATE / (rate or TRIAL_RATE), STEPS), MOST_FOR_A_TABLE))


def first_lesson(*, seed: int = 1, hidden: int | None = None) -> Lesson:
    """The numbers of Matt Mazur's "A Step by Step Backpropagation Example".

    Another seed or hidden layer gives random weights for the same example.
    """
    network = Network(
        (Unit((0.15, 0.20), 0.35), Unit((0.25, 0.30), 0.35)),
        (Unit((0.40, 0.45), 0.60), Unit((0.50, 0.55), 0.60)),
    )
    if seed != 1 or hidden not in (None, 2):
        network = Network.random(Shape(2, 2 if hidden is None else hidden, 2), _chance(seed))
    example = Example(1, (0.05, 0.10), (0.01, 0.99))
    return Lesson(network, [example], ("i1", "i2"), ("t1", "t2"), 0.5, train_biases=False)


def from_table(
    table: Table,
    *,
    seed: int = 1,
    hidden: int | None = None,
    targets: int | None = None,
    rate: float | None = None,
) -> Lesson:
    """The network is to learn the last `targets` columns. With no `rate`, a trial chooses one."""
    targets = table.targets if targets is None else targets
    split = len(table.names) - targets
    if split < 1:
        raise Malformed(t("The table needs at least one column of inputs before its targets."))
    if targets > 1 and any(column >= split for column in table.words):
        raise Malformed(t("A target of classes must be the only one."))
    inputs = sum(len(inputs_for(table.words.get(column, ()))) for column in range(split))
    outputs = len(table.words[split]) if split in table.words else targets
    order = _shuffled(range(len(table.rows)), seed)
    held_out = len(order) // 5 if len(order) >= HOLD_OUT_FROM else 0
    rows = table.filled_from(order[: len(order) - held_out])
    lesson = Lesson(
        first_network(Shape(inputs, 8 if hidden is None else hidden, outputs), seed, len(rows)),
        [Example(i + 1, rows[i][:split], rows[i][split:]) for i in order],
        table.names[:split],
        table.names[split:],
        learning_rate=TRIAL_RATE if rate is None else rate,
        train_biases=True,
        held_out=held_out,
        words=table.words,
    )
    return tuned(lesson) if rate is None else lesson


def first_network(shape: Shape, seed: int, examples: int) -> Network:
    """A seed's first numbers shuffle the examples, and those that follow are the weights."""
    chance = _chance(seed)
    for _ in range(examples):
        chance.random()
    return Network.random(shape, chance)


def _gate(name: str, targets: Sequence[int], seed: int, hidden: int) -> Lesson:
    rows = enumerate(zip(product((0, 1), repeat=2), targets, strict=True), 1)
    examples = [Example(n, inputs, (target,)) for n, (inputs, target) in rows]
    chance = _chance(seed)
    # From an unlucky start a small network sticks halfway on XOR, so each start is tried first.
    # With one hidden unit none will do, which is a lesson of its own.
    for _ in range(DRAWS):
        network = Network.random(Shape(2, hidden, 1), chance)
        lesson = Lesson(network, examples, ("A", "B"), (name,), learning_rate=4, train_biases=True)
        if all((answer.miss or 0) < 0.05 for answer in lesson.answers(lesson.train(STEPS))):
            break
    return lesson


def _patches(judge: Judge, seed: int, hidden: int) -> Lesson:
    """Each cell of a 3×3 patch, from the top left, holds a sweet of one colour (1) or none (0)."""
    patches = []
    for n, cells in enumerate(product((0, 1), repeat=9), 1):
        marks = "".join(".A"[cell] for cell in cells)
        board = "\n".join((marks[:3], marks[3:6], marks[6:]))
        patches.append(Example(n, cells, (int(judge(board)),)))
    return Lesson(
        first_network(Shape(9, hidden, 1), seed, len(patches)),
        _shuffled(patches, seed),
        [f"{column}{row}" for row in "321" for column in "abc"],
        [t("Path of four")],
        learning_rate=2,
        train_biases=True,
        held_out=len(patches) // 4,
    )


def _points(
    place: Callable[[int, float], tuple[float, float]], seed: int, hidden: int, rate: float
) -> Lesson:
    """Points of two colours, scattered around a figure. `place` takes a colour and a share."""
    chance = Random("points")
    points = []
    for n in range(POINTS):
        exact = place(n % 2, n / POINTS)
        scattered = [round(x + 0.16 * (chance.random() - chance.random()), 2) for x in exact]
        points.append(Example(n + 1, scattered, (n % 2,)))
    return Lesson(
        first_network(Shape(2, hidden, 1), seed, POINTS),
        _shuffled(points, seed),
        ("x", "y"),
        [t("Colour")],
        learning_rate=rate,
        train_biases=True,
        held_out=POINTS // 5,
    )


def _ring(colour: int, share: float) -> tuple[float, float]:
    radius = 0.3 * (13 * share % 1) if colour else 0.75
    return radius * cos(2 * pi * share), radius * sin(2 * pi * share)


def _moons(colour: int, share: float) -> tuple[float, float]:
    side = 1 if colour else -1
    return side * (0.27 + 0.54 * cos(pi * share)), side * (0.3 - sin(pi * share))


def _chance(seed: int) -> Random:
    # Not the bare seed: a table made with the same one would be sorted by its "shuffle".
    return Random(f"network {seed}")


def _shuffled(examples: Sequence[Item], seed: int) -> list[Item]:
    chance = _chance(seed)
    # Python promises the same `random()` for a seed in every version, but not the same `shuffle`.
    return sorted(examples, key=lambda _: chance.random())

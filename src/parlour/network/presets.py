"""The ready-made lessons, and the lesson for a learner's own table."""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import Literal

from parlour.network.lesson import Example, Lesson
from parlour.network.model import Network, Shape, Unit
from parlour.network.table import Table
from parlour.refusal import Malformed
from parlour.text import t

Preset = Literal["lesson", "and", "xor", "patch"]
# Says whether a board, in the game's notation, holds a move. The games stand beside this package,
# so whoever knows both passes it in.
Judge = Callable[[str], bool]

STEPS = 1_000
# With fewer rows than this, a table has none to spare.
HOLD_OUT_FROM = 20
DRAWS = 10


def preset(name: Preset, judge: Judge, *, seed: int = 1, hidden: int | None = None) -> Lesson:
    match name:
        case "lesson":
            return first_lesson(seed=seed, hidden=hidden)
        case "and":
            return _gate("AND", (0, 0, 0, 1), seed, 2 if hidden is None else hidden)
        case "xor":
            return _gate("XOR", (0, 1, 1, 0), seed, 3 if hidden is None else hidden)
        case "patch":
            return _patches(judge, seed, 8 if hidden is None else hidden)


def steps_for(name: Preset | None) -> int:
    """A workbook's steps unless others are asked for: enough to see each patch ten times."""
    return 4 * STEPS if name == "patch" else STEPS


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
    table: Table, *, seed: int = 1, hidden: int | None = None, targets: int = 1
) -> Lesson:
    """The last `targets` columns are what the network is to learn from the others."""
    inputs = len(table.names) - targets
    if inputs < 1:
        raise Malformed(t("The table needs at least one column of inputs before its targets."))
    chance = _chance(seed)
    rows = [Example(n, row[:inputs], row[inputs:]) for n, row in enumerate(table.rows, 1)]
    examples = _shuffled(rows, chance)
    return Lesson(
        Network.random(Shape(inputs, 8 if hidden is None else hidden, targets), chance),
        examples,
        table.names[:inputs],
        table.names[inputs:],
        learning_rate=2,
        train_biases=True,
        held_out=len(rows) // 5 if len(rows) >= HOLD_OUT_FROM else 0,
    )


def _gate(name: str, targets: Sequence[int], seed: int, hidden: int) -> Lesson:
    rows = enumerate(zip(product((0, 1), repeat=2), targets, strict=True), 1)
    examples = [Example(n, inputs, (target,)) for n, (inputs, target) in rows]
    chance = _chance(seed)
    # From an unlucky start a small network sticks halfway on XOR, so each start is tried first.
    # With one hidden unit none will do, which is a lesson of its own.
    for _ in range(DRAWS):
        network = Network.random(Shape(2, hidden, 1), chance)
        lesson = Lesson(network, examples, ("A", "B"), (name,), learning_rate=4, train_biases=True)
        if all(answer.miss < 0.05 for answer in lesson.answers(lesson.train(STEPS))):
            break
    return lesson


def _patches(judge: Judge, seed: int, hidden: int) -> Lesson:
    """Each cell of a 3×3 patch, from the top left, holds a sweet of one colour (1) or none (0)."""
    patches = []
    for n, cells in enumerate(product((0, 1), repeat=9), 1):
        marks = "".join(".A"[cell] for cell in cells)
        board = "\n".join((marks[:3], marks[3:6], marks[6:]))
        patches.append(Example(n, cells, (int(judge(board)),)))
    chance = _chance(seed)
    examples = _shuffled(patches, chance)
    return Lesson(
        Network.random(Shape(9, hidden, 1), chance),
        examples,
        [f"{column}{row}" for row in "321" for column in "abc"],
        [t("Path of four")],
        learning_rate=2,
        train_biases=True,
        held_out=len(patches) // 4,
    )


def _chance(seed: int) -> Random:
    # Not the bare seed: a table made with the same one would be sorted by its "shuffle".
    return Random(f"network {seed}")


def _shuffled(examples: Sequence[Example], chance: Random) -> list[Example]:
    # Python promises the same `random()` for a seed in every version, but not the same `shuffle`.
    return sorted(examples, key=lambda _: chance.random())

"""Real tables: what is made of each, how well it is learnt, and how fast tables are read.

    python -m benchmarks.tables [FOLDER] [--target FILE=COLUMN]... [--classes FILE]...

Where a table has classes, its accuracy on the rows held out stands beside that of scikit-learn's
MLPClassifier on the same rows (`uv pip install --group benchmarks`). Exits with 1 if a target is
missed. Times are CPU times.
"""

import argparse
import sys
import time
import warnings
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import fmean

from xlsxwriter import Workbook

from parlour.network import Choices, Lesson, from_table, read_table
from parlour.network.classes import class_names
from parlour.network.lesson import class_of
from parlour.refusal import Refusal

SEEDS = range(1, 9)
# As `parlour network train` has it.
STEPS = 10_000
MOST_BEHIND, MOST_SECONDS, MOST_GROWTH = 0.03, 1.0, 12.0


def ours(lesson: Lesson) -> float:
    answers = lesson.answers(lesson.train(STEPS))
    return fmean(answer.right for answer in answers[lesson.trained_on :])


def theirs(lesson: Lesson, seed: int) -> float:
    """With as many hidden units, on standardised inputs, and trained until it settles."""
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    inputs = [example.inputs for example in lesson.fed]
    classes = [class_of(example.targets) for example in lesson.fed]
    network = MLPClassifier((lesson.network.shape.hidden,), max_iter=2_000, random_state=seed)
    model, split = make_pipeline(StandardScaler(), network), lesson.trained_on
    with warnings.catch_warnings(action="ignore"):
        model.fit(inputs[:split], classes[:split])
    return float(model.score(inputs[split:], classes[split:]))


def learning(file: Path, choices: Choices) -> bool:
    try:
        table = read_table(file.read_bytes(), choices)
    except Refusal as refusal:
        print(f"{file.name}: refused. {refusal}")
        return False
    print(f"{file.name}: {len(table.rows)} rows, {len(table.names)} columns used")
    for note in table.notes:
        print(f"    {note}")
    lessons = [from_table(table, seed=seed) for seed in SEEDS]
    if not lessons[0].held_out or not class_names(lessons[0]):
        return True
    mine, peer = fmean(map(ours, lessons)), fmean(map(theirs, lessons, SEEDS))
    print(f"    held out: {mine:.1%} right, and scikit-learn {peer:.1%}", flush=True)
    return peer - mine <= MOST_BEHIND


def sample(rows: int) -> dict[str, bytes]:
    """A header and 17 columns of numbers, hardly any two alike."""
    chance = Random(1)
    cells = [[round(chance.uniform(-500, 500), 2 + c % 3) for c in range(17)] for _ in range(rows)]
    table: list[list[str] | list[float]] = [[f"x{c}" for c in range(17)], *cells]
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(table):
            sheet.write_row(number, 0, row)
    text = "\n".join(",".join(map(str, row)) for row in table)
    return {"CSV": text.encode(), "xlsx": file.getvalue()}


def reading() -> bool:
    def seconds(data: bytes) -> float:
        started = time.process_time()
        read_table(data)
        return time.process_time() - started

    short, long = sample(1_000), sample(10_000)
    quick = True
    for kind in long:
        few, many = (min(seconds(files[kind]) for _ in range(3)) for files in (short, long))
        print(f"{kind}, 10,000 rows of 17 columns: {many:.2f} s, {many / few:.1f}x that of 1,000")
        quick &= many < MOST_SECONDS and many / few <= MOST_GROWTH
    return quick


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--target", action="append", default=[], metavar="FILE=COLUMN")
    parser.add_argument("--classes", action="append", default=[], metavar="FILE")
    given = parser.parse_args()
    targets = {name: (column,) for name, column in (pair.split("=", 1) for pair in given.target)}
    files = sorted(given.folder.iterdir()) if given.folder else []
    results = [
        learning(
            file, Choices(target=targets.get(file.name, ()), classes=file.name in given.classes)
        )
        for file in files
        if file.is_file() and file.suffix != ".md"
    ]
    sys.exit(not all([*results, reading()]))


if __name__ == "__main__":
    main()

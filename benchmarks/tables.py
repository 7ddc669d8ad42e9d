"""Real tables: how well each is learnt by default, and how fast tables are read or refused.

    python -m benchmarks.tables [FOLDER] [--target FILE=COLUMN] [--ignore FILE=COLUMN]
        [--classes FILE] [--most FILE=MISS]

Each option may repeat. Where a table has classes, its accuracy on the rows held out stands beside
that of scikit-learn's MLPClassifier on the same rows (`uv pip install --group benchmarks`). Exits
with 1 if a target is missed. Times are CPU times.
"""

import argparse
import json
import os
import subprocess
import sys
import warnings
import zipfile
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from xlsxwriter import Workbook

from parlour.network import Choices, Lesson, from_table, read_table
from parlour.network.classes import class_names
from parlour.network.lesson import class_of

SEEDS = range(1, 9)
MOST_BEHIND, MOST_GROWTH = 0.015, 12.0
# In seconds: of a whole `train`, of reading the longest table, and of a refusal.
MOST_TO_TRAIN, MOST_TO_READ, MOST_TO_REFUSE = 5.0, 2.0, 2.0
MOST_MEBIBYTES = 300


class Run(NamedTuple):
    printed: str
    seconds: float
    # Of its largest process.
    mebibytes: float


def train(*arguments: object) -> Run:
    command = [sys.executable, "-m", "parlour", "network", "train", "--json", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert process.stdout
    printed = process.stdout.read()
    *_, used = os.wait4(process.pid, 0)
    return Run(printed, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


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


def learning(file: Path, choices: Choices, most: float) -> bool:
    options = [f"--{name}={c}" for name in ("target", "ignore") for c in getattr(choices, name)]
    runs = [train(file, f"--seed={n}", *options, *["--classes"] * choices.classes) for n in SEEDS]
    if not runs[0].printed.startswith("{"):
        print(f"{file.name}: refused. {runs[0].printed}")
        return False
    results, slowest = [json.loads(run.printed) for run in runs], max(run.seconds for run in runs)
    if not results[0]["held_out"]:
        print(f"{file.name}: too short to hold rows out")
        return True
    table = read_table(file.read_bytes(), choices)
    # With a rate given, these have the same rows and no trial.
    lessons = [from_table(table, seed=seed, rate=1) for seed in SEEDS]
    measure = "accuracy" if class_names(lessons[0]) else "miss"
    own = [result["held_out"][measure] for result in results]
    guessed = [result["guessing"]["held_out"] for result in results]
    leads = [mine - guess for mine, guess in zip(own, guessed, strict=True)]
    if measure == "accuracy":
        peer = fmean(map(theirs, lessons, SEEDS))
        good = peer - fmean(own) <= MOST_BEHIND and min(leads) >= 0
        said = f"{fmean(own):.1%} right, at worst {min(own):.1%}; scikit-learn {peer:.1%}"
        said += f"; guessing {fmean(guessed):.1%}"
    else:
        good = fmean(own) <= most and max(leads) <= 0
        said = f"misses by {fmean(own):.3g}, at worst {max(own):.3g}; guessing {fmean(guessed):.3g}"
    good &= slowest <= MOST_TO_TRAIN
    print(f"{file.name}: {said}; slowest {slowest:.1f} s{'' if good else '; MISSED'}", flush=True)
    return good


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
        started = sum(os.times()[:4])
        read_table(data)
        return sum(os.times()[:4]) - started

    short, long = sample(1_000), sample(10_000)
    quick = True
    for kind in long:
        few, many = (min(seconds(files[kind]) for _ in range(3)) for files in (short, long))
        print(f"{kind}, 10,000 rows of 17 columns: {many:.2f} s, {many / few:.1f}x that of 1,000")
        quick &= many < MOST_TO_READ and many / few <= MOST_GROWTH
    return quick


def zipped(parts: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx_of(rows: bytes) -> bytes:
    Workbook(file := BytesIO(), {"in_memory": True}).close()
    with zipfile.ZipFile(file) as empty:
        parts = {name: empty.read(name) for name in empty.namelist()}
    sheet, filled = "xl/worksheets/sheet1.xml", b"<sheetData>%b</sheetData>" % rows
    return zipped(parts | {sheet: parts[sheet].replace(b"<sheetData/>", filled)})


def refusals() -> bool:
    repeated = (
        b'<table:table table:name="A"><table:table-row table:number-rows-repeated="900000">'
        b'<table:table-cell table:number-columns-repeated="100" office:value-type="float" '
        b'office:value="1"/></table:table-row></table:table>'
    )
    ods = {"mimetype": b"application/vnd.oasis.opendocument.spreadsheet", "content.xml": repeated}
    files = {
        "5 MB of rows": b"1,2\n" * 1_250_000,
        "5 MB of empty lines": b"\n" * 5_000_000,
        "5 MB in one row": b"1," * 2_500_000,
        "an xlsx row of six million cells": xlsx_of(b"<row>%b</row>" % (b"<c/>" * 6_000_000)),
        "an xlsx of four million empty rows": xlsx_of(b"<row/>" * 4_000_000),
        "an xlsx of a million rows": xlsx_of(b"<row><c><v>1</v></c></row>" * 1_000_000),
        "an xlsx with a far cell": xlsx_of(b'<row><c r="CQ999999"><v>1</v></c></row>'),
        "an ods of 90 million cells": zipped(ods | {"META-INF/manifest.xml": b"<m/>"}),
    }
    quick = True
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            (file := Path(folder, "table")).write_bytes(data)
            printed, seconds, mebibytes = train(file)
            print(f"refusing {name}: {seconds:.2f} s, {mebibytes:.0f} MiB")
            quick &= printed.startswith("Error") and seconds < MOST_TO_REFUSE
            quick &= mebibytes < MOST_MEBIBYTES
    return quick


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    for option in ("--target", "--ignore", "--classes", "--most"):
        parser.add_argument(option, action="append", default=[])
    given = parser.parse_args()

    def about(file: Path, pairs: list[str]) -> tuple[str, ...]:
        return tuple(pair.partition("=")[2] for pair in pairs if pair.startswith(f"{file.name}="))

    # First, as a child's memory is counted from that of this process.
    results = [refusals(), reading()]
    for file in sorted(given.folder.iterdir()) if given.folder else []:
        if file.is_file() and file.suffix != ".md":
            target, ignore = about(file, given.target), about(file, given.ignore)
            choices = Choices(target=target, ignore=ignore, classes=file.name in given.classes)
            results.append(learning(file, choices, float([*about(file, given.most), "inf"][0])))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

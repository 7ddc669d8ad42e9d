"""The workbook as a viewer sees it, and as LibreOffice recalculates it."""

import csv
import io
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from random import Random

import openpyxl
import pytest
from PIL import Image

from parlour.languages import NAMES, language
from parlour.network import first_lesson, from_table, read_table
from parlour.network.classes import confusions
from parlour.network.guessing import guessing
from parlour.network.lesson import Example
from parlour.network.model import Network, Unit
from parlour.network.presets import preset
from parlour.network.table import Table
from parlour.network.workbook import picture, write_workbook
from parlour.network.workbook.book import most_steps
from parlour.refusal import Malformed, TooLarge
from tests.support.libreoffice import libreoffice
from tests.support.releases import for_a_release
from tests.support.students import by_libreoffice
from tests.support.tables import FRUIT

# Each is in the function lists of Excel, Google Sheets and LibreOffice.
FUNCTIONS = {"ABS", "AND", "AVERAGE", "COUNTIF", "EXP", "FIXED", "IF", "INDEX", "ISBLANK"}
FUNCTIONS |= {"ISFORMULA", "ISNUMBER", "MAX", "MIN", "MOD", "NOT", "EXACT", "FIND", "FORMULATEXT"}
FUNCTIONS |= {
    "INT",
    "LOG10",
    "OR",
    "SUBSTITUTE",
    "SUMPRODUCT",
    "MATCH",
    "SUM",
    "SUMXMY2",
    "IFERROR",
}
HEADINGS = ["=1+1", "{=2+2}", "<r>&</r>", "http://example.org", "@A1", "-x", "y", "z"]
YES_OR_NO = Table(["x", "y"], [[x, 5 if x % 7 < 4 else 9] for x in range(25)])
GIVENS = {"input_1": 0.8, "target_2": 0.2, "weight_3": -0.7, "bias_4": 0.1, "learning_rate": 1.5}
XOR_GIVENS = {"weight_2": 0.9, "learning_rate": 3}
WORDS = ["green", "purple*", "yellow <b>_x0041_"]
CLASSES = ["=1+1", "@melon", "plum?"]
FAR_APART = Table(["x", "big", "small"], [[x, 1e8 + x * 1e7, (2 + x) / 1e6] for x in range(4)])
# Steps of training on XOR. By the last, the gradients are lost in rounding.
EARLY, LATE = (0, 10_000), 40_000
# What a learner does to the formula that is printed.
SLIPS = {
    "w1′": lambda typed: typed.replace("-", "+"),
    "w2′": lambda typed: typed.partition("-")[0],
    "w3′": lambda typed: "='One step'!" + typed[1:].partition("-")[0],
    "b4′": lambda typed: typed.replace("-", "+"),
}
OTHER_FORMS = {
    "w1′": lambda typed: "=-" + "+".join(reversed(typed[1:].split("-"))),
    "w2′": lambda typed: re.sub(r"([A-Z])(\d)", r"$\1$\2", typed),
    "w3′": lambda typed: re.sub(r"- \w+", "- learning_rate", typed),
    "w4′": lambda typed: re.sub(r"- \w+", "- 0.5", typed),
    "w5′": lambda _: "=0.35891648",
    "net h1": lambda _: "=0.3775",
}


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


def load(data, stored=False):
    return openpyxl.load_workbook(io.BytesIO(data), data_only=stored)


def named(book, name):
    ((sheet, cell),) = book.defined_names[name].destinations
    return book[sheet][cell.replace("$", "")]


def series(book, kind, count):
    return [named(book, f"{kind}_{n}").value for n in range(1, count + 1)]


def cells(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row]


def by_symbol(sheet):
    return {row[2].value: row for row in sheet.iter_rows() if row[2].value}


def own_table():
    chance = Random(1)
    rows = [[7, *(round(chance.uniform(-50, 900), 1) for _ in range(7))] for _ in range(25)]
    return from_table(Table(HEADINGS, rows), hidden=5, targets=2, rate=2)


def fruit():
    """Classes, words and gaps, in words that a spreadsheet could take for more than text."""
    data = FRUIT
    for plain, odd in zip(
        ["green", "purple", "yellow", "lime", "melon", "plum"], WORDS + CLASSES, strict=True
    ):
        data = data.replace(plain.encode(), odd.encode())
    return from_table(read_table(data), hidden=3, rate=2)


@pytest.fixture(scope="module")
def written():
    return {
        "lesson": write_workbook(first_lesson()),
        "table": write_workbook(own_table(), 22),
        **{code: write_workbook(first_lesson(), 5, language(code)) for code in NAMES},
        "fruit": write_workbook(fruit(), 35),
        "far apart": write_workbook(from_table(FAR_APART, hidden=2, targets=2), 3),
        "yes or no": write_workbook(from_table(YES_OR_NO, hidden=2, rate=2), 20, language("pl")),
    }


def changed(data, **givens):
    book = load(data)
    for name, value in givens.items():
        named(book, name).value = value
    return book


def answered(data, wrong, slips=()):
    """Types each formula as the exercise prints it, with cells in place of the symbols."""
    book = load(data)
    sheet, slips = book["Exercise"], dict(slips)
    symbols = [c for row in sheet.iter_rows() for c in row if c.font.b and c.column in (3, 5, 7, 9)]
    places = {cell.value: cell.offset(column=1).coordinate for cell in symbols if cell.value}
    symbol = re.compile("|".join(map(re.escape, sorted(places, key=len, reverse=True))))
    for row in by_symbol(sheet).values():
        if row[10].data_type == "f":
            formula = symbol.sub(lambda found: places[found[0]], row[4].value)
            formula = formula.replace("exp", "EXP").replace("½", "0.5").replace("²", "^2")
            typed = "=" + formula.replace("×", "*").replace("−", "-")
            row[3].value = wrong.get(row[2].value, typed)
            if slip := slips.get(row[2].value):
                row[3].value = slip(typed)
    return book


def convert(folder, kind):
    libreoffice("--convert-to", kind, "--outdir", folder / "out", *folder.glob("*.xlsx"))


@pytest.fixture(scope="module")
def recalculated(written, judge, tmp_path_factory, pytestconfig):
    """LibreOffice keeps stored values, even wrong ones. Saving through openpyxl drops them."""
    folder = tmp_path_factory.mktemp("workbooks")
    release = pytestconfig.getoption("release")
    names = ["table", "en", *(["lv", "pl", "yes or no"] if release else [])]
    books = {name: load(written[name]) for name in names}
    books["lesson changed"] = changed(write_workbook(first_lesson(), 30), **GIVENS, train_biases=1)
    books["far out"] = changed(written["en"], input_1=-90_000)
    books["xor changed"] = changed(write_workbook(preset("xor", judge), 10), **XOR_GIVENS)
    books["table changed"] = load(written["table"])
    books["table changed"]["Examples"]["D11"] = 5_000
    books["exercise"] = answered(written["en"], {})
    wrong = {"w1′": "=0.15", "w5′": "=-0.35891648", "w6′": 0.408666186, "w7′": "x", "w8′": "=1/0"}
    books["exercise with slips"] = answered(written["en"], wrong)
    xor = preset("xor", judge)
    for steps in (*EARLY, LATE) if release else [LATE]:
        data = write_workbook(replace(xor, network=xor.train(steps)), 1)
        books[f"right after {steps}"] = answered(data, {})
        books[f"wrong after {steps}"] = answered(data, {}, SLIPS)
    books["other forms"] = answered(written["en"], {}, OTHER_FORMS)
    books |= {name: load(written[name]) for name in ("far apart", "fruit")}
    books["fruit changed"] = changed(written["fruit"], try_1=21, try_2=WORDS[2], try_3="no")
    books["fruit changed"]["Examples"]["D11"] = WORDS[0 if fruit().examples[0].inputs[1] else 1]
    books["fruit unknown"] = changed(written["fruit"], try_2="red")
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    assert named(load((folder / "en.xlsx").read_bytes(), True), "error_after").value is None
    convert(folder, "xlsx")
    return {name: load((folder / "out" / f"{name}.xlsx").read_bytes(), True) for name in books}


def assert_agrees(book, lesson, steps):
    step = next(lesson.steps())
    weights, biases = len(step.after.weights), len(step.after.biases)
    assert named(book, "error_before").value == close(step.error)
    assert named(book, "error_after").value == close(step.after.error(step.inputs, step.targets))
    assert series(book, "new_weight", weights) == close(step.after.weights)
    assert series(book, "new_bias", biases) == close(step.after.biases)
    errors = [row[1].value for row in book["Training"].iter_rows(min_row=5)]
    assert errors == close(
        [s.error for s, _ in zip(lesson.steps(), range(steps + 1), strict=False)]
    )
    assert series(book, "final_weight", weights) == close(lesson.train(steps).weights)
    assert series(book, "final_bias", biases) == close(lesson.train(steps).biases)


def test_a_viewer_that_does_not_calculate_shows_the_lesson(written):
    book = load(written["lesson"], stored=True)
    assert book.sheetnames == ["Network", "One step", "Training", "Exercise"]
    assert series(book, "input", 2) + series(book, "target", 2) == [0.05, 0.10, 0.01, 0.99]
    assert series(book, "weight", 8) == [0.15, 0.20, 0.25, 0.30, 0.40, 0.45, 0.50, 0.55]
    assert named(book, "error_after").value == close(0.291027774)
    assert_agrees(book, first_lesson(), 1_000)


def test_the_lesson_follows_its_changed_givens(recalculated):
    network = Network(
        [Unit([0.15, 0.20], 0.35), Unit([-0.7, 0.30], 0.35)],
        [Unit([0.40, 0.45], 0.60), Unit([0.50, 0.55], 0.1)],
    )
    examples = [Example(1, [0.8, 0.10], [0.01, 0.2])]
    lesson = replace(
        first_lesson(), network=network, examples=examples, learning_rate=1.5, train_biases=True
    )
    assert_agrees(recalculated["lesson changed"], lesson, 30)


def test_a_huge_input_does_not_overflow(recalculated):
    lesson = replace(first_lesson(), examples=[Example(1, [-90_000, 0.10], [0.01, 0.99])])
    assert_agrees(recalculated["far out"], lesson, 5)


def changed_xor(judge):
    lesson = preset("xor", judge)
    first, *others = lesson.network.hidden
    hidden = [Unit([first.weights[0], 0.9], first.bias), *others]
    return replace(lesson, network=replace(lesson.network, hidden=hidden), learning_rate=3)


def test_xor_follows_its_changed_givens(recalculated, judge):
    assert_agrees(recalculated["xor changed"], changed_xor(judge), 10)


@pytest.mark.release
def test_xor_converges_in_a_workbook_of_full_length(judge, tmp_path):
    books = {"xor": changed(write_workbook(preset("xor", judge)), **XOR_GIVENS)}
    book = load(by_libreoffice(books, tmp_path)["xor"], stored=True)
    assert_agrees(book, changed_xor(judge), 1_000)
    predicted = [row[3].value for row in book["Results"].iter_rows(min_row=11)]
    assert predicted == pytest.approx([0, 1, 1, 0], abs=0.1)


def test_the_scaling_follows_a_changed_example(recalculated):
    lesson = own_table()
    first, *others = lesson.examples
    first = first._replace(inputs=[7, 5_000, *first.inputs[2:]])
    assert_agrees(recalculated["table changed"], replace(lesson, examples=[first, *others]), 22)


@pytest.mark.parametrize(
    "name", ["en", *map(for_a_release, ("lv", "pl", "yes or no")), "table", "far apart", "fruit"]
)
def test_every_formula_stores_the_value_that_it_gives(written, recalculated, name):
    stored = load(written[name], stored=True)
    formulas = [cell for cell in cells(load(written[name])) if cell.data_type == "f"]
    assert len(formulas) > 300
    for cell in formulas:
        place = cell.parent.title, cell.coordinate
        value, fresh = (book[place[0]][place[1]].value for book in (stored, recalculated[name]))
        assert value is not None, place
        expected = fresh if isinstance(fresh, str) else pytest.approx(fresh, 1e-13, 1e-9)
        assert value == expected, place
        assert set(re.findall(r"([A-Z][A-Z0-9]*)\(", cell.value)) <= FUNCTIONS, place


def test_the_encoding_follows_a_changed_word_and_a_new_example_is_predicted(recalculated):
    lesson = fruit()
    first, *others = lesson.examples
    first = first._replace(inputs=[first.inputs[0], 0 if first.inputs[1] else 1, first.inputs[2]])
    lesson = replace(lesson, examples=[first, *others])
    book = recalculated["fruit changed"]
    assert_agrees(book, lesson, 35)
    network = lesson.train(35)
    outputs = network.forward(lesson.encode([21, 2, 0])).outputs
    assert [cell.value for cell in book["Try it"][22][:3]] == close(outputs)
    assert [named(book, "prediction_1").value] == lesson.predict(network, [21, WORDS[2], "no"])
    assert named(recalculated["fruit unknown"], "prediction_1").value == "?"
    counts = [[cell.value for cell in row] for row in book["Confusions"]["B8:D10"]]
    assert counts == confusions(lesson, lesson.answers(network))
    assert book["Confusions"]["B4"].value == close(guessing(lesson).held_out)


def test_words_and_classes_stay_text(written, recalculated):
    for book in load(written["fruit"]), recalculated["fruit"]:
        assert [(c.value, c.data_type) for c in book["Words"]["C"][4:7]] == [
            (w, "s") for w in CLASSES
        ]
        assert {(c.value, c.data_type) for c in book["Examples"]["F"][10:]} == {
            (w, "s") for w in CLASSES
        }


def test_always_the_mean_stands_under_a_quantitys_miss(recalculated):
    label, _, *misses = (cell.value for cell in recalculated["table"]["Results"][7][:4])
    assert (label, misses) == ("Always the mean", close(list(guessing(own_table())[1:3])))


def test_the_exercise_accepts_the_formulas_that_it_prints(recalculated):
    assert recalculated["en"]["Exercise"]["K3"].value == "0 / 39"
    assert recalculated["exercise"]["Exercise"]["K3"].value == "39 / 39"


def test_the_exercise_says_what_is_wrong(recalculated):
    sheet = recalculated["exercise with slips"]["Exercise"]
    rows = by_symbol(sheet)
    assert [rows[f"w{n}′"][10].value for n in (1, 2, 5, 6, 7, 8)] == [
        "✗ Not quite, try again",
        "✓ Right",
        "✗ Check the sign",
        "Right number. Now use a formula",
        "✗ That is not a number",
        "✗ That is not a number",
    ]
    assert sheet["K3"].value == "34 / 39"


def verdicts(book):
    return {symbol: row[10].value for symbol, row in by_symbol(book["Exercise"]).items()}


@pytest.mark.parametrize("steps", [*map(for_a_release, EARLY), LATE])
def test_a_wrong_formula_is_wrong_at_any_stage_of_training(recalculated, steps):
    assert recalculated[f"right after {steps}"]["Exercise"]["K3"].value == "48 / 48"
    wrong = recalculated[f"wrong after {steps}"]
    assert [verdicts(wrong)[symbol][0] for symbol in SLIPS] == ["✗"] * len(SLIPS)
    assert wrong["Exercise"]["K3"].value == f"{48 - len(SLIPS)} / 48"


def test_a_formula_may_take_another_form_but_a_typed_number_is_none(recalculated):
    assert [verdicts(recalculated["other forms"])[symbol] for symbol in OTHER_FORMS] == [
        *["✓ Right"] * 3,
        "✗ Not quite, try again",
        *["Right number. Now use a formula"] * 2,
    ]


@pytest.mark.release
def test_numbers_of_any_size_show_their_significant_digits(written, judge, tmp_path):
    xor = preset("xor", judge)
    trained = write_workbook(replace(xor, network=xor.train(10_000)), 2)
    (tmp_path / "a.xlsx").write_bytes(written["far apart"])
    (tmp_path / "b.xlsx").write_bytes(trained)
    convert(
        tmp_path, "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
    )

    def shown(name):
        with (tmp_path / "out" / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.reader(file))

    lesson = from_table(FAR_APART, hidden=2, targets=2)
    predicted = [float(text) for text in shown("a-Results")[10][4:6]]
    assert predicted == pytest.approx(lesson.answers(lesson.train(3))[0].predictions, 1e-3, 0)
    step = next(replace(xor, network=xor.train(10_000)).steps())
    assert float(shown("b-Training")[4][1]) == pytest.approx(step.error, 1e-3, 0)
    assert not any("0.0000 " in row[10] for row in shown("b-One step"))
    # Only a fixed format can run out of room, and show ###.
    fixed = [c for c in cells(load(written["far apart"], True)) if c.number_format != "General"]
    assert all(abs(cell.value) < 100 for cell in fixed if cell.value is not None)


def test_names_are_the_same_in_every_language_and_the_sheets_are_not(written):
    books = [load(written[code]) for code in NAMES]
    assert len({frozenset(book.defined_names) for book in books}) == 1
    assert len({book.sheetnames[0] for book in books}) == len(NAMES)


def test_headings_stay_text(written):
    heads = load(written["table"])["Examples"][10][2:10]
    assert [(cell.value, cell.data_type) for cell in heads] == [(h, "s") for h in HEADINGS]
    assert not any(cell.hyperlink for cell in heads)


def test_the_chart_carries_its_points_and_there_are_no_macros(written):
    with zipfile.ZipFile(io.BytesIO(written["lesson"])) as archive:
        chart = archive.read("xl/charts/chart1.xml").decode()
        assert not any(name.endswith(".bin") for name in archive.namelist())
    assert "Training'!$B$5:$B$1005" in chart.replace("Training!", "Training'!")
    assert chart.count("<c:pt ") == 2 * 1_001
    assert "0.29102777" in chart


def test_the_pictures_show_a_wire_between_its_ends_and_a_ring():
    def ink(png, *dots):
        image = Image.open(io.BytesIO(png)).convert("RGBA")
        return [image.getpixel(dot)[3] for dot in dots]

    wire = picture.wires(50, 50, ((10, 40),), "#102030")
    assert ink(wire, (0, 20), (50, 50), (99, 79), (0, 79), (99, 20)) == [255, 255, 255, 0, 0]
    assert Image.open(io.BytesIO(wire)).convert("RGBA").getpixel((0, 20)) == (16, 32, 48, 255)
    assert ink(picture.ring(50, "#102030"), (2, 50), (50, 50), (0, 0)) == [255, 25, 0]


def test_a_workbook_needs_neither_numpy_nor_a_temporary_folder():
    code = (
        "import sys, tempfile; sys.modules.update(numpy=None, PIL=None); tempfile.tempdir = '?';"
        "from parlour.network import first_lesson, workbook;"
        "print(workbook.write_workbook(first_lesson(), 1)[:2])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "b'PK'\n"


def test_the_limits_on_steps_and_cells():
    for steps in 0, 10_001:
        with pytest.raises(Malformed, match="1 to 10,000 steps"):
            write_workbook(first_lesson(), steps)
    rows = [[i % 2] * 20 for i in range(10_000)]
    largest = from_table(Table("abcdefghijklmnopqrst", rows), hidden=16, targets=4, rate=2)
    most = most_steps(largest)
    assert most >= 1_000
    with pytest.raises(TooLarge, match=f"most steps that fit is {most}"):
        write_workbook(largest, most + 1)

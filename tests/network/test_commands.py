import json
import re
import subprocess
import sys

import openpyxl
import pytest
from typer.testing import CliRunner

from parlour.network.commands import app
from parlour.refusal import Refusal
from tests.support.tables import FRUIT

XOR = "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), **options)


def parlour(*arguments):
    command = [sys.executable, "-m", "parlour", "network", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "xor.csv").write_text(XOR)
    return tmp_path / "xor.csv"


def test_train_gives_the_same_result_for_the_same_table_and_seed(table):
    printed = parlour("train", table, "--seed", 7, "--steps", 2000, "--json").stdout
    other = ("Title\n\n" + XOR.replace(",", ",0;")).replace("a,0;b,0;", "a;b;").encode("utf-16")
    again = json.loads(
        run("train", "-", "--seed", 7, "--steps", 2000, "--json", input=other).stdout
    )
    assert "starts with “Title”" in again["notes"].pop(0)
    assert again == json.loads(printed)
    assert run("train", table, "--seed", 8, "--steps", 2000, "--json").stdout != printed
    result = json.loads(printed)
    assert [p for (p,) in result["predictions"]] == pytest.approx([0, 1, 1, 0], abs=0.05)
    assert result["error_after"] < result["error_before"] / 100
    assert (result["trained_on"]["accuracy"], result["held_out"]) == (1, None)


def test_train_reports_on_the_patches_held_out():
    lines = run("train", "--preset", "patch", "--steps", 100).stdout.splitlines()
    assert "Accuracy" in lines[1]
    assert lines[-1].split()[:3] == ["Held", "out", "128"]


def test_the_workbook_ends_where_train_does(table, tmp_path):
    options = "--steps", 30, "--seed", 5, "--hidden", 2, "--rate", 0.7, "--no-biases"
    run("workbook", tmp_path / "out.xlsx", "--data", table, "--lang", "pl", *options)
    result = json.loads(run("train", table, "--json", *options).stdout)
    book = openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True)
    last = [cell.value for cell in book["Uczenie"][35]]
    assert last[0] == 30
    assert last[7:16] == pytest.approx(result["weights"] + result["biases"])
    assert (result["learning_rate"], result["train_biases"]) == (0.7, False)


def test_train_learns_classes_and_prints_its_notes(tmp_path):
    (file := tmp_path / "fruit.csv").write_bytes(FRUIT)
    options = file, "--ignore", "ripe", "--predict", "20,5;yellow"
    result = json.loads(run("train", *options, "--json").stdout)
    assert (result["inputs"], result["classes"]) == (["size", "skin"], ["lime", "melon", "plum"])
    assert result["predictions"][:3] == [["plum"], ["lime"], ["melon"]]
    assert result["prediction"] == ["melon"]
    assert "Column A (id) is left out, as it only numbers the rows. (--keep A)" in result["notes"]
    printed = run("train", *options).stdout
    assert all(f"Note: {note}" in printed for note in result["notes"])
    assert "Always plum" in printed
    assert re.search(r"Row 2: [\d.]+; \w+ → plum", printed)


def test_a_quantity_is_set_beside_always_the_mean(tmp_path):
    (file := tmp_path / "t.csv").write_text("x,y\n1,11\n2,5\n4,2")
    good, untrained = (
        json.loads(run("train", file, "--json", *o).stdout) for o in ([], ["--steps=0"])
    )
    assert (good["guessing"]["answer"], good["guessing"]["miss"]) == ([6], pytest.approx(10 / 3))
    useless = "The network does no better than guessing the mean every time."
    assert (useless in good["notes"], useless in untrained["notes"]) == (False, True)
    printed = run("train", file, "--steps", 0).stdout
    assert re.search(rf"Mean miss +Always the mean.*3\.333\s+{useless}", printed, re.DOTALL)


def test_a_network_that_says_the_same_to_everything_is_no_better_than_guessing():
    result = json.loads(run("train", "--preset", "ring", "--steps", 1, "--json").stdout)
    assert result["held_out"]["accuracy"] > result["guessing"]["held_out"]
    assert result["notes"] == ["The network does no better than guessing 0 every time."]


def test_the_trials_rate_is_the_workbooks_too_and_a_given_rate_needs_no_trial(tmp_path):
    (file := tmp_path / "fruit.csv").write_bytes(FRUIT)
    chosen, given = (
        json.loads(run("train", file, "--json", *o).stdout) for o in ([], ["--rate=2"])
    )
    assert (
        f"rate of {chosen['learning_rate']:g} and {chosen['steps']:,} steps" in chosen["notes"][-1]
    )
    assert (given["learning_rate"], given["steps"], given["notes"]) == (
        2,
        10_000,
        chosen["notes"][:-1],
    )
    run("workbook", tmp_path / "out.xlsx", "--data", file, "--steps", 1)
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    [(sheet, cell)] = book.defined_names["learning_rate"].destinations
    assert book[sheet][cell].value == chosen["learning_rate"]


def test_a_single_input_may_be_typed_with_a_decimal_comma(tmp_path):
    (file := tmp_path / "t.csv").write_text("x,y\n1,2\n2,5\n4,7")
    comma, point = (run("train", file, "--predict", x, "--json").stdout for x in ("2,5", "2.5"))
    assert json.loads(comma)["prediction"] == json.loads(point)["prediction"]


def test_the_workbook_takes_the_same_choices(tmp_path):
    (file := tmp_path / "t.csv").write_text("kind,x,y,z\n1,2,5,0\n2,3,7,0\n3,1,1,1\n1,4,4,9")
    options = "--target", "a", "--classes", "--ignore", "z", "--ignore", "C", "--steps", 1
    result = json.loads(run("train", file, "--json", *options).stdout)
    assert (result["inputs"], result["targets"], result["classes"]) == (
        ["x"],
        ["kind"],
        list("123"),
    )
    assert (
        "has 3 classes" in run("workbook", tmp_path / "out.xlsx", "--data", file, *options).stdout
    )
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [cell.value for cell in book["Words"]["A"][3:]] == ["kind", "1", "2", "3"]


def test_a_bad_table_is_named_and_the_older_workbook_is_kept(table, tmp_path):
    table.write_text(XOR + "1,maybe,0\n")
    (tmp_path / "out.xlsx").write_text("older")
    done = parlour("workbook", tmp_path / "out.xlsx", "--data", table)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Row 6, column B (b)" in done.stderr
    assert (tmp_path / "out.xlsx").read_text() == "older"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("train missing.csv", "Cannot read missing.csv"),
        ("train .", "Cannot read"),
        ("train", "Name a table"),
        ("train xor.csv --preset xor", "not both"),
        ("train xor.csv --targets 3", "at least one column of inputs"),
        ("train xor.csv --target z", "There is no column “z”. There are A (a), B (b) and C (y)"),
        ("train xor.csv --target y --ignore C", "both used and left out"),
        ("train --preset xor --classes", "Only a table"),
        ("train xor.csv --rate nan", "100"),
        ("workbook xor.csv", "must end in .xlsx"),
        ("workbook mine.xlsx --data mine.xlsx", "overwrite the table"),
        ("workbook nowhere/out.xlsx", "Cannot write"),
        ("workbook out.xlsx --lang de", "no language"),
    ],
)
def test_a_mistake_is_explained(table, monkeypatch, arguments, cause):
    monkeypatch.chdir(table.parent)
    table.with_name("mine.xlsx").write_text(XOR)
    result = run(*arguments.split())
    assert result.exit_code != 0
    assert cause in (
        str(result.exception) if isinstance(result.exception, Refusal) else result.stderr
    )
    assert sorted(path.name for path in table.parent.iterdir()) == ["mine.xlsx", "xor.csv"]


def test_the_heavy_libraries_wait_until_they_are_needed():
    code = "import sys, parlour.commands, parlour.network.operations; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "parlour.network.table" in loaded
    assert not {"numpy", "openpyxl", "xlsxwriter"} & set(loaded)

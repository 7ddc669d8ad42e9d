import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from parlour import fields
from parlour.fields.commands import app
from parlour.fields.reading import read_board
from tests.fields.oracle import replay
from tests.support.commands import run_parlour


def run(*arguments, given=None):
    result = CliRunner().invoke(app, arguments, input=given, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def process(*arguments, given="", **environment):
    return subprocess.run(
        [sys.executable, "-m", "parlour", "fields", *arguments],
        input=given,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **environment},
    )


def test_solve_for_points_prefers_one_long_path_to_two_short_ones():
    answer = json.loads(run("solve", "--points", "--json", given="AAAA\nAAAA"))
    assert (len(answer.pop("paths")), answer) == (1, {"points": 660, "left": 0, "proven": True})
    said = run("solve", "--points", given="AAAAAB")
    assert said.endswith("This line earns 55 points, and leaves 1. No line earns more.\n")


def test_deal_prints_the_seeds_board():
    deal = fields.deal(level=9, seed=7)
    assert run("deal", "--level", "9", "--seed", "7") == f"{deal.board}\n"
    assert json.loads(run("deal", "--level", "9", "--seed", "7", "--json")) == {
        "level": 9,
        "seed": 7,
        "name": deal.name,
        "seconds": 180,
        "board": deal.board.lines(),
        "solution": deal.solution,
    }


def test_a_random_deal_tells_its_seed():
    dealt = json.loads(run("deal", "--level", "40", "--json"))
    assert fields.deal(level=40, seed=dealt["seed"]).board.lines() == dealt["board"]


@pytest.mark.parametrize("flags", [[], ["--json"], ["--solution"]])
def test_whatever_deal_prints_can_be_solved(flags):
    dealt = run("deal", "--journey", *flags)
    result = json.loads(run("solve", "--json", "--seconds", "60", given=dealt))
    assert replay(fields.journey(1).board, result["paths"]).left == result["left"] == 0


def test_a_terminal_gets_colours():
    assert (
        "\x1b[" in process("deal", "--journey", FORCE_COLOR="1", TERM="xterm", NO_COLOR="").stdout
    )


def test_a_hint_marks_its_path_on_a_picture_of_the_board(tmp_path):
    file = tmp_path / "my board.txt"
    file.write_text("BCDE\r\nAAAA\r\n", encoding="utf-16")
    *picture, advice, verdict = run("hint", str(file)).splitlines()
    assert read_board("\n".join(picture).replace("*", "G").encode()).lines() == ["BCDE", "GGGG"]
    assert advice == "Try a1 b1 c1 d1 (40 points)"
    assert verdict == "The board cannot be cleared. Best play leaves 4."


def test_a_hint_as_json():
    assert json.loads(run("hint", "-", "--json", given="AAA\nBAB")) == {
        "path": None,
        "clears": False,
        "left": 6,
        "proven": True,
    }


def test_solve_shows_each_step():
    shown = run("solve", "--steps", given="AAAA\nBBBB")
    assert (shown.count("*"), shown.count("40 points")) == (8, 2)
    assert shown.endswith("The board can be cleared.\n")


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["solve"], "AAAA\nAXAA", "Row 2 from the top has “X”"),
        (["hint", "nowhere.txt"], "", "does not exist"),
        (["deal", "--level", "41"], "", "no level “41”"),
        (["deal", "--journey", "--seed", "1"], "", "have no seed"),
    ],
)
def test_bad_input_gets_its_cause_and_no_traceback(arguments, given, cause):
    result = run_parlour("fields", *arguments, given=given)
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert cause in result.stderr


def test_deal_takes_a_size_and_colours():
    printed = run("deal", "--level", "9", "--seed", "7", "--size", "6", "--colours", "3")
    assert printed.split() == fields.deal(level=9, seed=7, size=6, colours=3).board.lines()

import json
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from parlour.icecream import Rules
from parlour.icecream.coach.puzzles import GRADES
from parlour.icecream.commands import app
from parlour.icecream.commands.coaching import Grade
from parlour.refusal import Refusal
from tests.support.claims import total_by_replay


def run(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_hint():
    command = "hint --level hard 1111:.... 2345:xxo --draft 1..."
    advice = json.loads(run(f"{command} --json"))
    assert (advice["remaining"], advice["exact"]) == (12, True)
    assert "strawberry (1) cannot be in the code" in advice["hints"][-1]
    assert f"Best guess: {advice['guess']}" in run(command)
    assert run("hint 1234:XXXX") == "The code is cracked: 1234\n"


def test_solve():
    game = json.loads(run("solve 1233 --level hard --doubles --json"))
    assert game["rows"][-1] == {"guess": "1233", "pegs": "XXXX"}
    assert game["points"] == 10 - len(game["rows"])
    assert run("solve 1234") == "1234 XXXX\nCracked on try 1: 7 points.\n"


def test_review():
    command = "review 123 456 456 123 --level medium"
    assert [row["cost"] for row in json.loads(run(f"{command} --json"))["guesses"]][:2] == [0, 1]
    assert "120 to 6" in run(command)
    assert "Row 2 was a repeat." in run(command)
    assert json.loads(run(f"{command} --json"))["words"]["lead"][0] == "Cracked on try 3!"


def test_total():
    assert json.loads(run("total --level classic --json"))["total"] == 5625
    assert run("total --level medium") == "436 tries for 120 codes: 3.6333 on average.\n"


@pytest.mark.parametrize(
    ("options", "codes", "total"),
    [
        ("--places 3 --flavours 4", 64, 206),
        ("--places 3 --repeats none", 120, 436),
        ("--level hard --places 3 --repeats pair", 210, 828),
        ("--level medium --flavours 4 --pegs by-place", 24, 54),
        ("--level bulls --places 2 --flavours 3 --repeats any", 9, 21),
    ],
)
def test_options_make_other_rules(options, codes, total):
    found = json.loads(run(f"total {options} --json"))
    assert (found["codes"], found["total"], found["exact"]) == (codes, total, True)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("hint --places 7", "at most 6 places"),
        ("solve 12345 --places 5 --flavours 4 --repeats none", "too few flavours"),
        ("hint --level bulls 1123:X", "a guess cannot use a flavour twice"),
        ("total --level classic --rows 4", "It cannot be done"),
        ("strategy --level classic --most 4", "It cannot be done"),
        ("deal --places 6 --flavours 10", "too large for a puzzle"),
    ],
)
def test_impossible_rules_get_a_reason(command, reason):
    with pytest.raises(Refusal, match=reason):
        run(command)


def test_large_rules_are_said_to_be_estimated():
    said = run("hint --places 6 --flavours 10 112233:XO 000000:")
    assert "liquorice (0) cannot be in the code" in said
    assert "(an estimate)" in said
    assert "Best" not in said
    assert "digit 0 cannot be in the code" in run("hint --level bulls 0123: --draft 0")
    assert json.loads(run("solve 0912 --level bulls --json"))["rows"][-1]["guess"] == "0912"
    assert "estimate" in run("review --level master 18273 11223")


def test_strategy():
    command = "strategy --level medium"
    found = json.loads(run(f"{command} --json"))
    assert list(found) == ["total", "worst", "exact", "tree"]
    assert (found["total"], found["exact"]) == (436, True)
    assert f"Open with {found['tree']['guess']}" in run(command)

    dot = run("strategy --level junior --dot")
    guesses = dict(re.findall(r'(?m)^  (\d+) \[label="(\d+)"', dot))
    edges = re.findall(r'(\d+) -> (\d+) \[label="(.+)"', dot)

    def drawn(number):
        below = {pegs: drawn(child) for parent, child, pegs in edges if parent == number}
        return {"guess": guesses[number], "next": below}

    assert total_by_replay(Rules.for_level("junior"), drawn("0"))[0] == 54


@pytest.mark.parametrize(
    ("level", "grade"), [*zip(["master", "bulls", "hard"], GRADES, strict=True)]
)
def test_a_dealt_puzzle_is_solved_by_a_hint(level, grade):
    command = f"deal --level {level} --grade {grade} --seed 3"
    puzzle = json.loads(run(f"{command} --json"))
    rows = " ".join(f"{row['guess']}:{row['pegs']}" for row in puzzle["rows"])
    assert json.loads(run(f"hint --level {level} {rows} --json"))["guess"] == puzzle["code"]
    assert puzzle["code"] not in run(command)
    assert puzzle["code"] in run(f"{command} --answer")


def test_the_command_offers_every_grade():
    assert tuple(Grade) == GRADES


def test_a_bad_row_gets_a_reason_and_no_traceback():
    command = [sys.executable, "-m", "parlour", "icecream", "hint", "1234:XO..", "1234"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.strip() == "Error: Row 2: A row needs a guess and its pegs."


def test_the_commands_load_without_numba():
    script = (
        "import sys, parlour.commands; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0

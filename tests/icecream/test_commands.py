import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from parlour.icecream.coach.puzzles import GRADES
from parlour.icecream.commands import Grade, app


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


@pytest.mark.parametrize("grade", GRADES)
def test_a_dealt_puzzle_is_solved_by_a_hint(grade):
    command = f"deal --level hard --grade {grade} --seed 3"
    puzzle = json.loads(run(f"{command} --json"))
    rows = " ".join(f"{row['guess']}:{row['pegs']}" for row in puzzle["rows"])
    assert json.loads(run(f"hint --level hard {rows} --json"))["guess"] == puzzle["code"]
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

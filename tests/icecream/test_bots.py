"""Real bots in real processes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from parlour.icecream import Rules
from parlour.icecream.bots import contest_codes, play_bot

EXAMPLES = Path(__file__).parents[2] / "examples" / "bots"
FIRST_FIT, KNUTH = str(EXAMPLES / "first_fit.py"), str(EXAMPLES / "knuth.py")
CLASSIC, JUNIOR = Rules.for_level("classic"), Rules.for_level("junior")


def played(file, rules, seconds=600):
    return play_bot(str(file), rules, contest_codes(rules), seconds)


@pytest.mark.parametrize(
    ("bot", "total", "worst"),
    [(FIRST_FIT, 7471, 9), pytest.param(KNUTH, 5801, 5, marks=pytest.mark.release)],
    ids=["first fit", "Knuth"],
)
def test_the_examples_reach_their_published_totals(bot, total, worst):
    result = played(bot, CLASSIC)
    assert (result.total, result.worst, result.uncracked, result.codes) == (total, worst, 0, 1296)


def test_large_rules_are_played_on_one_sample():
    rules = Rules(6, 10, "pair", False, 12)
    codes = contest_codes(rules)
    assert codes == contest_codes(rules)
    assert len(set(map(rules.check_code, codes))) == 1000
    assert {code[0] for code in codes} == set(rules.digits)


def test_a_bot_that_hangs_is_ended(tmp_path):
    (bot := tmp_path / "bot.py").write_text("while True: pass")
    assert played(bot, JUNIOR, seconds=0.1).error == "It did not load: it took more than 0.1 s."


def test_bots_that_fail_are_reported_and_the_rest_go_on(tmp_path):
    failing = {
        "return 1 / len(rows)": "On the empty board, it crashed at line 3 with ZeroDivisionError",
        "return '12' if rows else '123'": "After 123:",
        "return '129'": "it made an illegal guess.",
        "return 123": "it returned",
        "os._exit(3)": "its process ended.",
    }
    files = []
    for number, body in enumerate([*failing, "print('chatter'); return '123'"]):
        files.append(tmp_path / f"{number}.py")
        files[-1].write_text(f"import os\ndef guess(rules, rows):\n    {body}\n")
    files += [tmp_path / "missing.py", KNUTH, FIRST_FIT]
    command = [sys.executable, "-m", "parlour", "icecream", "bots", "--level", "junior", "--json"]
    *failed, stubborn, missing, knuth, first = json.loads(subprocess.check_output(command + files))

    for result, reason in zip([*failed, missing], [*failing.values(), "no such file"], strict=True):
        assert reason in result["error"]
        assert result["total"] is result["rank"] is None
    # It cracks one code at once, and each of the others outlasts six rows.
    assert (stubborn["total"], stubborn["uncracked"], stubborn["rank"]) == (1 + 23 * 7, 23, 3)
    assert (knuth["bot"], knuth["total"], knuth["rank"]) == (KNUTH, 54, 1)
    assert first["total"] >= 54

"""What a class's games show: ideas mastered, next week's tasks, and trends."""

from collections import Counter
from random import Random

import pytest

from parlour.classroom.classwork.homework import OCCASION
from parlour.classroom.classwork.ideas import ideas_of
from parlour.classroom.classwork.proposing import propose
from parlour.classroom.classwork.trends import Tally, change_between, halves, trend_of
from parlour.classroom.classwork.work import SetWork, Work, WorkedGame
from parlour.core.game import Move
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Seat, StoredGame
from parlour.core.shapes import read
from parlour.fields.feature import FEATURE as FIELDS
from parlour.icecream.feature import FEATURE as ICECREAM

FEATURES = {"icecream": ICECREAM, "fields": FIELDS}
SUBJECTS = {name: feature.subject for name, feature in FEATURES.items()}


def puzzles(game, *numbers):
    return [(game, {"puzzle": number}) for number in numbers]


def deal(name, options):
    game = FEATURES[name].game
    chosen = read(game.options, {**SUBJECTS[name].defaults(), **options})
    setup = game.set_up(chosen, OCCASION, Random(1))
    return Sitting.begin(game, StoredGame("id", name, game.version, setup, (Seat("p"),), 0.0))


def played(sitting, actions):
    return sitting.caught_up(sitting.stored, [Move(0, action, 1.0) for action in actions])


def go(number, task, name, options, how):
    """`how` is + (flawless), h (helped), a number of tries, - (given up) or . (only opened)."""
    sitting = deal(name, options)
    setup = sitting.stored.setup
    if name == "icecream":
        right = [{"guess": setup["codes"][0]}]
        miss = [
            {"guess": next(c for c in sitting.state.match.rules.codes() if c != setup["codes"][0])}
        ]
    else:
        right = [{"path": path.split()} for path in setup["deal"]["solution"]]
        miss = [right[0], {"undo": True}]
    plays = {".": [], "-": [{"give_up": True}], "+": right, "h": right}
    actions = plays[how] if how in plays else miss * (int(how) - 1) + right
    outlook = played(sitting, actions).outlook()
    standing = outlook.standings[0]
    progress = standing.score, standing.done, bool(actions), 0, how == "h"
    return Work(number, task, "id", name, *progress, 1.0, outlook.ends_at, standing.summary)


def week(tasks, *pupils):
    """Each pupil is a letter of `go` for each task."""
    work = [
        go(number, task, *tasks[task - 1], how)
        for number, hows in enumerate(pupils, 1)
        for task, how in enumerate(hows, 1)
    ]
    return SetWork("code", 0.0, tasks, work)


def proposed(*homework):
    return [
        (p["task"].get("puzzle") or p["task"]["level"], str(p["why"]))
        for p in propose(SUBJECTS, homework)
    ]


@pytest.mark.parametrize("game", FEATURES)
def test_mastery_takes_three_of_the_last_four_puzzles_at_the_first_try_without_help(game):
    states = {
        "+++..": "mastered",
        "-+2++": "mastered",
        "++...": "on_the_way",
        "++h..": "on_the_way",
        "++2..": "on_the_way",
        "+++--": "on_the_way",
        ".....": "not_begun",
    }
    homework = [week(puzzles(game, 1, 2, 3, 4, 5), *states)]
    ideas = [ideas_of(SUBJECTS, homework, number)[0] for number in range(1, len(states) + 1)]
    assert [idea["state"] for idea in ideas] == list(states.values())
    assert str(ideas[1]["account"]) == "Solved 4 of 5 puzzles; at the first try without help: 3"


def test_neither_one_puzzle_thrice_nor_a_second_go_is_mastery():
    thrice = [week(puzzles("fields", 13), "+")] * 3
    assert [(i["chapter"], i["flawless"]) for i in ideas_of(SUBJECTS, thrice, 1)] == [(2, 1)]
    tasks = [*puzzles("icecream", 8, 9, 10, 11), ("icecream", {}), ("fields", {"endless": True})]
    both = week(tasks, ".-++")._replace(work=[*week(tasks, ".-").work, *week(tasks, ".+++").work])
    assert [(str(i["title"]), i["state"]) for i in ideas_of(SUBJECTS, [both], 1)] == [
        ("Brown stays", "not_begun"),
        ("Beige moves", "on_the_way"),
    ]
    assert ideas_of(SUBJECTS, [both, week(tasks, ".+")], 1)[1]["state"] == "mastered"


def test_what_was_hard_comes_again_and_what_was_easy_moves_on():
    tasks = [*puzzles("icecream", 9, 10, 11), ("icecream", {}), *puzzles("fields", 1, 2, 3)]
    first = week(tasks, "-h+++++", "44+6+2+", "+++++++", "+++++--", ".......", ".......")
    assert proposed(first) == [
        *[(n, "2 of 4 who tried “Beige moves” found it hard") for n in (12, 13, 14)],
        ("medium", "4 of 4 managed “Easy code”, so the class moves on"),
        *[
            (n, "3 of 4 managed “A group is not a path”, so the class moves on")
            for n in (13, 14, 15)
        ],
    ]
    # The two who found it hard have caught up.
    second = week(puzzles("icecream", 12, 13, 14), "+++", "++-")
    assert (17, "4 of 4 managed “Beige moves”, so the class moves on") in proposed(first, second)


def test_a_class_with_no_work_gets_a_first_week():
    unopened = week(puzzles("fields", 40), ".")
    assert proposed() == proposed(unopened)
    assert [task for task, _ in proposed()] == ["junior", 1, 2, 3, "easy", 1, 2, 3]


def test_a_class_that_follows_the_proposals_climbs_both_ladders_to_their_ends():
    homework = [week([*puzzles("icecream", 1, 2, 3), *puzzles("fields", 1, 2, 3)], "++++++")]
    for _ in range(10):
        tasks = [dict(each["task"]) for each in propose(SUBJECTS, homework)]
        homework.append(week([(task.pop("game"), task) for task in tasks], "++++++"))
    assert [idea["state"] for idea in ideas_of(SUBJECTS, homework, 1)] == ["mastered"] * 15
    assert proposed(*homework)[0][1] == "1 of 1 managed “Fiendish”; this keeps it fresh"


def test_a_long_week_stays_long_and_repeats_no_puzzle():
    numbers = [task for task, _ in proposed(week(puzzles("icecream", *range(1, 21)), "+" * 20))]
    assert len(set(numbers)) == len(numbers) == 20


def test_a_trend_counts_each_week_and_claims_a_change_only_with_enough_games():
    def board(*cells):
        sitting = played(deal("fields", {"board": ["AB"] * 6}), [{"path": cells}])
        return WorkedGame(1, 1, sitting.stored, sitting.moves)

    def trend(*weeks):
        return trend_of(FIELDS.game, FIELDS.subject, list(enumerate(weeks)), 2.0)

    whole = [f"a{row}" for row in range(1, 7)]
    strands, safe = board(*whole[:4]), board(*whole)
    better = trend([strands] * 6, [], [safe] * 7)
    assert [tuple(point.values()) for point in better["points"]] == [
        (0, 6, 6),
        (1, 0, 0),
        (2, 0, 7),
    ]
    assert str(better["verdict"]) == (
        "Less often than before: 6 of 6 boards at first, and 0 of 7 boards lately."
    )
    assert trend([safe] * 6, [strands] * 6)["change"] == "worse"
    assert trend([safe] * 6, [safe] * 6)["change"] == "unclear"
    assert trend([strands] * 5, [safe] * 9)["change"] == "too_few"
    assert trend([strands] * 6 + [safe] * 6)["change"] == "too_few"
    assert trend([], []) is trend() is None


def changes(rates, longest):
    """Of 500 pupils with four games a week. A muddled game slips on most rows, and lasts longer."""
    chance = Random(22)

    def game(rate):
        muddled = chance.random() < rate
        rows = chance.randint(1, longest if muddled else (longest + 1) // 2)
        return Tally(sum(chance.random() < (0.9 if muddled else 0.05) for _ in range(rows)), rows)

    terms = ([[game(rate) for _ in range(4)] for rate in rates] for _ in range(500))
    return Counter(change_between(*halves(term)) for term in terms)


@pytest.mark.parametrize("longest", [1, 9])
def test_a_pupil_who_does_not_change_is_seldom_said_to_have(longest):
    for rates in ([0.5] * 4, [0.15] * 4, [0.4] * 12):
        assert changes(rates, longest)["unclear"] >= 485
    assert changes([0.7] * 6 + [0.15] * 6, longest)["better"] >= 375

from collections import Counter

import pytest

from parlour.core.game import Move, Viewer
from parlour.icecream.game import IceCreamCode
from parlour.refusal import Illegal, Malformed
from tests.support import rules
from tests.support.rules import set_up, start

GAME = IceCreamCode()
OWN = {"length": 6, "flavours": 10, "repeats": "any", "positional": False, "rows": 20}


def begin(seats=2, **options):
    return start(GAME, set_up(GAME, options, seats=seats))


def play(state, *actions):
    return rules.play(GAME, state, *actions, at=0)


def view(state, *seats, sealed=False):
    return GAME.view(state, Viewer(frozenset(seats), sealed), 0)


def duel(state, tries, code="1234"):
    misses = [{"guess": "1" * len(code)}] * (tries - 1)
    return play(state, {"code": code}, *misses, {"guess": code})


@pytest.mark.parametrize(
    ("level", "code", "tries", "points"),
    [("easy", "1234", 5, 3), ("medium", "123", 4, 6), ("hard", "1234", 1, 9)],
)
def test_a_cracked_code_earns_a_point_for_each_empty_row(level, code, tries, points):
    assert view(duel(begin(level=level), tries, code), 1)["scores"] == [0, points]


def test_cracked_on_the_last_row_scores_nothing_but_counts_as_cracked():
    state = duel(begin(level="easy"), 8)
    assert (view(state, 1)["cracked"], view(state, 1)["points"]) == (True, 0)
    assert GAME.standings(state)[1].bests == {"icecream.easy": 0}


def test_an_uncracked_code_scores_nothing_and_is_shown():
    state = play(begin(level="easy"), {"code": "1234"}, *[{"guess": "5678"}] * 8)
    seen = view(state, 1)
    assert (seen["cracked"], seen["points"], seen["code"]) == (False, 0, "1234")
    assert GAME.standings(state)[1].bests == {}
    with pytest.raises(Illegal, match="revealed"):
        play(state, {"guess": "1234"})


@pytest.mark.parametrize("seats", range(2, 7))
def test_in_a_round_everyone_sets_once_and_guesses_once(seats):
    state = begin(seats, level="hard", rounds=2, first=1)
    assert view(state)["setter"] == 1
    turns = []
    while GAME.ends_at(state) is None:
        if turns:
            state = play(state, {"next": True})
        turns.append(view(state))
        state = duel(state, 3)
    for role in ("setter", "guesser"):
        had = Counter((turn["round"], turn[role]) for turn in turns)
        assert had == {(round, seat): 1 for round in (1, 2) for seat in range(seats)}
    assert view(state)["winners"] == list(range(seats)), "a tie is a shared win"


def test_most_points_wins():
    state = duel(play(duel(begin(level="hard"), 2), {"next": True}), 5)
    assert (view(state)["status"], view(state)["scores"]) == ("over", [5, 8])
    assert view(state)["winners"] == [1]


def test_alone_the_computer_sets_each_rounds_code():
    setup = set_up(GAME, {"level": "hard", "rounds": 5})
    state = play(start(GAME, setup), {"guess": setup["codes"][0]})
    for code in setup["codes"][1:]:
        assert view(state, 0)["status"] == "cleared"
        state = play(state, {"next": True}, {"guess": code})
    assert (view(state, 0)["status"], view(state, 0)["score"]) == ("over", 45)
    assert len(set(setup["codes"])) > 1


def test_only_a_setter_on_a_device_of_their_own_sees_the_code():
    state = play(begin(3), {"code": "1234"})
    assert view(state, 0)["code"] == "1234"
    for seats in [(1,), (2,), (0, 1), (0, 1, 2), ()]:
        assert "code" not in view(state, *seats)


def test_a_sealed_game_keeps_its_code_after_the_reveal():
    state = play(begin(1), {"give_up": True})
    assert "code" in view(state, 0)
    assert "code" not in view(state, 0, sealed=True)


def test_nobody_moves_out_of_turn():
    with pytest.raises(Illegal, match="another player"):
        GAME.apply(begin(), Move(1, {"code": "1234"}, 0))
    with pytest.raises(Illegal, match="not been set"):
        play(begin(), {"guess": "1234"})
    with pytest.raises(Illegal, match="still being guessed"):
        play(begin(), {"random_code": True}, {"next": True})


def test_the_players_choose_the_flavours_to_set_aside():
    flavours = view(begin(level="hard", aside=["mango", "strawberry"]))["flavours"]
    assert list(flavours) == ["vanilla", "pistachio", "blueberry", "chocolate", "cherry", "mint"]


def test_own_rules_are_stored_with_the_game_and_set_no_best():
    setup = set_up(GAME, {"rules": OWN}, seats=2)
    assert setup["rules"] == OWN | {"guess_repeats": True}
    state = duel(start(GAME, setup), 3, "909012")
    seen, standing = view(state, 1), GAME.standings(state)[1]
    assert (seen["level"], seen["points"], seen["flavours"][8:]) == (
        "own",
        17,
        ("plum", "liquorice"),
    )
    assert str(GAME.caption(standing.summary)) == str(seen["title"]) == "Own rules, 6 of 10"
    assert standing.bests == {}
    assert GAME.statistics([standing.summary])["own"]["by_tries"] == [0, 0, 1] + [0] * 17


def test_a_level_is_a_name_for_its_rules():
    by_rules = set_up(GAME, {"rules": OWN | {"length": 5, "flavours": 8, "rows": 12}})
    assert by_rules == set_up(GAME, {"level": "master"})
    assert GAME.is_sound(start(GAME, by_rules))
    roomier = by_rules | {"rules": by_rules["rules"] | {"rows": 20}}
    assert not GAME.is_sound(start(GAME, roomier)), "A file could forge the level's record"


def test_bulls_and_cows_has_digits_for_flavours():
    state = play(begin(level="bulls"), {"code": "0123"})
    assert "".join(view(state)["flavours"]) == "1234567890"
    with pytest.raises(Illegal, match="a guess cannot use a flavour twice"):
        play(state, {"guess": "0012"})
    assert GAME.standings(play(state, {"guess": "0123"}))[1].bests == {"icecream.bulls": 9}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "brutal"}, "no level “brutal”"),
        ({"level": ["easy"]}, "no level"),
        ({"doubles": "yes"}, "true or false"),
        ({"rounds": 0}, "from 1 to 20"),
        ({"rounds": True}, "from 1 to 20"),
        ({"first": 2}, "from 0 to 1"),
        ({"level": "hard", "aside": ["mint", "mint"]}, "exactly 2 of"),
        ({"level": "hard", "aside": ["mint", "plum"]}, "exactly 2 of"),
        ({"level": "easy", "aside": ["mint", "mango"]}, "all eight"),
        ({"level": "bulls", "aside": ["mint"]}, "all eight"),
        ({"level": "master", "doubles": True}, "no doubles"),
        ({"level": "own"}, "no level “own”"),
        ({"level": "easy", "rules": OWN}, "not both"),
        ({"doubles": True, "rules": OWN}, "not both"),
        ({"puzzle": 1, "rules": OWN}, "no other options"),
        ({"rules": OWN | {"length": 1}}, "2 to 6 places"),
        ({"rules": OWN | {"rows": 21}}, "4 to 20 rows"),
        ({"rules": OWN | {"flavours": 5, "repeats": "none"}}, "at least 6"),
        ({"rules": OWN | {"positional": 1}}, "true or false"),
        ({"rules": {"length": 4}}, "“flavours” is missing"),
        ({"seed": 7}, "“seed” is not known"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause):
    with pytest.raises(Malformed, match=cause):
        begin(**options)

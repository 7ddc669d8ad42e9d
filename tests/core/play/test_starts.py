"""Play carries on an unfinished game, and another go remembers where its board came from."""

import pytest

GIVE_UP = {"give_up": True}
PAIR = [{"name": "Ada"}, {"name": "Ben"}]
ORDERS = [
    ("fields", {}),
    ("fields", {"practice": True}),
    ("fields", {"puzzle": 1}),
    ("fields", {"puzzle": 2}),
    ("fields", {"endless": True}),
    ("fields", {"seed": 1}),
    ("fields", {"seed": 2}),
    ("fields", {"board": ["AAAA"]}),
    ("fields", {"board": ["BBBB"]}),
    ("icecream", {}),
    ("icecream", {"doubles": True}),
    ("icecream", {"rounds": 2}),
    ("icecream", {"level": "hard"}),
    ("icecream", {"level": "hard", "aside": ["mango", "mint"]}),
    ("icecream", {"players": PAIR}),
    ("icecream", {"puzzle": 1}),
    ("icecream", {"puzzle": 2}),
    ("icecream", {"endless": True}),
]


def test_each_order_carries_on_its_own_game_until_that_has_ended(ada):
    def press_every_play():
        return [ada.start(game, carry_on=True, **options) for game, options in ORDERS]

    begun = press_every_play()
    ids = [view["id"] for view in begun]
    assert len(set(ids)) == len(ORDERS)
    assert [view["id"] for view in press_every_play()] == ids
    for view in begun:
        ada.play(view, {"stop": True})
    assert not {view["id"] for view in press_every_play()} & set(ids)


def test_a_program_that_does_not_ask_to_carry_on_gets_a_new_game(ada):
    assert ada.start("fields")["id"] != ada.start("fields")["id"]


def test_the_next_board_carries_on_the_run_that_cleared_the_one_before(ada):
    cleared = ada.solve(ada.start("fields"))
    again = ada.start("fields", level=2, carry_on=True)
    assert (again["id"], again["score"]) == (cleared["id"], cleared["score"])


def test_any_surprise_of_the_level_will_do_unless_a_number_was_given(ada):
    begun = ada.start("fields", seed=1)
    assert ada.start("fields", seed=2, surprise=True, carry_on=True)["id"] == begun["id"]
    assert ada.start("fields", seed=2, carry_on=True)["seed"] == 2


def test_the_daily_puzzle_is_not_carried_on_as_an_ordinary_game(ada):
    daily = ada("open_daily", game="icecream", day="2027-01-15")
    assert ada.start("icecream", level="hard", carry_on=True)["id"] != daily["id"]


@pytest.mark.parametrize("options", [o for game, o in ORDERS if game == "fields"], ids=str)
@pytest.mark.parametrize("practice", [False, True])
def test_another_go_keeps_the_board_and_its_source(ada, options, practice):
    lost = ada.play(ada.start("fields", **options), GIVE_UP)
    second = ada("again", id=lost["id"], options={"practice": practice})
    for name in ("source", "name", "start", "level", "seed", "last", "rung"):
        assert second.get(name) == lost.get(name)
    assert (second["status"], second["practice"]) == ("playing", practice or lost["practice"])
    assert ada("again", id=lost["id"], options={"practice": practice})["id"] == second["id"]


def test_only_the_first_go_at_an_endless_puzzle_moves_the_rating(ada):
    def rating():
        ada.start("fields", endless=True)
        return ada("history")[0]["summary"]["rating"]

    for _ in range(6):
        ada.solve(ada.start("fields", endless=True))
    lost = ada.play(ada.start("fields", endless=True), GIVE_UP)
    after_the_miss = rating()
    assert after_the_miss == [3.75, 1]
    ada.solve(ada("again", id=lost["id"]))
    assert rating() == after_the_miss
    assert ada("choices", game="fields")["endless"] == 7


def test_there_is_no_other_go_at_a_game_under_way_a_code_or_a_strangers_game(ada, new_player):
    daily = ada("open_daily", game="fields", day="2027-01-15")
    assert ada("again", id=daily["id"])["refused"] == 409
    ada.play(daily, GIVE_UP)
    assert new_player()("again", id=daily["id"])["refused"] == 404
    assert "no other options" in ada("again", id=daily["id"], options={"level": 9})["detail"]
    code = ada.play(ada.start("icecream"), GIVE_UP)
    assert "cannot be tried again" in ada("again", id=code["id"])["detail"]


def test_two_players_of_one_name_are_told_apart(ada):
    view = ada.start("icecream", players=[{"name": "Ben"}, {"name": " ben"}, {}, {"name": "Ben"}])
    assert [seat["name"] for seat in view["players"]] == ["Ben", "ben (2)", None, "Ben (3)"]


def test_practice_on_the_daily_board_ends_with_that_board(ada):
    daily = ada.play(ada("open_daily", game="fields", day="2027-01-15"), GIVE_UP)
    lent = ada("again", id=daily["id"], options={"practice": True})
    assert (
        ada.start("fields", level=5, surprise=True, practice=True, carry_on=True)["id"]
        != lent["id"]
    )
    cleared = ada.solve(lent)
    assert (cleared["status"], cleared["ending"], cleared["opens_next"]) == (
        "over",
        "cleared",
        False,
    )


def test_a_run_is_listed_from_its_first_board(ada):
    ada.play(ada.solve(ada.start("fields")), {"next": True})
    (line,) = ada("history")
    assert (line["summary"]["first_level"], line["summary"]["level"]) == (1, 2)


def test_a_match_that_is_ended_before_any_guess_has_no_winner(ada):
    assert ada.play(ada.start("icecream", players=PAIR), {"stop": True})["winners"] == []


def test_an_endless_board_shows_the_step_that_was_offered(ada):
    for step in (1, 2):
        assert ada("choices", game="fields")["step"] == step
        view = ada.start("fields", endless=True)
        assert (view["step"], view["steps"]) == (step, 16)
        ada.solve(view)

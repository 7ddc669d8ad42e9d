import pytest

from parlour import icecream
from parlour.core.game import Viewer
from parlour.core.shapes import read
from parlour.icecream.formats import IceCreamSetup
from parlour.icecream.game import IceCreamCode
from parlour.refusal import Forbidden, Illegal, Malformed
from tests.support.rules import ask, play, set_up, start
from tests.support.servers import ok

GAME = IceCreamCode()
LADDER = icecream.ladder()


def begin(options, seed=1, **occasion):
    return start(GAME, set_up(GAME, options, seed, **occasion))


def view(state, sealed=False):
    return GAME.view(state, Viewer(frozenset({0}), sealed), 0)


def answer(state, *rows):
    return play(GAME, state, *({"guess": row} for row in rows))


def test_a_wrong_answer_names_the_row_that_it_breaks_and_gives_no_more_away():
    state = begin({"puzzle": 1})
    assert view(state)["rows"] == [{"guess": "23", "pegs": ".X"}, {"guess": "12", "pegs": "X."}]
    after = view(answer(state, "21", "12"))
    assert after["puzzle"]["wrong"] == [
        {"answer": "21", "row": 0, "pegs": "X."},
        {"answer": "12", "row": 0, "pegs": "O."},
    ]
    assert {**after, "puzzle": None} == {**view(state), "puzzle": None}
    assert "code" not in after
    with pytest.raises(Illegal, match="cannot use a flavour twice"):
        answer(state, "11")


@pytest.mark.parametrize(("wrong", "stars"), [(0, 3), (1, 2), (2, 1), (9, 1)])
def test_stars_fall_with_wrong_answers(wrong, stars):
    state = answer(begin({"puzzle": 1}), *["21"] * wrong, LADDER[0].code)
    [standing] = GAME.standings(state)
    assert (view(state)["status"], view(state)["score"], standing.score) == ("over", stars, stars)
    assert (standing.progress, standing.bests) == ({"icecream.puzzle.1": stars}, {})
    assert (standing.summary["solved"], standing.summary["wrong"]) == (True, wrong)


def test_ten_wrong_answers_show_the_code():
    state = answer(begin({"puzzle": 1}), *["21"] * 10)
    assert (view(state)["code"], view(state)["score"]) == (LADDER[0].code, 0)
    assert GAME.standings(state)[0].progress == {}


@pytest.mark.parametrize("occasion", [{"contest": True}, {"homework": True}])
def test_in_a_room_a_puzzle_comes_in_disguise(occasion):
    setups = [set_up(GAME, {"puzzle": 50}, seed, **occasion) for seed in range(8)]
    assert len({setup["codes"][0] for setup in setups}) > 5
    for setup in setups:
        told = ask(GAME, {"topic": "reasoning"}, view(start(GAME, setup)))
        assert ["".join(told[-1]["placed"])] == setup["codes"]


def test_the_solution_waits_until_the_code_may_be_seen():
    state, question = begin({"puzzle": 9}), {"topic": "solution"}
    ended = play(GAME, state, {"give_up": True})
    for hidden in (view(state), view(ended, sealed=True)):
        with pytest.raises(Forbidden):
            ask(GAME, question, hidden)
    assert "beige peg" in ask(GAME, question, view(ended))[0]["text"]
    with pytest.raises(Illegal, match="Only a puzzle"):
        ask(GAME, {"topic": "reasoning"}, view(begin({})))


@pytest.mark.parametrize(
    ("options", "seats", "cause"),
    [
        ({"puzzle": 0}, 1, "from 1 to 72"),
        ({"puzzle": 1}, 2, "for one player"),
        ({"puzzle": 1, "endless": True}, 1, "no other options"),
        ({"endless": True, "level": "hard"}, 1, "no other options"),
        ({"level": "junior", "doubles": True}, 1, "no doubles"),
        ({"level": "junior", "aside": ["mint", "mango"]}, 1, "exactly 4 of"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, seats, cause):
    with pytest.raises(Malformed, match=cause):
        begin(options, seats=seats)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [({"line": "9 123456 654321"}, "not a puzzle"), ({"chapter": 10}, "from 1 to 9")],
)
def test_a_damaged_puzzle_from_a_players_file_is_refused(damage, cause):
    setup = set_up(GAME, {"endless": True})
    assert read(IceCreamSetup, setup) == setup
    with pytest.raises(Malformed, match=cause):
        read(IceCreamSetup, {**setup, "puzzle": {**setup["puzzle"], **damage}})
    with pytest.raises(Malformed, match="“flavours” must be one of"):
        read(IceCreamSetup, {**setup, "flavours": ["kale"]})


def test_progress_and_the_rating_are_carried_from_game_to_game(server):
    player = server.player()

    def solve(hinted=False, **options):
        seen = player.start("icecream", **options)
        if hinted:
            ok(player.post(f"/api/games/{seen['id']}/advice", json={"topic": "reasoning"}))
        move = {"turn": 0, "guess": server.setup_of(seen)["codes"][0]}
        return ok(player.post(f"/api/games/{seen['id']}/moves", json=move))

    solve(puzzle=1)
    solve(puzzle=24, hinted=True)
    ladder = ok(player.get("/api/me/choices/icecream"))
    assert ladder["chapters"][0]["puzzles"][0] == {"number": 1, "stars": 3, "unaided": 3}
    assert ladder["chapters"][2]["puzzles"][7] == {"number": 24, "stars": 3, "unaided": 0}
    assert ladder["next"] == 25

    steps = [solve(endless=True)["puzzle"]["step"] for _ in range(3)]
    for _ in range(21):
        solve(level="junior")
    steps += [solve(endless=True, hinted=hinted)["puzzle"]["step"] for hinted in (True, False)]
    assert steps == [3, 4, 5, 6, 4]
    statistics = ok(player.get("/api/me/statistics"))["icecream"]
    assert (statistics["junior"]["by_tries"][0], statistics["easy"]["cracked"]) == (21, 0)


@pytest.mark.parametrize("rising", [1, 2, 3])
def test_a_worksheet_rises_and_its_key_reasons_to_each_code(rising):
    question = {"topic": "worksheet", "rising": rising, "seed": 7}
    sheet = ask(GAME, question)
    assert sheet == ask(GAME, question) != ask(GAME, {**question, "seed": 8})
    first, *_, last = sheet["exercises"]
    assert first["title"] != last["title"]
    for exercise in sheet["exercises"]:
        code, flavours, key = exercise["code"], exercise["flavours"], str(exercise["reasoning"])
        rules = icecream.Rules(len(code), len(flavours), "none", sheet["positional"], 1)
        assert all(rules.pegs(code, row["guess"]) == row["pegs"] for row in exercise["rows"])
        for place, digit in enumerate(code, 1):
            assert f"{flavours[int(digit) - 1]} is in place {place}" in key


def test_a_numbered_puzzle_has_a_key_too():
    question = {"topic": "key", "level": "hard", "code": "3651", "guesses": ["5625", "1653"]}
    assert "vanilla is in place 1" in str(ask(GAME, question))
    assert ask(GAME, {**question, "guesses": ["5625"]}) == []
    with pytest.raises(Malformed, match="from 0 to 10"):
        ask(GAME, {**question, "guesses": ["5625"] * 11})


def test_the_wooden_games_scores_are_those_of_a_match():
    question = {"topic": "scores", "seats": 3, "rounds": 1, "points": [5, 2]}
    assert ask(GAME, question) == {
        **{"setter": 2, "guesser": 0, "round": 1, "rounds": 1},
        **{"scores": [0, 5, 2], "winners": []},
    }
    assert ask(GAME, {**question, "earned": 5})["winners"] == [0, 1]
    with pytest.raises(Illegal, match="over"):
        ask(GAME, {**question, "points": [1, 2, 3]})
    with pytest.raises(Malformed, match="from 0 to 7"):
        ask(GAME, {**question, "earned": 8})

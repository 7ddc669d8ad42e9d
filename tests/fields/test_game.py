from random import Random

import pytest

from parlour import fields
from parlour.core.game import Occasion, Viewer
from parlour.fields import challenges
from parlour.fields.game import ConnectTheFields
from parlour.refusal import Forbidden, Illegal
from tests.fields.oracle import clear
from tests.support import rules
from tests.support.rules import set_up, start

GAME = ConnectTheFields()
BOTTOM = {"path": ["a1", "b1", "c1", "d1"]}
FOUL = {"path": ["a1", "a2"]}


def begin(lines="BBBB AAAA", pace=1.0, **options):
    """A run of 180 seconds from time 0, on a board of the test's own."""
    setup = set_up(GAME, options, progress={"fields.stars.39": 1})
    setup["deal"] |= {"board": lines.split(), "seconds": 180}
    return start(GAME, setup if pace == 1 else GAME.paced(setup, pace))


def play(state, *actions, at=1):
    return rules.play(GAME, state, *actions, at=at)


def seen(state, *names, at=1, sealed=False):
    view = GAME.view(state, Viewer(frozenset({0}), sealed), at)
    return tuple(view.get(name) for name in names)


def test_a_clear_adds_500_and_10_for_each_whole_second_left():
    cleared = play(begin(), BOTTOM, BOTTOM, at=57.3)
    assert seen(cleared, "status", "score", "stars") == ("cleared", 80 + 500 + 1220, 3)


def test_a_foul_costs_25_but_never_goes_below_0_and_removes_nothing():
    state = play(begin("CCCC BBBB AAAA"), FOUL)
    assert seen(state, "score", "left") == (0, 12)
    assert seen(play(state, BOTTOM, FOUL), "score", "left") == (15, 8)
    assert seen(play(state, BOTTOM, FOUL, FOUL), "score", "left") == (0, 8)


def test_the_game_ends_when_only_a_group_without_a_path_is_left():
    state = play(begin("BBBC CBDD AAAA"), BOTTOM)
    assert seen(state, "status", "ending") == ("over", "stuck")
    with pytest.raises(Illegal, match="over"):
        play(state, FOUL)


def test_the_clock_has_one_second_of_grace():
    assert seen(play(begin(), BOTTOM, BOTTOM, at=181), "score") == (580,)
    assert seen(begin(), "status", "seconds_left", at=180.9) == ("playing", 0)
    assert seen(begin(), "status", "ending", at=181.1) == ("over", "time")
    with pytest.raises(Illegal, match="time is up"):
        play(begin(), BOTTOM, at=181.1)


def test_the_next_boards_clock_starts_when_the_player_continues():
    cleared = play(begin(), BOTTOM, BOTTOM, at=80)
    assert seen(cleared, "status", "seconds_left", at=5000) == ("cleared", 100)
    second = play(cleared, {"next": True}, at=5000)
    assert seen(second, "level", "score", "seconds_left", at=5010) == (2, 1580, 170)
    assert second.board == fields.journey(2).board


def test_a_surprise_run_goes_on_from_the_same_seed():
    second = play(begin(level=8, seed=7), BOTTOM, BOTTOM, {"next": True})
    assert second.board == fields.deal(level=9, seed=7).board
    assert GAME.standings(second)[0].progress == {}


def test_there_is_no_next_board_before_a_clear():
    with pytest.raises(Illegal, match="Clear this board"):
        play(begin(), {"next": True})


def test_clearing_the_last_board_wins():
    assert seen(play(begin(level=40), BOTTOM, BOTTOM), "status", "ending") == ("over", "won")


def test_one_star_opens_the_next_board():
    with pytest.raises(Forbidden, match="Earn a star on board 1"):
        set_up(GAME, {"level": 2}, progress={"fields.stars.1": 0})
    stuck = play(begin("DADA CCCC BBBB AAAA"), BOTTOM, BOTTOM, BOTTOM)
    progress = GAME.standings(stuck)[0].progress
    assert progress == {"fields.stars.1": 1, "fields.points.1": 120}
    assert set_up(GAME, {"level": 2}, progress=progress)["deal"]["level"] == 2


def test_practice_has_no_clock_and_earns_stars_but_no_best():
    cleared = play(begin(practice=True), BOTTOM, BOTTOM, at=9999)
    assert seen(cleared, "seconds_left", "score") == (None, 580)
    (standing,) = GAME.standings(cleared)
    assert (standing.bests, standing.progress) == (
        {},
        {"fields.stars.1": 3, "fields.points.1": 580},
    )


def test_practice_takes_moves_back_even_after_the_end():
    first = begin("DADA CCCC BBBB AAAA", practice=True)
    stuck = play(first, BOTTOM, BOTTOM, FOUL, BOTTOM)
    assert seen(play(stuck, {"undo": True}), "status", "score", "left") == ("playing", 55, 8)
    assert seen(play(stuck, {"undo": True}, {"undo": True}), "score", "fouls") == (80, 0)
    again = play(stuck, {"retry": True})
    assert (again.board, again.score) == (first.board, 0)
    assert GAME.standings(again)[0].progress == {"fields.stars.1": 1, "fields.points.1": 95}
    with pytest.raises(Illegal, match="no move to take back"):
        play(again, {"undo": True})


def test_a_timed_game_has_no_undo():
    with pytest.raises(Illegal, match="only in practice"):
        play(begin(), BOTTOM, {"undo": True})


@pytest.mark.parametrize("pace", [1, 1.5, 2, 5])
def test_the_same_paths_in_the_same_seconds_score_the_same_at_any_pace(pace):
    assert seen(play(begin(pace=pace), BOTTOM, BOTTOM, at=32), "score") == (80 + 500 + 1480,)


def test_a_game_of_the_first_rules_keeps_the_bonus_that_its_extra_time_gave():
    run = begin(pace=2)
    old = run._replace(terms=run.terms._replace(version=1))
    assert seen(play(old, BOTTOM, BOTTOM, at=200), "score") == (80 + 500 + 800,)


def test_extra_time_buys_no_bonus_and_no_record():
    cleared = play(begin(pace=2), BOTTOM, BOTTOM, at=200)
    assert seen(cleared, "score") == (80 + 500,)
    assert GAME.standings(cleared)[0].bests == {}


def test_a_contest_keeps_its_seed_and_solution_until_the_end_and_the_unsealing():
    state = start(GAME, GAME.set_up(GAME.daily, Occasion(contest=True), Random(1)))
    assert seen(state, "seed", "solution") == (None, None)
    assert seen(state, "seed", "solution", at=999, sealed=True) == (None, None)
    seed, solution = seen(state, "seed", "solution", at=999)
    assert fields.deal(level=GAME.daily.level, seed=seed).board == state.board
    cleared = play(state, *({"path": path} for path in solution))
    assert seen(cleared, "status", "ending") == ("over", "cleared")


def begin_with(options, **occasion):
    return start(GAME, set_up(GAME, options, **occasion))


def solve(state):
    return play(state, *({"path": path.split()} for path in state.dealt.solution))


def standing(state):
    return GAME.standings(state)[0]


def test_a_pause_stops_the_clock_and_hides_the_board():
    paused = play(play(begin(), BOTTOM), {"pause": True}, at=30)
    hidden = seen(paused, "board", "start", "paths", "status", "seconds_left", at=999)
    assert hidden == ([], [], [], "playing", 150)
    assert GAME.ends_at(paused) is None
    for action in (BOTTOM, {"pause": True}):
        with pytest.raises(Illegal, match="is paused"):
            play(paused, action, at=40)
    resumed = play(paused, {"resume": True}, at=1000)
    assert seen(resumed, "board", "seconds_left", at=1010) == (["....", "BBBB"], 140)
    given_up = play(paused, {"give_up": True}, at=1000)
    assert seen(given_up, "ending", "paused", "seconds_left", at=2000) == ("gave_up", False, 150)


def test_a_paused_game_keeps_its_best_but_leaves_the_leaderboard(player):
    player.put("/api/me/name", json={"name": "Ola"}).raise_for_status()
    moves = f"/api/games/{player.post('/api/games', json={'game': 'fields'}).json()['id']}/moves"
    deal = fields.journey(1)
    player.post(moves, json={"turn": 0, "path": deal.solution[0]})
    assert "Ola" in player.get("/api/leaderboards/fields.board.1").text
    player.post(moves, json={"turn": 1, "pause": True})
    for address in (moves.removesuffix("/moves"), "/api/me/games"):
        assert deal.board.lines()[-1] not in player.get(address).text
    assert "Ola" not in player.get("/api/leaderboards/fields.board.1").text
    assert player.get("/api/me").json()["best"]["fields"] == 55


def test_a_contest_cannot_be_paused_and_a_running_game_cannot_be_resumed():
    with pytest.raises(Illegal, match="cannot be paused"):
        play(begin_with({}, contest=True), {"pause": True})
    with pytest.raises(Illegal, match="not paused"):
        play(begin(), {"resume": True})


def test_a_board_of_ones_own_is_practice_and_earns_nothing():
    state = begin_with({"board": ["BB", "BB", "aa", "A A"]})
    assert seen(state, "board", "practice", "level") == (["BB", "BB", "AA", "AA"], True, None)
    cleared = play(state, *[{"path": ["a1", "a2", "b2", "b1"]}] * 2)
    assert seen(cleared, "status", "ending") == ("over", "cleared")
    assert standing(cleared).bests == standing(cleared).progress == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"board": ["AB", "BA"]}, "no path of four"),
        ({"board": ["AAAA", "AXAA"]}, "Row 2 from the top has “X”"),
        ({"board": ["AAAA"], "level": 2}, "just one of"),
        ({"puzzle": 1, "endless": True}, "just one of"),
        ({"puzzle": 73}, "from 1 to 72"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        set_up(GAME, options)


def test_a_puzzle_is_untimed_and_counts_once_it_is_solved():
    state = begin_with({"puzzle": 13})
    assert seen(state, "board", "seconds") == (fields.ladder()[12].board.lines(), None)
    assert standing(state).progress == {}
    solved = standing(solve(state))
    assert (solved.progress, solved.summary["cleared"]) == ({"fields.puzzle.13": 3}, 1)
    progress = {f"fields.puzzle.{n}": 3 for n in (1, 2, 13)}
    offered = GAME.choices(Occasion(progress=progress, recent=[solved.summary]))
    assert (offered["puzzle"], offered["latest"]) == (3, "puzzles")


def test_a_raced_puzzle_has_a_clock_and_another_of_its_chapter_follows():
    assert seen(begin_with({"puzzle": 13}, contest=True), "practice", "seconds") == (False, 90)
    assert seen(begin_with({"puzzle": 13}, contest=True, homework=True), "practice") == (True,)
    setups = [set_up(GAME, {"puzzle": 13}, seed, contest=True, repeat=True) for seed in range(99)]
    assert {setup["puzzle"] for setup in setups} == set(range(14, 25))


def test_endless_puzzles_climb_after_a_clear_and_fall_after_a_take_back():
    def following(state):
        recent = [{**standing(state).summary, "hinted": False}]
        return begin_with({"endless": True}, recent=recent)

    first = begin_with({"endless": True}, progress={f"fields.puzzle.{n}": 3 for n in range(1, 73)})
    assert [s.terms.rating.step for s in (first, following(first))] == [6, 6]
    assert following(solve(first)).terms.rating.step == 7
    second_try = solve(play(first, {"path": first.dealt.solution[0].split()}, {"undo": True}))
    assert following(second_try).terms.rating.step == 4
    assert standing(solve(first)).progress == {"fields.endless": 7}


def test_a_challenge_is_earned_by_its_own_clear_only():
    state = begin_with({})
    assert seen(play(begin("AAAA BBBB " * 5), *[BOTTOM] * 10), "challenge_met") == (False,)
    met = play(state, *({"path": path.split()} for path in challenges.stored()[0]["solution"]))
    assert seen(met, "challenge_met") == (True,)
    assert standing(play(met, {"next": True})).unaided["fields.challenge.1"] == 1


def test_a_lost_board_shows_what_is_stranded_and_points_to_a_chapter():
    lost = play(begin("AAAAAAAA"), {"path": ["c1", "d1", "e1", "f1"]})
    stranded, missed = seen(lost, "stranded", "missed")
    assert (stranded, str(missed["title"])) == (["a1", "b1", "g1", "h1"], "Keep the bridge")


def test_the_rating_is_stored_and_survives_other_games(player):
    def begun(**options):
        return player.post("/api/games", json={"game": "fields", **options}).json()

    for height in (1, 2, 3):
        view = begun(endless=True)
        for turn, path in enumerate(clear(fields.Board.parse("\n".join(view["board"])))):
            player.post(f"/api/games/{view['id']}/moves", json={"turn": turn, "path": path})
        begun(puzzle=1)
        assert player.get("/api/me/choices/fields").json()["endless"] == height

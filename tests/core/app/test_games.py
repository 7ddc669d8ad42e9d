import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from parlour import fields
from parlour.core.play import games, starts
from tests.support.boards import paths_to_a_dead_end
from tests.support.servers import Player, ServerProcess, ok, refusal

TWO = [{"name": "Łucja"}, {"name": "李明"}]


def play_paths(player, view, paths):
    for path in paths:
        view = player.move(view, path=list(path))
    return view


def test_the_views_have_the_public_fields(player):
    view = player.start("icecream", level="hard", doubles=False)
    assert (view["turn"], view["score"], view["status"], view["rows"]) == (0, 0, "playing", [])
    assert "code" not in view
    view, deal = player.start("fields", level=9, seed=7), fields.deal(level=9, seed=7)
    assert (view["board"], view["name"], view["level"]) == (deal.board.lines(), deal.name, 9)
    assert 0 < view["seconds_left"] <= deal.seconds


def test_another_move_for_a_past_turn_is_a_conflict(player):
    view = player.start("icecream", level="hard")
    player.move(view, guess="1111")
    assert "turn 0" in refusal(player.send_move(view, guess="2222"), 409)
    assert [row["guess"] for row in player.see(view)["rows"]] == ["1111"]


def test_two_tabs_moving_at_once_make_one_move(server, player):
    view = player.start("icecream", level="hard")
    tabs = [server.player(cookies=player.cookies) for _ in range(12)]
    guesses = ["1111", "2222", "3333"] * 4
    with ThreadPoolExecutor(len(tabs)) as pool:
        answers = list(pool.map(lambda tab, row: tab.send_move(view, guess=row), tabs, guesses))
    (row,) = player.see(view)["rows"]
    expected = [200 if guess == row["guess"] else 409 for guess in guesses]
    assert [answer.status_code for answer in answers] == expected


def test_an_acknowledged_move_survives_a_kill(data):
    with ServerProcess("--data", data) as first, Player(first.url) as player:
        view = player.move(player.start("icecream"), guess="1111")
        first.kill()
    with ServerProcess("--data", data) as second, Player(second.url) as returning:
        returning.cookies = player.cookies
        assert returning.see(view) == view


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"guess": "1234"}, "“turn” is missing"),
        ({"turn": "0", "guess": "1234"}, "“turn” must be a whole number"),
        ({"turn": 0, "guess": "129"}, "exactly 4"),
        ({"turn": 0, "guess": "1234", "next": True}, "exactly one"),
        ({"turn": 0, "give_up": False}, "must be true"),
        ([], "JSON object"),
    ],
)
def test_a_malformed_move_names_its_cause(player, body, cause):
    view = player.start("icecream")
    assert cause in refusal(player.post(f"/api/games/{view['id']}/moves", json=body), 422)
    assert player.see(view) == view


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"game": "chess"}, 422, "icecream and fields"),
        ({"game": "fields", "level": 41}, 422, "from 1 to 40"),
        ({"game": "fields", "level": 2}, 403, "locked"),
        ({"game": "fields", "seed": -1}, 422, "“seed” must be a whole number"),
        ({"game": "fields", "players": TWO}, 422, "from 1 to 1"),
        ({"game": "icecream", "players": TWO * 4}, 422, "from 1 to 6"),
        ({"game": "icecream", "players": [{"computer": "easy"}]}, 422, "must be a person"),
        ({"game": "icecream", "players": [{"name": "x" * 33}]}, 422, "at most 32"),
    ],
)
def test_a_game_that_cannot_start_says_why(player, body, status, cause):
    assert cause in refusal(player.post("/api/games", json=body), status)
    assert ok(player.get("/api/me/games")) == []


def test_a_game_does_not_exist_for_a_player_with_no_seat(server, player):
    view, stranger = player.start("icecream"), server.player()
    stranger.start("icecream")
    for path in (f"/api/games/{view['id']}", f"/games/{view['id']}", "/api/games/%00"):
        assert "no such game" in refusal(stranger.get(path), 404)


def test_nothing_that_a_guesser_is_sent_depends_on_the_code(server):
    def everything_sent(code):
        player = server.player()
        first = player.start("icecream", level="hard", players=TWO)
        answers = [player.send_move(first, code=code)]
        answers.append(player.send_move(answers[0].json(), guess="1111"))
        server.restart()
        # Sending the setter's move again with other codes must not tell which one it was.
        answers += [player.send_move(first, code=tried) for tried in ("1234", "1456")]
        for path in ("/api/games/{}", "/games/{}", "/api/games/{}/replay", "/api/me/export", "/"):
            answers.append(player.get(path.format(first["id"])))
        texts = [f"{answer.status_code} {answer.text}" for answer in answers]
        return [re.sub(rf"{first['id']}|\d{{10}}\.\d+", "", text) for text in texts]

    assert everything_sent("1234") == everything_sent("1456")


def test_a_foul_is_a_move(player):
    view = player.start("fields", level=1)
    column = next(x for x in range(7) if view["board"][-1][x] != view["board"][-1][x + 1])
    after = player.move(view, path=[f"{letter}1" for letter in "abcdefgh"[column : column + 2]])
    assert (after["turn"], after["fouls"], after["board"]) == (1, 1, view["board"])


def test_the_clock_runs_on_through_a_restart(server, player):
    server.clock.stop_at(server.clock())
    view = player.start("fields", level=1)
    server.clock.advance(30)
    server.restart()
    assert player.see(view)["seconds_left"] == 150
    server.clock.advance(152)
    assert (player.see(view)["status"], player.see(view)["ending"]) == ("over", "time")
    assert "time is up" in refusal(player.send_move(view, path=["a1"]), 422)


@pytest.mark.parametrize("ending", ["cleared", "time", "stuck", "closing the tab"])
def test_every_way_of_ending_keeps_the_best_score(server, player, ending):
    deal = fields.deal(level=40, seed=1)
    paths = {"cleared": deal.solution, "stuck": paths_to_a_dead_end(deal.board)}
    view = player.start("fields", level=40, seed=1)
    view = play_paths(player, view, paths.get(ending, deal.solution[:2]))
    server.clock.advance(1000 if ending == "time" else 0)
    server.restart()
    assert player.me()["best"]["fields"] == view["score"] > 0
    endings = {"cleared": "won", "closing the tab": None}
    assert player.see(view)["ending"] == endings.get(ending, ending)


def test_a_clear_opens_the_next_board_and_carries_the_score_on(player):
    view = play_paths(player, player.start("fields", level=1), fields.journey(1).solution)
    second = player.move(view, next=True)
    assert (second["level"], second["status"], second["score"]) == (2, "playing", view["score"])
    assert player.me()["progress"] == {"fields.stars.1": 3}
    assert player.start("fields", level=2)["board"] == second["board"]


def test_a_game_has_a_limit_on_moves_and_a_player_on_open_games(server, player, monkeypatch):
    monkeypatch.setattr(games, "MAX_MOVES", 1)
    monkeypatch.setattr(starts, "MAX_OPEN_GAMES", 1)
    view = player.move(player.start("icecream"), guess="1111")
    assert "at most 1 moves" in refusal(player.send_move(view, guess="1111"), 422)
    assert "too many games" in refusal(player.post("/api/games", json={"game": "icecream"}), 429)
    server.clock.advance(games.DAY + 1)
    assert player.start("icecream")["turn"] == 0

"""Every game can end, and what has ended can be replayed."""

import pytest

from parlour import fields
from parlour.core.play import games
from tests.support.servers import ok, refusal


def clear(player):
    view = player.start("fields", level=1)
    for path in fields.journey(1).solution:
        view = player.move(view, path=list(path))
    return view


def replay(player, view):
    return ok(player.get(f"/api/games/{view['id']}/replay"))


@pytest.mark.parametrize("action", ["give_up", "stop"])
def test_a_run_can_be_replayed_and_ended_between_boards(server, player, action):
    cleared = clear(player)
    # A new best is news only once.
    assert replay(player, cleared)[-1] == cleared | {"new_best": False}
    server.clock.advance(1000)
    ended = player.move(cleared, **{action: True})
    kept = ("score", "stars", "ending", "seconds_left", "bonus")
    assert [ended[name] for name in kept] == [cleared[name] for name in kept]
    assert (ended["status"], ok(player.get("/api/me/games"))[0]["over"]) == ("over", True)
    assert "over" in refusal(player.send_move(ended, next=True), 422)


def test_the_replay_of_a_time_out_shows_the_ending(server, player):
    view = player.start("fields", level=1)
    refusal(player.get(f"/api/games/{view['id']}/replay"), 409)
    server.clock.advance(200)
    assert [frame["ending"] for frame in replay(player, view)] == [None, "time"]


@pytest.mark.parametrize("action", ["give_up", "stop"])
def test_a_game_at_the_limit_on_moves_can_still_end(player, monkeypatch, action):
    monkeypatch.setattr(games, "MAX_MOVES", 1)
    first, second, *_ = map(list, fields.journey(1).solution)
    view = player.move(player.start("fields", practice=True), path=first)
    assert "still end it" in refusal(player.send_move(view, path=second), 422)
    assert player.move(view, **{action: True})["status"] == "over"


def test_a_stopped_match_keeps_its_points_and_fails_nobody_at_an_untried_code(player):
    view = player.start("icecream", level="hard", rounds=5, players=[{}, {}], first=1)
    for action in ({"code": "1234"}, {"guess": "1234"}, {"next": True}, {"code": "2345"}):
        view = player.move(view, **action)
    for action in ({"give_up": True}, {"next": True}, {"code": "3456"}, {"stop": True}):
        view = player.move(view, **action)
    assert (view["status"], view["scores"], view["winners"]) == ("over", [9, 0], [0])
    hard = ok(player.get("/api/me/statistics"))["icecream"]["hard"]
    assert (hard["cracked"], hard["uncracked"]) == (1, 0)
    assert "over" in refusal(player.send_move(view, stop=True), 422)

"""What every game must do, tried on each registered one and on a third that lives in the tests."""

import asyncio
from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given

from parlour.hosts.server.wiring import build_services
from tests.support.contract import ALL, LEGAL_ACTION, PROMISES, WITH_NIM, day_of_play, try_junk
from tests.support.devices import Direct, OverHttp
from tests.support.junk import JUNK_OBJECTS
from tests.support.servers import Server, ok, refusal

pytestmark = pytest.mark.parametrize("game", ALL.values(), ids=ALL)


@pytest.fixture
def server(sqlite):
    with Server(sqlite, WITH_NIM) as server:
        yield server


def without_times(view):
    return {name: value for name, value in view.items() if name != "seconds_left"}


@pytest.mark.parametrize("promise", PROMISES)
def test_its_rules_keep_their_promise(game, promise):
    PROMISES[promise](game)


@given(junk=JUNK_OBJECTS)
def test_junk_is_refused_with_a_reason_or_makes_a_game_that_can_be_shown(game, junk):
    for outcome in try_junk(game, junk):
        assert outcome in ("playing", "cleared", "over") or outcome.endswith(".")


def test_a_whole_game_over_http_with_a_restart(game, server, player):
    chance, view = Random(3), player.start(game.name)
    views = [view]
    while view["status"] != "over":
        action = LEGAL_ACTION[game.name](view, chance)
        view = player.move(view, **action)
        assert view["turn"] == len(views)
        assert without_times(player.move(views[-1], **action)) == without_times(view)
        views.append(view)
        if view["turn"] == 2:
            server.restart()
            assert without_times(player.see(view)) == without_times(view)
    replay = ok(player.get(f"/api/games/{view['id']}/replay"))
    assert [(v["turn"], v["score"]) for v in replay] == [(v["turn"], v["score"]) for v in views]
    (played,) = ok(player.get("/api/me/games"))
    assert (played["id"], played["score"], played["over"]) == (view["id"], view["score"], True)
    assert ok(player.get("/api/me/statistics"))[game.name]["games"] == 1


def test_the_app_answers_the_same_directly_and_over_http(game, server, player, monkeypatch):
    server.clock.stop_at(1_800_000_000)
    days = []
    with asyncio.Runner() as runner:
        services = build_services(server.database, server.clock, WITH_NIM)
        for call in (Direct(services, runner), OverHttp(player)):
            monkeypatch.setattr("parlour.core.play.games.CHANCE", Random(5))
            days.append(day_of_play(call, game, Random(6), "2027-01-15"))
        services.pool.stop()
    assert days[0] == days[1]
    assert [answer["refused"] for answer in days[0] if "refused" in str(answer)[:12]] == [
        422,
        *[409, 422, 409, 422 if game.adviser() else 404] * 2,
    ]


def test_a_start_that_is_sent_again_with_its_ticket_makes_one_game(game, server, player):
    first = player.start(game.name, ticket="0123456789abcdef")
    server.restart()
    assert player.start(game.name, ticket="0123456789abcdef")["id"] == first["id"]
    assert len(ok(player.get("/api/me/games"))) == 1
    assert server.player().start(game.name, ticket="0123456789abcdef")["id"] != first["id"]
    bad = player.post("/api/games", json={"game": game.name, "ticket": "again"})
    assert "hexadecimal" in refusal(bad, 422)


def test_a_refused_move_changes_nothing(game, server, player):
    view = player.start(game.name)
    assert "“sneeze” is not known" in refusal(player.send_move(view, sneeze=True), 422)
    assert "exactly one" in refusal(player.send_move(view), 422)
    legal = LEGAL_ACTION[game.name](view, Random(1))
    assert "turn 0" in refusal(player.send_move(view | {"turn": 1}, **legal), 409)
    refusal(server.player().send_move(view, **legal), 404)
    assert without_times(player.see(view)) == without_times(view)


def test_it_has_a_daily_puzzle(game, player):
    today = datetime.now(UTC).date()
    assert ok(player.post(f"/api/daily/{game.name}/{today}"))["day"] == str(today)


def test_it_can_be_raced_in_a_room(game, server, player):
    room = ok(player.post("/api/rooms", json={"game": game.name, "kind": "race", "name": "A"}), 201)
    path, guest = f"/api/rooms/{room['code']}", server.player()
    ok(guest.post(f"{path}/join", json={"name": "B"}))
    ok(player.post(f"{path}/start"))
    view = guest.see({"id": ok(guest.get(path))["game_id"]})
    assert guest.move(view, **LEGAL_ACTION[game.name](view, Random(1)))["turn"] == 1

"""What every game must do, tried on each registered one and on a third that lives in the tests."""

import asyncio
import json
import re
from copy import deepcopy
from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.cli.wiring import build_services
from parlour.fields import Board
from parlour.game import Move, Occasion, Viewer
from parlour.languages import to_json
from parlour.refusal import Refusal
from parlour.registry import GAMES
from tests.support.boards import paths_of_four
from tests.support.devices import Direct, OverHttp
from tests.support.nim import Nim
from tests.support.rules import play, set_up, start
from tests.support.servers import Server, ok, refusal

ALL = {**GAMES, "nim": Nim()}


def icecream_action(view, chance):
    if view["phase"] == "guessing":
        return {"guess": "".join(chance.choices("123456", k=view["length"]))}
    return {"random_code" if view["phase"] == "setting" else "next": True}


def fields_action(view, chance):
    if view["status"] == "cleared":
        return {"next": True}
    return {"path": chance.choice(paths_of_four(Board.parse("\n".join(view["board"]))))}


# A newly registered game fails every test here until it says how to make a legal move.
LEGAL_ACTION = {
    "icecream": icecream_action,
    "fields": fields_action,
    "nim": lambda view, chance: {"take": chance.randint(1, min(3, view["wafers"]))},
}

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
NAMES = "guess code next path undo take level seed aside rounds first practice doubles x"
JUNK_OBJECTS = st.dictionaries(st.sampled_from(NAMES.split()), JUNK, max_size=2)

pytestmark = pytest.mark.parametrize("game", ALL.values(), ids=ALL)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, ALL) as server:
        yield server


def stored(value):
    return json.loads(json.dumps(value))


def look(game, state, now):
    everyone = Viewer(frozenset(range(len(game.standings(state)))))
    return json.loads(to_json(game.view(state, everyone, now), "en"))


def play_out(game, seats, seed):
    """The set-up, the moves, and the state before each move and after the last."""
    chance = Random(seed)
    setup = set_up(game, {}, seed, seats=seats)
    moves, states = [], [start(game, setup)]
    while (view := look(game, states[-1], len(moves)))["status"] != "over":
        action = LEGAL_ACTION[game.name](view, chance)
        drawn = game.draw(states[-1], action, chance)
        moves.append(Move(game.awaited(states[-1]) or 0, action, len(moves) + 1, drawn))
        states.append(game.apply(states[-1], moves[-1]))
    return setup, moves, states


def without_times(view):
    return {name: value for name, value in view.items() if name != "seconds_left"}


def test_what_is_stored_replays_to_the_same_game(game):
    for seats in game.seats:
        setup, moves, states = play_out(game, seats, seed=seats)
        state = start(game, stored(setup))
        for move, expected in zip(moves, states[1:], strict=True):
            state = game.apply(state, Move(**stored(vars(move))))
            assert look(game, state, move.at) == look(game, expected, move.at)
        assert game.standings(state) == game.standings(states[-1])
        assert len(game.standings(state)) == seats


def test_a_move_leaves_the_state_before_it_alone(game):
    _, moves, states = play_out(game, game.seats[-1], seed=1)
    for move, state in zip(moves, states, strict=False):
        copy = deepcopy(state)
        game.apply(state, move)
        assert state == copy


def test_all_chance_comes_from_what_is_passed_in(game):
    def daily(seed):
        return game.set_up(game.daily, Occasion(contest=True), Random(seed))

    assert daily(1) == daily(1)
    assert any(daily(seed) != daily(1) for seed in range(2, 6))


def test_a_game_that_is_over_knows_since_when_and_takes_no_move(game):
    _, moves, states = play_out(game, 1, seed=2)
    assert game.ends_at(states[-1]) == moves[-1].at
    assert all((game.ends_at(s) or 1e9) > turn for turn, s in enumerate(states[:-1]))
    with pytest.raises(Refusal):
        game.apply(states[-1], moves[-1])


def test_forfeits_alone_bring_a_game_to_its_end(game):
    state = start(game, game.paced(set_up(game, {}, seats=game.seats[-1]), None))
    for _ in range(100):
        if game.ends_at(state) is not None:
            break
        action = game.forfeit(state)
        drawn = game.draw(state, action, Random(1))
        state = game.apply(state, Move(game.awaited(state) or 0, action, 0, drawn))
    assert look(game, state, 0)["status"] == "over"


@given(junk=JUNK_OBJECTS)
def test_junk_is_refused_with_a_reason_or_makes_a_game_that_can_be_shown(game, junk):
    state = start(game, set_up(game, {}))
    attempts = [
        lambda: start(game, set_up(game, junk)),
        lambda: play(game, state, junk, at=0),
    ]
    for attempt in attempts:
        try:
            outcome = look(game, attempt(), 0)["status"]
        except Refusal as refused:
            outcome = str(refused)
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


def test_it_can_be_stopped_at_any_point_with_its_scores(game):
    _, moves, states = play_out(game, game.seats[-1], seed=4)
    for state, move in zip(states, moves, strict=False):
        stopped = game.stop(state, move.at)
        assert (look(game, stopped, 1e9)["status"], game.ends_at(stopped)) == ("over", move.at)
        assert look(game, stopped, 1e9)["score"] == look(game, state, move.at)["score"]


def day_of_play(call, game, chance):
    """Every answer to a player who tries a bit of everything, with ids made alike."""
    today = {"game": game.name, "day": "2027-01-15"}
    answers = [call("start", game=game.name, options={"kale": 1}), call("daily", **today)]
    for view in call("start", game=game.name), call("open_daily", **today):
        it = {"id": view["id"]}
        answers += [view, call("replay", **it), call("move", **it, turn=0, action={"sneeze": 1})]
        while view["status"] != "over":
            action = {"stop": True} if view["turn"] == 9 else LEGAL_ACTION[game.name](view, chance)
            answers.append(view := call("move", **it, turn=view["turn"], action=action))
        answers += [call("move", **it, turn=-1, action={"stop": True}), call("see", **it)]
        answers += [call("replay", **it), call("advice", **it, question={"topic": "kale"})]
    answers += [call("daily", **today), call("choices", game=game.name), call("statistics")]
    answers += [sorted(call("history"), key=lambda line: line["day"] or ""), call("me")]
    answers += [len(call("export")["games"]), call("delete_me"), call("history")]
    return json.loads(re.sub(r'"[0-9a-f]{20}"', '"ID"', json.dumps(answers)))


def test_the_app_answers_the_same_directly_and_over_http(game, server, player, monkeypatch):
    server.clock.stop_at(1_800_000_000)
    days = []
    with asyncio.Runner() as runner:
        services = build_services(server.database, server.clock, ALL)
        for call in (Direct(services, runner), OverHttp(player)):
            monkeypatch.setattr("parlour.play.games.CHANCE", Random(5))
            days.append(day_of_play(call, game, Random(6)))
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

"""Schemathesis finds no 5xx in the whole API. `--hypothesis-profile long` searches at length."""

from datetime import UTC, datetime

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from parlour.hosts.server.describing import describe
from parlour.registry import GAMES as REGISTRY
from tests.support.servers import PATIENCE, Server, ok

# Each game checks its own fields, so the API's description cannot name them.
FIELDS = st.sampled_from(
    [
        *(name for game in REGISTRY.values() for name in game.options.__annotations__),
        *(name for game in REGISTRY.values() for name in game.action.__annotations__),
        *("players", "name", "step", "draft", "duel", "rows", "flavours", "grade", "count"),
    ]
)
VALUES = st.recursive(
    st.sampled_from([None, True, "1123", "a1", "XO..", "hard", "\0", 2**63, 1e308])
    | st.integers(-1, 7)
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(FIELDS, inner, max_size=2),
    max_leaves=5,
)
GAMES = st.sampled_from(["icecream", "fields"])
TOPICS = st.sampled_from(["hint", "review", "clearable", "companion", "puzzles", "move"])


def make_real(case, player, draw):
    """Points a case at a game or room that exists, so that it gets further than a 404."""
    game, path = draw(GAMES), case.path_parameters
    real = {
        "game": game,
        "day": str(datetime.now(UTC).date()),
        "member": draw(st.integers(0, 3)),
        "seat": draw(st.integers(0, 2)),
    }
    kind = draw(st.sampled_from(["race", "homework", *["match"] * (game == "icecream")]))
    if case.path.startswith("/api/games/"):
        real["id"] = player.start(game)["id"]
    if "code" in path:
        played = {"tasks": [{"game": game}]} if kind == "homework" else {"game": game}
        room = {**played, "kind": kind, "name": "Ada"}
        real["code"] = ok(player.post("/api/rooms", json=room), 201)["code"]
        if kind == "match":
            ok(player.post(f"/api/rooms/{real['code']}/players", json={}))
        if kind != "homework" and draw(st.booleans()):
            ok(player.post(f"/api/rooms/{real['code']}/start"))
    path.update({name: real[name] for name in path.keys() & real.keys()})
    if isinstance(case.body, dict):
        known = {"game": game, "kind": kind, "turn": 0, "topic": draw(TOPICS)}
        if case.body.keys() & known.keys():
            named = {"name": case.body["name"]} if "name" in case.body else {}
            case.body = {name: known[name] for name in case.body.keys() & known.keys()} | named
            case.body |= draw(st.dictionaries(FIELDS, VALUES, max_size=2))


@pytest.mark.release
def test_no_request_makes_the_server_fail(database):
    with (
        Server(database, rate_limit=False) as server,
        requests.Session() as session,
    ):
        session.trust_env = False
        player = server.player()
        # Some pages' own routes are private, and not described, but anybody can call them.
        schema = schemathesis.openapi.from_dict(describe(server.app.state.operations))
        operations = [found.ok() for found in schema.get_all_operations()]
        assert len(operations) > 35
        statuses = set()
        for operation in operations:
            cases = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

            @settings(
                max_examples=settings.default.max_examples // 6,
                suppress_health_check=list(HealthCheck),
            )
            @given(st.one_of(cases), st.booleans(), st.data())
            def check(case, as_generated, data):
                if not as_generated:
                    make_real(case, player, data.draw)
                session.cookies.clear()
                answer = case.call(
                    server.url,
                    session=session,
                    cookies=dict(player.cookies),
                    timeout=PATIENCE,
                    allow_redirects=False,
                )
                assert answer.status_code < 500, answer.text
                if answer.status_code >= 400:
                    assert answer.headers["content-type"] == ["application/problem+json"]
                statuses.add(answer.status_code)

            check()
        assert {200, 201, 204, 404, 409, 422} <= statuses

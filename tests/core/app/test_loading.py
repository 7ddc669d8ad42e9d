"""Progress in a file. `exports/1-*.json` are the first release's exports, and never change."""

import json
from collections import Counter
from copy import deepcopy
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import fields
from parlour.core.app.progress_file import read_progress
from parlour.refusal import Refusal
from parlour.registry import GAMES
from tests.support.servers import Server, ok, refusal

EXPORTS = Path(__file__).with_name("exports")
SHOWN = ("turn", "score", "rows", "earlier", "board", "level", "stars", "players", "scores")


@pytest.fixture
def elsewhere(tmp_path):
    with Server(tmp_path / "elsewhere") as server:
        yield server.player()


def export(player):
    return player.get("/api/me/export").content


def load(player, file):
    return ok(player.post("/api/me/load", content=file))


def counts(added=0, known=0, left_out=0):
    return {"added": added, "known": known, "left_out": left_out}


def shown(games):
    return Counter(json.dumps([game["view"].get(name) for name in SHOWN]) for game in games)


# Left out are games of rooms and daily puzzles that were still going on.
@pytest.mark.parametrize(
    ("who", "added", "left_out"),
    [("alone", 15, 0), ("host", 4, 2), ("guest", 3, 5), ("other-dealer", 3, 3)],
)
def test_an_export_of_the_first_release_loads_and_plays_on(any_server, who, added, left_out):
    file, player = (EXPORTS / f"1-{who}.json").read_bytes(), any_server.player()
    then = json.loads(file)
    any_server.clock.stop_at(max(game["started_at"] for game in then["games"]) + 1)
    assert load(player, file) == counts(added, left_out=left_out)
    assert load(player, file) == counts(known=added, left_out=left_out)
    now = json.loads(export(player))
    assert (
        shown(now["games"]).total() == (shown(now["games"]) & shown(then["games"])).total() == added
    )
    assert now["progress"].items() >= then["progress"].items()
    assert now["best"] == then["best"] or left_out
    for game in now["games"]:
        if not game["over"]:
            assert player.move(game["view"], stop=True)["status"] == "over"


def test_progress_goes_there_and_back_without_doubling(player, elsewhere):
    first, *rest = map(list, fields.journey(1).solution)
    player.move(player.start("fields", practice=True), path=first)
    player.move(player.start("icecream", level="hard"), guess="1111")
    assert load(elsewhere, export(player)) == counts(2)
    assert load(player, export(elsewhere)) == counts(known=2)
    [view] = [
        elsewhere.see(line)
        for line in ok(elsewhere.get("/api/me/games"))
        if line["game"] == "fields"
    ]
    for path in rest:
        view = elsewhere.move(view, path=path)
    assert load(player, export(elsewhere)) == counts(1, known=1)
    assert player.me() == elsewhere.me()
    assert player.me()["progress"]["fields.stars.1"] == 3
    assert len(ok(player.get("/api/me/games"))) == 2


@pytest.mark.parametrize(
    "options",
    [
        {"game": "fields", "puzzle": 9},
        {"game": "fields", "endless": True},
        {"game": "fields", "board": ["BC", "AA", "AA"]},
        {"game": "icecream", "puzzle": 9},
        {"game": "icecream", "endless": True},
        {"game": "icecream", "level": "junior", "players": [{}, {"computer": "easy"}]},
    ],
    ids=str,
)
def test_every_kind_of_game_comes_along(player, elsewhere, options):
    player.move(player.start(**options), stop=True)
    assert load(elsewhere, export(player)) == counts(1)
    here, there = (json.loads(export(each))["games"][0] for each in (player, elsewhere))
    assert here["view"] | {"id": None} == there["view"] | {"id": None}
    assert here["summary"] == there["summary"]


def test_a_paused_game_comes_along_though_the_file_does_not_hold_its_board(player, elsewhere):
    view = player.move(player.start("fields"), path=list(fields.journey(1).solution[0]))
    player.move(view, pause=True)
    assert not any(line.encode() in export(player) for line in view["start"])
    assert load(elsewhere, export(player)) == counts(1)
    [line] = ok(elsewhere.get("/api/me/games"))
    assert elsewhere.move(elsewhere.see(line), resume=True)["board"] == view["board"]


def test_loaded_games_keep_bests_and_streaks_but_enter_no_leaderboard(server, player, elsewhere):
    day = date.today()
    view = ok(player.post(f"/api/daily/icecream/{day}"))
    player.move(view, guess=server.setup_of(view)["codes"][0])
    player.move(player.start("fields"), path=list(fields.journey(1).solution[0]))
    load(elsewhere, export(player))
    [run] = [line for line in ok(elsewhere.get("/api/me/games")) if line["game"] == "fields"]
    elsewhere.move(elsewhere.see(run), path=list(fields.journey(1).solution[1]))
    for named in (player, elsewhere):
        ok(named.put("/api/me/name", json={"name": "Ola"}), 204)
    assert elsewhere.me()["best"]["icecream.hard"] == 9
    assert ok(elsewhere.get(f"/api/daily/icecream/{day}"))["streak"] == 1
    for board in (f"daily.icecream.{day}", "fields.board.1"):
        assert len(ok(player.get(f"/api/leaderboards/{board}"))) == 1
        assert ok(elsewhere.get(f"/api/leaderboards/{board}")) == []


def raise_the_score(file):
    file["games"][-1]["view"]["score"] += 1
    return json.dumps(file)


@pytest.mark.parametrize(
    ("spoil", "status", "cause"),
    [
        (lambda file: json.dumps(file)[:-9], 422, "or it is damaged"),
        (lambda file: "name,score\n", 422, "not a file of Parlour’s progress"),
        (lambda file: json.dumps(file | {"format": 3}), 422, "newer Parlour"),
        (raise_the_score, 422, "Game 15 of this file is damaged"),
        (lambda file: " " * 20_000_001, 413, "20 MB"),
    ],
    ids=["cut short", "another kind", "newer", "edited", "too large"],
)
def test_a_bad_file_is_refused_with_its_cause_and_loads_nothing(player, spoil, status, cause):
    file = json.loads((EXPORTS / "1-alone.json").read_bytes())
    assert cause in refusal(player.post("/api/me/load", content=spoil(file)), status)
    assert ok(player.get("/api/me/games")) == []


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def test_any_value_anywhere_in_a_file_is_refused_or_can_be_stored(player):
    player.move(player.start("fields"), path=list(fields.journey(1).solution[0]))
    player.move(player.start("icecream"), give_up=True)
    player.move(player.start("icecream", level="medium", players=[{}, {}]), code="123")
    sound = json.loads(export(player))
    junk = st.sampled_from([None, True, -1, 10**30, 1e300, "", "\ud800", [], {}, [[]]])

    @settings(max_examples=300)
    @given(st.sampled_from(list(places(sound))[1:]), junk)
    def check(place, value):
        within = file = deepcopy(sound)
        for key in place[:-1]:
            within = within[key]
        within[place[-1]] = value
        try:
            games = read_progress(json.dumps(file).encode(), GAMES, "ada").games
        except Refusal as refused:
            assert str(refused).endswith(".")  # noqa: PT017
        else:
            assert json.dumps(games, default=vars, allow_nan=False, ensure_ascii=False).encode()

    check()

"""Progress in a file. `exports/1-*.json` and `2-*.json` are the two releases' own."""

import asyncio
import json
import time
from collections import Counter
from copy import deepcopy
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import fields
from parlour.core.play.games import DAY
from parlour.core.saving import walk
from parlour.core.saving.outline import outline_of
from parlour.core.saving.replaying import replay_part
from parlour.refusal import Conflict, Refusal
from parlour.registry import GAMES
from tests.support.rooms import gather
from tests.support.servers import Server, ok, refusal

EXPORTS = Path(__file__).with_name("exports")
SHOWN = ("turn", "score", "rows", "earlier", "board", "level", "stars", "players", "scores")


@pytest.fixture
def elsewhere(data):
    with Server(data) as server:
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


def date_a_year_ahead(file):
    file["games"][-1]["started_at"] = time.time() + 365 * DAY
    return json.dumps(file)


@pytest.mark.parametrize(
    ("spoil", "status", "cause"),
    [
        (lambda file: json.dumps(file)[:-9], 422, "or it is damaged"),
        (lambda file: "name,score\n", 422, "not a file of Parlour’s progress"),
        (lambda file: json.dumps(file | {"format": 4}), 422, "newer Parlour"),
        (raise_the_score, 422, "Game 15 of this file is damaged"),
        (
            lambda file: json.dumps({"games": file["games"][:1] * 400}),
            422,
            "2 of this file repeats",
        ),
        (date_a_year_ahead, 422, "Game 15 of this file is dated in the future"),
        (lambda file: json.dumps(file) + "{}", 422, "or it is damaged"),
    ],
    ids=["cut short", "another kind", "newer", "edited", "one id", "a year ahead", "two files"],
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
    sound, now = json.loads(export(player)), time.time()
    junk = st.sampled_from([None, True, -1, 10**30, 1e300, "", "\ud800", [], {}, [[]]])

    @settings(max_examples=300)
    @given(st.sampled_from(list(places(sound))[1:]), junk)
    def check(place, value):
        within = file = deepcopy(sound)
        for key in place[:-1]:
            within = within[key]
        within[place[-1]] = value
        try:
            outline = asyncio.run(outline_of(json.dumps(file).encode(), now))
            parts = outline.players[0].parts
            games = [replay_part(GAMES, part, outline.format, "ada", now).copies for part in parts]
        except Refusal as refused:
            assert str(refused).endswith(".")  # noqa: PT017
        else:
            assert json.dumps(games, default=vars, allow_nan=False, ensure_ascii=False).encode()

    check()


def history(player):
    return ok(player.get("/api/me/games"))


def crack(server, player, view):
    return player.move(view, guess=server.setup_of(view)["codes"][0])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode("utf-8-sig"),
        lambda text: (text + "\r\n").encode("utf-16"),
    ],
    ids=["as it was", "tidied", "by PowerShell"],
)
def test_an_export_of_the_second_release_loads_whole(server, player, saved, monkeypatch):
    # So that the reader has to fetch more in the midst of the file.
    monkeypatch.setattr(walk, "LARGEST_VALUE", 12_000)
    then = json.loads(text := (EXPORTS / "2-alone.json").read_text())
    server.clock.stop_at(then["games"][0]["started_at"] + 1)
    assert load(player, saved(text)) == counts(len(then["games"]))
    now = json.loads(export(player))
    assert (shown(now["games"]), now["best"]) == (shown(then["games"]), then["best"])
    assert now["progress"].items() >= then["progress"].items()


def test_a_file_and_then_a_join_double_nothing(any_server):
    first, second = any_server.player(), any_server.player()
    ok(first.put("/api/me/name", json={"name": "Ola"}), 204)
    games = [crack(any_server, first, first.start("icecream")) for _ in range(5)]
    load(second, export(first))
    code = ok(second.post("/api/me/transfer"), 201)["code"]
    ok(first.post("/api/me/transfer/redeem", json={"code": code}), 204)
    assert [line["id"] for line in history(second)] == [game["id"] for game in games[::-1]]
    assert len(ok(first.get("/api/leaderboards/icecream.easy"))) == 1


@pytest.mark.parametrize("begun_here", [False, True])
def test_another_sites_daily_is_not_this_sites(server, player, elsewhere, begun_here):
    daily = f"/api/daily/fields/{date.today()}"
    own = ok(player.post(daily)) if begun_here else None
    other = ok(elsewhere.post(daily))
    other = elsewhere.move(other, give_up=True)
    assert load(player, export(elsewhere)) == counts(1)
    assert not ok(player.get(daily))["finished"]
    view = ok(player.post(daily))
    assert (view["status"], view["id"]) == ("playing", (own or view)["id"])
    assert view["board"] != other["start"]
    assert len([line for line in history(player) if line["day"]]) == 2


def test_this_sites_daily_in_a_file_is_not_had_twice(server, player):
    daily, other = f"/api/daily/icecream/{date.today()}", server.player()
    crack(server, player, ok(player.post(daily)))
    load(other, export(player))
    assert ok(other.post(daily))["status"] == "over"


def test_a_game_with_a_friends_code_stays_where_it_began(player, elsewhere):
    view = player.move(player.start("icecream", level="medium", players=[{}, {}]), code="123")
    assert b'"123"' not in export(player)
    assert load(elsewhere, export(player)) == counts(left_out=1)
    # The last release let it travel, with another code.
    old = json.loads(export(player))
    del old["games"][0]["stays"]
    assert load(elsewhere, json.dumps(old)) == counts(1)
    elsewhere.move(elsewhere.see(history(elsewhere)[0]), give_up=True)
    load(player, json.dumps(old))
    assert player.move(view, guess="123")["cracked"]


def test_a_place_on_a_leaderboard_outlasts_a_trip(any_server, elsewhere):
    player, paths = any_server.player(), list(map(list, fields.journey(1).solution))
    ok(player.put("/api/me/name", json={"name": "Ola"}), 204)
    placed = player.move(player.start("fields"), path=paths[0])["score"]
    for path in paths[1:3]:
        load(elsewhere, export(player))
        elsewhere.move(elsewhere.see(history(elsewhere)[0]), path=path)
        assert load(player, export(elsewhere)) == counts(1)
    [line] = history(player)
    score = player.move(player.see(line), path=paths[3])["score"]
    assert player.me()["best"]["fields.board.1"] == score
    leaders = ok(player.get("/api/leaderboards/fields.board.1"))
    assert [(each["name"], each["score"]) for each in leaders] == [("Ola", placed)]


def test_help_travels_with_its_game_and_its_puzzle(server, player, elsewhere):
    view = player.start("fields", puzzle=1)
    load(elsewhere, export(player))
    ok(player.post(f"/api/games/{view['id']}/advice", json={"topic": "hint"}))
    elsewhere.move(elsewhere.see(history(elsewhere)[0]), give_up=True)
    files = export(player), export(elsewhere)
    for each, file in zip((elsewhere, player), files, strict=True):
        load(each, file)
        assert [(line["over"], line["hinted"]) for line in history(each)] == [(True, True)]
    assert elsewhere.start("fields", puzzle=1)["hinted"]


def test_a_file_holds_every_profile_and_says_whose_it_is(server, player, elsewhere):
    ok(player.put("/api/me/profile", json={"nickname": "Ola"}))
    crack(server, player, player.start("icecream"))
    ok(player.post("/api/me/profiles", json={"picture": 3}))
    player.start("fields")
    saved = player.get("/api/me/export")
    assert f'"parlour-{datetime.now(UTC).date()}.json"' in saved.headers["content-disposition"]

    def preview(device):
        told = ok(device.post("/api/me/load/preview", content=saved.content))
        return [tuple(each.values()) for each in told]

    own = elsewhere.start("icecream")
    assert preview(elsewhere) == [(None, 3, 1, None), ("Ola", 0, 1, None)]
    assert ok(elsewhere.post("/api/me/load?into=new,new", content=saved.content)) == counts(2)
    assert [line["id"] for line in history(elsewhere)] == [own["id"]]
    assert preview(elsewhere) == [(None, 3, 1, 2), ("Ola", 0, 1, 3)]
    assert load(elsewhere, saved.content) == counts(known=2)
    assert "where each" in refusal(
        elsewhere.post("/api/me/load?into=1", content=saved.content), 422
    )


def test_a_board_that_could_not_go_on_is_refused(player, elsewhere):
    player.start("fields", endless=True)
    file = json.loads(export(player))
    file["games"][0]["transcript"]["setup"]["last_level"] = 40
    assert "damaged" in refusal(elsewhere.post("/api/me/load", content=json.dumps(file)), 422)


def test_many_games_load_and_save_again_and_stop_no_new_one(player, elsewhere):
    player.start("icecream")
    [game] = json.loads(export(player))["games"]
    many = [game | {"id": f"{n:014x}000000"} for n in range(520)]
    assert load(player, json.dumps({"format": 2, "games": many})) == counts(520)
    player.start("icecream")
    assert load(elsewhere, export(player)) == counts(522)


def test_a_match_is_no_sign_that_a_friends_file_is_ones_own_and_loads_from_both_seats(
    server, elsewhere
):
    ann, ben = gather(server, "match", "Ben")
    ann.start()
    ann.move(code="1234")
    ben.move(guess="1234")
    ann.do("POST", "/end")
    ok(ann.send("DELETE"), 204)
    [told] = ok(ann.device.post("/api/me/load/preview", content=export(ben.device)))
    assert told["profile"] is None
    load(ann.device, export(ben.device))
    assert load(elsewhere, export(ann.device)) == counts(2)


def test_no_file_gives_a_second_go_at_a_daily_puzzle(server, player):
    server.clock.stop_at(time.time())
    daily = f"/api/daily/icecream/{date.today()}"
    view, longer = player.move(ok(player.post(daily)), guess="1111"), player.start("icecream")
    player.move(player.move(longer, guess="1111"), give_up=True)
    file = json.loads(export(player))
    file["games"] = [game | {"id": view["id"]} for game in file["games"] if not game["day"]]
    load(player, json.dumps(file))
    assert ok(player.post(daily)) == view


def test_a_load_ends_if_its_player_has_gone(server, player):
    player.start("fields")
    merging, now = server.app.state.services.app.merging, time.time()
    outline = asyncio.run(outline_of(export(player), now))
    copies = replay_part(GAMES, outline.players[0].parts[0], outline.format, "gone", now).copies
    with pytest.raises(Conflict):
        asyncio.run(merging.merge("gone", [copies]))


def test_games_at_own_rules_and_against_the_devil_load_whether_ended_or_not(server, elsewhere):
    player = server.player()
    rules = {"length": 5, "flavours": 10, "repeats": "pair", "positional": True, "rows": 4}
    for devilish, guesses in ((True, 2), (True, 4), (False, 2), (False, 4)):
        body = {"game": "icecream", "rules": rules, "devilish": devilish}
        game = player.post("/api/games", json=body).json()["id"]
        for turn, guess in enumerate(["11100", "22299", "33344", "55566"][:guesses]):
            ok(player.post(f"/api/games/{game}/moves", json={"turn": turn, "guess": guess}))
    file = export(player)
    assert load(elsewhere, file) == counts(added=4)
    assert shown(json.loads(export(elsewhere))["games"]) == shown(json.loads(file)["games"])

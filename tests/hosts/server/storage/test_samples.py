"""Sites saved by this and earlier versions open whole. `python -m tools.sample_site` makes one."""

import json
import shutil

import pytest
from sqlalchemy import select

from parlour.hosts.server.commands import backups
from parlour.hosts.server.databases import FILE
from parlour.hosts.server.storage import schema, tables
from tests.support.releases import postgresql_for_a_release
from tests.support.rooms import Guest
from tests.support.servers import Clock, Server, ok
from tools.sample_site import SAMPLES, seen_by

WAYS_ON = {"cleared": {"next": True}, "playing": {"give_up": True}}


def test_this_version_has_a_sample():
    assert (SAMPLES / f"{schema.REVISIONS[-1]}.sqlite3").is_file()


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("*.sqlite3")), ids=lambda file: file.stem)
@postgresql_for_a_release
def test_an_old_site_opens_whole_and_play_goes_on(file, tmp_path, database_url):
    then = json.loads(file.with_suffix(".json").read_text())
    if database_url:
        backups.restore(file, tmp_path, database_url)
    else:
        shutil.copy(file, tmp_path / FILE)
    clock = Clock()
    clock.stop_at(then["now"])
    with Server(tmp_path, database=database_url, clock=clock) as server:
        players = {token: server.player(cookies={"parlour": token}) for token in then["players"]}
        assert {token: seen_by(p, then["rooms"]) for token, p in players.items()} == then["players"]

        maps = (ok(p.get("/api/me/choices/fields"))["journey"] for p in players.values())
        cleared = [stop for stops in maps for stop in stops if stop["stars"] == 3]
        assert cleared
        assert all(stop["points"] > 500 for stop in cleared)

        opened, went_on = set(), 0
        for player in players.values():
            for line in ok(player.get("/api/me/games")):
                view = player.see(line)
                opened.add(view["id"])
                if view["status"] == "over":
                    replay = ok(player.get(f"/api/games/{view['id']}/replay"))
                    assert replay[-1]["score"] == view["score"]
                elif view["awaited"] is None or view["players"][view["awaited"]]["mine"]:
                    assert player.move(view, **WAYS_ON[view["status"]])["turn"] == view["turn"] + 1
                    went_on += 1
        with server.database.reading.begin() as db:
            assert opened == set(db.scalars(select(tables.games.c.id)))
        assert went_on >= 10
        ok(server.player().post("/api/me/transfer/redeem", json={"code": then["transfer"]}), 204)


def test_the_first_releases_races_have_their_results_links_and_class_views(tmp_path, database_url):
    file = SAMPLES / "0002.sqlite3"
    then, clock = json.loads(file.with_suffix(".json").read_text()), Clock()
    backups.restore(file, tmp_path, database_url)
    clock.stop_at(then["now"])
    with Server(tmp_path, database=database_url, clock=clock) as server:
        device = server.player(cookies={"parlour": list(then["players"])[1]})
        under_way, over = (Guest(device, then["rooms"][index]) for index in (1, 4))
        assert over.csv()[1:] == ["1,Łucja,6,6,2,0", "1,さくら,6,6,2,0"]
        work = [pupil["work"] for pupil in under_way.do("GET", "/class")["pupils"]]
        assert [(each["state"], each["tries"]) for (each,) in work] == [("done", 2), ("begun", 1)]
        links = {
            room.do("GET", "/invitation")["link"].partition("=")[2] for room in (under_way, over)
        }
        assert [len(key) for key in links] == [20, 20]


def test_the_second_releases_shared_devices_and_homework_open_whole(tmp_path, database_url):
    """The sample has a tablet with two profiles, and a phone whose two games were doubled."""
    file = SAMPLES / "households/0005.sqlite3"
    then, clock = json.loads(file.with_suffix(".json").read_text()), Clock()
    backups.restore(file, tmp_path, database_url)
    clock.stop_at(then["now"])
    with Server(tmp_path, database=database_url, clock=clock) as server:
        at = {n: server.player(cookies={"parlour": t}) for n, t in then["devices"].items()}
        room, keys = f"/api/rooms/{then['homework']}", then["personal_codes"]
        file = ok(at["tablet"].get("/api/me/export"))
        assert [(p["picture"], len(p["games"])) for p in (file, *file["others"])] == [
            (3, 1),
            (0, 15),
        ]
        assert len(ok(at["phone"].get("/api/me/devices"))) == 2
        ok(at["phone"].post("/api/me/load", content=at["laptop"].get("/api/me/export").content))
        assert len(ok(at["laptop"].get("/api/me/games"))) == 2

        pupils = ok(at["teacher"].get(f"{room}/class"))["pupils"]
        assert [(each["name"], each["done"]) for each in pupils] == [("Ada", 2), ("Ben", 1)]
        assert ok(at["troll"].get(f"/api/rooms{then['link']}"))["you"]["role"] == "removed"
        assert (at["school"].me()["progress"], at["school"].me()["best"]) == ({}, {"fields": 0})
        ok(at["school"].post(f"{room}/resume", json={"personal_code": keys["Ada"]}))
        assert "icecream.hard" in at["school"].me()["best"]
        ok(at["school"].post(f"{room}/resume", json={"personal_code": keys["Ben"]}))
        assert [len(ok(at[name].get("/api/me/games"))) for name in ("school", "home")] == [1, 2]
        assert ok(at["home"].post(f"{room}/next"))["game_id"]

"""Makes a small site that later versions must still open: `python -m tools.sample_site`.

Run it once for each new migration. Beside the database it writes what each player could see then.
The samples of released versions are never made again.
"""

import asyncio
import json
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from parlour.core.game import Json
from parlour.hosts.server.storage.copies import back_up
from parlour.hosts.server.storage.schema import REVISIONS
from tests.support.servers import Server, ok

SAMPLES = Path(__file__).parents[1] / "tests/hosts/server/storage/samples"
MORNING = datetime(2026, 12, 24, 9, tzinfo=UTC)
DAY = MORNING.date()
# The public fields, which are kept for good.
OF_GAME = ("turn", "score", "status", "rows", "code", "board", "level")


def seen_by(player: Any, rooms: list[str]) -> Json:
    """What a player can see of a site, by address."""
    me = player.me()
    # Migrations may add other kinds of progress.
    me["progress"] = {name: value for name, value in me["progress"].items() if ".stars." in name}
    seen: dict[str, object] = {"/api/me": {name: me[name] for name in ("name", "best", "progress")}}
    for line in ok(player.get("/api/me/games")):
        view = player.see(line)
        seen[f"/api/games/{line['id']}"] = {name: view[name] for name in OF_GAME if name in view}
    for code in rooms:
        room = ok(player.get(f"/api/rooms/{code}"))
        scores = [[each["name"], each["score"]] for each in room["players"]]
        seen[f"/api/rooms/{code}"] = [room["status"], room["game_id"], scores]
    for game in ("icecream", "fields"):
        daily = ok(player.get(f"/api/daily/{game}/{DAY}"))
        seen[f"/api/daily/{game}/{DAY}"] = [daily["game_id"], daily["streak"]]
    leaders = ok(player.get("/api/leaderboards/fields"))
    seen["/api/leaderboards/fields"] = [[each["name"], each["score"]] for each in leaders]
    return seen


def play(player: Any, view: Json, *actions: Json) -> Json:
    for action in actions:
        view = player.move(view, **action)
    return view


def solution(server: Any, view: Json) -> list[Json]:
    """Of the first code or board."""
    setup = server.setup_of(view)
    if view["game"] == "icecream":
        return [{"guess": "1" * view["length"]}, {"guess": setup["codes"][0]}]
    return [{"path": path.split()} for path in setup["deal"]["solution"]]


def play_alone(server: Any, player: Any) -> None:
    def begin(game: str, steps: int | None, *then: Json, **options: object) -> Json:
        view = player.start(game, **options)
        server.clock.advance(1)
        return play(player, view, *solution(server, view)[:steps], *then)

    begin("fields", 2)
    server.clock.advance(600)
    begin("fields", None, {"next": True}, {"give_up": True})
    begin("fields", None)
    begin("fields", 3, {"undo": True}, practice=True)
    begin("icecream", 0, {"give_up": True}, puzzle=1)
    begin("fields", 1, level=33, seed=7)
    hinted = begin("icecream", 1, level="medium")
    ok(player.post(f"/api/games/{hinted['id']}/advice", json={"topic": "hint"}))
    begin("icecream", None, level="easy", doubles=True)
    begin("icecream", None, {"next": True}, level="hard", rounds=2)
    begin("icecream", 1, {"give_up": True}, level="medium")


def play_on_one_device(player: Any) -> None:
    duel: list[Json] = [{"code": "123"}, {"guess": "321"}, {"guess": "123"}]
    pair = [{"name": "Łucja"}, {"name": "Jānis"}]
    play(player, player.start("icecream", level="medium", players=pair), *duel[:2])
    both = [*duel, {"next": True}, {"random_code": True}, {"give_up": True}]
    play(player, player.start("icecream", level="medium", players=pair), *both)
    for finish in (False, True):
        view = player.start("icecream", level="medium", players=[{}, {"computer": "perfect"}])
        view = play(player, view, duel[0])
        while finish and view["status"] != "over":
            if view["awaited"] == 1:
                due = {"turn": view["turn"]}
                view = ok(player.post(f"/api/games/{view['id']}/computer", json=due))
            else:
                view = play(player, view, {"give_up" if view["awaited"] == 0 else "next": True})


def play_in_rooms(server: Any, host: Any, guest: Any) -> list[str]:
    codes = []

    def open_room(kind: str, game: str, *, start: bool = True) -> Any:
        new = {"kind": kind, "game": game, "name": "Łucja"}
        codes.append(ok(host.post("/api/rooms", json=new), 201)["code"])
        ok(guest.post(f"/api/rooms/{codes[-1]}/join", json={"name": "さくら"}))
        if start:
            ok(host.post(f"/api/rooms/{codes[-1]}/start"))

    def own_game(player: Any) -> Any:
        return player.see({"id": ok(player.get(f"/api/rooms/{codes[-1]}"))["game_id"]})

    open_room("race", "fields", start=False)
    for finish in (False, True):
        for game in ("icecream", "fields"):
            open_room("race", game)
            play(host, own_game(host), *solution(server, own_game(host)))
            steps = None if finish else 1
            play(guest, own_game(guest), *solution(server, own_game(guest))[:steps])
        open_room("match", "icecream")
        turns = [(host, "code"), (guest, "guess"), (host, "next"), (guest, "code"), (host, "guess")]
        for player, kind in turns if finish else turns[:1]:
            play(player, own_game(player), {kind: kind == "next" or "1234"})
    open_room("race", "icecream")
    for order in ("end", "start"):
        ok(host.post(f"/api/rooms/{codes[-1]}/{order}"))
    homework = {"kind": "homework", "tasks": [{"game": "icecream"}] * 2, "name": "Łucja"}
    codes.append(ok(host.post("/api/rooms", json=homework), 201)["code"])
    ok(guest.post(f"/api/rooms/{codes[-1]}/join", json={"name": "さくら"}))
    ok(guest.post(f"/api/rooms/{codes[-1]}/next"))
    return codes


def main() -> None:
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        # Somebody who has not come for years, for the sweep to note.
        server.clock.stop_at(MORNING.replace(year=2024).timestamp())
        ok(server.player().post("/api/me/profiles", json={"picture": 1}))
        server.clock.stop_at(MORNING.timestamp())
        players = alone, host, guest = [server.player() for _ in range(3)]
        ok(alone.put("/api/me/name", json={"name": "Ģirts"}), 204)
        play_alone(server, alone)
        play_on_one_device(alone)
        for player, steps in ((alone, None), (guest, 1)):
            for game in ("icecream", "fields"):
                view = ok(player.post(f"/api/daily/{game}/{DAY}"))
                play(player, view, *solution(server, view)[:steps])
        rooms = play_in_rooms(server, host, guest)
        ok(host.post("/api/classes", json={"name": "4B", "pupils": ["Ārija"]}), 201)
        ok(host.post("/api/by-link/classes", json={"name": "5A", "pupils": ["Ārija"]}))
        asyncio.run(server.app.state.services.sweep.once(ran=1))
        about = {
            "now": server.clock(),
            "rooms": rooms,
            "transfer": ok(alone.post("/api/me/transfer"), 201)["code"],
            "players": {each.cookies["parlour"]: seen_by(each, rooms) for each in players},
        }
        SAMPLES.mkdir(exist_ok=True)
        file = SAMPLES / f"{REVISIONS[-1]}.sqlite3"
        back_up(server.database.url, file)
    file.with_suffix(".json").write_text(json.dumps(about, indent=2) + "\n")


if __name__ == "__main__":
    main()

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parlour import fields
from tests.support.servers import Server, ok, refusal

DAY = date(2027, 3, 28)


@pytest.fixture
def server(any_server):
    return any_server


def crack(server, player, view, tries):
    for _ in range(tries - 1):
        view = player.move(view, guess="1111")
    return player.move(view, guess=server.setup_of(view)["codes"][0])


def set_riga_time(server, day, hour, minute):
    moment = datetime(day.year, day.month, day.day, hour, minute, tzinfo=ZoneInfo("Europe/Riga"))
    server.clock.stop_at(moment.timestamp())


def daily(player, day, game="icecream"):
    return ok(player.post(f"/api/daily/{game}/{day}"))


def leaders(player, name):
    board = ok(player.get(f"/api/leaderboards/{name}"))
    return [(line["place"], line["name"], line["score"]) for line in board]


def named(server, name):
    player = server.player()
    ok(player.put("/api/me/name", json={"name": name}), 204)
    return player


def test_a_visitor_who_only_looks_gets_no_cookie(player):
    assert player.me() == {"name": None, "best": {"fields": 0}, "progress": {}}
    assert player.get("/").status_code == 200
    assert not player.cookies


def test_each_level_has_a_best_result_and_statistics(server, player):
    for level, doubles, tries in [("hard", False, 5), ("hard", False, 3), ("hard", True, 4)]:
        crack(server, player, player.start("icecream", level=level, doubles=doubles), tries)
    player.move(player.start("icecream", level="hard"), give_up=True)
    assert player.me()["best"] == {"fields": 0, "icecream.hard": 7, "icecream.hard.doubles": 6}
    hard = ok(player.get("/api/me/statistics"))["icecream"]["hard"]
    assert (hard["cracked"], hard["uncracked"], hard["mean_tries"]) == (3, 1, 4)
    assert hard["by_tries"] == [0, 0, 1, 1, 1, 0, 0, 0, 0, 0]


def test_the_history_comes_in_pages_with_each_game_once(player):
    ids = [player.start("icecream", players=[{}, {}])["id"] for _ in range(32)]
    first = ok(player.get("/api/me/games"))
    rest = ok(player.get("/api/me/games", params={"before": first[-1]["started_at"]}))
    assert (len(first), [line["id"] for line in first + rest]) == (30, ids[::-1])


def test_the_daily_puzzle_is_the_same_for_all_and_is_had_once(server, player):
    set_riga_time(server, DAY, 12, 0)
    mine, theirs = daily(player, DAY, "fields"), daily(server.player(), DAY, "fields")
    assert mine["board"] == theirs["board"]
    assert mine["id"] != theirs["id"]
    assert daily(player, DAY, "fields")["id"] == mine["id"]
    server.restart()
    assert daily(server.player(), DAY, "fields")["board"] == mine["board"]


def test_another_site_has_another_daily_puzzle(server, player, data):
    with Server(data) as other:
        for site in (server, other):
            set_riga_time(site, DAY, 12, 0)
        assert (
            daily(player, DAY, "fields")["board"] != daily(other.player(), DAY, "fields")["board"]
        )


def test_tomorrows_puzzle_cannot_be_had_early(server, player):
    set_riga_time(server, DAY, 8, 0)
    assert "anywhere" in refusal(player.post(f"/api/daily/icecream/{DAY + timedelta(1)}"), 403)
    assert "must be a date" in refusal(player.post("/api/daily/icecream/2027-02-30"), 422)


def test_a_streak_counts_calendar_days_and_a_late_start_stays_that_days(server, player):
    def standing(day):
        found = ok(player.get(f"/api/daily/icecream/{day}"))
        return found["finished"], found["streak"], found["longest_streak"]

    set_riga_time(server, DAY - timedelta(1), 23, 59)
    late = daily(player, DAY - timedelta(1))
    for day in (DAY, DAY + timedelta(1)):
        set_riga_time(server, day, 0, 30)
        crack(server, player, daily(player, day), 2)
    assert standing(DAY + timedelta(1)) == (True, 2, 2)
    assert crack(server, player, late, 2)["day"] == "2027-03-27"
    assert standing(DAY + timedelta(2)) == (False, 3, 3)
    assert standing(DAY + timedelta(3)) == (False, 0, 3)


def test_a_leaderboard_lists_named_players_and_lets_equals_share_a_place(server, player):
    set_riga_time(server, DAY, 12, 0)
    for name, tries in [("Jānis", 4), ("李明", 2), ("<b>Łucja", 4)]:
        rival = named(server, name)
        crack(server, rival, daily(rival, DAY), tries)
    crack(server, player, daily(player, DAY), 1)
    board = f"daily.icecream.{DAY}"
    assert sorted(leaders(player, board)) == [(1, "李明", 8), (2, "<b>Łucja", 6), (2, "Jānis", 6)]
    ok(player.put("/api/me/name", json={"name": "Ada"}), 204)
    assert leaders(player, board)[0] == (1, "Ada", 9)
    ok(player.put("/api/me/name", json={"name": None}), 204)
    assert len(leaders(player, board)) == 3


def test_a_boards_leaderboard_has_each_players_best_timed_game_once(server):
    player, solution = named(server, "Ada"), fields.journey(1).solution
    scores = []
    for moves, practice in [(1, False), (2, False), (2, False), (4, True)]:
        view = player.start("fields", level=1, practice=practice)
        for path in solution[:moves]:
            view = player.move(view, path=list(path))
        scores.append(view["score"])
    assert leaders(player, "fields.board.1") == [(1, "Ada", scores[1])]


def test_a_code_joins_two_devices_once_and_loses_nothing(server):
    set_riga_time(server, DAY, 12, 0)
    old, new = named(server, "Ada"), server.player()
    crack(server, old, old.start("icecream", level="easy"), 2)
    crack(server, new, new.start("icecream", level="hard"), 2)
    on_old, on_new = daily(old, DAY), daily(new, DAY)
    code = ok(old.post("/api/me/transfer"), 201)["code"]
    typed = {"code": f" {code[:4].lower()}-{code[4:]} "}
    ok(new.post("/api/me/transfer/redeem", json=typed), 204)
    assert new.move(on_old, guess="1111")["turn"] == old.move(on_new, guess="1111")["turn"] == 1
    assert new.me() == old.me()
    assert new.me()["best"] == {"fields": 0, "icecream.easy": 6, "icecream.hard": 8}
    assert "already used" in refusal(
        server.player().post("/api/me/transfer/redeem", json=typed), 404
    )


def test_a_transfer_code_expires(server, player):
    offer = ok(player.post("/api/me/transfer"), 201)
    server.clock.advance(offer["seconds"] + 1)
    late = server.player().post("/api/me/transfer/redeem", json={"code": offer["code"]})
    assert "15 minutes" in refusal(late, 404)


def test_export_has_every_game_and_delete_leaves_nothing(server):
    player = named(server, "Łucja")
    view = crack(server, player, player.start("icecream", level="hard"), 2)
    exported = ok(player.get("/api/me/export"))
    (game,) = exported["games"]
    assert (exported["name"], game["view"]) == ("Łucja", view | {"new_best": False})
    assert [move["guess"] for move in game["moves"]] == ["1111", view["code"]]
    other_tab = server.player(cookies=dict(player.cookies))
    ok(player.delete("/api/me"), 204)
    assert not player.cookies
    refusal(other_tab.send_move(view, guess="1111"), 404)
    assert (leaders(player, "icecream.hard"), server.setup_of(view)) == ([], None)

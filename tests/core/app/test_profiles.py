from datetime import date

import pytest

from tests.support.servers import ok, refusal

PROFILES = "/api/me/profiles"


@pytest.fixture
def server(any_server):
    return any_server


def current(answer):
    return [(each["picture"], each["current"]) for each in ok(answer)]


def test_each_profile_has_its_own_games_and_daily_puzzle(player):
    daily = f"/api/daily/icecream/{date.today()}"
    assert current(player.get(PROFILES)) == []
    first = player.move(ok(player.post(daily)), give_up=True)
    assert current(player.get(PROFILES)) == [(0, True)]
    for _ in range(2):
        assert current(player.post(PROFILES, json={"picture": 3})) == [(0, False), (3, True)]
    assert (ok(player.get("/api/me/games")), ok(player.get(daily))["streak"]) == ([], 0)
    assert player.move(ok(player.post(daily)), guess="1111")["id"] != first["id"]
    assert "Somebody else" in refusal(player.put("/api/me/profile", json={"picture": 0}), 409)
    assert current(player.put("/api/me/profile", json={"picture": 5})) == [(0, False), (5, True)]
    assert current(player.post(f"{PROFILES}/1/use")) == [(0, True), (5, False)]
    assert (player.see(first), ok(player.get(daily))["streak"]) == (first, 1)
    refusal(player.post(f"{PROFILES}/9/use"), 404)


def test_deleting_a_player_leaves_the_others_on_each_of_their_devices(server):
    tablet, phone = server.player(), server.player()
    ok(tablet.post(PROFILES, json={"picture": 1}))
    siblings = tablet.start("icecream")
    ok(tablet.post(f"{PROFILES}/1/use"))
    code = ok(phone.post("/api/me/transfer"), 201)["code"]
    ok(tablet.post("/api/me/transfer/redeem", json={"code": code}), 204)
    assert current(tablet.get(PROFILES)) == [(0, True), (1, False)]
    assert current(phone.get(PROFILES)) == [(0, True)]
    ok(phone.delete("/api/me"), 204)
    assert (current(tablet.get(PROFILES)), tablet.see(siblings)) == ([(1, True)], siblings)
    ok(tablet.post(PROFILES, json={"picture": 2}))
    ok(tablet.delete("/api/me"), 204)
    assert tablet.see(siblings) == siblings
    ok(tablet.delete("/api/me"), 204)
    assert not tablet.cookies

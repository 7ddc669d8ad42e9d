"""Under a path of another site, through a real nginx."""

from urllib.parse import urlsplit

import pytest

from tests.support.nginx import PROXIES, behind_nginx
from tests.support.servers import Player, Server, ok

PUBLIC = "https://school.example/parlour"
NEW_ROOM = {"kind": "race", "game": "fields", "name": "Ada"}


@pytest.mark.parametrize("proxy", PROXIES)
def test_every_address_in_a_header_stays_under_the_path(tmp_path, proxy):
    with behind_nginx(tmp_path, PROXIES[proxy]) as server, Player(server.proxy_url) as player:
        made = player.post("/parlour/api/games", json={"game": "icecream"})
        assert {"Path=/parlour", "Secure"} <= set(made.headers["set-cookie"].split("; "))
        assert made.headers["location"] == f"/parlour/api/games/{made.json()['id']}"
        assert ok(player.get(made.headers["location"])) == made.json()
        code = ok(player.post("/parlour/api/rooms", json=NEW_ROOM), 201)["code"]
        for asked, reached in {
            "/parlour?x=1": "/parlour/?x=1",
            "/parlour/api/me/": "/parlour/api/me",
            f"/parlour/rooms/{code.lower()}": f"/parlour/rooms/{code}",
        }.items():
            answer = player.get(asked, follow_redirects=True)
            assert (answer.status_code, answer.url) == (200, server.proxy_url + reached)


def test_the_server_itself_answers_with_the_path_or_without(sqlite):
    with Server(sqlite, public_url=f"{PUBLIC}/") as server:
        player = server.player()
        view = player.start("icecream")
        assert player.see(view) == ok(player.get(f"/parlour/api/games/{view['id']}")) == view
        assert player.get("/parlour?x=1").headers["location"] == "/parlour/?x=1"
        assert player.get("/parlourapi/me").status_code == 404
        assert (
            player.get("/parlour/static/0/shell/web/dom.js").headers["cache-control"] == "no-cache"
        )


def test_a_path_that_is_also_one_of_ours_works_if_the_proxy_keeps_it(tmp_path):
    with behind_nginx(tmp_path, prefix="/games") as server, Player(server.proxy_url) as player:
        view = ok(player.post("/games/api/games", json={"game": "icecream"}), 201)
        assert player.get(f"/games/games/{view['id']}", follow_redirects=True).status_code == 200


def test_two_sites_under_one_host_each_keep_their_player(tmp_path):
    with Server(tmp_path / "a") as root, Server(tmp_path / "b", public_url=PUBLIC) as inner:
        browser, sites = root.player(), [inner.url + urlsplit(PUBLIC).path, root.url]
        for site, name in zip(sites, ["Ada", "Bo"], strict=True):
            ok(browser.put(f"{site}/api/me/name", json={"name": name}), 204)
        assert [ok(browser.get(f"{site}/api/me"))["name"] for site in sites] == ["Ada", "Bo"]


def test_deleting_a_player_leaves_another_sites_cookie(tmp_path):
    with Server(tmp_path / "a") as first, Server(tmp_path / "b") as second:
        browser = first.player()
        view = browser.start("icecream")
        browser.post(f"{second.url}/api/games", json={"game": "icecream"})
        for _ in range(2):
            ok(browser.delete(f"{second.url}/api/me"), 204)
        assert list(browser.cookies) == ["parlour"]
        assert browser.see(view) == view


def test_only_the_named_sites_may_frame_a_page(tmp_path, player):
    assert player.get("/").headers["content-security-policy"].endswith("frame-ancestors 'none'")
    named = "HTTPS://Moodle.example/, https://*.school.example:8443"
    with Server(tmp_path / "framed", framed_by=named) as server:
        policy = server.player().get("/").headers["content-security-policy"]
    assert policy.endswith("frame-ancestors https://moodle.example https://*.school.example:8443")

"""What a request must pass: its origin, its host, its size and its rate."""

import logging
import socket
from contextlib import suppress

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from parlour import fields
from parlour.core.allowances import NEW_GAMES, NEW_PLAYERS, REQUESTS, WRONG_CODES
from parlour.core.operation import USUAL_BODY
from parlour.core.play import games, starts
from parlour.hosts.server import arguments, connection
from parlour.hosts.server.storage.tables import metadata
from parlour.refusal import TooMany
from tests.support.servers import PATIENCE, Server, ok, refusal

NEW_GAME = {"game": "icecream"}
NEW_ROOM = {"game": "icecream", "kind": "race", "name": "Ada"}
JSON = {"Content-Type": "application/json"}
PUBLIC = "https://play.example.org"


def raw(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def follow(server, code, **options):
    return connect(f"ws://127.0.0.1:{server.port}/api/rooms/{code}/live", proxy=None, **options)


def use_up(server, allowance, address="127.0.0.1"):
    server.clock.stop_at(server.clock())
    with suppress(TooMany):
        for _ in range(allowance.at_once):
            server.app.state.limits.spend(allowance, address)


def test_the_cookie_is_hidden_from_scripts_other_sites_and_the_database(server, player):
    cookie = player.post("/api/games", json=NEW_GAME).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert "Secure" not in cookie
    code = ok(player.post("/api/me/transfer"), 201)["code"]
    with server.database.reading.connect() as db:
        stored = str([db.execute(select(table)).all() for table in metadata.sorted_tables])
    assert player.cookies["parlour"] not in stored
    assert code not in stored


@pytest.mark.parametrize(
    ("proxy", "believed"), [(None, False), ("10.0.0.0/8", False), ("10.0.0.1, 127.0.0.1", True)]
)
def test_forwarded_headers_count_only_from_the_named_proxy(sqlite, proxy, believed):
    with Server(sqlite, proxy=proxy) as server:
        secure = server.player(headers={"X-Forwarded-Proto": "https"})
        cookie = secure.post("/api/games", json=NEW_GAME).headers["set-cookie"]
        assert ("Secure" in cookie) == believed
        use_up(server, NEW_GAMES)
        other = server.player(headers={"X-Forwarded-For": "192.0.2.7"})
        assert other.post("/api/games", json=NEW_GAME).status_code == (201 if believed else 429)


def test_a_visitor_cannot_choose_an_address_through_the_proxy(sqlite):
    with Server(sqlite, proxy="127.0.0.1") as server:
        use_up(server, NEW_GAMES, "192.0.2.7")
        liar = server.player(headers={"X-Forwarded-For": "192.0.2.99, 192.0.2.7"})
        refusal(liar.post("/api/games", json=NEW_GAME), 429)


def test_an_ipv6_network_is_one_address(sqlite):
    with Server(sqlite, proxy="127.0.0.1") as server:
        use_up(server, NEW_GAMES, "2001:db8:0:1::/64")
        use_up(server, NEW_GAMES, "192.0.2.7")
        statuses = {"2001:db8:0:1:a:b:c:d": 429, "2001:db8:0:2::1": 201, "::ffff:192.0.2.7": 429}
        for address, status in statuses.items():
            visitor = server.player(headers={"X-Forwarded-For": address})
            assert visitor.post("/api/games", json=NEW_GAME).status_code == status


def test_a_public_url_is_let_in_and_makes_the_cookie_secure(sqlite):
    with Server(sqlite, public_url=PUBLIC) as server:
        visitor = server.player(headers={"Host": "play.example.org", "Origin": PUBLIC})
        answer = visitor.post("/api/games", json=NEW_GAME)
        assert answer.status_code == 201
        assert "Secure" in answer.headers["set-cookie"]


def test_the_plain_twin_of_a_secure_site_cannot_play(sqlite):
    with Server(sqlite, public_url=PUBLIC, proxy="127.0.0.1") as server:
        headers = {"Host": "play.example.org", "X-Forwarded-Proto": "https"}
        twin = server.player(headers=headers | {"Origin": "http://play.example.org"})
        refusal(twin.post("/api/games", json=NEW_GAME), 403)


def test_only_the_sites_own_pages_may_move_or_listen(server, player):
    view = player.start("icecream")
    code = ok(player.post("/api/rooms", json=NEW_ROOM), 201)["code"]
    for origin in (
        "http://other.example",
        "null",
        "",
        "http://127.0.0.1:1",
        f"{server.url}.example",
    ):
        player.headers["Origin"] = origin
        assert "another site" in refusal(player.send_move(view, guess="1234"), 403)
        refusal(player.delete("/api/me"), 403)
        with pytest.raises(InvalidStatus, match="403"):
            follow(server, code, origin=origin)
    player.headers["Origin"] = server.url
    assert player.move(view, guess="1234")["turn"] == 1
    with follow(server, code, origin=server.url) as live:
        assert code in live.recv(PATIENCE)


def test_a_proxy_that_does_not_pass_host_is_named_in_the_log_once(server, caplog):
    visitor = server.player(headers={"Origin": PUBLIC})
    for _ in range(3):
        refusal(visitor.post("/api/games", json=NEW_GAME), 403)
    [said] = [each.getMessage() for each in caplog.records if each.levelname == "WARNING"]
    assert all(word in said for word in (PUBLIC, "Host", f":{server.port}", "--public-url"))


def test_on_loopback_only_its_own_names_are_answered(player):
    for host in ("localhost:8000", "LOCALHOST", "127.0.0.1", "[::1]", "[::1]:8000"):
        ok(player.get("/healthz", headers={"Host": host}))
    for host in ("other.example", "localhost.other.example:8000", "127.0.0.1.example", ""):
        assert "--public-url" in refusal(player.get("/healthz", headers={"Host": host}), 403)


def test_every_answer_has_the_strict_policy(server, player, monkeypatch):
    async def fail(*_):
        raise RuntimeError

    answers = [player.get(path) for path in ("/", "/api/me", "/nowhere", "/static/0/nothing.js")]
    answers.append(player.get("/", headers={"Host": "other.example"}))
    monkeypatch.setattr(server.app.state.services.app.records, "best", fail)
    answers.append(player.get("/api/me"))
    assert [answer.status_code for answer in answers] == [200, 200, 404, 404, 403, 500]
    for answer in answers:
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"


def test_a_large_body_is_refused_whether_or_not_its_size_is_declared(player):
    fits = b'{"game": "icecream"}'.ljust(USUAL_BODY)
    ok(player.post("/api/games", content=fits, headers=JSON), 201)
    for content in (fits + b" ", iter([fits, b" "])):
        assert "16 KB" in refusal(player.post("/api/games", content=content, headers=JSON), 413)


def test_a_large_file_is_told_the_documented_limit(player):
    answer = player.post("/api/network/table", content=iter([b"1,2\n" * 1_250_001]))
    assert refusal(answer, 413) == "The file is larger than 5 MB."


def test_an_upload_is_not_parsed_while_others_wait(player, monkeypatch):
    parsed = []
    monkeypatch.setattr(arguments, "from_json", lambda body, **_: parsed.append(len(body)))
    lists = b"[" + b"[]," * 1_600_000 + b"[]]"
    refusal(player.post("/api/network/workbook", content=lists, headers=JSON), 422)
    assert parsed == []


def test_bad_json_is_placed_in_the_players_language(player):
    headers = JSON | {"Accept-Language": "pl"}
    answer = player.post("/api/games", content='{\n"game" 1}', headers=headers)
    assert refusal(answer, 422).endswith("JSON: zobacz wiersz 2, kolumnę 8.")


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with raw(server) as line:
        line.sendall(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\n")
        line.sendall(b"Content-Length: 9000000000\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"


def test_endless_headers_are_cut_off(server):
    with raw(server) as line:
        line.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust(connection.MAX_HEAD + 1, b"a"))
        assert line.recv(12) == b"HTTP/1.1 431"


def test_a_request_that_never_ends_is_dropped_and_a_room_is_not(server, player, monkeypatch):
    code = ok(player.post("/api/rooms", json=NEW_ROOM), 201)["code"]
    monkeypatch.setattr(connection, "SECONDS_TO_ARRIVE", 1.0)
    post = b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
    with follow(server, code) as live, raw(server) as a, raw(server) as b, raw(server) as c:
        b.sendall(b"GET / HT")
        c.sendall(post)
        assert [line.recv(1) for line in (a, b, c)] == [b"", b"", b""]
        assert live.ping().wait(PATIENCE)


def test_a_large_frame_closes_the_socket(server, player):
    code = ok(player.post("/api/rooms", json=NEW_ROOM), 201)["code"]
    with follow(server, code) as live:
        live.send("a" * 1025)
        with pytest.raises(ConnectionClosed) as closed:
            list(live)
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"turn": 0, "guess": ' + "[" * 8 + "]" * 8 + "}", "nested more than 8"),
        ("[" * 8000, "not valid JSON"),
        ('{"turn": NaN}', "not valid JSON"),
        ('{"turn": 0, "guess": "\\ud800"}', "not valid JSON"),
        ('{"turn": 0, "guess": 1e999}', "digits in quotes"),
        ('{"turn": "0", "guess": "1234"}', "whole number"),
        ('{"turn": 0.0, "guess": "1234"}', "whole number"),
        ('{"guess": "1234"}', "missing"),
        ("[]", "JSON object"),
        ("", "JSON object"),
    ],
)
def test_a_move_that_cannot_be_read_is_told_why(player, body, cause):
    view = player.start("icecream")
    answer = player.post(f"/api/games/{view['id']}/moves", content=body, headers=JSON)
    assert cause in refusal(answer, 422)
    assert player.see(view) == view


def test_a_move_may_be_written_in_any_usual_way(player):
    moves = f"/api/games/{player.start('icecream')['id']}/moves"
    ways = [
        ("application/json", b""),
        ("Application/JSON; charset=utf-8", b""),
        ("application/json", b"\xef\xbb\xbf\r\n"),
    ]
    for turn, (kind, start) in enumerate(ways):
        body = start + b'{"guess": "1111", "turn": %d}' % turn
        assert ok(player.post(moves, content=body, headers={"Content-Type": kind}))["turn"] > turn


def test_a_padded_move_cannot_fill_the_disk(player):
    view, (first, *rest) = player.start("fields"), fields.journey(1).solution[0]
    refusal(player.send_move(view, path=[first.ljust(games.MAX_ACTION), *rest]), 413)
    assert player.see(view)["turn"] == 0


def test_open_games_are_limited_until_one_is_finished(player, monkeypatch):
    monkeypatch.setattr(starts, "MAX_OPEN_GAMES", 2)
    first, _ = player.start("icecream"), player.start("fields")
    assert "Finish some" in refusal(player.post("/api/games", json=NEW_GAME), 429)
    player.move(first, give_up=True)
    player.start("icecream")


@pytest.mark.parametrize("allowance", [REQUESTS, NEW_PLAYERS, NEW_GAMES], ids=lambda a: a.name)
def test_an_allowance_runs_out_and_comes_back(server, player, allowance):
    use_up(server, allowance)
    answer = player.post("/api/games", json=NEW_GAME)
    assert "Wait a little" in refusal(answer, 429)
    assert answer.headers["retry-after"]
    server.clock.advance(int(answer.headers["retry-after"]))
    player.start("icecream")


def test_guessing_is_stopped_even_when_the_next_guess_is_right(server, player):
    code = ok(server.player().post("/api/me/transfer"), 201)["code"]
    server.clock.stop_at(server.clock())
    for _ in range(WRONG_CODES.at_once - 1):
        server.app.state.limits.spend(WRONG_CODES, "127.0.0.1")
    refusal(player.post("/api/me/transfer/redeem", json={"code": "CCCC"}), 404)
    refusal(player.post("/api/me/transfer/redeem", json={"code": code}), 429)


def test_no_secret_reaches_the_log(own_server, caplog):
    server, player = own_server, own_server.player()
    caplog.set_level(logging.INFO)
    view = player.start("icecream")
    with server.database.writing.begin() as db:
        db.exec_driver_sql("DROP TABLE moves")
    refusal(player.send_move(view, guess="8765"), 503)
    logged = "".join(r.getMessage() for r in caplog.records if not r.name.startswith("httpx"))
    assert "no such table: moves" in logged
    assert "8765" not in logged.replace(str(server.settings.data), "")
    assert player.cookies["parlour"] not in logged

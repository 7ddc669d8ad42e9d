"""Several stateless servers on one PostgreSQL."""

import asyncio
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from parlour.classroom.live import channels
from parlour.classroom.room import Attempt
from parlour.classroom.service import Rooms
from parlour.classroom.storage.notices import notices_for
from parlour.classroom.store import Notice
from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from tests.support.rooms import Guest, column
from tests.support.servers import PATIENCE, Player, Server, ServerProcess, ok, refusal, wait_until


def rows(room):
    return room["view"] and room["view"]["rows"]


def test_a_match_on_two_processes_outlives_one_of_them_and_the_database(postgres, postgres_url):
    with (
        ServerProcess("--database", postgres_url) as first,
        ServerProcess("--database", postgres_url) as second,
        Player(first.url) as laptop,
        Player(second.url) as phone,
    ):
        host = Guest.host(laptop, "match", level="hard")
        anna = host.invite(phone, "Anna")
        with host.listen() as hosts_ear, anna.listen() as annas_ear:
            host.start()
            host.move(code="1234")
            annas_ear.until(lambda room: room["view"] and room["view"]["phase"] == "guessing")
            view = anna.move(guess="1243")
            assert rows(hosts_ear.until(rows)) == [{"guess": "1243", "pegs": "XXOO"}]

            first.kill()
            with pytest.raises(ConnectionClosed):
                hosts_ear.until(lambda room: False)
            postgres.stop(crash=True)
            refusal(phone.send_move(view, guess="1234"), 503)
            postgres.start()

            laptop.base_url = second.url
            wait_until(lambda: phone.send_move(view, guess="1234").status_code == 200)
            wait_until(lambda: host.send("GET").status_code == 200)
            with host.listen() as hosts_ear:
                assert hosts_ear.until(lambda room: room["hosting"])["view"]["cracked"]
            host.move(next=True)
            anna.move(code="6543")
            host.move(guess="6543")
            room = annas_ear.until(lambda room: room["status"] == "over")
        assert (column(room, "score"), column(room, "place")) == ([9, 8], [1, 2])
        assert host.send("GET", "/results.csv").text.splitlines()[1] == "1,Host,9"


def test_notices_carry_news_and_a_gap_in_them_is_made_up(
    tmp_path, postgres, postgres_url, monkeypatch
):
    # Without the heartbeat, only a notice or a listener's return can bring the news.
    monkeypatch.setattr(channels, "HEARTBEAT", 3600)
    monkeypatch.setattr(channels, "LOW_LEASE", 0)
    with (
        Server(tmp_path, database=postgres_url) as first,
        Server(tmp_path, database=postgres_url) as second,
    ):
        host = Guest.host(first.player(), "race")
        with host.listen() as ear:
            ear.read()
            anna = host.invite(second.player(), "Anna")
            ear.until(lambda room: len(room["players"]) == 2)
            host.start()
            ear.until(lambda room: room["game_id"])
            view = anna.move(guess="1111")
            ear.until(lambda room: room["players"][1]["round"]["moves"] == 1)

            monkeypatch.setattr(
                second.app.state.services.app.part(Rooms)._notices, "send", lambda _: None
            )
            anna.device.move(view, guess="2222")
            postgres.restart()
            ear.until(lambda room: room["players"][1]["round"]["moves"] == 2)
            wait_until(lambda: host.send("GET").status_code == 200)
            ok(host.send("DELETE"), 204)


def test_the_longest_notices_of_a_full_race_arrive_whole(postgres_url, tmp_path):
    now, done = 1_800_000_000.1234567, 0.1 + 0.2
    attempts = [
        Attempt(f"{n:020}", 0, 99_999, 999_999, done, 5000, now, now, now) for n in range(200)
    ]
    sent = [Notice("CDFHJK", a.revision, a.game_id, a) for a in attempts]

    async def carry(notices):
        heard, listening = asyncio.Queue(), asyncio.Event()
        running = asyncio.create_task(notices.run(heard.put_nowait, listening.set))
        async with asyncio.timeout(PATIENCE):
            await listening.wait()
            for notice in sent:
                notices.send(notice)
            assert [await heard.get() for _ in sent] == sent
        running.cancel()

    with closing(open_database(Settings(data=tmp_path, database=postgres_url))) as database:
        asyncio.run(carry(notices_for(database)))

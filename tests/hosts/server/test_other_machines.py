"""What differs on Windows, on macOS and beside other servers, as far as Linux can show it."""

import asyncio
import errno
import mimetypes
import socket
import sqlite3
import time
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from parlour.hosts.server.commands.accepting import PatientAccept
from parlour.hosts.server.databases import FILE
from parlour.hosts.server.storage.copies import read_only_uri
from parlour.registry import FEATURES
from parlour.shell.assets import assets_of
from tests.support import servers
from tests.support.commands import run_parlour
from tests.support.servers import Player, Server, ServerProcess, ok, parlour


def test_a_second_server_on_one_folder_is_told_where_the_first_is_until_that_is_killed(data):
    with ServerProcess("--data", data) as first, Player(first.url) as player:
        for port in (0, first.port):
            second = run_parlour("serve", "--port", port, "--database", f"sqlite:///{data / FILE}")
            assert second.returncode == 1
            assert f"already serves {data / FILE}, at {first.url}" in second.stderr
        player.start("icecream")
        first.kill()
    with ServerProcess("--data", data) as second, Player(second.url) as player:
        player.start("icecream")


def test_sites_on_one_host_each_keep_their_player(tmp_path):
    with Server(tmp_path / "a") as a, Server(tmp_path / "b") as b, Server(tmp_path / "c") as c:
        # Cookies know nothing of ports, so a browser has one jar for all three.
        browser = a.player()
        for site, name in [(a, "Ada"), (b, "Bo"), (c, "Cy")]:
            ok(browser.put(f"{site.url}/api/me/name", json={"name": name}), 204)
        names = [ok(browser.get(f"{site.url}/api/me"))["name"] for site in (a, b, c)]
        assert names == ["Ada", "Bo", "Cy"]
        assert a.player(cookies={"parlour": browser.cookies["parlour"]}).me()["name"] == "Ada"


def test_stale_cookies_never_lock_a_player_out(player):
    for _ in range(20):
        for cookie in player.cookies.jar:
            cookie.value = "stale"
        view = player.start("icecream")
        assert player.move(view, guess="1111")["turn"] == 1
    assert len(player.cookies) <= 8


def test_the_systems_list_of_types_is_not_asked(player, monkeypatch):
    mimetypes.init()
    files = {"." + path.rpartition(".")[2]: path for path in assets_of(FEATURES).shipped}
    for suffix in files:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-registry")
    for file in files.values():
        answer = player.get(f"/static/0/{file}")
        assert answer.status_code == 200
        assert "registry" not in answer.headers["content-type"]


def test_answers_are_not_held_back_without_uvloop(tmp_path, monkeypatch):
    usual = servers.uvicorn_options
    monkeypatch.setattr(servers, "uvicorn_options", lambda s: usual(s) | {"loop": "asyncio"})
    with Server(tmp_path) as server:
        server.player().me()
        [connection] = server._server.server_state.connections
        accepted = connection.transport.get_extra_info("socket")
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


class Completions:
    """Stands in for Windows' completion port under asyncio's real loop: accepts end as listed."""

    def __init__(self, outcomes):
        self.outcomes = outcomes

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        accepted = self.loop.create_future()
        if self.outcomes:
            outcome = self.outcomes.pop(0)
            (accepted.set_exception if isinstance(outcome, OSError) else accepted.set_result)(
                outcome
            )
        return accepted

    def select(self, timeout):
        time.sleep(0.001)
        return []

    def recv_into(self, *_):
        return self.loop.create_future()

    def close(self, *_):
        pass

    _stop_serving = close


class PatientCompletions(PatientAccept, Completions):
    pass


@pytest.mark.parametrize(("kind", "lives"), [(Completions, False), (PatientCompletions, True)])
def test_windows_goes_on_accepting_after_a_client_resets(kind, lives):
    async def serve(listener):
        served = asyncio.Event()

        class Greeter(asyncio.Protocol):
            def connection_made(self, transport):
                transport.abort()
                served.set()

        with closing(await asyncio.get_running_loop().create_server(Greeter, sock=listener)):
            while listener.fileno() != -1 and not served.is_set():
                await asyncio.sleep(0)
            return served.is_set()

    reset = OSError(errno.EINVAL, "The specified network name is no longer available")
    near, far = socket.socketpair()
    completions = kind([reset, reset, (near, "a phone")])
    runner = asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(completions))
    with near, far, socket.create_server(("127.0.0.1", 0)) as listener, runner:
        assert runner.run(serve(listener)) == lives


def test_output_in_a_narrow_encoding_loses_nothing(tmp_path):
    with Server(tmp_path / "site"):
        file = tmp_path / "kopia-żółć"
        ended = parlour("backup", file, "--data", tmp_path / "site", PYTHONIOENCODING="ascii")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert ended.stdout.encode().decode("unicode_escape") == f"Saved the site in {file}.\n"


def test_redirected_output_is_utf_8_whatever_the_systems_code_page(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.stdout.reconfigure(encoding='cp1252')"
    )
    with Server(tmp_path / "site"):
        file = tmp_path / "kopia-żółć"
        ended = parlour("backup", file, "--data", tmp_path / "site", PYTHONPATH=str(tmp_path))
    assert ended.stdout == f"Saved the site in {file}.\n"


def test_a_backup_opens_from_a_windows_share(tmp_path):
    file = tmp_path / "a backup #1?.sqlite3"
    with closing(sqlite3.connect(file)) as db:
        db.execute("CREATE TABLE games (id)")
    # Linux reads the share \\tmp\folder as the folder //tmp/folder.
    shared = PureWindowsPath(f"/{file}")
    assert shared.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_uri(shared), uri=True)) as db:
        assert db.execute("SELECT name FROM sqlite_master").fetchall() == [("games",)]
    assert read_only_uri(PureWindowsPath(r"C:\a b")) == "file:///C:/a%20b?mode=ro"


def test_macos_is_asked_to_flush_its_disks_cache(server):
    with server.database.writing.begin() as db:
        assert db.exec_driver_sql("PRAGMA fullfsync").scalar_one() == 1

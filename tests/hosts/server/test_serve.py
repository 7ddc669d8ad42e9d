"""`parlour serve` as its owner meets it: options, workers, the LAN, and stopping."""

import re
import signal
import socket
import subprocess
from contextlib import suppress
from importlib.metadata import version

import psutil
import pytest
from typer.main import get_command

from parlour.commands import app
from parlour.hosts.server.databases import FILE, database_url
from parlour.hosts.server.settings import Settings
from parlour.refusal import Malformed
from tests.support.servers import PATIENCE, Player, Server, ServerProcess, parlour, wait_until

VALUES = {
    "host": "::1",
    "port": "81",
    "data": "/srv/parlour",
    "database": "postgresql://db/parlour",
    "workers": "3",
    "lan": "on",
    "public_url": "https://play.example.org",
    "proxy": "10.0.0.0/8",
    "framed_by": "https://moodle.example.org",
}


def test_every_option_is_also_a_variable(monkeypatch):
    assert {option.name for option in get_command(app).commands["serve"].params} == set(VALUES)
    by_option, default = Settings.read(**VALUES), Settings.read()
    assert all(getattr(by_option, name) != getattr(default, name) for name in VALUES)
    for name, value in VALUES.items():
        monkeypatch.setenv(f"PARLOUR_{name.upper()}", value)
    assert Settings.read(**dict.fromkeys(VALUES)) == by_option
    assert Settings.read(port=82).port == 82


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"workers": 2}, r"--workers \(PARLOUR_WORKERS\): SQLite serves one process only"),
        ({"workers": 2, "database": "sqlite:///site.db"}, "SQLite serves one process only"),
        ({"port": 70000}, "--port .* 65535"),
        ({"public_url": "play.example.org"}, "--public-url"),
        ({"public_url": "https://example.org/play;Domain=org"}, "plain letters"),
        ({"public_url": "https://example.org/play?x"}, "at most a path"),
        ({"public_url": "https://:hunter2@example.org"}, "at most a path"),
        ({"framed_by": "https://example.org/course/1"}, "--framed-by .* no path"),
        ({"framed_by": "https://example.org; script-src *"}, "--framed-by"),
        ({"framed_by": "*"}, "--framed-by"),
        ({"proxy": "nginx"}, "--proxy .* IP addresses"),
        ({"database": "mysql://me:hunter2@db/site"}, "postgresql://"),
        ({"database": "postgresql://me:hunter2@db:port/site"}, "postgresql://"),
        ({"database": "postgresql://me:a@hunter2@db/site"}, "%40"),
        ({"database": "hunter2"}, "postgresql://"),
    ],
)
def test_a_bad_setting_is_named(options, message):
    with pytest.raises(Malformed, match=message) as refused:
        database_url(Settings.read(**options))
    assert "hunter2" not in str(refused.value)


def test_a_port_in_use_is_named_and_nothing_is_made(server, tmp_path):
    ended = parlour("serve", "--port", server.port, "--data", tmp_path / "second")
    assert ended.returncode == 1
    assert ended.stderr.startswith(f"Error: Port {server.port} is in use")
    assert not (tmp_path / "second").exists()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_move_under_way_is_answered_before_the_server_stops(data, stop):
    with ServerProcess("--data", data, stderr=subprocess.PIPE) as server:
        with Player(server.url) as player:
            view, token = player.start("icecream"), player.cookies["parlour"]
        body = '{"turn": 0, "guess": "1111"}'
        head = (
            f"POST /api/games/{view['id']}/moves HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: parlour={token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
        )
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
            line.sendall(head.encode())
            assert line.recv(1000).startswith(b"HTTP/1.1 100")
            server.process.send_signal(stop)
            own = psutil.Process(server.process.pid)
            wait_until(lambda: all(each.status != "LISTEN" for each in own.net_connections()))
            line.sendall(body.encode())
            assert line.recv(12) == b"HTTP/1.1 200"
        assert server.process.communicate(timeout=PATIENCE) == ("", "")
        assert server.process.returncode == 0
    # The write-ahead log has been folded in, so the one file is the whole site.
    assert list(data.iterdir()) == [data / FILE]
    with Server(data) as again:
        assert again.player(cookies={"parlour": token}).see(view)["turn"] == 1


def test_workers_share_a_site_are_replaced_and_end_with_their_parent(postgres_url):
    with ServerProcess("--database", postgres_url, "--workers", 2) as server:

        def workers():
            children = psutil.Process(server.process.pid).children()
            with suppress(psutil.Error):
                return [child for child in children if "spawn_main" in " ".join(child.cmdline())]
            return []

        def serving(worker):
            return any(each.raddr for each in worker.net_connections("tcp"))

        # Each request comes on a new connection, which either worker may take.
        with Player(server.url, headers={"Connection": "close"}) as player:
            view = player.start("icecream")
            wait_until(lambda: len(workers()) == 2)
            with Player(server.url, cookies=player.cookies) as held:
                view = held.move(view, guess="1111")
                victim = wait_until(lambda: [worker for worker in workers() if serving(worker)])[0]
            victim.kill()
            wait_until(lambda: victim not in workers() and len(workers()) == 2)
            for _ in range(5):
                view = player.move(view, guess="1111")
            assert player.see(view)["turn"] == 6
        orphans = workers()
        server.kill()

        def ended(worker):
            with suppress(psutil.NoSuchProcess):
                return worker.status() == psutil.STATUS_ZOMBIE
            return True

        wait_until(lambda: all(map(ended, orphans)))


def test_version_help_and_completion():
    assert parlour("--version").stdout == f"parlour {version('parlour')}\n"
    commands = ["serve", "backup", "restore", "copy", "icecream", "fields", "network"]
    shown = parlour("--help", NO_COLOR="1").stdout
    assert all(re.search(rf"\W{command}  ", shown) for command in commands)
    assert "install-completion" in shown
    typed = {"COMP_WORDS": "parlour serve --wo", "COMP_CWORD": "2"}
    assert parlour(_PARLOUR_COMPLETE="complete_bash", **typed).stdout.split() == ["--workers"]

"""Real servers for tests: in a thread with a clock that can be moved, or as a process."""

import os
import re
import socket
import subprocess
import sys
import threading
import time

import httpx
import uvicorn
from sqlalchemy import select

from parlour.hosts.server import wiring
from parlour.hosts.server.commands.server import uvicorn_options
from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.tables import games
from parlour.registry import FEATURES
from tests.support.ports import port_of, reserve_port

PATIENCE = 180
PARLOUR = (sys.executable, "-m", "parlour")
# One test's server has the address of the last one's, so a browser's cache stays of use.
_spare_ports = []


class Clock:
    def __init__(self):
        self.ahead = 0.0
        self.stopped_at = None

    def __call__(self):
        return (self.stopped_at or time.time()) + self.ahead

    def advance(self, seconds):
        self.ahead += seconds

    def stop_at(self, moment):
        self.stopped_at, self.ahead = moment, 0.0


class Player(httpx.Client):
    """One device: it keeps its cookie."""

    def __init__(self, url, **options):
        # No test speaks TLS, and loading the certificates is slow.
        super().__init__(base_url=url, timeout=PATIENCE, trust_env=False, verify=False, **options)

    def start(self, game, **options):
        return ok(self.post("/api/games", json={"game": game, **options}), 201)

    def send_move(self, view, **action):
        return self.post(f"/api/games/{view['id']}/moves", json={"turn": view["turn"], **action})

    def move(self, view, **action):
        return ok(self.send_move(view, **action))

    def see(self, view):
        return ok(self.get(f"/api/games/{view['id']}"))

    def me(self):
        return ok(self.get("/api/me"))


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refusal(response, status):
    """The detail of a problem with that status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]


class Server:
    def __init__(self, data, features=FEATURES, clock=None, **settings):
        """`data` is a folder, or a database that stays open.

        `{port}` in `public_url` stands for the server's own.
        """
        self._lent = data if isinstance(data, Database) else None
        self._reserved = _spare_ports.pop() if _spare_ports else reserve_port()
        self.port = port_of(self._reserved)
        if "public_url" in settings:
            settings["public_url"] = settings["public_url"].format(port=self.port)
        folder = {} if self._lent else {"data": data}
        self.settings = Settings(**{"warm_up": False, **folder, **settings})
        self.features = features
        self.clock = clock or Clock()
        self._players = []
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def player(self, **options):
        self._players.append(Player(self.url, **options))
        return self._players[-1]

    def start(self):
        self.database = self._lent or open_database(self.settings)
        self.app = wiring.build_app(self.settings, self.database, self.clock, self.features)
        listener = socket.create_server(("127.0.0.1", self.port), backlog=2048, reuse_port=True)
        options = uvicorn_options(self.settings) | {"log_config": None}
        self._server = uvicorn.Server(uvicorn.Config(self.app, **options))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self):
        while self._thread.is_alive() and not self._server.started:
            time.sleep(0.01)
        self._server.should_exit = True
        self._thread.join()
        if not self._lent:
            self.database.close()

    def restart(self):
        self.stop()
        self.start()

    def setup_of(self, view):
        """What only the server knows of a game, such as its codes."""
        with self.database.reading.connect() as db:
            return db.scalar(select(games.c.setup).where(games.c.id == view["id"]))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for player in self._players:
            player.close()
        self.stop()
        _spare_ports.append(self._reserved)


class ServerProcess:
    """`parlour serve`, started as a user would."""

    def __init__(self, *arguments, environment=None, program=PARLOUR, **popen):
        self.process = subprocess.Popen(
            [*program, "serve", *map(str, arguments)],
            env=os.environ | {"PARLOUR_PORT": "0", "PARLOUR_WARM_UP": "off", **(environment or {})},
            stdout=subprocess.PIPE,
            text=True,
            **popen,
        )
        self.greeting = self.process.stdout.readline()
        assert self.greeting, f"The server ended with status {self.process.wait()}."
        self.url = re.search(r"http://[\w.:]+", self.greeting)[0]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()


def parlour(*arguments, **environment):
    """Runs a command to its end."""
    return subprocess.run(
        [*PARLOUR, *map(str, arguments)],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (met := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return met

"""Rooms as a program uses them, by HTTP and by socket."""

import json
import time

from websockets.sync.client import connect

from tests.support.servers import PATIENCE, ok


class Guest:
    """One device in one room."""

    def __init__(self, device, code):
        self.device = device
        self.code = code
        self.path = f"/api/rooms/{code}"

    @classmethod
    def host(cls, device, kind, game="icecream", name="Host", **options):
        body = {"kind": kind, "game": game, "name": name, **options}
        return cls(device, ok(device.post("/api/rooms", json=body), 201)["code"])

    @classmethod
    def set_homework(cls, device, tasks, **more):
        body = {"kind": "homework", "tasks": tasks, "name": "Host", "plays": False, **more}
        return cls(device, ok(device.post("/api/rooms", json=body), 201)["code"])

    def by(self, device):
        """The same room, at a device that is in it already."""
        return Guest(device, self.code)

    def invite(self, device, name, **body):
        guest = Guest(device, self.code)
        guest.do("POST", "/join", name=name, **body)
        return guest

    def send(self, method, path="", **body):
        return self.device.request(method, self.path + path, json=body or None)

    def do(self, method, path="", **body):
        return ok(self.send(method, path, **body))

    def start(self):
        return self.do("POST", "/start")

    def room(self):
        return self.do("GET")

    def game(self):
        return self.device.see({"id": self.room()["game_id"]})

    def move(self, **action):
        return self.device.move(self.game(), **action)

    def next_task(self, **choice):
        return self.device.see({"id": self.do("POST", "/next", **choice)["game_id"]})

    def solve(self, server, view):
        setup = server.setup_of(view)
        if view["game"] == "icecream":
            return self.device.move(view, guess=setup["codes"][0])
        for path in setup["deal"]["solution"]:
            view = self.device.move(view, path=path.split())
        return view

    def csv(self, query=""):
        response = self.send("GET", f"/results.csv{query}")
        assert response.status_code == 200, response.text
        return response.content.decode("utf-8-sig").splitlines()

    def listen(self, **options):
        return Listener(self, **options)


def gather(server, kind, *names, **options):
    """The host of a new room, and a guest of each name."""
    host = Guest.host(server.player(), kind, **options)
    return host, *(host.invite(server.player(), name) for name in names)


class Listener:
    """A socket, and the room that its frames add up to."""

    def __init__(self, guest, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in guest.device.cookies.items())
        url = str(guest.device.base_url.join(f"{guest.path}/live")).replace("http", "ws", 1)
        headers = {"Cookie": cookies} if cookies else {}
        self._connecting = connect(
            url,
            additional_headers=headers,
            proxy=None,
            open_timeout=PATIENCE,
            **{"max_queue": None, **options},
        )
        self.frames = []
        self.room = None

    def read(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        if frame["type"] != "pulse":
            self.frames.append(frame)
            self.room = merged(self.room, frame)
        return frame

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while self.room is None or not holds(self.room):
            assert time.monotonic() < deadline, self.room
            self.read()
        return self.room

    def __enter__(self):
        self.socket = self._connecting.__enter__()
        return self

    def __exit__(self, *error):
        self.socket.close()


def merged(room, frame):
    fields = {name: value for name, value in frame.items() if name != "type"}
    if frame["type"] == "room":
        return fields
    players = {p["number"]: p for p in [*room["players"], *fields.get("players", [])]}
    return room | fields | {"players": [players[number] for number in sorted(players)]}


def column(room, field):
    return [player[field] for player in room["players"]]

"""1,000 connected players in 40 races, each moving every 2 s: `python -m benchmarks.rooms`.

The wait is from the moment a move is due to be sent until each other player's socket has shown it.
Beside it stands the mover's own wait for the answer, which is the least that it could be.
"""

import argparse
import asyncio
import gc
import json
import random
import socket
import tempfile
import time
from array import array
from contextlib import ExitStack, suppress
from functools import lru_cache
from typing import cast

import psutil
import uvloop
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.load import Client
from parlour import fields
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

PERIOD = 2.0
BOARD = {"game": "fields", "level": 40, "seed": 7}

# A player's connection, and the id of their game.
Seat = tuple[Client, str]


class Race:
    def __init__(self, code: str) -> None:
        self.path = f"/api/rooms/{code}"
        # By member's number: when each of their moves was due.
        self.due: dict[int, list[float]] = {}
        self.waits = array("d")


@lru_cache(maxsize=4096)
def moves_shown(frame: bytes) -> list[tuple[int, int]]:
    """A room's sockets get the same frame, and this process shares the machine with the server."""
    players = json.loads(frame).get("players", [])
    return [(player["number"], player["round"]["moves"]) for player in players if player["round"]]


class Ear(asyncio.Protocol):
    """A player's socket, which notes how long each move of another player took to reach it."""

    def __init__(self, port: int, race: Race, number: int, cookie: str) -> None:
        self.opened = asyncio.Event()
        self._race, self._number, self._cookie = race, number, cookie
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{race.path}/live"))
        self._seen: dict[int, int] = {}

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        request = self._protocol.connect()
        request.headers["Cookie"] = self._cookie
        self._protocol.send_request(request)
        self.transport.writelines(self._protocol.data_to_send())

    def data_received(self, data: bytes) -> None:
        now, race = time.perf_counter(), self._race
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self.opened.set()
                for number, moves in moves_shown(bytes(event.data)):
                    if number in race.due and number != self._number:
                        news = race.due[number][self._seen.get(number, 0) : moves]
                        race.waits.extend(now - due for due in news)
                        self._seen[number] = moves
        if pongs := self._protocol.data_to_send():
            self.transport.writelines(pongs)


async def listen(port: int, race: Race, number: int, cookie: str, *, deaf: bool = False) -> Ear:
    line, ear = socket.socket(), Ear(port, race, number, cookie)
    if deaf:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.setblocking(False)
    await asyncio.get_running_loop().sock_connect(line, ("127.0.0.1", port))
    await asyncio.get_running_loop().create_connection(lambda: ear, sock=line)
    await ear.opened.wait()
    if deaf:
        ear.transport.pause_reading()
    return ear


async def sit_down(port: int, race: Race, number: int, cookie: str) -> tuple[Seat, Ear]:
    """As a page does: follow the room, and fetch the board."""
    client = await Client.connect(port)
    client.cookie = cookie
    game_id = json.loads(await client.send(client.request(race.path)))["game_id"]
    await client.send(client.request(f"/api/games/{game_id}"))
    return (client, game_id), await listen(port, race, number, cookie)


async def gather_race(ports: list[int], size: int) -> tuple[Race, list[Seat], list[Ear]]:
    """A race under way, its players, and all its sockets."""
    host = await Client.connect(ports[0])
    room = {"kind": "race", "name": "Host", "plays": False, **BOARD}
    race = Race(json.loads(await host.send(host.request("/api/rooms", room)))["code"])
    hosting, cookies = host.cookie, []
    for number in range(size):
        host.cookie = "none=yet"
        await host.send(host.request(f"{race.path}/join", {"name": f"Pupil {number}"}))
        cookies.append(host.cookie)
    host.cookie = hosting
    await host.send(host.request(f"{race.path}/start", {}))
    host.transport.close()
    seated = await asyncio.gather(
        *(sit_down(ports[n % len(ports)], race, n, cookie) for n, cookie in enumerate(cookies, 2))
    )
    deaf = await listen(ports[0], race, 1, hosting, deaf=True)
    return race, [seat for seat, _ in seated], [deaf, *(ear for _, ear in seated)]


async def play(race: Race, number: int, seat: Seat, paths: list[list[str]]) -> list[float]:
    client, game_id = seat
    await asyncio.sleep(random.uniform(0, PERIOD))
    waits, race.due[number], start = [], [], time.perf_counter()
    for turn, path in enumerate(paths):
        # From when it was due, so that a server which holds a player up cannot hide that.
        due = start + turn * PERIOD
        await asyncio.sleep(due - time.perf_counter())
        race.due[number].append(due)
        move = {"turn": turn, "path": path}
        await client.send(client.request(f"/api/games/{game_id}/moves", move))
        waits.append(time.perf_counter() - due)
    client.transport.close()
    return waits


def spread(waits: list[float]) -> str:
    waits.sort()
    p50, p99, most = (1000 * waits[int(share * (len(waits) - 1))] for share in (0.5, 0.99, 1))
    return f"p50 {p50:.0f} ms, p99 {p99:.0f} ms, longest {most:.0f} ms"


async def measure(
    ports: list[int], servers: list[psutil.Process], given: argparse.Namespace
) -> None:
    paths = [list(path) for path in fields.deal(level=40, seed=7).solution][: given.moves]
    races = await asyncio.gather(*(gather_race(ports, given.size) for _ in range(given.rooms)))
    # A pause of this process would count as the server's.
    gc.disable()
    cpu, start = sum(sum(s.cpu_times()[:2]) for s in servers), time.perf_counter()
    answers = await asyncio.gather(
        *(
            play(race, number, seat, paths)
            for race, seated, _ in races
            for number, seat in enumerate(seated, 2)
        )
    )
    busy = (sum(sum(s.cpu_times()[:2]) for s in servers) - cpu) / (time.perf_counter() - start)
    memory = max(server.memory_info().rss for server in servers) / 2**20
    expected = given.rooms * given.size * (given.size - 1) * len(paths)
    with suppress(TimeoutError):
        async with asyncio.timeout(10):
            while sum(len(race.waits) for race, _, _ in races) < expected:
                await asyncio.sleep(0.1)
    updates = [wait for race, _, _ in races for wait in race.waits]
    print(f"{given.rooms} rooms of {given.size}, each with one more socket that never reads")
    print(f"Move to its own answer:     {spread([wait for own in answers for wait in own])}")
    print(f"Move to the others' update: {spread(updates)} ({len(updates):,} of {expected:,} came)")
    print(f"Servers: {busy:.2f} of a core in all, and at most {memory:.0f} MiB each")
    for _, _, ears in races:
        for ear in ears:
            ear.transport.abort()


def allow_many_connections() -> None:
    """Two for each player, at both ends; the servers inherit the limit."""
    if hasattr(psutil, "RLIMIT_NOFILE"):
        _, most = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)
        psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (most, most))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=40)
    parser.add_argument("--size", type=int, default=25, help="players in a room")
    parser.add_argument("--moves", type=int, default=15, help="of each player")
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    parser.add_argument(
        "--scattered", action="store_true", help="split each room over two servers on PostgreSQL"
    )
    given = parser.parse_args()
    allow_many_connections()
    with ExitStack() as stack:
        places = [["--data", stack.enter_context(tempfile.TemporaryDirectory())]]
        if given.postgresql or given.scattered:
            url = stack.enter_context(Postgres(durable=True)).new_database()
            places = [["--database", url]] * (1 + given.scattered)
        servers = [stack.enter_context(ServerProcess(*place)) for place in places]
        processes = [psutil.Process(server.process.pid) for server in servers]
        uvloop.run(measure([server.port for server in servers], processes, given))


if __name__ == "__main__":
    main()

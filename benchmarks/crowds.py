"""Crowds at a fresh server's door: `python -m benchmarks.crowds`.

200 join one room at the same moment. Then the server is killed under 16 races of 30, and all their
players return at the same moment. Each asks for what a page does, while a bystander keeps moving.
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial

import psutil
import uvloop

from benchmarks.load import Client, Refused, scripts
from benchmarks.rooms import BOARD, Ear, Race, allow_many_connections, gather_race, listen, spread
from parlour import fields
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

JOINERS, ROOMS, SIZE = 200, 16, 30
BYSTANDERS_PAUSE = 0.02


async def join(port: int, race: Race, name: str) -> Ear:
    client = await Client.connect(port)
    await client.send(client.request(race.path))
    # The first answer is the redirect that hands out the cookie.
    with suppress(Refused):
        await client.send(client.request(f"{race.path}/join?cookies=check", {"name": name}))
    await client.send(client.request(f"{race.path}/join?cookies=sent", {"name": name}))
    client.transport.close()
    return await listen(port, race, 0, client.cookie)


async def come_back(port: int, race: Race, cookie: str, game_id: str, path: list[str]) -> Ear:
    """A page opens its socket, and sends the move that it was holding."""
    client = await Client.connect(port)
    client.cookie = cookie
    ear = await listen(port, race, 0, cookie)
    await client.send(client.request(f"/api/games/{game_id}/moves", {"turn": 0, "path": path}))
    client.transport.close()
    return ear


async def rush(
    title: str, server: ServerProcess, crowd: Sequence[Callable[[], Awaitable[Ear]]]
) -> None:
    bystander = await Client.connect(server.port)
    moves, waits = await bystander.prepare(scripts()["Ice Cream Code"], 50), []
    process = psutil.Process(server.process.pid)
    cpu, start = sum(process.cpu_times()[:2]), time.perf_counter()

    async def keep_moving() -> None:
        for move in moves:
            sent = time.perf_counter()
            await bystander.send(move)
            waits.append(time.perf_counter() - sent)
            if arrivals.done():
                return
            await asyncio.sleep(BYSTANDERS_PAUSE)

    arrivals = asyncio.gather(*(arrive() for arrive in crowd))
    moving = asyncio.create_task(keep_moving())
    ears = await arrivals
    took, cpu = time.perf_counter() - start, sum(process.cpu_times()[:2]) - cpu
    await moving
    print(f"{title}: the last waited {took:.2f} s, and the server used {cpu:.2f} s of CPU")
    print(f"  A bystander's {len(waits)} moves: {spread(waits)}")
    for ear in ears:
        ear.transport.abort()


async def measure(serve: Callable[[], ServerProcess]) -> None:
    server = serve()
    host = await Client.connect(server.port)
    room = {"kind": "race", "name": "Host", "plays": False, **BOARD}
    race = Race(json.loads(await host.send(host.request("/api/rooms", room)))["code"])
    joiners = [partial(join, server.port, race, f"Pupil {n}") for n in range(JOINERS)]
    await rush(f"{JOINERS} join one room", server, joiners)

    races = [await gather_race([server.port], SIZE) for _ in range(ROOMS)]
    server.kill()
    server, path = serve(), list(fields.deal(level=40, seed=7).solution[0])
    returning = [
        partial(come_back, server.port, race, client.cookie, game_id, path)
        for race, seats, _ in races
        for client, game_id in seats
    ]
    await rush(f"{ROOMS} rooms of {SIZE} return after a restart", server, returning)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    given = parser.parse_args()
    allow_many_connections()
    with ExitStack() as stack:
        place = ["--data", stack.enter_context(tempfile.TemporaryDirectory())]
        if given.postgresql:
            place = ["--database", stack.enter_context(Postgres(durable=True)).new_database()]
        uvloop.run(measure(lambda: stack.enter_context(ServerProcess(*place))))


if __name__ == "__main__":
    main()

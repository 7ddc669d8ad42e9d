"""The class at a glance for 200 pupils against 20, on 20 tasks: `python -m benchmarks.classes`."""

import argparse
import asyncio
import json
import statistics
import tempfile
from contextlib import ExitStack

import uvloop

from benchmarks.load import Client, timed
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

SIZES, TASKS = (20, 200), 20
VIEWS = {"class": 15, "teaching": 3, "results.xlsx": 3}


async def do_homework(port: int, room: str, name: str) -> None:
    pupil = await Client.connect(port)
    await pupil.send(pupil.request(f"{room}/join", {"name": name}))
    for task in range(1, TASKS + 1):
        begun = json.loads(await pupil.send(pupil.request(f"{room}/next", {"task": task})))
        move = {"turn": 0, "guess": "1111"}
        await pupil.send(pupil.request(f"/api/games/{begun['game_id']}/moves", move))
    pupil.transport.close()


async def measure(port: int) -> None:
    teacher, rooms = await Client.connect(port), []
    tasks = [{"game": "icecream", "level": "hard"}] * TASKS
    homework = {"kind": "homework", "tasks": tasks, "name": "Teacher", "plays": False}
    for _ in SIZES:
        code = json.loads(await teacher.send(teacher.request("/api/rooms", homework)))["code"]
        rooms.append(f"/api/rooms/{code}")
    for room, size in zip(rooms, SIZES, strict=True):
        await asyncio.gather(*(do_homework(port, room, f"Pupil {n}") for n in range(size)))
    # The server may have closed the idle connection by now.
    teacher, earlier = await Client.connect(port), teacher
    teacher.cookie = earlier.cookie
    for view, times in VIEWS.items():
        in_turn = [teacher.request(f"{room}/{view}") for room in rooms] * times
        waits = await timed([teacher], in_turn)
        few, many = (1000 * statistics.median(waits[start::2]) for start in (0, 1))
        print(f"{view}: {few:.0f} ms for 20 pupils, {many:.0f} ms for 200: {many / few:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    with ExitStack() as stack:
        place = ["--data", stack.enter_context(tempfile.TemporaryDirectory())]
        if parser.parse_args().postgresql:
            place = ["--database", stack.enter_context(Postgres()).new_database()]
        server = stack.enter_context(
            ServerProcess(*place, environment={"PARLOUR_RATE_LIMIT": "off"})
        )
        uvloop.run(measure(server.port))


if __name__ == "__main__":
    main()

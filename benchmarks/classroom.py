"""A class asks at the same moment, while another player moves: `python -m benchmarks.classroom`.

Each case has a new server and an empty data folder.
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from random import Random
from statistics import quantiles
from typing import Any

from benchmarks.load import Client, Refused, scripts, timed
from parlour.core.game import Json
from parlour.fields import Board
from tests.support.servers import PARLOUR, ServerProcess

# A pupil, and the request that they are about to send.
Ready = list[tuple[Client, bytes]]
MOVE_EVERY = 0.02
# A teacher starts the server before the class has sat down.
SETTLING = 4.0


class Pupil:
    def __init__(self, client: Client) -> None:
        self.client = client

    async def post(self, path: str, body: Json | None = None) -> Any:
        return json.loads(await self.client.send(self.client.request(path, body)))

    async def move(self, view: Json, **action: object) -> Any:
        return await self.post(f"/api/games/{view['id']}/moves", {"turn": view["turn"], **action})

    def ready(self, path: str, body: Json) -> tuple[Client, bytes]:
        return self.client, self.client.request(path, body)


async def code_review(pupil: Pupil, number: int) -> tuple[Client, bytes]:
    chance = Random(number)
    view = await pupil.post("/api/games", {"game": "icecream", "level": "hard", "doubles": True})
    while view["status"] == "playing" and view["turn"] < 6:
        view = await pupil.move(view, guess="".join(chance.choices("123456", k=4)))
    if view["status"] == "playing":
        await pupil.move(view, give_up=True)
    return pupil.ready(f"/api/games/{view['id']}/advice", {"topic": "review"})


async def astray(pupil: Pupil, number: int) -> Any:
    """On a 12×12 board of their own, three moves off the dealer's line."""
    options = {"game": "fields", "level": 40, "seed": number, "practice": True}
    view, chance = await pupil.post("/api/games", options), Random(number)
    for _ in range(3):
        moves = Board.parse("\n".join(view["board"])).moves()
        view = await pupil.move(view, path=chance.choice([m for m in moves if len(m) < 7]))
    return view


async def board_hint(pupil: Pupil, number: int) -> tuple[Client, bytes]:
    view = await astray(pupil, number)
    return pupil.ready(f"/api/games/{view['id']}/advice", {"topic": "hint"})


async def board_review(pupil: Pupil, number: int) -> tuple[Client, bytes]:
    view = await pupil.move(await astray(pupil, number), give_up=True)
    return pupil.ready(f"/api/games/{view['id']}/advice", {"topic": "review"})


async def workbook(pupil: Pupil, preset: str, rate: float | None = None) -> tuple[Client, bytes]:
    lesson = (await pupil.post(f"/api/network/presets/{preset}"))["lesson"]
    return pupil.ready("/api/network/workbook", lesson | {"rate": rate or lesson["rate"]})


async def surprise(pupil: Pupil, number: int) -> tuple[Client, bytes]:
    return pupil.ready("/api/games", {"game": "fields", "level": 1, "seed": number})


Prepare = Callable[[Pupil, int], Awaitable[tuple[Client, bytes]]]
# How many ask, what each asks, and how many of them go first and are not timed.
CASES: dict[str, tuple[int, Prepare, int]] = {
    "200 Ice Cream Code reviews": (200, code_review, 0),
    "30 hints on different 12×12 boards": (30, board_hint, 0),
    "30 reviews of different 12×12 boards": (30, board_review, 0),
    "36 default workbooks": (36, lambda pupil, _: workbook(pupil, "lesson"), 0),
    "36 workbooks, all different": (36, lambda pupil, n: workbook(pupil, "lesson", 1 + n / 50), 0),
    "a workbook behind three of `patch`": (
        4,
        lambda pupil, n: workbook(pupil, "patch" if n < 3 else "lesson", 0.5 + n / 50),
        3,
    ),
    "30 surprise boards of level 1": (30, surprise, 0),
}


async def wait_of(client: Client, request: bytes) -> float | None:
    """None if it was refused."""
    began = time.perf_counter()
    with suppress(Refused):
        await client.send(request)
        return time.perf_counter() - began
    return None


async def measure(port: int, pupils: int, prepare: Prepare, ahead: int) -> tuple[float, int, float]:
    """The last one's wait, how many were refused, and the p99 of the other player's moves."""
    await asyncio.sleep(SETTLING)
    ready: Ready = []
    for number in range(pupils):
        ready.append(await prepare(Pupil(await Client.connect(port)), number))
    other = await Client.connect(port)
    moves = iter(await other.prepare(scripts()["Ice Cream Code"], 60))
    # A connection that has been idle for long may have been closed.
    askers = [(await Client.connect(port), request) for _, request in ready]
    first = [asyncio.create_task(wait_of(*asker)) for asker in askers[:ahead]]
    await asyncio.sleep(0.2 if ahead else 0)
    everybody, waits = asyncio.gather(*(wait_of(*asker) for asker in askers[ahead:])), [0.0]
    while not everybody.done() and (move := next(moves, None)):
        waits += await timed([other], [move])
        await asyncio.sleep(MOVE_EVERY)
    answered = [wait for wait in await everybody if wait is not None]
    for task in first:
        task.cancel()
    p99 = quantiles(waits, n=100, method="inclusive")[-1]
    return max(answered, default=0), pupils - ahead - len(answered), p99


def run(program: Sequence[str], case: str) -> tuple[float, str]:
    with (
        tempfile.TemporaryDirectory() as data,
        ServerProcess(
            "--data", data, program=program, environment={"PARLOUR_WARM_UP": "on"}
        ) as server,
    ):
        last, refused, p99 = asyncio.run(measure(server.port, *CASES[case]))
    return last, f"{last:.2f} s | {refused} | {1000 * p99:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", help="the `parlour` command of another version, to run beside")
    parser.add_argument("--only", default="", help="the cases with this in their name")
    given = parser.parse_args()
    columns = ["At the same moment", "The last waits", "Refused", "Others' moves, p99"]
    columns += [*columns[1:], "Ratio"] if given.against else []
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for case in (case for case in CASES if given.only in case):
        ours, figures = run(PARLOUR, case)
        if given.against:
            theirs, others = run([given.against], case)
            figures += f" | {others} | {ours / theirs:.2f}"
        print(f"| {case} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

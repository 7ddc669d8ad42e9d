"""Loading and saving 2,000 and 20,000 games while another player moves.

`python -m benchmarks.files`. Half of the games are cracked codes, and half are cleared boards.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from parlour import fields
from tests.support.postgres import Postgres
from tests.support.servers import Player, ServerProcess, ok

SIZES = 2000, 20_000


def file_of(url: str, count: int) -> bytes:
    player = Player(url)
    board, code = player.start("fields", practice=True), player.start("icecream", level="hard")
    for path in fields.journey(1).solution:
        board = player.move(board, path=list(path))
    player.move(board, stop=True)
    for guess in ("1122", "3344", "5566", "1234"):
        code = player.move(code, guess=guess) if code["status"] == "playing" else code
    player.send_move(code, give_up=True)
    file = ok(player.get("/api/me/export"))
    games = [file["games"][n % 2] | {"id": f"{n:014x}000000"} for n in range(count)]
    return json.dumps(file | {"games": games}, separators=(",", ":")).encode()


def move_until(url: str, stop: Path) -> list[float]:
    """The seconds that each move took."""
    player, waits = Player(url), []
    while not stop.exists():
        view = player.start("icecream", level="hard")
        for _ in range(10):
            began = time.perf_counter()
            view = player.move(view, guess="1111")
            waits.append(time.perf_counter() - began)
            time.sleep(0.02)
    return waits


def beside_moves(url: str, name: str, work: Callable[[], object]) -> None:
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as other:
        moving = other.submit(move_until, url, Path(folder, "stop"))
        time.sleep(1)
        began = time.perf_counter()
        work()
        took = time.perf_counter() - began
        Path(folder, "stop").touch()
        waits = [1000 * wait for wait in moving.result()]
    usual, worst = statistics.median(waits), max(waits)
    print(f"{name}: {took:.1f} s; the other's moves {usual:.0f} ms, at worst {worst:.0f} ms")


def measure(url: str, count: int) -> None:
    file, player = file_of(url, count), Player(url)
    edited = file.replace(f"{count - 1:014x}".encode(), b"0" * 14)
    print(f"{count} games, {len(file) / 10**6:.0f} MB")
    for name, work in {
        "refusing an id given twice": lambda: ok(player.post("/api/me/load", content=edited), 422),
        "loading": lambda: ok(player.post("/api/me/load", content=file, timeout=None)),
        "saving": lambda: player.get("/api/me/export", timeout=None).raise_for_status(),
    }.items():
        beside_moves(url, f"  {name}", work)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    parser.add_argument("--games", type=int, nargs="+", default=SIZES)
    given = parser.parse_args()
    with ExitStack() as stack:
        place = ["--data", stack.enter_context(tempfile.TemporaryDirectory())]
        if given.postgresql:
            place = ["--database", stack.enter_context(Postgres()).new_database()]
        environment = {"PARLOUR_RATE_LIMIT": "off"}
        url = stack.enter_context(ServerProcess(*place, environment=environment)).url
        beside_moves(url, "nothing else going on", lambda: time.sleep(5))
        for count in given.games:
            measure(url, count)


if __name__ == "__main__":
    main()

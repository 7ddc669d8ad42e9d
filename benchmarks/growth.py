"""Whether a site slows down as it grows: `python -m benchmarks.growth`.

Two servers run side by side, on 10,000 and on 100,000 stored games, and are asked in turn.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median

from sqlalchemy import insert, select

from benchmarks.load import Client, scripts, timed
from parlour.core.play.store import Seat
from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage import tables
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.wiring import build_services
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

SIZES = 10_000, 100_000
GAMES_OF_PLAYER = 10
AT_ONCE = 5000
OWN_GAMES = 40
PARTS = tables.games, tables.seats, tables.moves, tables.records
ICECREAM, FIELDS, _ = scripts().values()


async def play_patterns(database: Database) -> list[str]:
    """Games of both kinds, given up after any number of moves."""
    services, played = build_services(database), []
    player, _ = await services.players.welcome()
    for options, actions in (ICECREAM, FIELDS):
        rest = {name: value for name, value in options.items() if name != "game"}
        for length in range(2, len(actions)):
            sitting = await services.app.starts.start(player, options["game"], rest, [Seat(player)])
            for turn, action in enumerate([*actions[:length], {"give_up": True}]):
                await services.games.move(sitting.stored.id, player, turn, action)
            played.append(sitting.stored.id)
    return played


def fill(database: Database, size: int) -> None:
    """With copies of really played games, spread over many players. Every third has a name."""
    chance, now = Random(0), time.time()
    patterns = asyncio.run(play_patterns(database))
    players = [
        {"id": chance.randbytes(10).hex(), "name": None if n % 3 else f"Player {n}", "seen_at": now}
        for n in range(size // GAMES_OF_PLAYER)
    ]
    with database.writing.begin() as db:
        db.execute(insert(tables.players), players)
        devices = [
            {"token_hash": chance.randbytes(32).hex(), "player_id": p["id"]} for p in players
        ]
        db.execute(insert(tables.devices), devices)
        rows = {
            (table, game): [
                row._asdict() for row in db.execute(select(table).where(table.c[0] == game))
            ]
            for table in PARTS
            for game in patterns
        }
        for start in range(0, size, AT_ONCE):
            copies = []
            for number in range(start, start + AT_ONCE):
                player, at = chance.choice(players), now - 10 * (size - number)
                game = f"{int(at):08x}{chance.randbytes(6).hex()}"
                own = {"id": game, "game_id": game, "started_at": at, "player_id": player["id"]}
                copies.append((chance.choice(patterns), own | {"listed": bool(player["name"])}))
            for table in PARTS:
                new = [
                    {name: own.get(name, value) for name, value in row.items()}
                    for pattern, own in copies
                    for row in rows[table, pattern]
                ]
                db.execute(insert(table), new)
        if not database.is_sqlite:
            db.exec_driver_sql("ANALYZE")


async def compare(ports: list[int]) -> None:
    clients = [await Client.connect(port) for port in ports]
    moves = [await client.prepare(FIELDS, OWN_GAMES) for client in clients]

    def asking(path: str) -> list[list[bytes]]:
        return [[client.request(path)] * len(moves[0]) for client in clients]

    for name, requests in {
        "A move": moves,
        "The home page": asking("/"),
        "A leaderboard": asking("/api/leaderboards/fields.board.1"),
    }.items():
        waits: list[list[float]] = [[], []]
        for pair in zip(*requests, strict=True):
            for client, request, each in zip(clients, pair, waits, strict=True):
                each += await timed([client], [request])
        small, large = (1000 * median(each) for each in waits)
        print(f"| {name} | {small:.2f} ms | {large:.2f} ms | {large / small:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    with ExitStack() as stack:
        postgres = parser.parse_args().postgresql and stack.enter_context(Postgres(durable=True))
        ports = []
        for size in SIZES:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            url = postgres.new_database() if postgres else None
            with closing(open_database(Settings(data=data, database=url))) as database:
                fill(database, size)
            for file in data.iterdir():
                print(f"{size:,} games take {file.stat().st_size / 1e6:.0f} MB.")
            where = ["--database", url] if url else ["--data", data]
            ports.append(stack.enter_context(ServerProcess(*where)).port)
        print(f"| Median time of | {SIZES[0]:,} games | {SIZES[1]:,} games | Ratio |")
        print("|---|---|---|---|")
        asyncio.run(compare(ports))


if __name__ == "__main__":
    main()

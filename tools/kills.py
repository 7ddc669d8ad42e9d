"""Kills a busy server again and again, then checks that no acknowledged move was lost or doubled.

`python -m tools.kills --kills 200 [--postgresql]`. PostgreSQL is crashed too, at every tenth kill.
"""

import argparse
import asyncio
import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from sqlalchemy import select

from benchmarks.load import Client, Refused
from parlour import fields
from parlour.core.game import Json, Move
from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage.tables import games, moves, seats
from parlour.icecream import Rules
from parlour.registry import GAMES
from tests.support.postgres import Postgres
from tests.support.servers import PATIENCE, ServerProcess

PLAYERS = 20
# A server lives for up to so many answers, and then for up to so many seconds more.
LONGEST_LIFE, LAST_MOMENT = 600, 0.02
CRASH_EVERY = 10
NEW_GAMES: list[Json] = [
    {"game": "icecream", "level": "medium", "rounds": 3},
    {"game": "fields", "level": 1},
]
CODES = Rules.for_level("medium").codes()


@dataclass
class Ledger:
    """What the server has acknowledged, by game."""

    actions: dict[str, list[Json]] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    # Moves that a kill left without an answer, and that were sent again.
    resent: int = 0


@dataclass
class Player:
    chance: Random
    cookie: str = "none=yet"
    view: Json | None = None
    unanswered: Json | None = None

    async def step(self, client: Client, ledger: Ledger) -> None:
        client.cookie = self.cookie
        if self.view is None:
            request = client.request("/api/games", self.chance.choice(NEW_GAMES))
            view = json.loads(await client.send(request))
            self.cookie, ledger.actions[view["id"]] = client.cookie, []
        else:
            ledger.resent += self.unanswered is not None
            action = self.unanswered = self.unanswered or self._choose(self.view)
            move = {"turn": self.view["turn"], **action}
            request = client.request(f"/api/games/{self.view['id']}/moves", move)
            view = json.loads(await client.send(request))
            ledger.actions[view["id"]].append(action)
        ledger.scores[view["id"]] = view["score"]
        self.unanswered = None
        self.view = None if view["status"] == "over" else view

    def _choose(self, view: Json) -> Json:
        if view["status"] == "cleared":
            return {"next": True}
        if view["game"] == "icecream":
            return {"guess": self.chance.choice(CODES)}
        if view["level"] == 3:
            return {"give_up": True}
        return {"path": list(fields.journey(view["level"]).solution[len(view["paths"])])}


def play_and_kill(settings: Settings, kills: int, postgres: Postgres | None, seed: int) -> Ledger:
    chance, ledger = Random(seed), Ledger()
    players = [Player(Random(chance.random())) for _ in range(PLAYERS)]
    where = ["--database", settings.database] if settings.database else ["--data", settings.data]
    for life in range(kills + 1):
        with ServerProcess(*where, environment={"PARLOUR_RATE_LIMIT": "off"}) as server:
            blows = [server.kill]
            if postgres and life % CRASH_EVERY == 1:
                blows.insert(0, lambda: postgres.stop(crash=True))
            if life < kills:
                asyncio.run(_play_until(blows, chance, server.port, players, ledger))
            else:
                asyncio.run(_one_step_each(server.port, players, ledger))
        if postgres:
            postgres.start()
    return ledger


async def _one_step_each(port: int, players: list[Player], ledger: Ledger) -> None:
    for player in players:
        client = await Client.connect(port)
        await player.step(client, ledger)
        client.transport.close()


async def _play_until(
    blows: list[Callable[[], None]],
    chance: Random,
    port: int,
    players: list[Player],
    ledger: Ledger,
) -> None:
    answers = asyncio.Semaphore(0)

    async def play(player: Player, client: Client) -> None:
        # Only a lost connection or a 503 is to be expected: a 409 would mean a lost move.
        with suppress(ConnectionError), closing(client.transport):
            try:
                while True:
                    await player.step(client, ledger)
                    answers.release()
            except Refused as refused:
                if refused.args[0] != 503:
                    raise

    async with asyncio.TaskGroup() as group:
        clients = [await Client.connect(port) for _ in players]
        for player, client in zip(players, clients, strict=True):
            group.create_task(play(player, client))
        async with asyncio.timeout(PATIENCE):
            for _ in range(chance.randint(1, LONGEST_LIFE)):
                await answers.acquire()
        await asyncio.sleep(chance.uniform(0, LAST_MOMENT))
        for blow in blows:
            await asyncio.to_thread(blow)


def audit(settings: Settings, ledger: Ledger) -> Iterator[str]:
    """All that is wrong with what is stored."""
    played: dict[str, list[Move[Json]]] = defaultdict(list)
    with closing(open_database(settings)) as database, database.reading.begin() as db:
        for move in db.execute(select(moves).order_by(moves.c.turn)):
            played[move.game_id].append(Move(move.seat, move.action, move.at, move.drawn))
        stored = db.execute(select(games, seats.c.score).outerjoin(seats)).all()
        if database.is_sqlite and db.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
            yield "The file is damaged."
    for lost in ledger.actions.keys() - {row.id for row in stored}:
        yield f"Game {lost} is lost."
    for row in stored:
        # A game whose start was never acknowledged may be there, with no moves.
        if [move.action for move in played[row.id]] != ledger.actions.get(row.id, []):
            yield f"Game {row.id} has other moves than those acknowledged."
            continue
        game = GAMES[row.game]
        state = game.start(row.setup, row.started_at, row.version)
        for each in played[row.id]:
            state = game.apply(state, each)
        if not game.standings(state)[0].score == row.score == ledger.scores.get(row.id, 0):
            yield f"Game {row.id} does not replay to its score."
        if (len(played[row.id]), game.ends_at(state)) != (row.turn, row.ends_at):
            yield f"Game {row.id} does not replay to its turn and its end."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(durable=True)) if given.postgresql else None
        settings = Settings(data=data, database=postgres and postgres.new_database())
        ledger = play_and_kill(settings, given.kills, postgres, given.seed)
        faults = list(audit(settings, ledger))
    print(
        f"{given.kills} kills, {len(ledger.actions):,} games, "
        f"{sum(map(len, ledger.actions.values())):,} acknowledged moves, "
        f"{ledger.resent:,} sent again after a kill: {len(faults)} faults"
    )
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()

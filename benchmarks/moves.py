"""Durable moves a second, beside the same server's empty route: `python -m benchmarks.moves`."""

import argparse
import asyncio
import math
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import median, quantiles

import psutil
import uvloop

from benchmarks.load import Client, Script, scripts, timed
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

CONNECTIONS = 50
# For each connection, in each round.
MOVES, PINGS = 80, 200


def cpu_seconds(pids: Sequence[int]) -> float:
    """Of these processes and their children, living or not."""
    parents = [psutil.Process(pid) for pid in pids]
    return sum(sum(each.cpu_times()[:4]) for one in parents for each in (one, *one.children()))


@dataclass
class Tally:
    servers: Sequence[int]
    database: Sequence[int]
    # One for each round.
    rates: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    servers_cpu: float = 0.0
    database_cpu: float = 0.0

    async def add(self, players: Sequence[list[Client]], work: Sequence[list[bytes]]) -> None:
        self.servers_cpu -= cpu_seconds(self.servers)
        self.database_cpu -= cpu_seconds(self.database)
        start = time.perf_counter()
        waits = await asyncio.gather(*map(timed, players, work))
        self.rates.append(sum(map(len, waits)) / (time.perf_counter() - start))
        self.servers_cpu += cpu_seconds(self.servers)
        self.database_cpu += cpu_seconds(self.database)
        self.waits += [wait for each in waits for wait in each]

    def cpu(self) -> str:
        spent = [self.servers_cpu, self.database_cpu] if self.database else [self.servers_cpu]
        return " + ".join(f"{1e6 * seconds / len(self.waits):.0f}" for seconds in spent) + " µs"


async def compare(servers: dict[int, int], database: list[int], script: Script, rounds: int) -> str:
    """`servers` has each one's process by its port. Pings and moves take turns, so that both meet
    the same machine."""
    players = [[await Client.connect(port) for port in servers] for _ in range(CONNECTIONS)]
    games = math.ceil(MOVES / len(script.actions))
    pings, moves = Tally(list(servers.values()), []), Tally(list(servers.values()), database)
    for _ in range(rounds):
        work = await asyncio.gather(*(clients[0].prepare(script, games) for clients in players))
        await pings.add(players, [[each[0].request("/api/ping")] * PINGS for each in players])
        await moves.add(players, work)
    for clients in players:
        for client in clients:
            client.transport.close()
    ratios = [move / ping for move, ping in zip(moves.rates, pings.rates, strict=True)]
    return (
        f"{median(pings.rates):,.0f} | {median(moves.rates):,.0f} "
        f"| {median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f}) "
        f"| {1000 * quantiles(moves.waits, n=100)[-1]:.0f} ms | {pings.cpu()} | {moves.cpu()}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    parser.add_argument(
        "--scattered", action="store_true", help="two servers on PostgreSQL take turns in each game"
    )
    parser.add_argument("--only", default="", help="the games with this in their name")
    given = parser.parse_args()
    with ExitStack() as stack:
        where, database = ["--data", stack.enter_context(tempfile.TemporaryDirectory())], []
        if given.postgresql or given.scattered:
            postgres = stack.enter_context(Postgres(durable=True))
            where, database = ["--database", postgres.new_database()], [postgres.pid]
        started = [
            stack.enter_context(ServerProcess(*where, environment={"PARLOUR_RATE_LIMIT": "off"}))
            for _ in range(1 + given.scattered)
        ]
        servers = {server.port: server.process.pid for server in started}
        print("| Game | Pings a second | Moves a second | Ratio | p99 | CPU a ping | CPU a move |")
        print("|---|---|---|---|---|---|---|")
        for name, script in scripts().items():
            if given.only in name:
                figures = uvloop.run(compare(servers, database, script, given.rounds))
                print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

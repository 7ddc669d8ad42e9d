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

from benchmarks.load import Client, Script, scripts
from tests.support.postgres import Postgres
from tests.support.servers import ServerProcess

CONNECTIONS = 50
# For each connection, in each round.
MOVES, PINGS = 80, 200


@dataclass
class Tally:
    # One for each round.
    rates: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    cpu: float = 0.0

    async def add(
        self, server: psutil.Process, clients: Sequence[Client], work: Sequence[list[bytes]]
    ) -> None:
        cpu, start = sum(server.cpu_times()[:2]), time.perf_counter()
        waits = await asyncio.gather(*map(Client.timed, clients, work))
        self.rates.append(sum(map(len, waits)) / (time.perf_counter() - start))
        self.cpu += sum(server.cpu_times()[:2]) - cpu
        self.waits += [wait for each in waits for wait in each]

    @property
    def microseconds(self) -> float:
        return 1e6 * self.cpu / len(self.waits)


async def compare(port: int, pid: int, script: Script, rounds: int) -> str:
    """Pings and moves take turns, so that both meet the same machine."""
    server = psutil.Process(pid)
    clients = [await Client.connect(port) for _ in range(CONNECTIONS)]
    games = math.ceil(MOVES / len(script.actions))
    pings, moves = Tally(), Tally()
    for _ in range(rounds):
        work = await asyncio.gather(*(client.prepare(script, games) for client in clients))
        await pings.add(server, clients, [[c.request("/api/ping")] * PINGS for c in clients])
        await moves.add(server, clients, work)
    for client in clients:
        client.transport.close()
    ratios = [move / ping for move, ping in zip(moves.rates, pings.rates, strict=True)]
    return (
        f"{median(pings.rates):,.0f} | {median(moves.rates):,.0f} "
        f"| {median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f}) "
        f"| {1000 * quantiles(moves.waits, n=100)[-1]:.0f} ms "
        f"| {pings.microseconds:.0f}, {moves.microseconds:.0f} µs"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    given = parser.parse_args()
    with ExitStack() as stack:
        where = ["--data", stack.enter_context(tempfile.TemporaryDirectory())]
        if given.postgresql:
            where = ["--database", stack.enter_context(Postgres(durable=True)).new_database()]
        unlimited = {"PARLOUR_RATE_LIMIT": "off"}
        server = stack.enter_context(ServerProcess(*where, environment=unlimited))
        print("| Game | Pings a second | Moves a second | Ratio | p99 | CPU: ping, move |")
        print("|---|---|---|---|---|---|")
        for name, script in scripts().items():
            figures = uvloop.run(compare(server.port, server.process.pid, script, given.rounds))
            print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

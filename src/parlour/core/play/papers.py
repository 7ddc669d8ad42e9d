"""What a player keeps beside their games, such as a class that they teach by link.

A paper is small, and is only ever replaced whole. So two tabs need no lock, and where two copies of
a player meet, the later of each paper stands.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from parlour.core.game import AnyGame, Json
from parlour.core.play.store import Clock, Paper, PlayerStore
from parlour.core.text import Phrase, t
from parlour.refusal import TooMany

MAX_PAPERS = 50_000


class Keeper(NamedTuple):
    """Whoever writes the papers whose names have one first part, before any slash."""

    # Given the games, and the name and contents of a paper from a file, it gives the contents that
    # may be stored, or raises. It runs away from other players' moves.
    admit: Callable[[Mapping[str, AnyGame], str, Json], Json]
    # What a player's papers amount to, a line for each thing that would be missed.
    describe: Callable[[Mapping[str, Any]], list[Phrase]] = lambda _: []


class Papers:
    def __init__(self, store: PlayerStore, clock: Clock) -> None:
        self.keepers: dict[str, Keeper] = {}
        self._store = store
        self._clock = clock

    async def read(self, player: str | None, start: str) -> dict[str, Any]:
        """The contents of those whose names start so, by the rest of their names."""
        held = await self._store.papers(player, start) if player else {}
        return {name.removeprefix(start): json.loads(paper.text) for name, paper in held.items()}

    async def write(self, player: str, contents: Mapping[str, Json | None]) -> None:
        """All or none. None throws a paper away."""
        now = self._clock()
        await self._keep(
            player,
            {
                name: None if content is None else Paper(json.dumps(content), now)
                for name, content in contents.items()
            },
        )

    async def bring(self, player: str, brought: Mapping[str, Paper]) -> None:
        held = await self._store.papers(player, "") if brought else {}
        later = {n: p for n, p in brought.items() if n not in held or held[n].at < p.at}
        await self._keep(player, later)

    def describe(self, papers: Mapping[str, Paper]) -> list[Phrase]:
        return [
            line
            for kind, keeper in self.keepers.items()
            for line in keeper.describe(
                {name: json.loads(p.text) for name, p in papers.items() if kind_of(name) == kind}
            )
        ]

    async def _keep(self, player: str, papers: Mapping[str, Paper | None]) -> None:
        if papers and not await self._store.keep_papers(player, papers, MAX_PAPERS):
            raise TooMany(t("This player has no space for more. Delete an old class first."))


def kind_of(name: str) -> str:
    return name.partition("/")[0]

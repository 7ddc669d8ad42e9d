"""The stores of play, over IndexedDB. Each call is one transaction of `storage.js`.

A game's own JSON is stored as text, as JavaScript would round its large numbers.
"""

import json
from collections.abc import Sequence
from typing import Any

from parlour.core.app import Stores
from parlour.core.game import Json, Move
from parlour.core.play.store import (
    DailyGo,
    Judged,
    Outlook,
    Played,
    Profile,
    Seat,
    StoredGame,
    Whole,
)
from parlour.core.text import t
from parlour.hosts.offline.bridge import Storage
from parlour.refusal import Unavailable

FIRST_PLAYER = "first"
FAULTS = {
    "full": t("This device has no room left, so nothing can be saved. Free some space."),
    "blocked": t(
        "This browser does not let Parlour save games. "
        "Allow this site to store data, or leave private browsing."
    ),
    "newer": t(
        "Your games were saved by a newer Parlour. Close it in all tabs, and open it again."
    ),
    "failed": t("This browser’s storage is failing just now. Try again, or reload the page."),
}


class StoreFailed(Unavailable):
    """Asking again is safe, but will not help until the player has done something."""

    status = 507


def offline_stores(storage: Storage) -> Stores:
    return Stores(OfflineGames(storage), OfflinePlayers(storage), OfflineRecords(storage))


class _OfflineStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def _ask(self, function: str, *arguments: object) -> Any:
        outcome = json.loads(await self._storage(function, json.dumps(arguments)))
        if "fault" in outcome:
            raise StoreFailed(FAULTS[outcome["fault"]])
        return outcome.get("answer")


class OfflineGames(_OfflineStore):
    async def add(self, games: Sequence[tuple[StoredGame, Outlook]]) -> bool:
        return bool(await self._ask("add", [_game_row(*game) for game in games]))

    async def put(self, whole: Whole, replaces: str | None) -> None:
        stored, moves, outlook = whole
        row, records = _game_row(stored, outlook), _record_rows(stored, outlook)
        await self._ask("put", row, [json.dumps(vars(move)) for move in moves], records, replaces)

    async def revision(self, game_id: str) -> int | None:
        revision: int | None = await self._ask("revision", game_id)
        return revision

    async def load(
        self, game_id: str, from_turn: int
    ) -> tuple[StoredGame, list[Move[Json]]] | None:
        found = await self._ask("load", game_id, from_turn)
        if found is None:
            return None
        row, moves = found
        fields = {name: row[name] for name in StoredGame._fields if name in row}
        fields["setup"] = json.loads(row["setup"])
        fields["seats"] = tuple(Seat(**seat) for seat in row["seats"])
        return StoredGame(**fields), [Move(**json.loads(move)) for move in moves]

    async def append(self, judged: Judged) -> bool:
        stored, turn, move, outlook = judged
        row = _game_row(stored._replace(revision=stored.revision + 1), outlook)
        records = _record_rows(stored, outlook)
        return bool(await self._ask("append", row, turn, json.dumps(vars(move)), records))

    async def mark_hinted(self, game_id: str, turn: int) -> None:
        await self._ask("markHinted", game_id, turn)

    async def mark_helped(self, game_id: str, turn: int) -> None:
        await self._ask("markHelped", game_id, turn)

    async def set_aside(self, game_id: str, record: str) -> None:
        await self._ask("setAside", game_id, record)

    async def mark_seen(self, player: str, now: float) -> None:
        """Nobody is swept away from their own device."""

    async def count_open(self, player: str, since: float, now: float) -> int:
        played = await OfflineRecords(self._storage).history(player)
        begun = (game for game in played if game.started_at > since)
        return sum(game.ends_at is None or game.ends_at > now for game in begun)


class OfflinePlayers(_OfflineStore):
    """It has only one device."""

    async def current(self) -> str:
        return await self._ask("currentPlayer") or FIRST_PLAYER

    async def name(self, player: str) -> str | None:
        """Names are for leaderboards, which need a server."""
        return None

    async def delete(self, player: str) -> None:
        await self._ask("deletePlayer", player)

    async def profiles(self, device: str) -> list[Profile]:
        return [Profile(**profile) for profile in await self._ask("profiles")]

    async def put_profile(self, device: str, profile: Profile, now: float) -> None:
        await self._ask("putProfile", profile._asdict())

    async def switch(self, device: str, player: str) -> None:
        await self._ask("switchTo", player)


class OfflineRecords(_OfflineStore):
    async def records(self, player: str, *, best: bool) -> dict[str, int]:
        return dict(await self._ask("highest", player, int(best)))

    async def best_elsewhere(self, player: str, name: str, game_id: str) -> int | None:
        best: int | None = await self._ask("bestElsewhere", player, name, game_id)
        return best

    async def note_help(self, player: str, puzzle: str, now: float, forget_before: float) -> None:
        await self._ask("noteHelp", player, puzzle, now, forget_before)

    async def helped_at(self, player: str, puzzle: str) -> float | None:
        at: float | None = await self._ask("helpedAt", player, puzzle)
        return at

    async def history(
        self,
        player: str,
        limit: int | None = None,
        before: float | None = None,
        game: str | None = None,
    ) -> list[Played]:
        lines = await self._ask("history", player, game or "", before, limit)
        return [Played(**line | {"summary": json.loads(line["summary"])}) for line in lines]

    async def leaders(self, name: str, limit: int) -> list[tuple[str, str, int]]:
        """Only named players lead."""
        return []

    async def dailies(self, player: str, game: str) -> list[DailyGo]:
        return [DailyGo(**go) for go in await self._ask("dailies", player, game)]


def _game_row(stored: StoredGame, outlook: Outlook) -> Json:
    return stored._asdict() | {
        "setup": json.dumps(stored.setup),
        "seats": [seat._asdict() for seat in stored.seats],
        "ends_at": outlook.ends_at,
        "standings": [
            {"score": standing.score, "summary": json.dumps(standing.summary), "moves": moves}
            for standing, moves in zip(outlook.standings, outlook.moves, strict=True)
        ],
    }


def _record_rows(stored: StoredGame, outlook: Outlook) -> list[Json]:
    # IndexedDB cannot index true and false.
    return [
        record._asdict()
        | {"game": stored.id, "player": stored.seats[record.seat].player, "best": int(record.best)}
        for record in outlook.records
    ]

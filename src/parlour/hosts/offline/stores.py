"""The stores of play, over IndexedDB. Each call is one transaction of `storage.js`.

A game's own JSON is stored as text, as JavaScript would round its large numbers.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from parlour.core.app import Stores
from parlour.core.game import Json, Move
from parlour.core.play.profiles import new_player_id
from parlour.core.play.store import (
    Copy,
    DailyGo,
    Judged,
    Merged,
    Outlook,
    Paper,
    Played,
    Profile,
    Record,
    Seat,
    StoredGame,
)
from parlour.core.text import t
from parlour.hosts.offline.bridge import Storage
from parlour.refusal import Unavailable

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

    async def merge(self, changes: Sequence[Merged]) -> bool:
        new = [
            (
                _game_row(stored, outlook),
                [_move_row(m) for m in moves],
                _record_rows(stored, outlook.records),
            )
            for stored, moves, outlook in (change.new for change in changes if change.new)
            if outlook
        ]
        gone = [(each.id, each.revision) for change in changes for each in change.replaces]
        return bool(await self._ask("merge", new, gone))

    async def listed(self, player: str) -> list[tuple[str, float]]:
        return [(game_id, at) for game_id, at in await self._ask("listed", player)]

    async def copies(self, ids: Sequence[str]) -> list[Copy]:
        return [Copy(*_game(*found)) for found in await self._ask("copies", ids)] if ids else []

    async def revision(self, game_id: str) -> int | None:
        revision: int | None = await self._ask("revision", game_id)
        return revision

    async def load(
        self, game_id: str, from_turn: int
    ) -> tuple[StoredGame, list[Move[Json]]] | None:
        found = await self._ask("load", game_id, from_turn)
        return _game(*found) if found else None

    async def append(self, judged: Judged) -> bool:
        stored, turn, move, outlook = judged
        row = _game_row(stored._replace(revision=stored.revision + 1), outlook)
        records = _record_rows(stored, outlook.records)
        return bool(await self._ask("append", row, turn, _move_row(move), records))

    async def add_records(self, stored: StoredGame, reached: Sequence[Record]) -> None:
        await self._ask("addRecords", stored.id, stored.revision, _record_rows(stored, reached))

    async def mark_hinted(self, game_id: str, turn: int) -> None:
        await self._ask("markHinted", game_id, turn)

    async def mark_helped(self, game_id: str, turn: int) -> None:
        await self._ask("markHelped", game_id, turn)

    async def set_aside(self, game_id: str, record: str) -> None:
        await self._ask("setAside", game_id, record)

    async def count_open(self, player: str, since: float, now: float) -> int:
        count: int = await self._ask("countOpen", player, since, now)
        return count


class OfflinePlayers(_OfflineStore):
    """It has only one device."""

    async def current(self) -> str:
        return str(await self._ask("currentPlayer"))

    async def name(self, player: str) -> str | None:
        """Names are for leaderboards, which need a server."""
        return None

    async def passes(self, player: str) -> list[str]:
        """Only a server's rooms give passes."""
        return []

    async def holders(self, player: str) -> list[str]:
        return []

    async def is_blank(self, player: str) -> bool:
        return not (
            await self._ask("history", player, "", None, 1) or await self.papers(player, "")
        )

    async def delete(self, player: str) -> None:
        # Never the same id again, so that no tab takes a new game for one that it remembers.
        await self._ask("deletePlayer", player, new_player_id())

    async def profiles(self, device: str) -> list[Profile]:
        return [Profile(**profile) for profile in await self._ask("profiles")]

    async def add_profile(self, device: str, profile: Profile) -> None:
        await self._ask("addProfile", profile._asdict())

    async def edit_profile(self, device: str, profile: Profile) -> None:
        await self._ask("editProfile", profile._asdict())

    async def switch(self, device: str, player: str) -> None:
        await self._ask("switchTo", player)

    async def papers(self, player: str, start: str) -> dict[str, Paper]:
        held = await self._ask("papers", player, start)
        return {name: Paper(text, float(at)) for name, text, at in held}

    async def keep_papers(self, player: str, kept: Mapping[str, Paper | None], most: int) -> bool:
        return bool(await self._ask("keepPapers", player, kept, most))


class OfflineRecords(_OfflineStore):
    async def records(self, player: str, *, best: bool) -> dict[str, int]:
        return dict(await self._ask("highest", player, int(best)))

    async def best_elsewhere(self, player: str, name: str, game_id: str) -> int | None:
        best: int | None = await self._ask("bestElsewhere", player, name, game_id)
        return best

    async def note_help(self, player: str, had: Mapping[str, float], forget_before: float) -> None:
        await self._ask("noteHelp", player, had, forget_before)

    async def help_had(self, player: str) -> dict[str, float]:
        return dict(await self._ask("helpHad", player))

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


def _game(row: Json, moves: Sequence[str]) -> tuple[StoredGame, list[Move[Json]]]:
    fields = {name: row[name] for name in StoredGame._fields if name in row}
    fields["setup"] = json.loads(row["setup"])
    fields["seats"] = tuple(Seat(**seat) for seat in row["seats"])
    # JavaScript writes a whole number without its point.
    fields["started_at"] = float(row["started_at"])
    return StoredGame(**fields), [Move(**json.loads(move)) for move in moves]


def _move_row(move: Move[Json]) -> str:
    return json.dumps(vars(move))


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


def _record_rows(stored: StoredGame, records: Sequence[Record]) -> list[Json]:
    # IndexedDB cannot index true and false.
    return [
        record._asdict()
        | {"game": stored.id, "player": stored.seats[record.seat].player, "best": int(record.best)}
        for record in records
    ]

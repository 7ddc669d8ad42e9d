"""The first reading of a progress file: whose it is, and the faults that show without a replay."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from parlour.core.play.games import DAY
from parlour.core.play.merging import MAX_WAYS, Stamp, stamp_of
from parlour.core.play.names import clean_name
from parlour.core.play.papers import MAX_PAPERS
from parlour.core.play.profiles import MAX_PROFILES, PICTURES
from parlour.core.play.store import Paper
from parlour.core.saving.format import FORMAT, GAMES_AT_ONCE, newer
from parlour.core.saving.walk import Walk
from parlour.core.shapes import read, whole_number
from parlour.core.text import t
from parlour.refusal import Malformed, Newer, Refusal

# No file that Parlour can write reaches these.
MAX_FIELDS = 30
MAX_GAMES = 250_000
# In characters, so that a part of long games holds nobody up either.
LARGEST_PART = 500_000
# The clock of the device that saved it may be set to another time zone's.
CLOCKS_DIFFER = 2 * DAY


class Part(NamedTuple):
    """A few games in a row, as text."""

    first_number: int
    games: list[str]


@dataclass
class SavedPlayer:
    nickname: str | None = None
    # Files of the first two formats have none.
    picture: int | None = None
    help: dict[str, float] = field(default_factory=dict)
    papers: dict[str, Paper] = field(default_factory=dict)
    stamps: Counter[Stamp] = field(default_factory=Counter)
    # Those of `stamps` that others played in too, and so have in their own files.
    shared: set[Stamp] = field(default_factory=set)
    parts: list[Part] = field(default_factory=list)


class Outline(NamedTuple):
    format: int
    players: list[SavedPlayer]


class Edited(Malformed):
    """It is a progress file, but not as Parlour wrote it."""


async def outline_of(data: bytes, now: float) -> Outline:
    try:
        return await _Reading(data, now).whole()
    except (Edited, Newer):
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Malformed(t("This is not a file of Parlour’s progress, or it is damaged.")) from None


def damaged(number: int) -> Edited:
    return Edited(t("Game {number} of this file is damaged. Nothing was loaded.", number=number))


def dated_ahead(number: int) -> Edited:
    return Edited(
        t(
            "Game {number} of this file is dated in the future. Check this device’s date. "
            "Nothing was loaded.",
            number=number,
        )
    )


class _Reading:
    def __init__(self, data: bytes, now: float) -> None:
        self._walk = Walk(data)
        self._now = now
        self._latest = datetime.fromtimestamp(now + CLOCKS_DIFFER, UTC)
        self._format = 1
        self._players: list[SavedPlayer] = []
        self._number = 0

    async def whole(self) -> Outline:
        await self._player()
        self._walk.end()
        return Outline(self._format, self._players)

    async def _player(self) -> SavedPlayer:
        player, found = SavedPlayer(), dict[str, Any]()
        self._players.append(player)
        for name in self._walk.fields():
            if name in found or len(found) > MAX_FIELDS or len(self._players) > MAX_PROFILES:
                raise ValueError
            if name == "games":
                found[name] = await self._games(player)
            elif name == "papers":
                found[name] = await self._papers(player)
            elif name == "others":
                found[name] = [await self._player() for _ in self._walk.items()]
            else:
                found[name], _ = self._walk.value()
                await asyncio.sleep(0)
            if name == "format":
                self._format = read(int, found[name])
                if self._format > FORMAT:
                    raise newer()
        self._describe(player, found)
        return player

    def _describe(self, player: SavedPlayer, found: dict[str, Any]) -> None:
        if "games" not in found:
            raise ValueError
        player.nickname = seen_name(found.get("nickname") or found.get("name"))
        if "picture" in found:
            player.picture = whole_number(PICTURES, found["picture"], "picture")
        for puzzle, at in read(dict[str, float], found.get("help", {})).items():
            player.help[f"{int(puzzle[:16], 16):016x}"] = min(at, self._now)

    async def _papers(self, player: SavedPlayer) -> int:
        for count, name in enumerate(self._walk.fields()):
            text, at = read(tuple[str, float], self._walk.value()[0])
            player.papers[name] = Paper(text, min(at, self._now))
            if count >= MAX_PAPERS:
                raise ValueError
            await asyncio.sleep(0)
        return len(player.papers)

    async def _games(self, player: SavedPlayer) -> int:
        ids, size = set[str](), LARGEST_PART
        for _ in self._walk.items():
            self._number += 1
            game, text = self._walk.value()
            self._note(game, player, ids)
            if size >= LARGEST_PART or len(player.parts[-1].games) == GAMES_AT_ONCE:
                player.parts.append(Part(self._number, []))
                size = 0
                await asyncio.sleep(0)
            player.parts[-1].games.append(text)
            size += len(text)
        return len(ids)

    def _note(self, game: Any, player: SavedPlayer, ids: set[str]) -> None:
        try:
            game_id, started_at = read(str, game["id"]), read(float, game["started_at"])
            day = read(date, game["day"]) if game["day"] else date.min
            is_shared = any(not (s["mine"] or s["computer"]) for s in game["view"]["players"])
        except (Refusal, LookupError, TypeError):
            raise damaged(self._number) from None
        if started_at > self._latest.timestamp() or day > self._latest.date():
            raise dated_ahead(self._number)
        stamp = stamp_of(game_id, started_at)
        player.stamps[stamp] += 1
        if is_shared:
            player.shared.add(stamp)
        if game_id in ids or player.stamps[stamp] > MAX_WAYS or self._number > MAX_GAMES:
            raise Edited(
                t(
                    "Game {number} of this file repeats an earlier one, so the file has been "
                    "edited. Nothing was loaded.",
                    number=self._number,
                )
            )
        ids.add(game_id)


def seen_name(saved: object) -> str | None:
    """The first release took names that cannot be seen."""
    name = read(str, saved or "")
    try:
        return clean_name(name)
    except Malformed:
        return None

"""The player's own results and data."""

from functools import partial
from typing import TypedDict

from parlour.core.allowances import HEAVY_WORK, LOADS
from parlour.core.app.context import App, Caller
from parlour.core.app.progress_file import FORMAT, MAX_MEGABYTES, read_progress
from parlour.core.game import Json
from parlour.core.operation import Route
from parlour.core.play.loading import Loaded
from parlour.core.play.records import ExportedGame, HistoryLine
from parlour.core.text import t
from parlour.refusal import TooLarge

REPLAYED_BYTES_A_SECOND = 500_000


class Me(TypedDict):
    name: str | None
    best: dict[str, int]
    progress: dict[str, int]


class Export(Me):
    format: int
    games: list[ExportedGame]


@Route("GET me", repeats=True)
async def me(app: App, caller: Caller) -> Me:
    """The chosen name, best results, and progress such as stars."""
    player = await caller.known()
    return {
        "name": await app.players.name(player) if player else None,
        "best": await app.records.best(player),
        "progress": await app.records.progress(player),
    }


@Route("GET me/choices/{game}", repeats=True)
async def choices(app: App, caller: Caller, *, game: str) -> Json:
    """What of a game is open to the player, and what they might play next."""
    named = app.games.named(game)
    return named.choices(await app.games.occasion_of(await caller.known(), named))


@Route("GET me/games", repeats=True)
async def history(app: App, caller: Caller, *, before: float | None = None) -> list[HistoryLine]:
    """Newest first, 30 at a time. For more, give the last one's `started_at` as `before`."""
    return await app.records.history(await caller.known(), before)


@Route("GET me/statistics", repeats=True)
async def statistics(app: App, caller: Caller) -> dict[str, Json]:
    """Sums over all the player's games, by game."""
    return await app.records.statistics(await caller.known())


@Route("GET me/export", file="parlour.json", spends=HEAVY_WORK, seconds=60)
async def export(app: App, caller: Caller) -> Export:
    """All that is stored of the player, as a file."""
    games = await app.records.export(await caller.known())
    return {"format": FORMAT, **await me(app, caller), "games": games}


@Route("POST me/load", largest_body=MAX_MEGABYTES * 10**6, spends=LOADS, seconds=300)
async def load(app: App, caller: Caller, *, data: bytes) -> Loaded:
    """Merges an export of any Parlour site into the player's games. What it brings enters no
    leaderboard."""
    if len(data) > MAX_MEGABYTES * 10**6:
        raise TooLarge(t("A file of progress can be at most {limit} MB.", limit=MAX_MEGABYTES))
    player = await caller.player()
    reading = partial(read_progress, data, app.games.registry, player)
    file = await app.runner.run(reading, len(data) / REPLAYED_BYTES_A_SECOND)
    added = await app.loading.merge(player, file.games)
    return {"added": added, "known": len(file.games) - added, "left_out": file.left_out}


@Route("DELETE me")
async def delete_me(app: App, caller: Caller) -> None:
    """Deletes the player from all their devices, with games and records. Other profiles stay."""
    if player := await caller.known():
        await app.players.delete(player)
    await caller.leave()

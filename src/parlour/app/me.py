"""The player's own results and data."""

from typing import TypedDict

from parlour.app.context import App, Caller
from parlour.app.operations import operation
from parlour.game import Json
from parlour.play.records import ExportedGame, HistoryLine


class Me(TypedDict):
    name: str | None
    best: dict[str, int]
    progress: dict[str, int]


class Export(Me):
    games: list[ExportedGame]


@operation
async def me(app: App, caller: Caller) -> Me:
    player = await caller.known()
    return {
        "name": await app.players.name(player) if player else None,
        "best": await app.records.best(player),
        "progress": await app.records.progress(player),
    }


@operation
async def choices(app: App, caller: Caller, *, game: str) -> Json:
    named = app.games.named(game)
    return named.choices(await app.games.occasion_of(await caller.known(), named))


@operation
async def history(app: App, caller: Caller, *, before: float | None = None) -> list[HistoryLine]:
    return await app.records.history(await caller.known(), before)


@operation
async def statistics(app: App, caller: Caller) -> dict[str, Json]:
    return await app.records.statistics(await caller.known())


@operation
async def export(app: App, caller: Caller) -> Export:
    return {**await me(app, caller), "games": await app.records.export(await caller.known())}


@operation
async def delete_me(app: App, caller: Caller) -> None:
    if player := await caller.known():
        await app.players.delete(player)

"""The player's own results and data."""

from typing import NotRequired, TypedDict

from parlour.core.app.context import App, Caller
from parlour.core.app.profiles import present_profile
from parlour.core.game import Json, PlayerLevel
from parlour.core.operation import Route
from parlour.core.play import levels
from parlour.core.play.records import HistoryLine
from parlour.core.text import Phrase, t, tn
from parlour.refusal import Forbidden


class Me(TypedDict):
    name: str | None
    best: dict[str, int]
    progress: dict[str, int]
    # Once they have chosen one.
    level: NotRequired[PlayerLevel]


@Route("GET me", repeats=True)
async def me(app: App, caller: Caller) -> Me:
    """The chosen name, best results, and progress such as stars."""
    player = await caller.known()
    own: Me = {
        "name": await app.players.name(player) if player else None,
        "best": await app.records.best(player),
        "progress": await app.records.progress(player),
    }
    if level := await app.games.level_of(player):
        own["level"] = level
    return own


@Route("PUT me/level", repeats=True)
async def choose_level(app: App, caller: Caller, *, level: PlayerLevel) -> None:
    """It decides the player's daily puzzles, and where their ladders begin."""
    await app.papers.write(await caller.player(), {levels.PAPER: {"level": level}})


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


@Route("GET me/belongings", repeats=True)
async def belongings(app: App, caller: Caller) -> list[Phrase]:
    """What would go if the player were deleted."""
    if (player := await caller.known()) is None:
        return []
    lines: list[Phrase] = []
    games = len(await app.stored_games.listed(player))
    for held in await app.players.passes(player):
        # A pass that another player holds too stays, with its games.
        if await app.players.holders(held) != [player]:
            games -= len(await app.stored_games.listed(held))
    if games:
        lines.append(
            tn(
                "{n} game, with its stars and records",
                "{n} games, with their stars and records",
                games,
            )
        )
    if name := await app.players.name(player):
        lines.append(t("The name {name} on the leaderboards", name=name))
    lines += app.papers.describe(await app.players.papers(player, ""))
    return lines + [line for own in app.belongings for line in await own(player)]


@Route("DELETE me")
async def delete_me(app: App, caller: Caller) -> None:
    """Deletes the player from all their devices, with their `belongings`. Other profiles stay."""
    if await caller.known():
        profile = await present_profile(app, caller)
        if profile.managed:
            raise Forbidden(t("Only your teacher can delete this player. You can sign out."))
        await app.players.delete(profile.player)
    await caller.leave()

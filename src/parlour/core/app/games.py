"""Playing: starting a game, moving in it, and asking about it."""

from datetime import date
from typing import TypedDict

from parlour.core.app.context import App, Caller
from parlour.core.game import Json
from parlour.core.operation import operation
from parlour.core.play.daily import DailyStanding
from parlour.core.play.names import clean_name, told_apart
from parlour.core.play.sitting import GameView
from parlour.core.play.store import Seat


class NewPlayer(TypedDict, total=False):
    name: str | None
    # One of the game's strengths.
    computer: str | None


@operation
async def start(
    app: App,
    caller: Caller,
    *,
    game: str,
    options: Json | None = None,
    players: list[NewPlayer] | None = None,
    ticket: str | None = None,
    carry_on: bool = False,
) -> GameView:
    """With `carry_on`, an unfinished game of the same options and players comes first."""
    player = await caller.player()
    # One more than can be seated is enough for a refusal.
    sitters = [NewPlayer()] if players is None else players[: app.games.named(game).seats.stop]
    seats = _seats(sitters, player)
    sitting = await app.starts.start(player, game, options or {}, seats, ticket, carry_on=carry_on)
    return await app.records.with_news(app.games.show(sitting, player), player)


@operation
async def again(
    app: App, caller: Caller, *, id: str, options: Json | None = None, ticket: str | None = None
) -> GameView:
    player = await caller.player()
    return app.games.show(await app.starts.again(player, id, options or {}, ticket), player)


@operation
async def see(app: App, caller: Caller, *, id: str) -> GameView:
    player = await caller.known()
    sitting, seats = await app.games.read(id, player)
    return await app.records.with_news(sitting.view(seats, app.games.clock()), player)


@operation
async def move(app: App, caller: Caller, *, id: str, turn: int, action: Json) -> GameView:
    player, stored = await caller.known(), (await app.games.recall(id)).stored
    if not (player and stored.day):
        return await app.records.with_news(await app.games.move(id, player, turn, action), player)
    # Another go at the same daily puzzle may have ended before this move, or may end with it.
    await app.daily.settle(player, stored.game)
    view = await app.games.move(id, player, turn, action)
    if view["status"] == "over":
        await app.daily.settle(player, stored.game)
    return await app.records.with_news(view, player)


@operation
async def computer_move(app: App, caller: Caller, *, id: str, turn: int) -> GameView:
    player = await caller.known()
    sitting = await app.coaching.let_computer_move(await app.games.open(id, player), turn)
    return app.games.show(sitting, player)


@operation
async def replay(app: App, caller: Caller, *, id: str) -> list[GameView]:
    return await app.games.replay(id, await caller.known())


@operation
async def advice(app: App, caller: Caller, *, id: str, question: Json) -> object:
    return await app.coaching.on_game(id, await caller.known(), question)


@operation
async def coach(app: App, caller: Caller, *, game: str, question: Json) -> object:
    return await app.coaching.in_general(game, question)


@operation
async def daily(app: App, caller: Caller, *, game: str, day: date) -> DailyStanding:
    return await app.daily.standing(await caller.known(), game, day)


@operation
async def open_daily(app: App, caller: Caller, *, game: str, day: date) -> GameView:
    player = await caller.player()
    return await app.records.with_news(await app.daily.open(player, game, day), player)


def _seats(players: list[NewPlayer], player: str) -> list[Seat]:
    seats: list[Seat] = []
    for new in players:
        typed, computer = new.get("name") or "", new.get("computer")
        others = (seat.name for seat in seats if seat.name)
        name = told_apart(clean_name(typed), others) if typed.strip() else None
        seats.append(Seat(player if computer is None else None, name, computer))
    return seats

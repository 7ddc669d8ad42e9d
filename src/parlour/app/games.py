"""Playing: starting a game, moving in it, and asking about it."""

from datetime import date
from typing import TypedDict

from parlour.app.context import App, Caller
from parlour.app.operations import operation
from parlour.game import Json
from parlour.play.daily import DailyStanding
from parlour.play.names import clean_name
from parlour.play.sitting import GameView
from parlour.play.store import Seat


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
) -> GameView:
    player = await caller.player()
    seats = [Seat(player)] if players is None else [_seat(new, player) for new in players]
    return await app.games.start(player, game, options or {}, seats, ticket)


@operation
async def see(app: App, caller: Caller, *, id: str) -> GameView:
    sitting, seats = await app.games.read(id, await caller.known())
    return sitting.view(seats, app.games.clock())


@operation
async def move(app: App, caller: Caller, *, id: str, turn: int, action: Json) -> GameView:
    player, stored = await caller.known(), (await app.games.recall(id)).stored
    if not (player and stored.day):
        return await app.games.move(id, player, turn, action)
    # Another go at the same daily puzzle may have ended before this move, or may end with it.
    await app.daily.settle(player, stored.game)
    view = await app.games.move(id, player, turn, action)
    if view["status"] == "over":
        await app.daily.settle(player, stored.game)
    return view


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
    return await app.daily.open(await caller.player(), game, day)


def _seat(new: NewPlayer, player: str) -> Seat:
    typed, computer = new.get("name") or "", new.get("computer")
    name = clean_name(typed) if typed.strip() else None
    return Seat(player if computer is None else None, name, computer)

"""Starting a game, moving in it, and asking about it."""

from datetime import date
from typing import TypedDict

from parlour.core.allowances import HEAVY_WORK, NEW_GAMES
from parlour.core.app.context import App, Caller
from parlour.core.app.profiles import profile_numbered
from parlour.core.game import Json
from parlour.core.operation import Route
from parlour.core.play.daily import DailyDay, DailyStanding
from parlour.core.play.names import clean_name, told_apart
from parlour.core.play.sitting import GameView
from parlour.core.play.store import Seat
from parlour.core.text import t
from parlour.refusal import Malformed


class NewPlayer(TypedDict, total=False):
    name: str | None
    # One of the game's strengths.
    computer: str | None
    # The id of one of this device's profiles, whose game it is too.
    profile: int | None


# First, as a server tries routes in order, and this is asked for more than all others together.
@Route("POST games/{id}/moves", spread="action", repeats=True, recalls_player=True)
async def move(app: App, caller: Caller, *, id: str, turn: int, action: Json) -> GameView:
    """`turn` is the number of moves made before this one, and beside it stands one action of the
    game. The same move sent again is counted once. Another move for that turn gets 409, and an
    illegal one 422."""
    player, stored = await _sitter(app, caller, id), (await app.games.recall(id)).stored
    if not (player and stored.day):
        view = await app.games.move(id, player, turn, action)
        return await app.records.with_news(view, player)
    # Another go at the same daily puzzle may have ended before this move, or may end with it.
    await app.daily.settle(player, stored.game, stored.day)
    view = await app.games.move(id, player, turn, action)
    if view["status"] == "over":
        await app.daily.settle(player, stored.game, stored.day)
    return await app.records.with_news(view, player)


@Route(
    "POST games", spread="options", status=201, location="games/{id}", spends=NEW_GAMES, seconds=30
)
async def start(
    app: App,
    caller: Caller,
    *,
    game: str,
    options: Json | None = None,
    players: list[NewPlayer] | None = None,
    players_of: str | None = None,
    ticket: str | None = None,
    carry_on: bool = False,
) -> GameView:
    """Beside the game's name stand its options. `players` share this device, or else those of
    the game `players_of` do. A `ticket` is 16 to 64 hexadecimal digits, and gets the same game
    when it is sent again. With `carry_on`, an unfinished game of the same options and players
    comes first."""
    player = await caller.player()
    # One more than can be seated is enough for a refusal.
    sitters = [NewPlayer()] if players is None else players[: app.games.named(game).seats.stop]
    if players_of and players is None:
        seats = await _seats_again(app, caller, players_of)
    else:
        seats = await _seats(app, caller, sitters)
    sitting = await app.starts.start(player, game, options or {}, seats, ticket, carry_on=carry_on)
    return await app.records.with_news(app.games.show(sitting, player), player)


@Route(
    "POST games/{id}/again",
    spread="options",
    status=201,
    location="games/{id}",
    spends=NEW_GAMES,
    seconds=30,
)
async def again(
    app: App, caller: Caller, *, id: str, options: Json | None = None, ticket: str | None = None
) -> GameView:
    """Another go at the board with which that game ended."""
    player = await _sitter(app, caller, id) or await caller.player()
    return app.games.show(await app.starts.again(player, id, options or {}, ticket), player)


@Route("GET games/{id}", repeats=True)
async def see(app: App, caller: Caller, *, id: str) -> GameView:
    """404 for a player with no seat in it."""
    player = await _sitter(app, caller, id)
    sitting, seats = await app.games.read(id, player)
    return await app.records.with_news(sitting.view(seats, app.games.clock()), player)


@Route("POST games/{id}/computer", spends=HEAVY_WORK, repeats=True, seconds=60)
async def computer_move(app: App, caller: Caller, *, id: str, turn: int) -> GameView:
    """Has the computer whose turn it is make its move. Does nothing if that turn is past."""
    player = await _sitter(app, caller, id)
    sitting = await app.coaching.let_computer_move(await app.games.open(id, player), turn)
    return app.games.show(sitting, player)


@Route("GET games/{id}/replay", spends=HEAVY_WORK, repeats=True, seconds=60)
async def replay(app: App, caller: Caller, *, id: str) -> list[GameView]:
    """The view at the start and after each move, once a board or code has ended."""
    return await app.games.replay(id, await _sitter(app, caller, id))


@Route("POST games/{id}/advice", spread="question", spends=HEAVY_WORK, seconds=60, droppable=True)
async def advice(app: App, caller: Caller, *, id: str, question: Json) -> object:
    """A hint or a review, by its `topic`. A game with hints sets no record."""
    return await app.coaching.on_game(id, await _sitter(app, caller, id), question)


@Route(
    "POST advice/{game}",
    spread="question",
    spends=HEAVY_WORK,
    repeats=True,
    seconds=60,
    droppable=True,
)
async def coach(app: App, caller: Caller, *, game: str, question: Json) -> object:
    """A question that concerns no stored game, such as rows from the wooden board."""
    return await app.coaching.in_general(game, question)


@Route("GET daily/{game}/{day}", repeats=True)
async def daily(app: App, caller: Caller, *, game: str, day: date) -> DailyStanding:
    """The player's game of that day, if begun, and their streak. `day` is their own date."""
    return await app.daily.standing(await caller.known(), game, day)


@Route("POST daily/{game}/{day}", spends=NEW_GAMES, seconds=30)
async def open_daily(
    app: App, caller: Caller, *, game: str, day: date, late: bool = False
) -> GameView:
    """Begins that day's puzzle at the player's level, or returns to it. A player gets one go a day.
    With `late` it may be an earlier day's, which counts for no streak and no leaderboard."""
    player = await caller.player()
    view = await app.daily.open(player, game, day, await app.games.level_of(player), late=late)
    return await app.records.with_news(view, player)


@Route("GET daily/{game}", repeats=True)
async def daily_days(app: App, caller: Caller, *, game: str) -> list[DailyDay]:
    """Each day whose puzzle the player has begun, oldest first."""
    return await app.daily.days(await caller.known(), game)


async def _sitter(app: App, caller: Caller, game_id: str) -> str | None:
    return await app.games.sitter(game_id, await caller.known())


async def _seats(app: App, caller: Caller, players: list[NewPlayer]) -> list[Seat]:
    """A guest's seat is a further one of the first person's, and so sets no record."""
    player, seats = await caller.player(), list[Seat]()
    for new in players:
        typed, computer = new.get("name") or "", new.get("computer")
        taken = [seat.player for seat in seats if seat.player]
        whose = None if computer is not None else next(iter(taken), player)
        if computer is None and (number := new.get("profile")) is not None:
            profile = await profile_numbered(app, caller, number)
            if profile.player in taken:
                raise Malformed(t("A player can have only one seat."))
            whose, typed = profile.player, typed or profile.nickname or ""
        others = (seat.name for seat in seats if seat.name)
        name = told_apart(clean_name(typed), others) if typed.strip() else None
        seats.append(Seat(whose, name, computer))
    if (seated := {seat.player for seat in seats if seat.player}) and player not in seated:
        raise Malformed(t("The player who starts a game needs a seat in it."))
    return seats


async def _seats_again(app: App, caller: Caller, game_id: str) -> list[Seat]:
    """Whoever is not a player of this device now plays as a guest."""
    player = await caller.player()
    sitter = await _sitter(app, caller, game_id)
    seats = (await app.games.open(game_id, sitter)).stored.seats
    here = {each.player: each.player for each in await app.players.profiles(await caller.device())}
    here[sitter or player] = player
    return [seat._replace(player=here.get(seat.player or "")) for seat in seats]

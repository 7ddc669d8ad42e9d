"""Starting games, seeing them, and asking the coach."""

from fastapi import APIRouter, Request, Response

from parlour.server import visitor
from parlour.server.answers import answer
from parlour.server.api.models import NewGame, Question, Turn, View
from parlour.server.limits import HEAVY_WORK, NEW_GAMES

router = APIRouter(prefix="/api", tags=["Games"])


@router.post("/games", status_code=201, response_model=View)
async def start_game(request: Request, new: NewGame) -> Response:
    """Sets the player's cookie, if there is none yet."""
    visitor.spend(request, NEW_GAMES)
    player = await visitor.player(request)
    seats = [sitter.seat(player) for sitter in new.players]
    view = await visitor.services(request).games.start(player, new.game, new.rest(), seats)
    response = answer(request, view, 201)
    response.headers["Location"] = f"/api/games/{view['id']}"
    return response


@router.get("/games/{game_id}", response_model=View)
async def see_game(request: Request, game_id: str) -> Response:
    """404 for a player with no seat in it."""
    player, games = await visitor.known_player(request), visitor.services(request).games
    return answer(request, games.show(await games.open(game_id, player), player))


@router.post("/games/{game_id}/computer", response_model=View)
async def let_computer_move(request: Request, game_id: str, due: Turn) -> Response:
    """Has the computer whose turn it is make its move. Does nothing if that turn is past."""
    visitor.spend(request, HEAVY_WORK)
    player, services = await visitor.known_player(request), visitor.services(request)
    sitting = await services.games.open(game_id, player)
    sitting = await services.advice.let_computer_move(sitting, due.turn)
    return answer(request, services.games.show(sitting, player))


@router.get("/games/{game_id}/replay", response_model=list[View])
async def replay_game(request: Request, game_id: str) -> Response:
    """The view at the start and after each move of a game that is over."""
    visitor.spend(request, HEAVY_WORK)
    player = await visitor.known_player(request)
    return answer(request, await visitor.services(request).games.replay(game_id, player))


@router.post("/games/{game_id}/advice")
async def ask_about_game(request: Request, game_id: str, question: Question) -> Response:
    """A hint or a review. A game with hints sets no record."""
    visitor.spend(request, HEAVY_WORK)
    player, advice = await visitor.known_player(request), visitor.services(request).advice
    return answer(request, await advice.on_game(game_id, player, question.model_dump()))


@router.post("/advice/{game}")
async def ask_coach(request: Request, game: str, question: Question) -> Response:
    """A question that concerns no stored game, such as rows from the wooden board."""
    visitor.spend(request, HEAVY_WORK)
    advice = visitor.services(request).advice
    return answer(request, await advice.in_general(game, question.model_dump()))

"""Starting games, moving in them, and asking the coach."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from parlour.core.app import Player, games
from parlour.core.game import Json
from parlour.core.shapes import read
from parlour.core.text import t
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.api.models import NewGame, NewMove, NewQuestion, Ticketed, Turn, View
from parlour.hosts.server.calls import parties, slowly
from parlour.hosts.server.limits import HEAVY_WORK, NEW_GAMES
from parlour.refusal import Malformed, Missing, quote

MOVE_DESCRIBED = {
    "parameters": [
        {"name": "game_id", "in": "path", "required": True, "schema": {"type": "string"}}
    ],
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": NewMove.model_json_schema()}},
    },
}

router = APIRouter(prefix="/api", tags=["Games"])


# First, because routes are tried in order, and this is asked for more than all the others together.
@router.post("/games/{game_id}/moves", response_model=View, openapi_extra=MOVE_DESCRIBED)
async def make_move(request: Request) -> Response:
    """The same move sent again is counted once. Another move for that turn gets 409, and an
    illegal one 422."""
    (app, caller), game_id = parties(request), request.path_params["game_id"]
    turn, action = _read_move(request)
    # This saves a read by trusting the server's memory of the cookie, until that finds no seat.
    if player := visitor.services(request).players.recall(visitor.token(request)):
        with suppress(Missing):
            view = await games.move(app, Player(player), id=game_id, turn=turn, action=action)
            return answer(request, view)
    return answer(request, await games.move(app, caller, id=game_id, turn=turn, action=action))


@router.post("/games", status_code=201, response_model=View)
async def start_game(request: Request, new: NewGame) -> Response:
    """Sets the player's cookie, if there is none yet."""
    visitor.spend(request, NEW_GAMES)
    players = [games.NewPlayer(name=each.name, computer=each.computer) for each in new.players]
    view = await games.start(
        *parties(request),
        game=new.game,
        options=new.rest(),
        players=players,
        ticket=new.ticket,
        carry_on=new.carry_on,
    )
    response = answer(request, view, 201)
    response.headers["Location"] = f"/api/games/{view['id']}"
    return response


@router.post("/games/{game_id}/again", status_code=201, response_model=View)
async def try_again(request: Request, game_id: str, new: Ticketed) -> Response:
    """Another go at the board with which that game ended."""
    visitor.spend(request, NEW_GAMES)
    view = await games.again(*parties(request), id=game_id, options=new.rest(), ticket=new.ticket)
    return answer(request, view, 201)


@router.get("/games/{game_id}", response_model=View)
async def see_game(request: Request, game_id: str) -> Response:
    """404 for a player with no seat in it."""
    return answer(request, await games.see(*parties(request), id=game_id))


@router.post("/games/{game_id}/computer", response_model=View)
async def let_computer_move(request: Request, game_id: str, due: Turn) -> Response:
    """Has the computer whose turn it is make its move. Does nothing if that turn is past."""
    visitor.spend(request, HEAVY_WORK)
    return answer(request, await games.computer_move(*parties(request), id=game_id, turn=due.turn))


@router.get("/games/{game_id}/replay", response_model=list[View])
async def replay_game(request: Request, game_id: str) -> Response:
    """The view at the start and after each move, once a board or code has ended."""
    visitor.spend(request, HEAVY_WORK)
    return answer(request, await games.replay(*parties(request), id=game_id))


@router.post("/games/{game_id}/advice")
async def ask_about_game(request: Request, game_id: str, question: NewQuestion) -> Response:
    """A hint or a review. A game with hints sets no record."""
    visitor.spend(request, HEAVY_WORK)
    asking = games.advice(*parties(request), id=game_id, question=question.model_dump())
    return answer(request, await slowly(request, asking))


@router.post("/advice/{game}")
async def ask_coach(request: Request, game: str, question: NewQuestion) -> Response:
    """A question that concerns no stored game, such as rows from the wooden board."""
    visitor.spend(request, HEAVY_WORK)
    asking = games.coach(*parties(request), game=game, question=question.model_dump())
    return answer(request, await slowly(request, asking))


def _read_move(request: Request) -> tuple[int, Json]:
    """The guard has parsed it. Having FastAPI do so again costs as much as judging the move."""
    body = request.scope.get(visitor.PARSED_BODY)
    if not isinstance(body, dict):
        raise Malformed(t("Send a JSON object, with the header Content-Type: application/json."))
    if "turn" not in body:
        raise Malformed(t("{name} is missing.", name=quote("turn")))
    return read(int, body.pop("turn"), "turn"), body

"""Making a move: the route that is asked far more often than all the others together."""

import re
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from parlour.refusal import Missing, Refusal
from parlour.server import visitor
from parlour.server.answers import answer
from parlour.server.api.models import NewMove, View
from parlour.server.guard import BODY
from parlour.server.problems import refused

PATH = re.compile(r"/api/games/(\w+)/moves")
PLAIN_JSON = (b"content-type", b"application/json")

router = APIRouter(prefix="/api", tags=["Games"])


@router.post("/games/{game_id}/moves", response_model=View)
async def make_move(request: Request, game_id: str, move: NewMove) -> Response:
    """The same move sent again is counted once. Another move for that turn gets 409, and an
    illegal one 422."""
    services, turn, action = visitor.services(request), move.turn, move.rest()
    # This saves a read by trusting the server's memory, until that finds no seat.
    if player := services.players.recall(visitor.token(request)):
        with suppress(Missing):
            return answer(request, await services.games.move(game_id, player, turn, action))
    player = await visitor.known_player(request)
    return answer(request, await services.games.move(game_id, player, turn, action))


class Shortcut:
    """FastAPI's way to a route costs more than judging a move, so a well-formed move goes round it.

    Anything else takes the usual way, which says what is wrong.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if found := _well_formed(scope):
            request = Request(scope)
            try:
                app = await make_move(request, *found)
            except Refusal as refusal:
                app = refused(request, refusal)
        await app(scope, receive, send)


def _well_formed(scope: Scope) -> tuple[str, NewMove] | None:
    found = scope.get("method") == "POST" and PATH.fullmatch(scope["path"])
    if found and PLAIN_JSON in scope["headers"]:
        with suppress(ValidationError):
            return found[1], NewMove.model_validate_json(scope[BODY])
    return None

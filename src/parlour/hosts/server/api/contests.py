"""The daily puzzle and the leaderboards."""

from datetime import date

from fastapi import APIRouter, Request, Response

from parlour.core.app import games
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.api.models import View
from parlour.hosts.server.calls import parties
from parlour.hosts.server.limits import NEW_GAMES

router = APIRouter(prefix="/api", tags=["Daily puzzles and leaderboards"])


@router.get("/daily/{game}/{day}")
async def see_daily(request: Request, game: str, day: date) -> Response:
    """The player's game of that day, if begun, and their streak. `day` is their own date."""
    return answer(request, await games.daily(*parties(request), game=game, day=day))


@router.post("/daily/{game}/{day}", response_model=View)
async def open_daily(request: Request, game: str, day: date) -> Response:
    """Begins that day's puzzle, or returns to it. A player gets one go at each."""
    visitor.spend(request, NEW_GAMES)
    return answer(request, await games.open_daily(*parties(request), game=game, day=day))


@router.get("/leaderboards/{name}")
async def see_leaderboard(request: Request, name: str) -> Response:
    """The best 20 under a record's name, such as `fields.board.3` or `daily.fields.2027-03-28`."""
    player = await visitor.known_player(request)
    return answer(request, await visitor.services(request).records.leaderboard(name, player))

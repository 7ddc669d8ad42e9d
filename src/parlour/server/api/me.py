"""The player's own results and settings."""

from fastapi import APIRouter, Request, Response
from pydantic import FiniteFloat

from parlour import languages
from parlour.app import me
from parlour.play.players import TRANSFER_SECONDS
from parlour.server import visitor
from parlour.server.answers import answer
from parlour.server.api.models import Exact
from parlour.server.calls import parties
from parlour.server.limits import HEAVY_WORK, WRONG_CODES

router = APIRouter(prefix="/api/me", tags=["The player"])


class ChosenName(Exact):
    name: str | None


class ChosenLanguage(Exact):
    language: str


class TransferCode(Exact):
    code: str


async def about_me(request: Request, player: str | None) -> me.Me:
    return await me.me(*parties(request))


@router.get("")
async def see_me(request: Request) -> Response:
    """The chosen name, best results, and progress such as stars."""
    return answer(request, await me.me(*parties(request)))


@router.delete("", status_code=204)
async def delete_me(request: Request) -> None:
    """Deletes the player, on all their devices, with their games and records."""
    await me.delete_me(*parties(request))
    visitor.set_token(request, "")


@router.put("/name", status_code=204)
async def choose_name(request: Request, chosen: ChosenName) -> None:
    """A name puts the player on the leaderboards; null takes them off."""
    await visitor.services(request).players.rename(await visitor.player(request), chosen.name)


@router.put("/language", status_code=204)
async def choose_language(request: Request, chosen: ChosenLanguage) -> None:
    """`en`, `lv` or `pl`. Until this is called, the language follows `Accept-Language`."""
    languages.language(chosen.language)
    visitor.set_cookie(request, visitor.LANGUAGE_COOKIE, chosen.language)


@router.get("/games")
async def list_my_games(request: Request, before: FiniteFloat | None = None) -> Response:
    """Newest first, 30 at a time. For more, give the last one's `started_at` as `before`."""
    return answer(request, await me.history(*parties(request), before=before))


@router.get("/statistics")
async def see_my_statistics(request: Request) -> Response:
    """Sums over all the player's games, by game."""
    return answer(request, await me.statistics(*parties(request)))


@router.get("/choices/{game}")
async def see_my_choices(request: Request, game: str) -> Response:
    """What of a game is open to the player, and what they might play next."""
    return answer(request, await me.choices(*parties(request), game=game))


@router.get("/export")
async def export_me(request: Request) -> Response:
    """All that is stored of the player, as a file."""
    visitor.spend(request, HEAVY_WORK)
    response = answer(request, await me.export(*parties(request)))
    response.headers["Content-Disposition"] = 'attachment; filename="parlour.json"'
    return response


@router.post("/transfer", status_code=201)
async def offer_transfer(request: Request) -> Response:
    """A one-time code that brings this player's progress to another device."""
    code = await visitor.services(request).players.offer_transfer(await visitor.player(request))
    return answer(request, {"code": code, "seconds": TRANSFER_SECONDS}, 201)


@router.post("/transfer/redeem", status_code=204)
async def redeem_transfer(request: Request, transfer: TransferCode) -> None:
    """Joins this device, with what it has played, to the player who made the code."""
    with visitor.guessing(request, WRONG_CODES):
        taker = await visitor.player(request)
        await visitor.services(request).players.take_transfer(taker, transfer.code)
    await visitor.services(request).app.daily.settle_all(await visitor.player(request))

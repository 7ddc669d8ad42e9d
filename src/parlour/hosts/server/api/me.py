"""The player's own results and settings."""

from fastapi import APIRouter, Request, Response
from pydantic import Field, FiniteFloat

from parlour import languages
from parlour.core.app import me, profiles
from parlour.core.app.progress_file import MAX_MEGABYTES
from parlour.core.play.players import TRANSFER_SECONDS
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.api.models import Exact
from parlour.hosts.server.calls import parties
from parlour.hosts.server.limits import HEAVY_WORK, NEW_PLAYERS, WRONG_CODES, Allowance

UPLOADS = {"/api/me/load": MAX_MEGABYTES * 10**6}
LOADS = Allowance("loaded files from an address", 500, 0.02)

router = APIRouter(prefix="/api/me", tags=["The player"])


class ChosenName(Exact):
    name: str | None


class ChosenLanguage(Exact):
    language: str


class ChosenPicture(Exact):
    picture: int = Field(ge=profiles.PICTURES[0], le=profiles.PICTURES[-1])


class TransferCode(Exact):
    code: str


@router.get("")
async def see_me(request: Request) -> Response:
    """The chosen name, best results, and progress such as stars."""
    return answer(request, await me.me(*parties(request)))


@router.delete("", status_code=204)
async def delete_me(request: Request) -> None:
    """Deletes the player from all their devices, with games and records. Other profiles stay."""
    await me.delete_me(*parties(request))
    if await visitor.known_player(request) is None:
        visitor.set_token(request, "")


@router.get("/profiles")
async def list_profiles(request: Request) -> Response:
    """The players who share this device."""
    return answer(request, await profiles.profiles(*parties(request)))


@router.post("/profiles")
async def add_profile(request: Request, chosen: ChosenPicture) -> Response:
    """A new player, who plays from now on."""
    visitor.spend(request, NEW_PLAYERS)
    return answer(request, await profiles.add_profile(*parties(request), picture=chosen.picture))


@router.post("/profiles/{number}/use")
async def use_profile(request: Request, number: int) -> Response:
    return answer(request, await profiles.use_profile(*parties(request), id=number))


@router.put("/profile")
async def edit_profile(request: Request, chosen: ChosenPicture) -> Response:
    """Gives the present player another picture."""
    return answer(request, await profiles.edit_profile(*parties(request), picture=chosen.picture))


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


@router.post("/load", openapi_extra={"requestBody": {"content": {"application/octet-stream": {}}}})
async def load_progress(request: Request) -> Response:
    """Merges an export, of any Parlour site, into the player's games. The body is the file."""
    visitor.spend(request, LOADS)
    return answer(request, await me.load(*parties(request), data=await request.body()))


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

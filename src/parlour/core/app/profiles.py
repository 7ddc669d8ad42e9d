"""Several players on one device, each known by a picture of their own."""

from typing import Annotated, TypedDict

from parlour.core.allowances import NEW_PLAYERS
from parlour.core.app.context import App, Caller
from parlour.core.operation import Route
from parlour.core.play.players import new_player_id
from parlour.core.play.store import Profile
from parlour.core.text import t
from parlour.refusal import Conflict, Missing

PICTURES = range(8)
Picture = Annotated[int, PICTURES]


class ProfileView(TypedDict):
    id: int
    picture: int
    current: bool


@Route("GET me/profiles", repeats=True)
async def profiles(app: App, caller: Caller) -> list[ProfileView]:
    """The players who share this device."""
    player = await caller.known()
    return _shown(await _held(app, caller, player), player) if player else []


@Route("POST me/profiles", spends=NEW_PLAYERS)
async def add_profile(app: App, caller: Caller, *, picture: Picture) -> list[ProfileView]:
    """The new player plays from now on. Asked twice, it makes only one."""
    held = await _held(app, caller, await caller.player())
    if all(profile.picture != picture for profile in held):
        new = Profile(held[-1].id + 1, picture, new_player_id())
        # The device's first player is stored as a profile only now.
        await _put(app, caller, held[0], new)
        held = await _held(app, caller, new.player)
    return await _use(app, caller, held, next(p for p in held if p.picture == picture))


@Route("POST me/profiles/{id}/use")
async def use_profile(app: App, caller: Caller, *, id: int) -> list[ProfileView]:
    """That player plays from now on."""
    player = await caller.known()
    held = await _held(app, caller, player) if player else []
    for profile in held:
        if profile.id == id:
            return await _use(app, caller, held, profile)
    raise Missing(t("That player is no longer on this device."))


@Route("PUT me/profile")
async def edit_profile(app: App, caller: Caller, *, picture: Picture) -> list[ProfileView]:
    """Gives the present player another picture."""
    player = await caller.player()
    held = await _held(app, caller, player)
    if any(profile.picture == picture and profile.player != player for profile in held):
        raise Conflict(t("Somebody else on this device has that picture."))
    await _put(app, caller, *(p._replace(picture=picture) for p in held if p.player == player))
    return _shown(await _held(app, caller, player), player)


async def _held(app: App, caller: Caller, player: str) -> list[Profile]:
    stored = await app.players.profiles(await caller.device())
    return stored or [Profile(1, PICTURES[0], player)]


async def _put(app: App, caller: Caller, *changed: Profile) -> None:
    for profile in changed:
        await app.players.put_profile(await caller.device(), profile, app.games.clock())


async def _use(app: App, caller: Caller, held: list[Profile], chosen: Profile) -> list[ProfileView]:
    await app.players.switch(await caller.device(), chosen.player)
    return _shown(held, chosen.player)


def _shown(held: list[Profile], player: str) -> list[ProfileView]:
    return [{"id": p.id, "picture": p.picture, "current": p.player == player} for p in held]

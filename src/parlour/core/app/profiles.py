"""Several players on one device, each known by a picture and a name of their own."""

from typing import Annotated, Literal, NotRequired, TypedDict

from parlour.core.allowances import NEW_PLAYERS
from parlour.core.app.context import App, Caller
from parlour.core.game import PlayerLevel
from parlour.core.operation import Route
from parlour.core.play import levels
from parlour.core.play.names import clean_name
from parlour.core.play.profiles import PICTURES
from parlour.core.play.store import Profile
from parlour.core.text import t
from parlour.refusal import Conflict, Forbidden, Missing

Picture = Annotated[int, PICTURES]


class ProfileView(TypedDict):
    id: int
    picture: int
    # With none, the player goes by their picture's name.
    nickname: str | None
    # Unlike `id`, it is never used again. A request with it in the header `Parlour-Profile` gets
    # 412 once another player is at the device.
    tag: str
    # Somebody else keeps this player, as a teacher keeps a pupil.
    managed: bool
    current: bool
    # If it was asked for, and they have chosen one.
    level: NotRequired[PlayerLevel]


@Route("GET me/profiles", repeats=True)
async def profiles(
    app: App, caller: Caller, *, include: Literal["levels"] | None = None
) -> list[ProfileView]:
    """The players who share this device."""
    if (player := await caller.known()) is None:
        return []
    views = []
    for profile in await app.players.profiles(await caller.device()):
        views.append(view := shown(profile, player))
        if include and (level := await app.games.level_of(profile.player)):
            view["level"] = level
    return views


@Route("POST me/profiles", spends=NEW_PLAYERS)
async def add_profile(
    app: App,
    caller: Caller,
    *,
    picture: Picture,
    nickname: str = "",
    level: PlayerLevel | None = None,
) -> list[ProfileView]:
    """The new player plays from now on. Asked twice, it makes only one."""
    await caller.player()
    device, name = await caller.device(), _cleaned(nickname)
    held = await app.players.profiles(device)
    twins = (each for each in held if each.picture == picture and name in (None, each.nickname))
    profile = next(twins, None) or await app.profiles.add(device, picture, name)
    if level:
        await app.papers.write(profile.player, {levels.PAPER: {"level": level}})
    await app.players.switch(device, profile.player)
    return await profiles(app, caller)


@Route("POST me/profiles/{id}/use")
async def use_profile(app: App, caller: Caller, *, id: int) -> list[ProfileView]:
    """That player plays from now on."""
    profile = await profile_numbered(app, caller, id)
    await app.players.switch(await caller.device(), profile.player)
    return await profiles(app, caller)


@Route("PUT me/profile")
async def edit_profile(
    app: App, caller: Caller, *, picture: Picture | None = None, nickname: str | None = None
) -> list[ProfileView]:
    """Gives the present player another picture or nickname. An empty nickname is none."""
    own, device = await present_profile(app, caller), await caller.device()
    if own.managed:
        raise Forbidden(t("Only your teacher can change this player."))
    others = (each for each in await app.players.profiles(device) if each.id != own.id)
    if picture != own.picture and any(each.picture == picture for each in others):
        raise Conflict(t("Somebody else on this device has that picture."))
    edited = own._replace(
        picture=own.picture if picture is None else picture,
        nickname=own.nickname if nickname is None else _cleaned(nickname),
    )
    await app.players.edit_profile(device, edited)
    return await profiles(app, caller)


async def present_profile(app: App, caller: Caller) -> Profile:
    """Made now if need be."""
    player = await caller.player()
    for profile in await app.players.profiles(await caller.device()):
        if profile.player == player:
            return profile
    raise gone()


async def profile_numbered(app: App, caller: Caller, id: int) -> Profile:
    for profile in (
        await app.players.profiles(await caller.device()) if await caller.known() else ()
    ):
        if profile.id == id:
            return profile
    raise gone()


def shown(profile: Profile, present: str | None) -> ProfileView:
    return {
        "id": profile.id,
        "picture": profile.picture,
        "nickname": profile.nickname,
        "tag": profile.tag,
        "managed": profile.managed,
        "current": profile.player == present,
    }


def gone() -> Missing:
    return Missing(t("That player is no longer on this device."))


def _cleaned(nickname: str) -> str | None:
    return clean_name(nickname) if nickname.strip() else None

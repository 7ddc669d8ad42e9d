"""Carrying on elsewhere: keys for other devices, and signing out."""

import hashlib
from typing import TypedDict

from parlour.core.allowances import HEAVY_WORK, WRONG_CODES
from parlour.core.app import App, Visitor
from parlour.core.app.profiles import present_profile
from parlour.core.operation import Route
from parlour.core.play.players import OFFER_SECONDS, Players
from parlour.core.play.store import Device, Offer, Profile
from parlour.core.qr import QrCode, qr_code
from parlour.core.text import t
from parlour.refusal import Missing


class Transfer(TypedDict):
    code: str
    seconds: int
    # It holds the key, and opens the page that takes it.
    link: str
    qr: QrCode


class Introduction(TypedDict):
    picture: int
    nickname: str | None
    games: int


class Arrival(TypedDict):
    theirs: Introduction
    # The present player, if they could be merged with the other, and have anything to bring.
    own: Introduction | None


class DeviceView(TypedDict):
    id: str
    # Such as "iPad". It is empty where that is not known.
    kind: str
    # To within a day.
    seen_at: float
    current: bool


@Route("POST me/transfer", status=201, spends=HEAVY_WORK)
async def offer_transfer(app: App, caller: Visitor) -> Transfer:
    """A key that gives another device this player. It works once."""
    key = await app.part(Players).offer(await present_profile(app, caller))
    link = f"{caller.shared_url}/statistics/#key={key}"
    return {"code": key, "seconds": OFFER_SECONDS, "link": link, "qr": qr_code(link)}


@Route("POST me/transfer/preview", repeats=True)
async def preview_transfer(app: App, caller: Visitor, *, code: str) -> Arrival:
    """Whose key this is. It changes nothing."""
    with caller.guessing(WRONG_CODES):
        offer = await app.part(Players).offered(code)
    own = await present_profile(app, caller) if await caller.known() else None
    if own and not await _may_merge(app, caller, own, offer):
        own = None
    return {"theirs": await _introduced(app, offer), "own": own and await _introduced(app, own)}


@Route("POST me/transfer/redeem", checks_cookie=True, seconds=120)
async def redeem_transfer(app: App, caller: Visitor, *, code: str, merge: bool = True) -> None:
    """This device plays as the player who made the key, and so does theirs. The present player is
    merged into them, unless `merge` is false or either is a pupil. Then both are profiles here."""
    players, own = app.part(Players), await present_profile(app, caller)
    with caller.guessing(WRONG_CODES):
        offer = await players.offered(code)
    merges = merge and await _may_merge(app, caller, own, offer)
    if not merges:
        await app.profiles.check_space_for(await caller.device(), offer.player)
    await players.offered(code, use_up=True)
    if merges:
        await players.join(own.player, into=offer.player)
    await players.sign_in(await caller.device(), offer)


@Route("GET me/devices", repeats=True)
async def my_devices(app: App, caller: Visitor) -> list[DeviceView]:
    """Those that hold this player, the latest to come first."""
    player = await caller.known()
    return [
        DeviceView(
            id=_public_id(each),
            kind=each.kind,
            seen_at=each.seen_at,
            current=each.id == await caller.device(),
        )
        for each in (await app.part(Players).devices(player) if player else ())
    ]


@Route("DELETE me/devices/{id}")
async def sign_out_device(app: App, caller: Visitor, *, id: str) -> None:
    """That device drops its key to this player. `this` is the one that asks. The only device of a
    player who is no pupil gets 409."""
    players, player = app.part(Players), await caller.known()
    for device in await players.devices(player) if player else ():
        if id == _public_id(device) or (id == "this" and device.id == await caller.device()):
            await players.sign_out(device.id, await present_profile(app, caller))
            return await caller.leave()
    raise Missing(t("That device has been signed out already."))


async def _may_merge(app: App, caller: Visitor, own: Profile, offer: Offer) -> bool:
    if own.player == offer.player or own.managed or offer.managed:
        return False
    return own != await app.profiles.blank_one(await caller.device())


async def _introduced(app: App, who: Offer | Profile) -> Introduction:
    games = len(await app.stored_games.listed(who.player))
    return {"picture": who.picture, "nickname": who.nickname, "games": games}


def _public_id(device: Device) -> str:
    return hashlib.sha256(device.id.encode()).hexdigest()[:12]

"""Who is playing, on a host with many devices. A device holds a token; the store, only its hash."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.play.codes import new_code, read_code
from parlour.core.play.games import DAY
from parlour.core.play.merging import Merging
from parlour.core.play.names import clean_name
from parlour.core.play.profiles import Profiles, new_player_id
from parlour.core.play.recent import Recent
from parlour.core.play.store import Clock, Device, DeviceStore, Offer, Profile
from parlour.core.text import t
from parlour.refusal import Conflict, Missing

OFFER_LENGTH = 12
OFFER_SECONDS = 15 * 60
REMEMBERED_DEVICES = 20_000
# So another server process learns soon that a device has been signed out.
RECALLED_SECONDS = 5


class Identified(NamedTuple):
    player: str
    # Of their profile.
    tag: str
    # It had not come for a day.
    is_back: bool


class Players:
    def __init__(
        self, store: DeviceStore, profiles: Profiles, merging: Merging, clock: Clock
    ) -> None:
        self._store = store
        self._profiles = profiles
        self._merging = merging
        self._clock = clock
        self._recent: Recent[str, tuple[str, float]] = Recent(REMEMBERED_DEVICES)

    async def welcome(self, kind: str = "") -> tuple[str, str]:
        """A new player, and the token for their device."""
        player, token, now = new_player_id(), secrets.token_urlsafe(24), self._clock()
        await self._store.add(player, Device(device_of(token), kind, now))
        self._recent.put(device_of(token), (player, now))
        return player, token

    async def identify(self, token: str, kind: str = "") -> Identified | None:
        """A device that comes keeps all its players from being swept away."""
        device, now = device_of(token), self._clock()
        found = await self._store.find(device)
        if found is None:
            self._recent.forget(device)
            return None
        profile, seen_at = found
        self._recent.put(device, (profile.player, now))
        if is_back := abs(now - seen_at) > DAY:
            await self._store.mark_seen(Device(device, kind, now))
        return Identified(profile.player, profile.tag, is_back)

    def recall(self, token: str) -> str | None:
        """Who this was a moment ago. They may since have been merged into another, or deleted."""
        player, at = self._recent.get(device_of(token)) or (None, 0)
        return player if 0 <= self._clock() - at < RECALLED_SECONDS else None

    def forget_all(self) -> None:
        """After keys have been taken from devices that are not known here."""
        self._recent = Recent(REMEMBERED_DEVICES)

    async def rename(self, player: str, name: str | None) -> None:
        """A name puts the player on the leaderboards; None takes them off."""
        await self._store.rename(player, None if name is None else clean_name(name))

    async def offer(self, profile: Profile) -> str:
        """A key for another device, which works once."""
        key = new_code(OFFER_LENGTH)
        await self._store.offer(profile, _hash(key), self._clock() + OFFER_SECONDS)
        return key

    async def offered(self, key: str, *, use_up: bool = False) -> Offer:
        offer = await self._store.offered(_hash(read_code(key)), self._clock(), use_up=use_up)
        if offer is None:
            raise Missing(t("That key is wrong, already used, or more than 15 minutes old."))
        return offer

    async def sign_in(self, device: str, offer: Offer, instead_of: Sequence[Profile] = ()) -> None:
        """The device gets that player as a profile, and plays as them."""
        blank = await self._profiles.blank_one(device)
        if blank and blank.player != offer.player:
            await self._store.join(blank.player, into=offer.player)
            taken_over = Profile(blank.id, offer.picture, offer.player, offer.nickname)
            await self._store.edit_profile(device, taken_over)
        # Those go only afterwards, as a device that holds no key is forgotten.
        await self._profiles.add(
            device, offer.picture, offer.nickname, offer.player, leaving=len(instead_of)
        )
        await self._store.switch(device, offer.player)
        for profile in instead_of:
            await self._store.sign_out(device, profile.player)
        self._recent.forget(device)

    async def join(self, player: str, *, into: str) -> None:
        """Two players become one, with all that either had, on the devices of both."""
        if player != into:
            await self._store.join(player, into)
        await self._merging.merge(into)

    async def devices(self, player: str) -> list[Device]:
        return await self._store.devices(player)

    async def sign_out(self, device: str, profile: Profile) -> None:
        """The device drops its key to that player, unless no other could be had."""
        if not await self._store.sign_out(device, profile.player):
            raise Conflict(
                t("This is the player’s only device, so signing out would lose their games.")
            )
        self._recent.forget(device)


def device_of(token: str) -> str:
    return _hash(token)


def _hash(secret: str) -> str:
    # These secrets are long and random, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

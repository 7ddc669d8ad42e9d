"""Who is playing. A device holds a token; the store holds only its hash."""

import hashlib
import secrets

from parlour.core.play.codes import new_code, read_code
from parlour.core.play.names import clean_name
from parlour.core.play.recent import Recent
from parlour.core.play.store import Clock, DeviceStore
from parlour.core.text import t
from parlour.refusal import Missing

TRANSFER_CODE_LENGTH = 12
TRANSFER_SECONDS = 15 * 60
REMEMBERED_DEVICES = 20_000


class Players:
    def __init__(self, store: DeviceStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._recent: Recent[str, str] = Recent(REMEMBERED_DEVICES)

    async def welcome(self) -> tuple[str, str]:
        """A new player, and the token for their device."""
        player, token = new_player_id(), secrets.token_urlsafe(24)
        await self._store.add(player, _hash(token), self._clock())
        self._recent.put(token, player)
        return player, token

    async def identify(self, token: str) -> str | None:
        player = await self._store.find(_hash(token))
        if player is None:
            self._recent.forget(token)
        else:
            self._recent.put(token, player)
        return player

    def recall(self, token: str) -> str | None:
        """Who this was last time. They may since have been merged into another, or deleted."""
        return self._recent.get(token)

    async def rename(self, player: str, name: str | None) -> None:
        """A name puts the player on the leaderboards; None takes them off."""
        await self._store.rename(player, None if name is None else clean_name(name))

    async def offer_transfer(self, player: str) -> str:
        code = new_code(TRANSFER_CODE_LENGTH)
        await self._store.offer_transfer(player, _hash(code), self._clock() + TRANSFER_SECONDS)
        return code

    async def take_transfer(self, taker: str, code: str) -> None:
        """Both devices become one player, with all that either had played."""
        if not await self._store.take_transfer(_hash(read_code(code)), taker, self._clock()):
            raise Missing(t("That code is wrong, already used, or more than 15 minutes old."))


def new_player_id() -> str:
    return secrets.token_hex(10)


def device_of(token: str) -> str:
    return _hash(token)


def _hash(secret: str) -> str:
    # These secrets are long and random, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

"""A member of homework is a player of their own, and whoever plays as them holds a pass.

So nothing moves when they go from one device to another, and a teacher who knows their personal
code reaches nothing else that they play.
"""

import hashlib
from collections.abc import Iterable
from itertools import count
from typing import Protocol

from parlour.classroom.room import Member, Room
from parlour.core.play.codes import read_code
from parlour.core.play.store import Clock, PlayerStore
from parlour.core.text import t
from parlour.refusal import Conflict, Forbidden, Missing


class PassStore(Protocol):
    async def give(self, holder: str, player: str, now: float) -> None:
        """With that player, if they are new."""

    async def take(self, holder: str, player: str) -> None:
        """The help that the holder has had meanwhile counts for that player too."""


class Passes:
    def __init__(self, players: PlayerStore, store: PassStore, clock: Clock) -> None:
        self._players = players
        self._store = store
        self._clock = clock

    async def who_in(self, room: Room, player: str | None) -> str | None:
        """Who this player is in the room: themselves, unless one of their passes is a member."""
        if player is None or room.member_of(player) or not room.takes_passes:
            return player
        held = map(room.member_of, await self._players.passes(player))
        member = min(filter(None, held), key=lambda m: (not m.is_in, m.number), default=None)
        return member.player if member else player

    async def give(self, holder: str, player: str) -> None:
        await self._store.give(holder, player, self._clock())

    async def take(self, holder: str, player: str) -> None:
        await self._store.take(holder, player)

    async def resume(self, room: Room, holder: str, typed: str) -> Member:
        """Whoever was at this device before can come back by their own code."""
        code = read_code(typed)
        member = next((m for m in room.members if m.personal_code == code), None)
        if member is None or member.player is None:
            raise Missing(t("Nobody here has that personal key. Your teacher can look yours up."))
        if member.role == "removed":
            raise Forbidden(t("The host has removed you from this room."))
        if await self.who_in(room, holder) != member.player:
            await self.sign_out(room, holder)
            await self.give(holder, member.player)
        return member

    async def sign_out(self, room: Room, holder: str) -> None:
        for member in filter(None, map(room.member_of, await self._players.passes(holder))):
            assert member.player is not None
            if member.number == room.host and await self._players.holders(member.player) == [
                holder
            ]:
                raise Conflict(t("This browser is the host’s. Please use another one."))
            await self._store.take(holder, member.player)


def newcomer_id(room: Room, holder: str) -> str:
    """The same for a request that is sent twice at once, which then makes one member."""
    ids: Iterable[str] = (
        hashlib.sha256(f"{room.key} {holder} {n}".encode()).hexdigest()[:20] for n in count()
    )
    return next(each for each in ids if not room.member_of(each))

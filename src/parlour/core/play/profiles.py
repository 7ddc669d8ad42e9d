"""The keys that a device holds to players. People know them as its profiles."""

import secrets

from parlour.core.play.store import Clock, PlayerStore, Profile
from parlour.core.text import t
from parlour.refusal import Conflict

PICTURES = range(8)
MAX_PROFILES = len(PICTURES)


class Profiles:
    def __init__(self, store: PlayerStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def add(
        self,
        device: str,
        picture: int,
        nickname: str | None,
        player: str | None = None,
        *,
        leaving: int = 0,
    ) -> Profile:
        """A key to that player, or to a new one. Only a name can tell two of one picture apart.

        `leaving` counts the profiles that are about to make space for it.
        """
        player = player or new_player_id()
        while True:
            held = await self._store.profiles(device)
            if own := next((each for each in held if each.player == player), None):
                return own
            check_space(len(held) + 1 - leaving)
            shown = picture if nickname else free_picture(held, picture)
            number = held[-1].id + 1 if held else 1
            new = Profile(number, shown, player, nickname, self._clock())
            await self._store.add_profile(device, new)

    async def check_space_for(self, device: str, player: str) -> None:
        check_space(len({player, *(each.player for each in await self._store.profiles(device))}))

    async def blank_one(self, device: str) -> Profile | None:
        """The device's only profile, if nothing has been done with it. A newcomer takes it over."""
        held = await self._store.profiles(device)
        is_unnamed = len(held) == 1 and not (held[0].nickname or held[0].managed)
        return held[0] if is_unnamed and await self._store.is_blank(held[0].player) else None


def check_space(profiles: int) -> None:
    if profiles > MAX_PROFILES:
        raise Conflict(
            t(
                "A device can have {limit} players. Sign one out, or delete one, first.",
                limit=MAX_PROFILES,
            )
        )


def free_picture(held: list[Profile], wanted: int) -> int:
    taken = {profile.picture for profile in held}
    return next((picture for picture in (wanted, *PICTURES) if picture not in taken), wanted)


def new_player_id() -> str:
    return secrets.token_hex(10)

"""The contract by which a game travels in a link. As it stands here, it works for any game."""

import json
import zlib
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from parlour.core.game import AnyGame, Json, Occasion, Transcript
from parlour.core.links.bits import Packer, Unpacker
from parlour.core.shapes import read
from parlour.core.text import Phrase, t, tn

State = TypeVar("State")
MAX_UNPACKED = 100_000


class Linking(Generic[State]):
    """A transcript here begins at time 0. Its `states` are those before each move, and the last.

    What `pack` writes is stored for good, so it may lean only on what never changes.
    """

    # Whether a game that `challenge` has set up keeps itself from earning bests. If not, it is
    # stored as hinted.
    marks_challenges = False

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def pack(self, played: Transcript, states: Sequence[State], bits: Packer) -> None:
        """Enough to come to the same scores, and no secret that play had not reached."""
        moves = [
            (seat, action, round(at, 2), drawn, by_referee)
            for seat, action, at, drawn, by_referee in played["moves"]
        ]
        written = json.dumps([played["setup"], moves], separators=(",", ":"))
        bits.data(zlib.compress(written.encode(), 9, -zlib.MAX_WBITS))

    def unpack(self, bits: Unpacker, version: int) -> Transcript:
        """Anybody may have written the bits. The rules judge the result afterwards."""
        written = zlib.decompressobj(-zlib.MAX_WBITS).decompress(bits.data(), MAX_UNPACKED)
        setup, moves = json.loads(written)
        return read(Transcript, {"version": version, "setup": setup, "moves": moves})

    def goes(self, played: Transcript, states: Sequence[State], seat: int) -> list[Transcript]:
        """Each board or code that the seat has played, as a game of its own."""
        return [played]

    def offer(self, options: Json, chance: Random) -> Json:
        """The set-up of a game that is sent without being played."""
        setup: Json = self.game.set_up(read(self.game.options, options), Occasion(), chance)
        return setup

    def challenge(self, setup: Json, token: str, occasion: Occasion) -> Json:
        """A go's set-up, for the friend who takes it up. It keeps the link's `token`."""
        return {**setup, "link": token}

    def dare(self, name: str, view: Any) -> Phrase:
        """What is said to the friend, of a go that has ended or not begun. It spoils nothing."""
        if view["status"] == "playing":
            return t("{name} has sent you a game.", name=name)
        return tn(
            "{name} scored {n} point. Can you beat that?",
            "{name} scored {n} points. Can you beat that?",
            view["score"],
            name=name,
        )

    def review(self, view: Any) -> Json | None:
        """What to ask the adviser about an ended go, to show beside it."""
        return None

"""What a link holds. It has no scores: whoever reads it replays the moves through the rules."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, NamedTuple, Self

from parlour.core.game import AnyGame, Move, Transcript
from parlour.core.links.bits import Packer, Unpacker
from parlour.core.links.tokens import damaged, later, unwrap, wrap
from parlour.core.play.games import MAX_MOVES, read_action
from parlour.core.play.names import clean_name
from parlour.core.play.sitting import GameView, Sitting
from parlour.core.play.store import Copy, Seat, StoredGame
from parlour.core.saving.replaying import FAULTS
from parlour.core.text import t
from parlour.refusal import Illegal, Newer

MAX_GAMES = 50


class Kind(IntEnum):
    """A new kind needs no new version: a Parlour that does not know it says so."""

    CHALLENGE = 0
    # It has no games.
    HOMEWORK = 1
    HAND_IN = 2


class Linked(NamedTuple):
    """One game of a link, replayed."""

    game: AnyGame
    played: Transcript
    # Before each move, and after the last.
    sittings: Sequence[Sitting]
    # The sender's.
    seat: int
    # Its board or code had ended, if only by the clock.
    ended: bool
    hinted: bool

    @classmethod
    def replayed(
        cls, game: AnyGame, played: Transcript, seat: int, *, ended: bool, hinted: bool
    ) -> Self:
        version, setup = played["version"], played["setup"]
        seats = (Seat(None),) * len(game.standings(game.start(setup, 0, version)))
        stored = StoredGame("", game.name, version, setup, seats, 0, hinted=hinted)
        sittings = [Sitting.begin(game, stored)]
        for mover, action, at, drawn, by_referee in played["moves"]:
            move = Move(mover, read_action(game, action), at, drawn, by_referee)
            # Each keeps only its last move, or a long game would cost its length squared.
            sittings.append(sittings[-1]._replace(moves=()).caught_up(stored, [move]))
        ended = ended or sittings[-1].has_ended(sittings[-1].moved_at)
        return cls(game, played, sittings, seat, ended, hinted)

    @classmethod
    def of(cls, game: AnyGame, copy: Copy, seat: int, now: float) -> Self:
        stored = copy.stored
        moves = [
            (move.seat, move.action, move.at - stored.started_at, move.drawn, move.by_referee)
            for move in copy.moves
        ]
        played = Transcript(version=stored.version, setup=stored.setup, moves=moves)
        linked = cls.replayed(game, played, seat, ended=False, hinted=stored.hinted)
        return linked._replace(ended=linked.sittings[-1].has_ended(now - stored.started_at))

    @property
    def states(self) -> list[Any]:
        return [sitting.state for sitting in self.sittings]

    @property
    def score(self) -> int:
        return self.game.standings(self.sittings[-1].state)[self.seat].score

    def view(self) -> GameView:
        """As the sender last saw it."""
        last = self.sittings[-1]
        runs_out = self.ended and not last.has_ended(last.moved_at)
        now = (self.game.ends_at(last.state) or 0) + 1 if runs_out else last.moved_at
        return {**last.view([self.seat], now), "turn": len(self.played["moves"])}

    def goes(self) -> list[Self]:
        goes = self.game.linking().goes(self.played, self.states, self.seat)
        seat = self.seat if goes == [self.played] else 0
        return [
            self.replayed(self.game, go, seat, ended=self.ended, hinted=self.hinted) for go in goes
        ]

    def last_go(self) -> Self:
        if not (goes := self.goes()):
            raise Illegal(t("This game has no board or code that its sender has played."))
        return goes[-1]

    def opening(self) -> bytes:
        """Equal for goes at the same board or code, on the same terms."""
        bits = Packer()
        self.game.linking().pack({**self.played, "moves": []}, self.states[:1], bits)
        return bits.packed()


class Link(NamedTuple):
    kind: Kind
    # The sender's.
    name: str
    # Whatever else its kind has to say.
    note: bytes
    games: Sequence[Linked]


def write_link(link: Link) -> str:
    """Its token."""
    bits = Packer()
    bits.number(link.kind)
    bits.text(link.name)
    bits.data(link.note)
    bits.number(len(link.games))
    for linked in link.games:
        bits.text(linked.game.name)
        bits.number(linked.played["version"])
        bits.number(linked.seat)
        bits.flag(linked.ended)
        bits.flag(linked.hinted)
        linked.game.linking().pack(linked.played, linked.states, bits)
    return wrap(bits.packed())


def read_link(registry: Mapping[str, AnyGame], token: str) -> Link:
    bits = Unpacker(unwrap(token))
    with untrusted():
        if (kind := bits.number()) not in list(Kind):
            raise later()
        name, note, count = clean_name(bits.text()), bits.data(), bits.number()
        if count > MAX_GAMES or (count == 0) != (kind == Kind.HOMEWORK):
            raise ValueError
        games = [_read_game(registry, bits) for _ in range(count)]
        bits.finish()
        return Link(Kind(kind), name, note, games)


def _read_game(registry: Mapping[str, AnyGame], bits: Unpacker) -> Linked:
    game, version = registry.get(bits.text()), bits.number()
    if game is None or version > game.version:
        raise later()
    seat, ended, hinted = bits.number(), bits.flag(), bits.flag()
    played = game.linking().unpack(bits, version)
    times = [0, *(at for _, _, at, _, _ in played["moves"])]
    if len(times) > MAX_MOVES + 2 or times != sorted(times):
        raise ValueError
    linked = Linked.replayed(game, played, seat, ended=ended, hinted=hinted)
    last = linked.sittings[-1]
    if not (
        version > 0
        and seat < len(last.stored.seats)
        and len(last.stored.seats) in game.seats
        and game.is_sound(last.state)
        and linked.ended == (linked.view()["status"] != "playing")
    ):
        raise ValueError
    return linked


@contextmanager
def untrusted() -> Iterator[None]:
    """Whatever goes wrong within, the link is damaged."""
    try:
        yield
    except Newer:
        raise
    except (*FAULTS, RecursionError, zlib.error):
        raise damaged() from None

"""A pupil's goes at one homework, as a link carries them to the teacher."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple, Self, TypedDict

from parlour.classroom.by_link import codes
from parlour.classroom.by_link.homework import MOMENTS
from parlour.classroom.classwork.homework import MAX_TASKS
from parlour.core.game import AnyGame, Json, Move
from parlour.core.links.bits import Packer, Unpacker
from parlour.core.links.format import (
    MAX_GAMES,
    Kind,
    Link,
    Linked,
    read_link,
    untrusted,
    write_link,
)
from parlour.core.play.store import Copy
from parlour.core.shapes import whole_number
from parlour.refusal import TooLarge

# A longer link makes a QR code that is hard to scan from a phone, so more goes take more links.
SCANNABLE = 1400


class Go(NamedTuple):
    """Its times are by the pupil's clock, in whole seconds."""

    task: int
    hints: int
    started_at: int
    moved_at: int
    linked: Linked

    @classmethod
    def of(cls, game: AnyGame, task: int, copy: Copy, now: float) -> Self:
        stored = copy.stored
        moved_at = copy.moves[-1].at if copy.moves else stored.started_at
        linked = Linked.of(game, copy, 0, now)
        return cls(task, stored.hints, int(stored.started_at), int(moved_at), linked)

    @property
    def copy(self) -> Copy:
        """As a game that began at time 0."""
        moves = [Move(*move) for move in self.linked.played["moves"]]
        return Copy(self.linked.sittings[0].stored._replace(hints=self.hints), moves)


class Outcome(TypedDict):
    """What the rules made of a go, kept so that the term's view need replay nothing."""

    task: int
    started_at: int
    moved_at: int
    game: str
    moves: int
    over: bool
    hints: int
    hinted: bool
    score: int
    done: float
    summary: Json


class Received(TypedDict):
    """A hand-in as the teacher keeps it. All the rest follows from its token."""

    token: str
    homework: str
    sender: str
    name: str
    goes: list[Outcome]


class HandIn(NamedTuple):
    homework: str
    # Stands for one player in one class, so that two Annas are never taken for one.
    sender: str
    name: str
    goes: Sequence[Go]

    @classmethod
    def read(cls, link: Link) -> Self:
        with untrusted():
            bits = Unpacker(link.note)
            homework, sender = (
                f"{bits.fixed(4 * n):0{n}x}" for n in (codes.HOMEWORK, codes.SENDER)
            )
            goes, started_at = [], 0
            for linked in link.games:
                task = whole_number(range(1, MAX_TASKS + 1), bits.number(), "task")
                hints, started_at = bits.number(), started_at + bits.number()
                moved_at = whole_number(MOMENTS, started_at + bits.number(), "moved_at")
                if len(linked.sittings[0].stored.seats) > 1 or hints >= 2**31:
                    raise ValueError
                linked = linked._replace(hinted=linked.hinted or hints > 0)
                goes.append(Go(task, hints, started_at, moved_at, linked))
            bits.finish()
            return cls(homework, sender, link.name, goes)

    def tokens(self) -> list[str]:
        """As few as can be scanned. The same work always gives the same."""
        goes = sorted(self.goes, key=lambda go: (go.started_at, go.task))
        try:
            token = self._token(goes) if len(goes) <= MAX_GAMES else ""
        except TooLarge:
            if len(goes) == 1:
                raise
            token = ""
        if token and (len(token) <= SCANNABLE or len(goes) == 1):
            return [token]
        halves = goes[: len(goes) // 2], goes[len(goes) // 2 :]
        return [token for half in halves for token in self._replace(goes=half).tokens()]

    def received(self, token: str) -> Received:
        goes = list(map(_outcome, self.goes))
        return Received(
            token=token, homework=self.homework, sender=self.sender, name=self.name, goes=goes
        )

    def _token(self, goes: Sequence[Go]) -> str:
        bits, before = Packer(), 0
        bits.fixed(int(self.homework, 16), 4 * codes.HOMEWORK)
        bits.fixed(int(self.sender, 16), 4 * codes.SENDER)
        for go in goes:
            for number in (go.task, go.hints, go.started_at - before, go.moved_at - go.started_at):
                bits.number(number)
            before = go.started_at
        return write_link(Link(Kind.HAND_IN, self.name, bits.packed(), [go.linked for go in goes]))


def reread(registry: Mapping[str, AnyGame], token: str) -> HandIn:
    link = read_link(registry, token)
    if link.kind != Kind.HAND_IN:
        raise ValueError
    return HandIn.read(link)


def key_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()[: codes.HAND_IN]


def headway(go: Outcome) -> tuple[int, bool, int, bool]:
    """Of two copies of a go, the later has more."""
    return go["moves"], go["over"], go["hints"], go["hinted"]


def covers(later: Sequence[Outcome], earlier: Sequence[Outcome]) -> bool:
    """Whether the earlier goes add nothing."""
    return all(
        any(
            (go["task"], go["started_at"]) == (old["task"], old["started_at"])
            and all(new >= was for new, was in zip(headway(go), headway(old), strict=True))
            for go in later
        )
        for old in earlier
    )


def _outcome(go: Go) -> Outcome:
    linked = go.linked
    [standing] = linked.game.standings(linked.sittings[-1].state)
    return Outcome(
        task=go.task,
        started_at=go.started_at,
        moved_at=go.moved_at,
        game=linked.game.name,
        moves=len(linked.played["moves"]),
        over=linked.ended,
        hints=go.hints,
        hinted=linked.hinted,
        score=standing.score,
        done=standing.done,
        summary=standing.summary,
    )

"""A challenge: the last board or code of a link's first game, for a friend to play too."""

from collections.abc import Mapping, Sequence
from datetime import date
from hashlib import sha256
from typing import NamedTuple, Self

from parlour.core.game import AnyGame, PlayerLevel
from parlour.core.links.format import Kind, Link, Linked, read_link, write_link
from parlour.core.links.tokens import damaged
from parlour.core.play.store import Copy, StoredGame
from parlour.core.text import Phrase, t
from parlour.refusal import Illegal

# In bytes.
THREAD, DAY = 4, 3
# Links hold places in this list, so it can only grow at the end.
LEVELS: tuple[PlayerLevel | None, ...] = None, "beginner", "regular", "expert"
# All copies of a game share this much of its id.
SHARED_DIGITS = 14


class Origin(NamedTuple):
    """Where a challenge began. Each answer keeps it, so its first sender's own go can be found."""

    thread: bytes
    # Of a daily puzzle.
    day: date | None = None
    level: PlayerLevel | None = None

    @classmethod
    def read(cls, note: bytes) -> Self:
        day, level = int.from_bytes(note[THREAD:][:DAY]), int.from_bytes(note[THREAD + DAY :])
        if len(note) < THREAD or day > date.max.toordinal() or level >= len(LEVELS):
            raise damaged()
        return cls(note[:THREAD], date.fromordinal(day) if day else None, LEVELS[level])

    @property
    def note(self) -> bytes:
        day = self.day.toordinal().to_bytes(DAY) if self.day else b""
        return (
            self.thread + day + (bytes([LEVELS.index(self.level)]) if day and self.level else b"")
        )


class Challenge(NamedTuple):
    token: str
    name: str
    origin: Origin
    go: Linked

    @classmethod
    def read(cls, registry: Mapping[str, AnyGame], token: str) -> Self:
        link = read_link(registry, token)
        if link.kind != Kind.CHALLENGE:
            raise Illegal(t("This link belongs to homework. It is not a challenge."))
        return cls(token, link.name, Origin.read(link.note), link.games[0].last_go())

    @property
    def dare(self) -> Phrase:
        dare = self.go.game.linking().dare(self.name, self.go.view())
        return t("{dare} (With help.)", dare=dare) if self.go.hinted else dare

    def game_id(self, player: str) -> str:
        """A player has one go at it, by whichever link of its thread they come."""
        return sha256(player.encode() + self.origin.note + self.go.opening()).hexdigest()[:20]

    def is_set_by(self, seal: str | None) -> bool:
        """Whether it was first sent unplayed, under that seal."""
        return seal is not None and self.origin.thread == thread_of_offer(seal, self.go)

    def go_in(self, copy: Copy, seat: int, now: float) -> Linked | None:
        """That game's go at the same board or code."""
        if copy.stored.game != self.go.game.name:
            return None
        goes, opening = Linked.of(self.go.game, copy, seat, now).goes(), self.go.opening()
        return next((go for go in reversed(goes) if go.opening() == opening), None)

    def verdict(self, own: Linked) -> Phrase:
        if own.score == self.go.score:
            return t("The same score!")
        if own.score > self.go.score:
            return t("You have the higher score!")
        return t("{name} has the higher score.", name=self.name)


def thread_of_game(game_id: str) -> bytes:
    return sha256(game_id[:SHARED_DIGITS].encode()).digest()[:THREAD]


def thread_of_offer(seal: str, go: Linked) -> bytes:
    return sha256(ascii(seal).encode() + go.opening()).digest()[:THREAD]


def send_games(
    registry: Mapping[str, AnyGame],
    name: str,
    seated: Sequence[tuple[Copy, int]],
    now: float,
    *,
    last: bool,
) -> tuple[str, Phrase | None]:
    """A link's token, and its dare if it has one."""
    games = [Linked.of(registry[copy.stored.game], copy, seat, now) for copy, seat in seated]
    games = [linked.last_go() for linked in games] if last else games
    origin = _origin_of(registry, seated[0][0].stored)
    token = write_link(Link(Kind.CHALLENGE, name, origin.note, games))
    read = read_link(registry, token).games
    if [linked.score for linked in read] != [linked.score for linked in games]:
        raise Illegal(t("This game cannot be put in a link."))
    goes = read[0].goes()
    return token, Challenge(token, name, origin, goes[-1]).dare if goes else None


def send_offer(name: str, seal: str, go: Linked) -> Challenge:
    origin = Origin(thread_of_offer(seal, go))
    return Challenge(write_link(Link(Kind.CHALLENGE, name, origin.note, [go])), name, origin, go)


def _origin_of(registry: Mapping[str, AnyGame], stored: StoredGame) -> Origin:
    if answered := stored.setup.get("link"):
        return Origin.read(read_link(registry, answered).note)
    day = date.fromisoformat(stored.day) if stored.day else None
    return Origin(thread_of_game(stored.id), day, stored.day_level if day else None)

"""The contract that a game fulfils.

A game is its set-up and its moves. States are immutable, `apply` alone judges a move, and time and
chance are passed in, so replaying what was stored always gives the same game.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol, TypeVar

from parlour.refusal import Malformed, quote
from parlour.text import Phrase, t

# A JSON object. Views and advice may also hold phrases, which are translated on the way out.
Json = dict[str, Any]
State = TypeVar("State")


@dataclass(frozen=True)
class Table:
    """The circumstances of a new game, which its options cannot change."""

    seats: int = 1
    # The best of each `Standing.progress` that the player has reached so far.
    progress: Mapping[str, int] = field(default_factory=dict)
    # In a race or a daily puzzle, many players each get one and the same code or board.
    contest: bool = False
    # These players have had the same options before, and have seen the answer.
    repeat: bool = False


@dataclass(frozen=True)
class Move:
    seat: int
    action: Json
    at: float
    # What `Game.draw` added to the action.
    drawn: Json = field(default_factory=dict)
    # Made for the seat, to let play go on or to end it.
    by_referee: bool = False


@dataclass(frozen=True)
class Viewer:
    # None for a spectator; several where people share a device.
    seats: frozenset[int]
    # True while others still seek the secret of this game in games of their own.
    sealed: bool = False


@dataclass(frozen=True)
class Standing:
    """How one seat is doing. It gives away no secret, so anyone may be shown it."""

    score: int
    # From 0 to 1: how much of the rows or the board is used up.
    done: float = 0.0
    # Results by name, where more is better. A game with hints sets no bests, but keeps progress.
    bests: Mapping[str, int] = field(default_factory=dict)
    progress: Mapping[str, int] = field(default_factory=dict)
    # For the history of games, and for `Game.statistics`.
    summary: Json = field(default_factory=dict)
    # False keeps the bests off the leaderboards.
    ranked: bool = True


class Game(Protocol[State]):
    name: str
    title: Phrase
    # Of the rules. It is stored with each game, and rises when old moves would replay differently.
    version: int
    seats: range
    # The options of the daily puzzle.
    daily: Json
    # The `Standing.bests` that every player has from the start, at 0.
    first_bests: tuple[str, ...]
    # Fields of an action whose value no other seat may learn, not even by trying values out.
    secret_fields: frozenset[str]
    # The module, run in a worker process, that has `warm_up()` and `answer(question, view)`.
    adviser: str | None
    # The questions, by their "topic", that count as hints.
    hints: frozenset[str]

    def menu(self) -> Json:
        """What there is to choose from, for the game's start page."""

    def set_up(self, options: Json, table: Table, chance: Random) -> Json:
        """Check the options, and fix all that the game starts with, secrets included."""

    def paced(self, setup: Json, pace: float | None) -> Json:
        """The same set-up with its time limit multiplied by `pace`, or with no clock."""

    def start(self, setup: Json, now: float) -> State: ...

    def draw(self, state: State, action: Json, chance: Random) -> Json:
        """What the server adds to an action and stores with it, such as the next board."""

    def apply(self, state: State, move: Move) -> State:
        """The state after a move, or a `Refusal`."""

    def stop(self, state: State, now: float) -> State:
        """A game that is not over yet, ended for good with its scores as they stand."""

    def awaited(self, state: State) -> int | None:
        """The seat that has to move, or None if any seat may."""

    def forfeit(self, state: State) -> Json:
        """The action that lets play go on without the awaited seat."""

    def ends_at(self, state: State) -> float | None:
        """When the game ended, or will end by its clock if nobody moves."""

    def played_until(self, state: State) -> float | None:
        """Like `ends_at`, but without any grace that the clock allows."""
        return self.ends_at(state)

    def view(self, state: State, viewer: Viewer, now: float) -> Json:
        """What the viewer may know. It has at least `score` and `status`."""

    def standings(self, state: State) -> Sequence[Standing]:
        """One for each seat."""

    def statistics(self, summaries: Sequence[Json]) -> Json:
        """Sum up one player's `Standing.summary` of many games."""


def check_fields(given: Json, known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise Malformed(
                t("{name} is not known here. Known: {known}.", name=quote(name), known=list(known))
            )


def flag(given: Json, name: str) -> bool:
    value = given.get(name, False)
    if not isinstance(value, bool):
        raise Malformed(t("{name} must be true or false.", name=quote(name)))
    return value


def whole_number(given: Json, name: str, allowed: range, default: int | None = None) -> int:
    value = given.get(name, default)
    if type(value) is not int or value not in allowed:
        raise Malformed(
            t(
                "{name} must be a whole number from {least} to {most}.",
                name=quote(name),
                least=allowed[0],
                most=allowed[-1],
            )
        )
    return value


def kind_of(action: Json, kinds: Collection[str]) -> str:
    """The name of an action's one field."""
    check_fields(action, kinds)
    if len(action) != 1:
        raise Malformed(t("A move has exactly one of {kinds}.", kinds=list(kinds)))
    return next(iter(action))


def confirm(action: Json, kind: str) -> None:
    """For actions that carry nothing but their name, such as `{"next": true}`."""
    if action[kind] is not True:
        raise Malformed(t("{name} must be true.", name=quote(kind)))

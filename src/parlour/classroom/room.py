"""A room, its members, and what follows from them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal, NamedTuple, Self

from parlour.core.game import Json
from parlour.core.play.games import DAY
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Seat
from parlour.core.text import t
from parlour.refusal import Forbidden, Missing

Kind = Literal["match", "race", "homework"]
RoomStatus = Literal["lobby", "playing", "between", "over"]
Role = Literal["plays", "watches", "left", "removed"]
# What a time limit is multiplied by. None is no clock.
Pace = float | None
# The action by which a game may offer to give up, beside `stop`.
GIVE_UP = "give_up"
# After its last use.
KEPT_EMPTY, KEPT_WITH_RESULTS = 7 * DAY, 90 * DAY


class RoomPlan(NamedTuple):
    """What a room plays."""

    kind: Kind
    # Empty for homework, whose tasks each name their own.
    game: str
    # For the host's eyes alone: a seed leads to a solution.
    options: Json
    # A match is one game, and so one round here, however many that game has.
    rounds: int
    # How many can play.
    places: int
    timed: bool
    # The strength of the computer that takes over from one who leaves a match.
    stand_in: str | None

    @property
    def tasks(self) -> list[tuple[str, Json]]:
        return tasks_in(self.options)


def tasks_in(options: Json) -> list[tuple[str, Json]]:
    """Of homework: each game's name, and its options."""
    return [(task.pop("game"), task) for task in map(dict, options["tasks"])]


class Attempt(NamedTuple):
    """A member's seat in the latest round's game, and how they are doing there."""

    game_id: str
    seat: int
    revision: int
    score: int
    done: float
    # The member's own, without giving up.
    moves: int
    started_at: float
    ends_at: float | None
    # When its clock runs out. `ends_at` may be later by the grace that a late move is given.
    deadline: float | None = None

    @classmethod
    def at(cls, sitting: Sitting, seat: int) -> "Attempt":
        game, stored = sitting.game, sitting.stored
        standing = game.standings(sitting.state)[seat]
        own = (move for move in sitting.moves if move.seat == seat and not move.by_referee)
        moves = sitting.moves_of(seat) - sum(GIVE_UP in move.action for move in own)
        progress = standing.score, standing.done, moves
        times = stored.started_at, game.ends_at(sitting.state), game.played_until(sitting.state)
        return cls(stored.id, seat, stored.revision, *progress, *times)

    def is_over(self, now: float) -> bool:
        return self.ends_at is not None and self.ends_at <= now

    def seconds(self, now: float) -> int:
        until = min(time for time in (self.ends_at, self.deadline, now) if time is not None)
        return max(0, round(until - self.started_at))


class RoundResult(NamedTuple):
    """Of one member in a round that has closed. Nothing changes it afterwards."""

    round: int
    score: int
    moves: int
    seconds: int


def best_of(*results: Iterable[RoundResult]) -> tuple[RoundResult, ...]:
    """In each round, of members who turn out to be one pupil."""
    return tuple({each.round: each for each in sorted(chain(*results))}.values())


class Member(NamedTuple):
    # Stands for the member in all that others see, where the player's id must not appear.
    number: int
    player: str | None
    name: str
    role: Role
    computer: str | None = None
    pace: Pace = 1.0
    # A lease, renewed by whichever server holds the member's socket.
    here_until: float = 0.0
    results: tuple[RoundResult, ...] = ()
    attempt: Attempt | None = None
    # Why they watch, if it was not their own choice: the host's, or the game has too few places.
    benched: Literal["host", "places"] | None = None
    # The host chose the name, or results stand under it, so coming back does not change it.
    name_fixed: bool = False
    # Of a computer: the member who gets its seat back if the host lets them in again.
    stands_in_for: int | None = None
    # In homework: gives a pass to this member.
    personal_code: str | None = None

    @property
    def is_in(self) -> bool:
        return self.role in ("plays", "watches")

    @property
    def can_return(self) -> bool:
        """Not a computer, nor one who has had their data deleted."""
        return bool(self.player)

    @property
    def has_work(self) -> bool:
        """Games or tasks, which must not pass to somebody of another name."""
        return bool(self.results or self.attempt or self.personal_code)

    @property
    def banked(self) -> int:
        return sum(result.score for result in self.results)

    @property
    def seat(self) -> Seat:
        return Seat(self.player, self.name, self.computer)


@dataclass(frozen=True)
class Room:
    code: str
    plan: RoomPlan
    # The host's number.
    host: int
    # In the order of their numbers, which count from 1. None is ever dropped.
    members: tuple[Member, ...]
    status: RoomStatus = "lobby"
    round: int = 0
    locked: bool = False
    pace: Pace = 1.0
    # Of the latest round of a race, for those who come late. None before the first.
    setup: Json | None = None
    # Rises with every change but a move or a renewed lease.
    version: int = 0
    # Counts the times that the scores have started afresh: a series is a plan's rounds.
    series: int = 1
    # Part of the room's link, and too long to be guessed.
    key: str = field(default_factory=lambda: secrets.token_hex(10))
    # Until then the round waits for racers who have been removed, and for absentees.
    held_until: float = 0.0
    # Of homework.
    title: str = ""
    due_at: float | None = None
    # Seconds by which the teacher's clock is ahead of UTC then.
    due_offset: int = 0
    # Of the class that it is set for. Its pupils are the members, and nobody else can join.
    class_code: str | None = None
    changed_at: float = field(default=0.0, compare=False)

    @property
    def is_homework(self) -> bool:
        return self.plan.kind == "homework"

    @property
    def takes_passes(self) -> bool:
        return self.is_homework or self.class_code is not None

    @property
    def kept_until(self) -> float | None:
        """None if it stays for as long as its class."""
        if self.class_code:
            return None
        has_results = self.due_at is not None or self.round > 0 or self.series > 1
        kept = KEPT_WITH_RESULTS if has_results else KEPT_EMPTY
        return max(self.changed_at, self.due_at or 0) + kept

    @property
    def stage(self) -> tuple[int, int]:
        return self.series, self.round

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if member.role == "plays"]

    @property
    def attempts(self) -> list[Attempt]:
        return [member.attempt for member in self.players if member.attempt]

    @property
    def absentees(self) -> list[Member]:
        """In a class's race, those who have not come to this round."""
        return [member for member in self.players if self.class_code and not member.attempt]

    @property
    def match_id(self) -> str | None:
        """The one game of a match that has begun."""
        if self.plan.kind != "match":
            return None
        return next((m.attempt.game_id for m in self.members if m.attempt), None)

    def is_played_out(self, now: float) -> bool:
        if self.due_at is not None:
            return self.status == "playing" and self.due_at <= now
        if self.absentees and (now < self.held_until or not self.attempts):
            return False
        awaited = self.members if now < self.held_until else self.players
        over = (member.attempt.is_over(now) for member in awaited if member.attempt)
        return self.status == "playing" and all(over)

    def open_games(self, now: float) -> set[str]:
        attempts = (member.attempt for member in self.members)
        return {attempt.game_id for attempt in attempts if attempt and not attempt.is_over(now)}

    def score_of(self, member: Member) -> int:
        running = member.attempt.score if member.attempt and self.status == "playing" else 0
        return member.banked + running

    def pace_of(self, member: Member) -> Pace:
        """The more generous of the room's and the member's own."""
        return None if self.pace is None or member.pace is None else max(self.pace, member.pace)

    def host_may_see(self, *, sealed: bool) -> bool:
        """Whether they may look into a member's game. Not while they race on the same code."""
        return not (sealed and self.numbered(self.host).attempt)

    def member_of(self, player: str | None) -> Member | None:
        return next((m for m in self.members if player and m.player == player), None)

    def name_of(self, number: int) -> str:
        """Empty for one who has had their data deleted."""
        return self.members[number - 1].name

    def numbered(self, number: int, *, or_left: bool = False) -> Member:
        for member in self.members:
            if member.number == number and (or_left or member.role != "left"):
                return member
        raise Missing(t("There is no such player in this room."))

    def is_host(self, player: str | None) -> bool:
        member = self.member_of(player)
        return member is not None and member.number == self.host

    def check_host(self, player: str | None) -> None:
        if not self.is_host(player):
            raise Forbidden(t("Only the host of the room can do this."))

    def with_members(self, changed: Iterable[Member]) -> Self:
        """Each takes the place of the member with that number, or else comes last."""
        members = {member.number: member for member in (*self.members, *changed)}
        return replace(self, members=tuple(members.values()))

    def with_attempts(self, attempts: Iterable[Attempt]) -> Self:
        """Brought up to date with moves in its games, at no cost to the store."""
        latest = {(a.game_id, a.seat): a for a in sorted(attempts, key=lambda a: a.revision)}
        return self.with_members(
            member._replace(attempt=new)
            for member in self.members
            if (old := member.attempt)
            and (new := latest.get((old.game_id, old.seat)))
            and old.revision < new.revision
        )


def no_such_room() -> Missing:
    return Missing(t("There is no room with that code. Check it, or ask the host for a new one."))

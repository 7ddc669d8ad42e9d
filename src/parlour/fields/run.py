"""A run: board after board against the clock, with the score carried on."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from parlour.core.game import Status
from parlour.core.rating import Rating
from parlour.core.text import t
from parlour.fields import challenges, scoring
from parlour.fields.board import Board, Foul, Path
from parlour.refusal import Illegal

# For the network: a move made in time may arrive late.
GRACE = 1.0

Ending = Literal["cleared", "stuck", "time", "gave_up"]
Source = Literal["journey", "surprise", "ladder", "endless", "own"]


class Dealt(NamedTuple):
    """A board as it was stored with the game, so that later dealers cannot change it."""

    # None for a puzzle, or a board of one's own.
    level: int | None
    name: str
    board: Board
    seconds: int
    # Each path as its cells with spaces between.
    solution: Sequence[str]


class Terms(NamedTuple):
    """What holds for a whole run."""

    source: Source
    # Of surprise boards.
    seed: int | None
    last_level: int | None
    practice: bool
    contest: bool
    # Multiplies each time limit. None for no clock.
    pace: float | None
    version: int
    # Its number on the ladder.
    puzzle: int | None = None
    rating: Rating | None = None
    # Of an endless puzzle that is tried again. Only its first go moves the rating.
    retried_step: int | None = None
    # Of a challenge. Anybody may have chosen its board, so it sets no best.
    link: str | None = None

    @property
    def step(self) -> int | None:
        """Among the endless puzzles."""
        if self.source != "endless" or self.rating is None:
            return None
        return self.rating.step if self.retried_step is None else self.retried_step

    @property
    def is_lent(self) -> bool:
        return self.contest or self.link is not None

    @property
    def on_journey(self) -> bool:
        """A contest or a link may borrow a board of the Journey, but earns nothing on it."""
        return self.source == "journey" and not self.is_lent


class Tally(NamedTuple):
    """What a run has added up to."""

    paths: int = 0
    longest: int = 0
    fouls: int = 0
    cleared: int = 0


class Run(NamedTuple):
    terms: Terms
    dealt: Dealt
    board: Board
    started_at: float
    moved_at: float
    paths: tuple[Path, ...] = ()
    ending: Ending | None = None
    score: int = 0
    carried: int = 0
    speed_bonus: int = 0
    tally: Tally = Tally()
    # The points and stars that were held when each earlier board was left, or a move undone.
    results: Mapping[int, tuple[int, int]] = {}
    # In practice, the run before its last move on this board.
    before: "Run | None" = None
    stopped: bool = False
    paused: bool = False
    was_paused: bool = False
    # How often moves were taken back.
    undone: int = 0
    # The levels whose challenge has been met.
    challenges_met: frozenset[int] = frozenset()
    # By level: the most `points` with which a board has been played to its end.
    most_points: Mapping[int, int] = {}

    @property
    def points(self) -> int:
        """What counts against par: this board's part of the score, without the speed bonus."""
        return max(0, self.score - self.carried - self.speed_bonus)

    @property
    def deadline(self) -> float | None:
        pace = self.terms.pace
        return None if pace is None else self.started_at + self.dealt.seconds * pace

    @property
    def stars(self) -> int:
        return scoring.stars(self.dealt.board.left, self.board.left)

    @property
    def won(self) -> bool:
        return self.ending == "cleared" and self.dealt.level == self.terms.last_level

    @property
    def status(self) -> Status:
        if self.ending is None:
            return "playing"
        goes_on = self.ending == "cleared" and not self.won and not self.stopped
        return "cleared" if goes_on else "over"

    def all_results(self) -> dict[int, tuple[int, int]]:
        """Points and stars by level. Stars once earned survive an undo."""
        if self.dealt.level is None:
            return {}
        _, earned = self.results.get(self.dealt.level, (0, 0))
        points = max(0, self.score - self.carried)
        return {**self.results, self.dealt.level: (points, max(earned, self.stars))}

    def seconds_left(self, now: float) -> float | None:
        if self.deadline is None:
            return None
        return max(0.0, self.deadline - (self.moved_at if self.ending or self.paused else now))

    def at(self, now: float) -> "Run":
        """The run as the clock has left it."""
        deadline = self.deadline
        if not (self.ending or self.paused) and deadline is not None and now > deadline + GRACE:
            return self._replace(ending="time", moved_at=deadline + GRACE)
        return self

    def play(self, path: Path, now: float) -> "Run":
        self._expect(None, now)
        paths, longest, fouls, cleared = self.tally
        before = self if self.terms.practice else None
        try:
            board = self.board.remove(path)
        except Foul:
            return self._replace(
                score=max(0, self.score - scoring.FOUL_PENALTY),
                tally=Tally(paths, longest, fouls + 1, cleared),
                moved_at=now,
                before=before,
            )
        after = self._replace(
            board=board,
            paths=(*self.paths, tuple(cell.strip().lower() for cell in path)),
            score=self.score + scoring.points(len(path)),
            tally=Tally(paths + 1, max(longest, len(path)), fouls, cleared),
            moved_at=now,
            before=before,
        )
        if board.has_move():
            return after
        return (after._replace(ending="stuck") if board.left else after._cleared())._counted()

    def next_board(self, dealt: Dealt, now: float) -> "Run":
        return Run(
            self.terms,
            dealt,
            dealt.board,
            started_at=now,
            moved_at=now,
            score=self.score,
            carried=self.score,
            tally=self.tally,
            results=self.all_results(),
            was_paused=self.was_paused,
            most_points=self.most_points,
            challenges_met=self.challenges_met,
        )

    def check_cleared(self, now: float) -> None:
        self._expect("cleared", now)

    def undo(self, now: float, *, to_start: bool = False) -> "Run":
        if not self.terms.practice:
            raise Illegal(t("Moves can be taken back only in practice."))
        self._check_unpaused()
        earlier = self.before
        if earlier is None:
            raise Illegal(t("There is no move to take back."))
        while to_start and earlier.before:
            earlier = earlier.before
        return earlier._replace(
            results=self.all_results(),
            moved_at=now,
            undone=self.undone + 1,
            most_points=self.most_points,
            challenges_met=self.challenges_met,
        )

    def pause(self, now: float) -> "Run":
        if self.terms.contest:
            raise Illegal(t("A daily puzzle or a race cannot be paused."))
        self._expect(None, now)
        return self._replace(paused=True, was_paused=True, moved_at=now)

    def resume(self, now: float) -> "Run":
        if not self.paused:
            raise Illegal(t("This game is not paused."))
        started_at = self.started_at + now - self.moved_at
        return self._replace(paused=False, started_at=started_at, moved_at=now)

    def give_up(self, now: float) -> "Run":
        if self.status == "cleared" or self.paused:
            return self.stop(now)
        self._expect(None, now)
        return self._replace(ending="gave_up", moved_at=now)

    def stop(self, now: float) -> "Run":
        """A board that was cleared stays so, with its clock as it stood."""
        waited = now - self.moved_at if self.ending or self.paused else 0
        return self._replace(
            ending=self.ending or "gave_up",
            started_at=self.started_at + waited,
            moved_at=now,
            before=None,
            stopped=True,
            paused=False,
        )

    def _cleared(self) -> "Run":
        bonus = scoring.speed_bonus(self._seconds_saved())
        level, met = self.dealt.level, self.challenges_met
        challenge = level and self.terms.on_journey and challenges.of_level(level)
        if level and challenge and challenges.is_met(challenge, self.dealt.board, self.paths):
            met |= {level}
        return self._replace(
            ending="cleared",
            challenges_met=met,
            speed_bonus=bonus,
            score=self.score + scoring.CLEAR_BONUS + bonus,
            tally=self.tally._replace(cleared=self.tally.cleared + 1),
        )

    def _counted(self) -> "Run":
        level, most = self.dealt.level, self.most_points
        if level is None or self.points <= most.get(level, 0):
            return self
        return self._replace(most_points={**most, level: self.points})

    def _seconds_saved(self) -> float:
        """Of the usual limit, as extra time changes only when a board ends."""
        if self.terms.pace is None:
            return 0
        if self.terms.version == 1:
            return (self.seconds_left(self.moved_at) or 0) / self.terms.pace
        return self.started_at + self.dealt.seconds - self.moved_at

    def _check_unpaused(self) -> None:
        if self.paused:
            raise Illegal(t("This game is paused."))

    def _expect(self, ending: Ending | None, now: float) -> None:
        self._check_unpaused()
        run = self.at(now)
        if run.ending == "time":
            raise Illegal(t("The time is up."))
        if run.status == "over":
            raise Illegal(t("This game is over."))
        if run.ending != ending:
            raise Illegal(
                t("This board is cleared. Go on to the next one.")
                if run.ending
                else t("Clear this board before going on to the next.")
            )

"""The contract that a game fulfils.

A game is its set-up and its moves. States are immutable, `apply` alone judges a move, and time and
chance are passed in, so replaying what was stored always gives the same game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypedDict, TypeVar

from parlour.core.adviser import Adviser
from parlour.core.text import Phrase

if TYPE_CHECKING:
    from parlour.core.links.linking import Linking

# A JSON object that shared code carries for a game without looking into it.
Json = Mapping[str, Any]
Status = Literal["playing", "cleared", "over"]
# A player chooses their own. Each game says what it means there.
PlayerLevel = Literal["beginner", "regular", "expert"]


class View(TypedDict):
    """What every game's view has. It is "cleared" between boards or codes."""

    status: Status
    score: int


Options = TypeVar("Options")
Setup = TypeVar("Setup")
Action = TypeVar("Action")
State = TypeVar("State")
OwnView = TypeVar("OwnView", bound=View)


@dataclass(frozen=True)
class Occasion:
    """The circumstances of a new game, which its options cannot change."""

    seats: int = 1
    # The best of each `Standing.progress` that the player has reached so far.
    progress: Mapping[str, int] = field(default_factory=dict)
    # In a race or a daily puzzle, many players each get one and the same code or board.
    contest: bool = False
    # These players have had the same options before, and have seen the answer.
    repeat: bool = False
    # A teacher has set it, so nothing is locked.
    homework: bool = False
    # `Standing.summary` of the player's latest games of this kind, newest first, with
    # `hinted` and `day`.
    recent: Sequence[Json] = ()
    # None until the player has chosen one.
    player_level: PlayerLevel | None = None
    # The seats are those of several players, who share a device.
    one_device: bool = False


class LadderChapter(NamedTuple):
    title: Phrase
    # What finishing it adds to the player's parlour. The game's `web/treats.svg` draws it.
    treat: Phrase
    # The `Standing.progress` that each of its puzzles sets when it is solved.
    puzzles: Sequence[str]


@dataclass(frozen=True)
class Move(Generic[Action]):
    seat: int
    action: Action
    at: float
    # What `Game.draw` added to the action.
    drawn: Json = field(default_factory=dict)
    # Made for the seat, to let play go on or to end it.
    by_referee: bool = False


class Transcript(TypedDict):
    """All that it takes to replay a game."""

    version: int
    setup: Json
    # The fields of each `Move`, in order.
    moves: list[tuple[int, Json, float, Json, bool]]


@dataclass(frozen=True)
class Viewer:
    # Empty for a spectator; several where people share a device.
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
    # Progress that is kept only if it was made before the game's first hint.
    unaided: Mapping[str, int] = field(default_factory=dict)
    # For the history of games, and for `Game.statistics`.
    summary: Json = field(default_factory=dict)
    # False keeps the bests off the leaderboards.
    ranked: bool = True
    # The one of `bests` that the latest board or code has raised, and that is worth announcing.
    raised: str | None = None


class Game(Protocol[Options, Setup, Action, State, OwnView]):
    """`Options` is a dataclass. `Setup`, `Action` and `OwnView` are stored or sent as they are, so
    each is a `TypedDict`; an action has exactly one of its fields."""

    name: str
    title: Phrase
    # Of the rules. It is stored with each game, and rises when old moves would replay differently.
    version: int
    # Games of an earlier version keep the records that guests on a shared device set in them.
    guests_apart_since: int = 1
    seats: range
    options: type[Options]
    action: type[Action]
    # The options of the daily puzzle, and for players of some levels, others.
    daily: Options
    other_dailies: Mapping[PlayerLevel, Options] = MappingProxyType({})
    # The `Standing.bests` that every player has from the start, at 0.
    first_bests: tuple[str, ...] = ()
    # Progress whose name starts so is for `choices` alone, and is not listed with the player's.
    inner_progress: tuple[str, ...] = ()
    # Fields of an action whose value no other seat may learn, not even by trying values out.
    secret_fields: frozenset[str] = frozenset()
    # Of its computer players, weakest first.
    strengths: tuple[str, ...] = ()

    def adviser(self) -> Adviser[OwnView, Action] | None:
        """A method, so that the rules need not import their solver until it is asked for."""
        return None

    def linking(self) -> "Linking[State]":
        """How it travels in a link."""
        from parlour.core.links.linking import Linking

        return Linking(self)

    def menu(self) -> Json:
        """What there is to choose from, for the game's start page."""
        return {}

    def leaderboards(self) -> Mapping[str, Phrase]:
        """The `Standing.bests` that have one, with their titles."""
        return {}

    def chapters(self) -> Sequence[LadderChapter]:
        return ()

    def choices(self, occasion: Occasion) -> Json:
        """What of the menu is open to one player, or is best played next."""
        return {}

    def lacks_progress(self, reached: Mapping[str, int]) -> bool:
        """Whether it shows games that were stored before some kind of progress was kept."""
        return False

    def set_up(self, options: Options, occasion: Occasion, chance: Random) -> Setup:
        """Fix all that the game starts with, secrets included."""

    def continues(self, state: State, options: Options) -> bool:
        """Whether a player who asks for these options would rather go on with this game."""
        return False

    def again(self, state: State, options: Options, occasion: Occasion) -> Setup | None:
        """Another go at the last board or code, from the same source, where the game has those."""
        return None

    def sets_up_slowly(self, options: Options) -> bool:
        """Slow work is done away from other players' moves."""
        return False

    def paced(self, setup: Setup, pace: float | None) -> Setup:
        """The same set-up with its time limit multiplied by `pace`, or with no clock."""
        return setup

    def start(self, setup: Setup, now: float, version: int) -> State:
        """The first state, which plays on by that version of the rules."""

    def draw(self, state: State, action: Action, chance: Random) -> Json:
        """What chance adds to an action, to be stored with it, such as the next board."""
        return {}

    def draws_slowly(self, state: State, action: Action) -> bool:
        return False

    def apply(self, state: State, move: Move[Action]) -> State:
        """The state after a move, or a `Refusal`."""

    def stop(self, state: State, now: float) -> State:
        """A game that is not over yet, ended for good with its scores as they stand."""

    def is_on_one_device(self, state: State) -> bool:
        """Whether it was set up for `Occasion.one_device`."""
        return False

    def awaited(self, state: State) -> int | None:
        """The seat that has to move, or None if any seat may."""

    def forfeit(self, state: State) -> Action:
        """The action that lets play go on without the awaited seat."""

    def ends_at(self, state: State) -> float | None:
        """When the game ended, or will end by its clock if nobody moves."""

    def played_until(self, state: State) -> float | None:
        """Like `ends_at`, but without any grace that the clock allows."""
        return self.ends_at(state)

    def puzzle_key(self, state: State) -> str | None:
        """Equal in all goes at the present board or code. None if it will not be met again."""
        return None

    def shows_answer(self, state: State) -> bool:
        """Whether its player is shown the answer without asking."""
        return False

    def view(self, state: State, viewer: Viewer, now: float) -> OwnView:
        """What the viewer may know."""

    def standings(self, state: State) -> Sequence[Standing]:
        """One for each seat."""

    def is_sound(self, state: State) -> bool:
        """Whether play can go on from a state that a player's file has led to."""
        return True

    def rebuild(self, exported: Json, version: int) -> Transcript | None:
        """From an export with only the view and the player's moves. None if it keeps a secret.

        The first release exported nothing more, and nor does this one while a secret is hidden.
        """
        return None

    def caption(self, summary: Any) -> Phrase | None:
        """What lists of games call the one with that `Standing.summary`, where a name is needed."""
        return None

    def statistics(self, summaries: Sequence[Any]) -> Json:
        """Sum up one player's `Standing.summary` of many games."""


AnyGame = Game[Any, Any, Any, Any, Any]

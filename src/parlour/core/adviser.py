"""The contract of a game's coach or solver. It is given views, never a game's state."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Generic, TypeVar

from parlour.core.shapes import read
from parlour.core.text import t
from parlour.refusal import Illegal

OwnView = TypeVar("OwnView")
Action = TypeVar("Action")


@dataclass(frozen=True)
class Asker(Generic[OwnView]):
    """What the one who asks can see. A question may concern no game."""

    sees: OwnView | None = None
    seats: frozenset[int] = frozenset()
    # Of a daily puzzle or a room's game: nobody can have a go at it that counts any more.
    contest_is_over: bool = False

    @property
    def view(self) -> OwnView:
        if self.sees is None:
            raise Illegal(t("This question can be asked only about a game."))
        return self.sees


class Question(Generic[OwnView]):
    """Each kind is a frozen dataclass, whose first field is its `topic` as a `Literal`."""

    # A game in which one is asked sets no best score.
    is_hint: ClassVar[bool] = False
    # It is asked after the end, so only later goes at the same puzzle count as helped.
    shows_answer: ClassVar[bool] = False
    # How long an answer may take. When many ask at once, a search is given less.
    seconds: ClassVar[float] = 0.05

    def answer(self, asker: Asker[OwnView], seconds: float) -> object:
        raise NotImplementedError


@dataclass(frozen=True)
class Adviser(Generic[OwnView, Action]):
    questions: tuple[type[Question[OwnView]], ...]
    # Does ahead what the first answer would otherwise wait for.
    warm_up: Callable[[], None]
    # The action of a computer player of that strength.
    move: Callable[[OwnView, str], Action] | None = None

    def read(self, given: object) -> Question[OwnView]:
        kinds: Any = reduce(or_, self.questions)
        question: Question[OwnView] = read(kinds, given)
        return question

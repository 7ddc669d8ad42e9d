"""A game as a teacher sees it. These answers serve for one that has no subject of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.core.game import Json, Standing
from parlour.core.text import Phrase


class TaskGroup(NamedTuple):
    """Tasks that belong together, such as a chapter of a ladder."""

    title: Phrase
    about: Phrase
    # The options of each, easiest first.
    tasks: Sequence[Json]


class Subject:
    # The commonest fault of thinking in this game, and what to teach against it.
    fault: Phrase | None = None
    remedy: Phrase | None = None
    # Fewer are no evidence of it.
    least_slips = 3

    # The chapters of puzzles, each of which teaches one idea, and the whole games. Easiest first.
    ladder: Sequence[TaskGroup] = ()
    levels: Sequence[TaskGroup] = ()
    # Ready-made weeks, of those tasks: this game's part of the first and the hardest, and its own.
    first_steps: Sequence[Json] = ()
    challenge: Sequence[Json] = ()
    week: TaskGroup | None = None

    def listed_as(self, options: Json) -> Json | None:
        """The task of `ladder` or `levels` that these options amount to, if any."""
        return None

    def preview(self, options: Json) -> Json:
        """Of a listed task, for the game's `web/preview.js` to draw. It holds no answer."""
        return {}

    def defaults(self) -> Json:
        """The options of a task, unless the teacher gives others."""
        return {}

    def title(self, options: Json) -> Phrase | None:
        """Of a task with these options. None leaves it the game's."""
        return None

    def is_same_for_all(self, options: Json) -> bool:
        """Whether every pupil gets one puzzle from these options, so that seeing it helps."""
        return True

    def is_solved(self, standing: Standing) -> bool:
        return standing.score > 0

    def tries(self, standing: Standing) -> int:
        return 1

    def slips(self, before: Any, after: Any) -> bool | None:
        """Whether the move between two views shows the fault. None if it could not have."""
        return None

    def weigh(self, slips: Sequence[bool]) -> Sequence[bool]:
        """What one game counts for, given whether each move that could have slipped did."""
        return slips

    def evidence(self, slips: int, chances: int) -> Phrase:
        """Of a subject that has a fault."""
        raise NotImplementedError

    def explain(self, before: Any, after: Any) -> Phrase:
        """What went wrong in a slip that may be shown."""
        raise NotImplementedError

    def may_show(self, view: Any) -> bool:
        """Whether the class may be shown this view of a game that has since ended."""
        return bool(view["status"] == "playing")

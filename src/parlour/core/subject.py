"""A game as a teacher sees it. These answers serve for one that has no subject of its own."""

from collections.abc import Sequence
from typing import Any

from parlour.core.game import Json, Standing
from parlour.core.text import Phrase


class Subject:
    # The commonest fault of thinking in this game, and what to teach against it.
    fault: Phrase | None = None
    remedy: Phrase | None = None
    # Fewer are no evidence of it.
    least_slips = 3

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

"""A game as a teacher sees it. These answers serve for one that has no subject of its own."""

from typing import Any

from parlour.game import Json, Standing
from parlour.text import Phrase


class Subject:
    # The commonest fault of thinking in this game, and what to teach against it.
    fault: Phrase | None = None
    remedy: Phrase | None = None

    def defaults(self) -> Json:
        """The options of a task, unless the teacher gives others."""
        return {}

    def title(self, options: Json) -> Phrase | None:
        """Of a task with these options. None leaves it the game's."""
        return None

    def is_solved(self, standing: Standing) -> bool:
        return standing.score > 0

    def tries(self, standing: Standing) -> int:
        return 1

    def slips(self, before: Any, after: Any) -> bool | None:
        """Whether the move between two views shows the fault. None if it could not have."""
        return None

    def is_prone(self, slips: int, chances: int, games: int) -> bool:
        """Whether a pupil with so many slips, in so many chances and games, needs teaching."""
        return False

    def may_show(self, view: Any, latest: Any) -> bool:
        """Whether the class may be shown this view of a game that has since come to `latest`."""
        return bool(view["status"] == "playing")

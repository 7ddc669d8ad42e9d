"""Chooses how hard a player's next puzzle is, so that three in four come out right.

A game sorts its puzzles into steps from 0, easiest first. A right answer climbs by one stride and a
wrong one falls by three, so the rating rests where three in four are right, however far apart the
steps really are. Strides start long, to find the player soon, and shorten with each miss.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

RIGHT_PER_WRONG = 3
# Strides never get shorter than after this many misses, so that the rating follows a learner.
SETTLED = 10


class Rating(NamedTuple):
    height: float = 0.0
    misses: int = 0

    @property
    def step(self) -> int:
        """Of the next puzzle."""
        return round(self.height)

    def after(self, right: bool, steps: int) -> Self:
        """After a puzzle of a game that has that many steps."""
        misses = min(self.misses + (not right), SETTLED)
        stride = 3 / (3 + misses)
        height = self.height + (stride if right else -RIGHT_PER_WRONG * stride)
        return type(self)(round(min(max(height, 0), steps - 1), 3), misses)


def carried_on(summaries: Iterable[Mapping[str, Any]], steps: int) -> Rating | None:
    """From a player's latest games, newest first. None before their first endless puzzle.

    A summary holds the `rating` with which its game began, and an endless puzzle's also whether it
    came out `right`. One that needed a hint was too hard.
    """
    for summary in summaries:
        if summary.get("rating"):
            (height, misses), right = summary["rating"], summary.get("right")
            rating = Rating(min(max(height, 0), steps - 1), max(misses, 0))
            return rating if right is None else rating.after(right and not summary["hinted"], steps)
    return None

"""Points and stars."""

from collections.abc import Sequence
from numbers import Integral

from parlour.core.text import t
from parlour.fields.board import LONGEST, SHORTEST, Board, Path
from parlour.refusal import Illegal, quote

FOUL_PENALTY = 25
CLEAR_BONUS = 500
POINTS_A_SECOND = 10
STAR_PERCENTAGES = (75, 90, 100)


def points(length: int) -> int:
    """What a path of that many cells scores."""
    if not isinstance(length, Integral) or length not in range(SHORTEST, LONGEST + 1):
        raise Illegal(t("A path needs 4 to 12 cells, but this has {n}.", n=quote(length)))
    return 10 * length + 5 * (length - SHORTEST) ** 2


def of_line(board: Board, paths: Sequence[Path]) -> int:
    """What those paths score on that board, with the bonus if they clear it."""
    lengths = [len(path) for path in paths]
    return sum(map(points, lengths)) + CLEAR_BONUS * (sum(lengths) == board.left)


def speed_bonus(seconds_left: float) -> int:
    return POINTS_A_SECOND * max(0, int(seconds_left))


def stars(cells: int, left: int) -> int:
    """For a board of that many cells, with that many left on it."""
    return sum(100 * (cells - left) >= percentage * cells for percentage in STAR_PERCENTAGES)

"""A solver that knows nothing but the board."""

from parlour.fields.solver.points import Line, best_line
from parlour.fields.solver.search import Result, solve

__all__ = ["Line", "Result", "best_line", "solve"]

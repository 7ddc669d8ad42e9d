"""A solver that knows nothing but the board."""

from parlour.fields.solver.search import Result, solve

__all__ = ["Result", "solve"]

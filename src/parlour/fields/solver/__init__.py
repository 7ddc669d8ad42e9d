"""A solver that knows nothing but the board. Importing it loads NumPy and Numba."""

from parlour.fields.solver.search import Result, solve

__all__ = ["Result", "solve"]

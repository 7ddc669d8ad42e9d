"""The coach's kernel, which `engine.py` runs. Only `messages` imports without Numba."""

"""Deduction puzzles: a few rows that one code fits, and the reasoning that finds it."""

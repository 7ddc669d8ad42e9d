"""A third game, to prove that a feature is one folder and one line."""

"""Homework with no server. Links carry the tasks out and the games back, and papers keep both."""

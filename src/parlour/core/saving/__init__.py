"""The progress file: every profile of a device, with all their games.

A file may hold tens of thousands of games, so each step takes a few at a time. Nothing in a file is
trusted: only what replays is believed.
"""

"""Playing together on several devices: matches and races.

A room is an immutable value (`room`). Pure functions change it (`people`, `rounds`), and the store
runs each of them under the room's lock, so any server process can do anything to any room.
"""

"""How often one address may ask a server. Sized so that a school of 500 never notices."""

from typing import NamedTuple


class Allowance(NamedTuple):
    name: str
    at_once: int
    a_second: float


REQUESTS = Allowance("requests from an address", 60_000, 1500)
NEW_PLAYERS = Allowance("new players from an address", 2000, 1)
NEW_GAMES = Allowance("new games from an address", 5000, 25)
HEAVY_WORK = Allowance("advice, replays and exports for an address", 2000, 50)
LOADS = Allowance("loaded files from an address", 500, 0.02)
WRONG_KEYS = Allowance("wrong cards and personal keys from an address", 250, 0.2)
WRONG_CODES = Allowance("wrong codes from an address", 250, 0.2)

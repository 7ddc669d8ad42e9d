"""The games that Parlour serves."""

from typing import Any

from parlour.fields.game import ConnectTheFields
from parlour.game import Game
from parlour.icecream.game import IceCreamCode

GAMES: dict[str, Game[Any]] = {game.name: game for game in (IceCreamCode(), ConnectTheFields())}

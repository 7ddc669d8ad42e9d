"""The games that Parlour serves."""

from parlour.core.game import AnyGame
from parlour.fields.game import ConnectTheFields
from parlour.fields.subject import PlanningAhead
from parlour.icecream.game import IceCreamCode
from parlour.icecream.subject import CodeBreaking

_ALL: tuple[AnyGame, ...] = IceCreamCode(), ConnectTheFields()
GAMES = {game.name: game for game in _ALL}
SUBJECTS = {"icecream": CodeBreaking(), "fields": PlanningAhead()}

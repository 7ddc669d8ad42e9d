"""The games that Parlour serves."""

from parlour.fields.classrooms import PlanningAhead
from parlour.fields.game import ConnectTheFields
from parlour.game import AnyGame
from parlour.icecream.classrooms import CodeBreaking
from parlour.icecream.game import IceCreamCode

_ALL: tuple[AnyGame, ...] = IceCreamCode(), ConnectTheFields()
GAMES = {game.name: game for game in _ALL}
SUBJECTS = {"icecream": CodeBreaking(), "fields": PlanningAhead()}

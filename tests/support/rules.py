"""A game's rules with no store, given options and actions as JSON."""

import json
from random import Random

from parlour.core.adviser import Asker
from parlour.core.game import Move, Occasion
from parlour.core.play.games import read_action
from parlour.core.shapes import read
from parlour.languages import to_json


def set_up(game, options, seed=1, **occasion):
    return game.set_up(read(game.options, options), Occasion(**occasion), Random(seed))


def start(game, setup):
    """At time 0."""
    return game.start(setup, 0, game.version)


def play(game, state, *actions, at=1, seat=None):
    for given in actions:
        action, mover = read_action(game, given), game.awaited(state) if seat is None else seat
        state = game.apply(state, Move(mover or 0, action, at, game.draw(state, action, Random(2))))
    return state


def ask(game, question, view=None, seats=(0,), seconds=60):
    """The adviser's answer, as a page would get it."""
    answer = game.adviser().read(question).answer(Asker(view, frozenset(seats)), seconds)
    return json.loads(to_json(answer, "en"))

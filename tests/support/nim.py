"""A third game, to prove that play, storage and the routes know no game by name.

Players take one to three wafers in turn, and whoever takes the last has won.
"""

from typing import NamedTuple

from parlour import game
from parlour.refusal import Illegal
from parlour.text import Text


class Pile(NamedTuple):
    wafers: int
    seats: int
    taken: tuple[int, ...]
    moved_at: float


class Nim(game.Game[Pile]):
    def __init__(self):
        self.name = "nim"
        self.title = Text("Last Wafer")
        self.version = 1
        self.seats = range(1, 3)
        self.daily = {}
        self.first_bests = ()
        self.secret_fields = self.hints = frozenset()
        self.adviser = None

    def menu(self):
        return {}

    def set_up(self, options, table, chance):
        game.check_fields(options, ())
        return {"wafers": chance.randint(9, 15), "seats": table.seats}

    def paced(self, setup, pace):
        return setup

    def start(self, setup, now):
        return Pile(setup["wafers"], setup["seats"], (), now)

    def draw(self, state, action, chance):
        return {}

    def apply(self, state, move):
        game.kind_of(move.action, ["take"])
        if move.seat != self.awaited(state):
            raise Illegal(Text("It is not your turn."))
        take = game.whole_number(move.action, "take", range(1, min(3, state.wafers) + 1))
        return Pile(state.wafers - take, state.seats, (*state.taken, take), move.at)

    def stop(self, state, now):
        return state._replace(wafers=0, taken=(), moved_at=now)

    def awaited(self, state):
        return len(state.taken) % state.seats if state.wafers else None

    def forfeit(self, state):
        return {"take": 1}

    def ends_at(self, state):
        return None if state.wafers else state.moved_at

    def view(self, state, viewer, now):
        score = sum(self.standings(state)[seat].score for seat in viewer.seats)
        status = "playing" if state.wafers else "over"
        return {"status": status, "score": score, "wafers": state.wafers}

    def standings(self, state):
        winner = None if state.wafers or not state.taken else (len(state.taken) - 1) % state.seats
        wins = [int(seat == winner) for seat in range(state.seats)]
        return [game.Standing(won, bests={"nim": won}, summary={"won": won}) for won in wins]

    def statistics(self, summaries):
        return {"wins": sum(summary["won"] for summary in summaries)}

"""Players take one to three wafers in turn, and whoever takes the last has won."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypedDict

from parlour.core.game import Game, Standing
from parlour.core.shapes import whole_number
from parlour.core.text import Text
from parlour.refusal import Illegal


@dataclass
class NoOptions:
    pass


class Take(TypedDict, total=False):
    take: Annotated[int, range(1, 4)]


class Pile(NamedTuple):
    wafers: int
    seats: int
    taken: tuple[int, ...]
    moved_at: float
    version: int


class Nim(Game):
    name = "nim"
    title = Text("Last Wafer")
    version = 1
    seats = range(1, 3)
    options = NoOptions
    action = Take
    daily = NoOptions()

    def set_up(self, options, occasion, chance):
        return {"wafers": chance.randint(9, 15), "seats": occasion.seats}

    def start(self, setup, now, version):
        return Pile(setup["wafers"], setup["seats"], (), now, version)

    def apply(self, state, move):
        if move.seat != self.awaited(state):
            raise Illegal(Text("It is not your turn."))
        take = whole_number(range(1, state.wafers + 1), move.action["take"], "take")
        taken = (*state.taken, take)
        return state._replace(wafers=state.wafers - take, taken=taken, moved_at=move.at)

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
        return [Standing(won, bests={"nim": won}, summary={"won": won}) for won in wins]

    def statistics(self, summaries):
        return {"wins": sum(summary["won"] for summary in summaries)}


class HungryNim(Nim):
    """The second version of its rules: a wafer crumbles after every take but the last."""

    version = 2

    def apply(self, state, move):
        after = super().apply(state, move)
        crumbles = state.version >= 2 and after.wafers > 1
        return after._replace(wafers=after.wafers - crumbles)

"""Facts about pegs by place, as a page acts them out for one who cannot read."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from parlour.icecream.coach.facts import FactKind
from parlour.icecream.coach.peg_grid import PegGrid
from parlour.icecream.rules import Row

ActKind = Literal["at", "not_at", "absent", "present", "twice", "not_twice"]
# A fact about either of two flavours has no one scoop to show it.
ACTED: dict[FactKind, ActKind] = {
    FactKind.AT: "at",
    FactKind.NOT_AT: "not_at",
    FactKind.ABSENT: "absent",
    FactKind.PRESENT: "present",
    FactKind.TWICE: "twice",
    FactKind.NOT_TWICE: "not_twice",
}


class Actor(TypedDict):
    # Both from 0.
    row: int
    place: int


class Act(TypedDict):
    kind: ActKind
    flavour: str
    # From 0: the place that "at" or "not_at" speaks of, or else all where the flavour may still be.
    places: list[int]
    # The scoop that acts, if a cited row has that flavour.
    actor: Actor | None


def act_of(
    grid: PegGrid,
    rows: Sequence[Row],
    cited: Sequence[int],
    kind: FactKind,
    digit: str,
    place: int | None,
) -> Act:
    """`cited` are rows by number, and `place` counts from 0."""
    codes = grid.fits(*rows)
    places = [at for at, having in enumerate(grid.at) if codes & having[digit]]
    if place is not None and kind in (FactKind.AT, FactKind.NOT_AT):
        places = [place]
    scoops = [
        Actor(row=number - 1, place=at)
        for number in reversed(cited)
        for at, tried in enumerate(rows[number - 1].guess)
        if tried == digit
    ]
    actor = min(scoops, key=lambda spot: spot["place"] != place, default=None)
    return {"kind": ACTED[kind], "flavour": digit, "places": places, "actor": actor}

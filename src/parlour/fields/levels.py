"""How large, how colourful and how hurried each level is."""

from typing import NamedTuple

from parlour.core.text import t
from parlour.refusal import Malformed, quote

LEVELS = range(1, 41)
# Past this, a browser would round a seed.
SEEDS = range(2**53)


class Stage(NamedTuple):
    levels: range
    size: int
    colours: int
    seconds: int


STAGES = (
    Stage(range(1, 4), 8, 4, 180),
    Stage(range(4, 9), 8, 4, 150),
    Stage(range(9, 17), 9, 5, 180),
    Stage(range(17, 25), 10, 5, 210),
    Stage(range(25, 33), 11, 6, 240),
    Stage(range(33, 41), 12, 7, 270),
)


def stage_of(level: int) -> Stage:
    for stage in STAGES:
        if type(level) is int and level in stage.levels:
            return stage
    raise Malformed(t("There is no level {level}. The levels are 1 to 40.", level=quote(level)))

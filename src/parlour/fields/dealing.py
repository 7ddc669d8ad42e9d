"""Surprise boards: built from a seed, and tried out by the plain player before they are dealt."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from parlour.core.text import t
from parlour.fields import names, plain
from parlour.fields.board import COLOURS, MAX_SIZE, SHORTEST, Board
from parlour.fields.building import Solution, build
from parlour.fields.chance import Chance
from parlour.fields.levels import LEVELS, SEEDS, STAGES, Stage, stage_of
from parlour.fields.scoring import stars
from parlour.refusal import Malformed, quote

SIZES = range(2, MAX_SIZE + 1)
TIDY_STARTS = 3


@dataclass(frozen=True)
class Deal:
    board: Board
    seconds: int
    # Paths of cell names that clear the board.
    solution: Solution
    title: names.Name

    @property
    def name(self) -> str:
        """The title in English."""
        return str(self.title)


class Recipe(NamedTuple):
    """What a stage asks of a board."""

    # Long paths make a board that is easy to read.
    shortest: int
    # With this many cells left on the dealer's line, or fewer, the plain player could finish.
    gentle_from: int
    # The plain player tries the whole board this often, and earns these stars each time.
    plays: int
    stars: int

    def accepts(self, board: Board, chance: Chance) -> bool:
        cells, plays = board.width * board.height, plain.plays(board, chance)
        if board.left == cells:
            return all(stars(cells, left) >= self.stars for left in islice(plays, self.plays))
        return board.left > self.gentle_from or next(plays) == 0


_RECIPES = (
    Recipe(shortest=7, gentle_from=64, plays=3, stars=3),
    Recipe(shortest=6, gentle_from=64, plays=1, stars=3),
    Recipe(shortest=6, gentle_from=56, plays=2, stars=2),
    Recipe(shortest=6, gentle_from=48, plays=1, stars=2),
    Recipe(shortest=5, gentle_from=32, plays=1, stars=1),
    Recipe(shortest=5, gentle_from=0, plays=1, stars=1),
)


def deal(level: int, seed: int, size: int | None = None, colours: int | None = None) -> Deal:
    """The surprise board of that level and seed: the same on any machine.

    With a size or a number of colours that is not the level's, the plain player does not try it.
    """
    stage = stage_of(level)
    if type(seed) is not int or seed not in SEEDS:
        raise Malformed(
            t(
                "There is no seed {seed}. A seed is a whole number from 0 to {most}.",
                seed=quote(seed),
                most=SEEDS[-1],
            )
        )
    chance = _chance_for(level, seed)
    title = names.make_up(chance)
    recipe = _RECIPES[STAGES.index(stage)]
    wanted = _resized(stage, size, colours)
    if wanted == stage:
        accepts = partial(recipe.accepts, chance=chance)
        board, solution = build(stage, recipe.shortest, chance, accepts)
    else:
        board, solution = build(wanted, recipe.shortest, chance, tidy_starts=TIDY_STARTS)
    return Deal(board, wanted.seconds, solution, title)


def title_of(level: int, seed: int) -> names.Name:
    """Of a surprise board, without the work of building it."""
    return names.make_up(_chance_for(level, seed))


def _chance_for(level: int, seed: int) -> Chance:
    return Chance(seed * len(LEVELS) + level)


def _resized(stage: Stage, size: int | None, colours: int | None) -> Stage:
    """Each cell keeps its share of the time."""
    size = stage.size if size is None else size
    if type(size) is not int or size not in SIZES:
        raise Malformed(t("There is no size {size}. The sizes are 2 to 16.", size=quote(size)))
    most = min(len(COLOURS), size**2 // SHORTEST)
    colours = min(stage.colours, most) if colours is None else colours
    if type(colours) is not int or not 1 <= colours <= most:
        raise Malformed(
            t(
                "A board of size {size} cannot have {colours} colours. It can have 1 to {most}.",
                size=size,
                colours=quote(colours),
                most=most,
            )
        )
    return Stage(stage.levels, size, colours, math.ceil(stage.seconds * size**2 / stage.size**2))

"""How the solver's kernels lay out their block of memory."""

from typing import NamedTuple

import numpy as np

from parlour.fields.board import LONGEST, MAX_SIZE
from parlour.fields.solver import messages
from parlour.fields.solver.messages import MOST_POSITIONS, PLANES, WIDEST
from parlour.fields.solver.positions import LAST_COLOUR
from parlour.kernels.writing import Array, kernel, open_block, take, view

# The most cells of a group whose paths are listed: in a beam, and in a search of every move.
PATCH, LARGEST_LISTED = 14, 20
GROUPS_KEPT, SETS_KEPT = 2**12, 2**18
# A move takes so few cells that only this many numbers of cells are in play at a time.
LAYERS = LONGEST + 1
# The columns of `Beam.facts`.
PARENT, LOST, EARNED, AT_MOST, CHARGE = range(5)


class Listings(NamedTuple):
    """The moves of the groups met lately. They hold for any board, so they outlast a search."""

    # By a hash: a group's mask, and where its entry starts and ends.
    groups: Array
    spans: Array
    # The first word counts those in use after it. An entry is a group's cells, each as the number
    # `32 * column + row`, and then the sets of those that a path can visit, as bits.
    entries: Array
    # Scratch. For each set, the cells at which a path through it can end: all zero between uses.
    ends: Array
    neighbours: Array


class Beam(NamedTuple):
    message: Array
    masks: Array
    # How many positions to keep for each number of cells left.
    width: int
    # This many of a group's longest moves are tried, and as many of the rest by chance.
    quota: int
    # Positions that must end with this many cells or more, or with these points or fewer, are of
    # no interest.
    to_beat: int
    # How much a point counts in a position's rank, in sixteenths of a charge.
    greed: int
    # By slot: a position's planes and the move that made it; the slot that it came from, the cells
    # that no play can remove any more, the points earned, the most that its paths could yet earn,
    # and the part of its penalty that is kept up move by move.
    positions: Array
    facts: Array
    # The slot of a position with a given hash.
    slots: Array
    # By cells left: how many positions are kept, and a heap of their ranks with the worst on top.
    kept: Array
    ranks: Array
    # An extra charge for each colour in each column, drawn anew for each sweep.
    dislikes: Array
    # A mask, to be read or written a column at a time.
    columns: Array
    listings: Listings


@kernel
def lay_out(address: int, size: int) -> Beam:
    message = open_block(address, size)
    return Beam(
        message=message,
        masks=view(address + 8 * messages.WORDS, (messages.MASKS, MAX_SIZE), np.uint16),
        width=message[messages.BEAM_WIDTH],
        quota=message[messages.QUOTA],
        to_beat=message[messages.TO_BEAT],
        greed=message[messages.GREED],
        positions=take(message, (MOST_POSITIONS, PLANES + 1, MAX_SIZE), np.uint16),
        facts=take(message, (MOST_POSITIONS, CHARGE + 1), np.int32),
        slots=take(message, (4 * MOST_POSITIONS,), np.int32),
        kept=take(message, (MAX_SIZE * MAX_SIZE + 1,), np.int64),
        ranks=take(message, (LAYERS, WIDEST), np.int64),
        dislikes=take(message, (LAST_COLOUR + 1, MAX_SIZE), np.uint16),
        columns=take(message, (MAX_SIZE,), np.uint16),
        listings=Listings(
            groups=take(message, (GROUPS_KEPT, MAX_SIZE), np.uint16),
            spans=take(message, (GROUPS_KEPT, 2), np.int32),
            entries=take(message, (SETS_KEPT + (1 << LARGEST_LISTED),), np.int32),
            ends=take(message, (1 << LARGEST_LISTED,), np.int32),
            neighbours=take(message, (LARGEST_LISTED,), np.int32),
        ),
    )

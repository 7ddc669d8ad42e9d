"""Kernels that work on a whole board at once, with a lane of 16 bits for each column.

A *mask* marks some cells. A *position* is three masks, one for each bit of the colours' numbers.
"""

from typing import Any

from parlour.fields.board import COLOURS, MAX_SIZE, SHORTEST
from parlour.kernels.lanes import Lanes, above, bits, bits_by_lane, loader, some, total, zeros
from parlour.kernels.lanes import lane_before as from_west
from parlour.kernels.lanes import next_lane as from_east
from parlour.kernels.writing import kernel

Mask = Any
Planes = tuple[Mask, Mask, Mask]
load, no_cells = loader(Lanes(MAX_SIZE, 16)), zeros(Lanes(MAX_SIZE, 16))
LAST_COLOUR = len(COLOURS)

# What a position is charged. The sizes are those that best tell, by logistic regression, the
# positions on the way to a clear from their rivals in the beam.
# For each cell that is in no group with a path; more if it has no neighbour of its colour, is the
# only one of its colour in its column, or has none within two rows in the columns beside it.
LOOSE, SINGLE, ONLY, FAR = 5, 4, 4, 5
# For each tip of a group with a path, and each stretch of columns that hold one colour.
TIP, STRETCH = 4, 14
# What it earns for each upright joint, which no fall can break; more between loose cells.
UPRIGHT, LOOSE_UPRIGHT = 4, 6


@kernel
def filled(position: Planes) -> Mask:
    return position[0] | position[1] | position[2]


@kernel
def of_colour(position: Planes, colour: int) -> Mask:
    one, two, four = position
    return ~(one ^ -(colour & 1) | two ^ -(colour >> 1 & 1) | four ^ -(colour >> 2))


@kernel
def around(cells: Mask) -> Mask:
    return cells << 1 | cells >> 1 | from_east(cells) | from_west(cells)


@kernel
def without(position: Planes, move: Mask) -> Planes:
    """Closing every gap also brings down the cells that a parsed board had floating."""
    one, two, four = position[0] & ~move, position[1] & ~move, position[2] & ~move
    while True:
        cells = one | two | four
        falling = cells & (cells + 1)
        if not some(falling):
            return one, two, four
        resting = cells ^ falling
        one = one & resting | (one & falling) >> 1
        two = two & resting | (two & falling) >> 1
        four = four & resting | (four & falling) >> 1


@kernel
def stranded(colour: Mask) -> int:
    """Cells never move sideways, so a colour is lost in a stretch of columns with under four."""
    held, counts = above(colour, 0), bits_by_lane(colour)
    # Summed over each column and the next three, as far as the stretch goes.
    onward = counts
    for _ in range(SHORTEST - 1):
        onward = counts + (from_east(onward) & held)
    return int(total(onward & ~from_west(held) & ~above(onward, SHORTEST - 1)))


@kernel
def stretches(colour: Mask) -> int:
    held = above(colour, 0)
    return int(bits(held & ~from_west(held) & 1))


@kernel
def joints(position: Planes) -> tuple[Mask, Mask]:
    """The cells whose neighbour to the east is of their colour, and the same for the north."""
    one, two, four = position
    east = one ^ from_east(one) | two ^ from_east(two) | four ^ from_east(four)
    north = one ^ one >> 1 | two ^ two >> 1 | four ^ four >> 1
    return filled(position) & ~east, filled(position) & ~north


@kernel
def joined_to(cells: Mask, east: Mask, north: Mask) -> Mask:
    sideways = east & from_east(cells) | from_west(east & cells)
    return sideways | north & cells >> 1 | (north & cells) << 1


@kernel
def cores(east: Mask, north: Mask) -> Mask:
    """Call a cell with two neighbours of its colour inner. A group holds a path just when two
    inner cells touch. Those are its core, which all its cells touch, so no flood fill is needed.
    """
    west, south = from_west(east), north << 1
    inner = (east | west) & (north | south) | east & west | north & south
    return inner & joined_to(inner, east, north)


@kernel
def movable(position: Planes) -> Mask:
    """The groups that hold a path."""
    east, north = joints(position)
    return joined_to(cores(east, north), east, north)


@kernel
def judge(position: Planes) -> int:
    """All the charges but `STRETCH`, which a move changes only for its own colour."""
    east, north = joints(position)
    core = cores(east, north)
    loose = filled(position) & ~joined_to(core, east, north)
    single = loose & ~(east | from_west(east) | north | north << 1)
    only, far = no_cells(), no_cells()
    for number in range(1, LAST_COLOUR + 1):
        colour = of_colour(position, number)
        only |= colour & ~above(colour & colour - 1, 0)
        near = from_east(colour) | from_west(colour)
        near |= near << 1 | near >> 1
        far |= colour & ~(near | near << 1 | near >> 1)
    return int(
        LOOSE * bits(loose)
        + SINGLE * bits(single)
        + ONLY * bits(only & loose)
        + FAR * bits(far & loose)
        + TIP * bits(filled(position) & ~loose & ~core)
        - UPRIGHT * bits(north)
        - LOOSE_UPRIGHT * bits(north & loose)
    )

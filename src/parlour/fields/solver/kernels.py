"""The compiled heart of the search: list a position's moves, judge them and keep the best.

A position is one 64-bit word for each column, with four bits to a cell from the floor up: 0 for
empty, 1 to 7 for a colour. An empty column stands at each side. A *mask* marks cells of a column
by their lowest bit, and a single *cell* is the number `32 * column + row`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.fields.board import LONGEST, SHORTEST
from parlour.fields.solver import messages
from parlour.kernels import WORK_LEFT
from parlour.kernels.writing import entry, kernel, open_block, stir, take

Words = NDArray[np.int64]

EVERY_ROW = 0x1111_1111_1111_1111
SLOT_BITS = 20

# What a position is charged for each cell that is stranded, is in no group with a path, has no
# neighbour of its colour, or is the tip of a group; and what it earns for each upright joint,
# which no fall can break.
STRANDED, LOOSE, SINGLE, TIP, UPRIGHT = 50, 3, 4, 1, 3

# The rows of `Scratch.masks`.
MOVABLE, EAST, NORTH, INNER, CORE, UNSEEN, UNGATHERED = range(7)


class Beam(NamedTuple):
    """The positions kept, indexed first by the number of cells left and then by a slot."""

    columns: Words
    # Cells that no play can remove any more.
    stranded: NDArray[np.int16]
    # How the position was reached: cells left before, the slot there, and the cells removed.
    origin: NDArray[np.int32]
    removed: NDArray[np.int16]
    # How many slots are in use, and a heap of `penalty << SLOT_BITS | slot`, the worst on top.
    used: Words
    ranks: Words
    # The slot of a position with a given hash. A move reaches only the next few tables.
    slots: NDArray[np.int32]


class Scratch(NamedTuple):
    """Room to work in, as kernels that allocate are slower to compile and to run."""

    child: Words
    masks: Words
    group: Words
    # The part of a group whose paths are listed. Sets of its cells are bits of an integer.
    window: Words
    neighbours: Words
    sets: NDArray[np.int32]
    # For each set, the cells at which a path through it can end. All zero between uses.
    ends: NDArray[np.int32]


class Sweep(NamedTuple):
    """How one sweep searches."""

    # Positions that must end with this many cells, or more, are of no interest.
    to_beat: int
    # This many of a group's longest moves are tried, and an even sample of as many of the rest.
    quota: int
    # Breaks ties, differently in each sweep.
    salt: int


@kernel
def count(bits: int) -> int:
    # LLVM turns this loop into one instruction.
    found = 0
    while bits:
        bits &= bits - 1
        found += 1
    return found


@kernel
def lowest(bits: int) -> int:
    return count((bits & -bits) - 1)


@kernel
def filled(column: int) -> int:
    return (column | column >> 1 | column >> 2) & EVERY_ROW


@kernel
def stranded(columns: Words, colour: int) -> int:
    """Cells never move sideways, so a colour is lost in a stretch of columns with under four."""
    lost = stretch = 0
    for x in range(1, len(columns)):
        cells = count(EVERY_ROW ^ filled(columns[x] ^ colour * EVERY_ROW))
        stretch += cells
        if not cells:
            lost += stretch if stretch < SHORTEST else 0
            stretch = 0
    return lost


@kernel
def beside(masks: Words, kind: int, x: int) -> int:
    """The cells of a column that have a neighbour of their own colour and of that kind."""
    own, north = masks[kind, x], masks[NORTH, x]
    sideways = masks[EAST, x] & masks[kind, x + 1] | masks[EAST, x - 1] & masks[kind, x - 1]
    return int(sideways | north & own >> 4 | (north & own) << 4)


@kernel
def judge(columns: Words, masks: Words) -> int:
    """The penalty of a position. Leaves in `masks[MOVABLE]` the groups that hold a path.

    Call a cell with two neighbours of its colour inner. A group holds a path just when two inner
    cells touch. Those are its core, which all its cells touch, so no flood fill is needed.
    """
    penalty = 0
    for x in range(1, len(columns) - 1):
        column = columns[x]
        here = filled(column)
        east = here & ~filled(column ^ columns[x + 1])
        north = here & ~filled(column ^ column >> 4)
        west, south = masks[EAST, x - 1], north << 4
        masks[EAST, x], masks[NORTH, x] = east, north
        masks[INNER, x] = (east | west) & (north | south) | east & west | north & south
        penalty += SINGLE * count(here & ~(east | west | north | south)) - UPRIGHT * count(north)
    for x in range(1, len(columns) - 1):
        masks[CORE, x] = masks[INNER, x] & beside(masks, INNER, x)
    for x in range(1, len(columns) - 1):
        movable = masks[MOVABLE, x] = beside(masks, CORE, x)
        penalty += TIP * count(movable & ~masks[CORE, x])
        penalty += LOOSE * count(filled(columns[x]) & ~movable)
    return penalty


@kernel
def gather(columns: Words, start: int, cells: Words, free: Words) -> int:
    """List as much of a group as fits, nearest first, and take it out of the masks `free`."""
    colour = columns[start >> 5] >> 4 * (start & 31) & 7
    cells[0] = start
    free[start >> 5] &= ~(1 << 4 * (start & 31))
    done, found = 0, 1
    while done < found:
        for step in (-32, 32, -1, 1):
            cell = cells[done] + step
            x, shift = cell >> 5, 4 * (cell & 31)
            if shift >= 64 or found == len(cells):
                continue
            if free[x] >> shift & 1 and columns[x] >> shift & 7 == colour:
                free[x] ^= 1 << shift
                cells[found] = cell
                found += 1
        done += 1
    return found


@kernel
def list_sets(size: int, scratch: Scratch) -> int:
    """List each set of the window's cells that a path can visit, smallest first.

    Growing sets instead of paths merges the many paths through the same cells.
    """
    cells, neighbours, sets, ends = scratch.window, scratch.neighbours, scratch.sets, scratch.ends
    for i in range(size):
        sets[i] = ends[1 << i] = 1 << i
        neighbours[i] = 0
        for j in range(size):
            if abs(cells[i] - cells[j]) == 1 or abs(cells[i] - cells[j]) == 32:
                neighbours[i] |= 1 << j
    done, found = 0, size
    while done < found:
        path, steps = sets[done], 0
        tips, ends[path] = ends[path], 0
        while tips:
            steps |= neighbours[lowest(tips)]
            tips &= tips - 1
        steps &= ~path if count(path) < LONGEST else 0
        while steps:
            step = steps & -steps
            steps ^= step
            if not ends[path | step]:
                sets[found] = path | step
                found += 1
            ends[path | step] |= step
        done += 1
    return found


@kernel
def remove(columns: Words, path: int, window: Words, child: Words) -> None:
    """Write into `child` the position after that set of the window's cells has gone."""
    for x in range(len(columns)):
        child[x] = columns[x]
    while path:
        cell = window[lowest(path)]
        child[cell >> 5] &= ~(7 << 4 * (cell & 31))
        path &= path - 1
    # Closing every gap also brings down the cells that a parsed board had floating.
    for x in range(len(columns)):
        column = child[x]
        while True:
            gaps = EVERY_ROW ^ filled(column)
            below = (gaps & -gaps) - 1
            if not column & ~below:
                break
            column = column & below | column >> 4 & ~below
        child[x] = column


@kernel
def admit(ranks: Words, used: int, penalty: int) -> int:
    """Give a position a slot: a free one, or that of the worst. Returns the slot."""
    if used < len(ranks):
        slot = at = used
        rank = penalty << SLOT_BITS | slot
        while at and ranks[(at - 1) // 2] < rank:
            ranks[at] = ranks[(at - 1) // 2]
            at = (at - 1) // 2
    else:
        slot, at = ranks[0] & (1 << SLOT_BITS) - 1, 0
        rank = penalty << SLOT_BITS | slot
        while 2 * at + 1 < used:
            under = 2 * at + 1
            if under + 1 < used and ranks[under + 1] > ranks[under]:
                under += 1
            if ranks[under] < rank:
                break
            ranks[at], at = ranks[under], under
    ranks[at] = rank
    return slot


@kernel
def try_moves(
    beam: Beam, scratch: Scratch, sweep: Sweep, left: int, parent: int, size: int
) -> bool:
    """Offer the beam the moves within the window. False if any that may matter was passed over."""
    columns, child, window = beam.columns[left, parent], scratch.child, scratch.window
    masks, sets, used, ranks = scratch.masks, scratch.sets, beam.used, beam.ranks
    colour = columns[window[0] >> 5] >> 4 * (window[0] & 31) & 7
    other_colours = beam.stranded[left, parent] - stranded(columns, colour)
    complete, tried, stride = True, 0, 1
    at = list_sets(size, scratch) - 1
    while at >= 0 and count(sets[at]) >= SHORTEST:
        path, tried = sets[at], tried + 1
        if tried == sweep.quota:
            complete, stride = False, 1 + at // sweep.quota
        at -= stride
        remove(columns, path, window, child)
        after, lost = left - count(path), other_colours + stranded(child, colour)
        if lost >= sweep.to_beat:
            continue
        key = sweep.salt
        for x in range(len(child)):
            key = stir(key ^ child[x])
        penalty = (judge(child, masks) + STRANDED * lost) << 4 | key >> 40 & 15

        full = used[after] == ranks.shape[1]
        if full and penalty >= ranks[after, 0] >> SLOT_BITS:
            complete = False
            continue
        # A hash only says where to look: proofs must not rest on it.
        table, entry = after % beam.slots.shape[0], key % beam.slots.shape[1]
        twin = beam.slots[table, entry]
        seen = twin < used[after]
        for x in range(len(child)):
            seen = seen and beam.columns[after, twin, x] == child[x]
        if seen:
            continue

        slot = admit(ranks[after], used[after], penalty)
        used[after] += not full
        complete &= not full
        beam.slots[table, entry], beam.stranded[after, slot] = slot, lost
        beam.origin[after, slot, 0], beam.origin[after, slot, 1] = left, parent
        for x in range(len(child)):
            beam.columns[after, slot, x] = child[x]
        for i in range(left - after):
            beam.removed[after, slot, i] = window[lowest(path)]
            path &= path - 1
    return complete


@kernel
def expand(beam: Beam, scratch: Scratch, sweep: Sweep, left: int, first: int, stop: int) -> bool:
    """Try the moves of the positions in those slots. False if any was passed over."""
    masks, group = scratch.masks, scratch.group
    ungathered, unseen = masks[UNGATHERED], masks[UNSEEN]
    complete, chance = True, stir(sweep.salt + left + (first << 9))
    for parent in range(first, stop):
        columns = beam.columns[left, parent]
        judge(columns, masks)
        for x in range(len(columns)):
            ungathered[x] = masks[MOVABLE, x]
        for x in range(len(columns)):
            while ungathered[x]:
                cells = gather(columns, 32 * x + lowest(ungathered[x]) // 4, group, ungathered)
                # A large group has too many paths to list, so look at two patches of it.
                for _ in range(1 if cells <= len(scratch.window) else 2):
                    chance = stir(chance + 1)
                    for i in range(len(columns)):
                        unseen[i] = EVERY_ROW
                    size = gather(columns, group[chance % cells], scratch.window, unseen)
                    complete &= (
                        try_moves(beam, scratch, sweep, left, parent, size) and size == cells
                    )
    return complete


@entry
def advance(address: int, size: int) -> None:
    """Take the sweep further, by as many positions as there is work left."""
    message = open_block(address, size)
    cells, across = message[messages.CELLS], message[messages.COLUMNS] + 2
    width, window = message[messages.BEAM_WIDTH], message[messages.WINDOW]
    sweep = Sweep(message[messages.TO_BEAT], message[messages.QUOTA], message[messages.SALT])
    scratch = Scratch(
        child=take(message, (across,), np.int64),
        masks=take(message, (UNGATHERED + 1, across), np.int64),
        group=take(message, (cells,), np.int64),
        window=take(message, (window,), np.int64),
        neighbours=take(message, (window,), np.int64),
        sets=take(message, (1 << window,), np.int32),
        ends=take(message, (1 << window,), np.int32),
    )
    beam = Beam(
        columns=take(message, (cells + 1, width, across), np.int64),
        stranded=take(message, (cells + 1, width), np.int16),
        origin=take(message, (cells + 1, width, 2), np.int32),
        removed=take(message, (cells + 1, width, LONGEST), np.int16),
        used=take(message, (cells + 1,), np.int64),
        ranks=take(message, (cells + 1, width), np.int64),
        slots=take(message, (LONGEST + 1, 8 * width + 1), np.int32),
    )
    if message[messages.STAGE] == messages.NEW:
        scratch.masks.fill(0)
        scratch.ends.fill(0)
        beam.used.fill(0)
        beam.slots.fill(0)
        lost = 0
        for x in range(across):
            beam.columns[cells, 0, x] = message[messages.BOARD + x]
        for colour in range(1, 8):
            lost += stranded(beam.columns[cells, 0], colour)
        beam.used[cells], beam.stranded[cells, 0], message[messages.STRANDED] = 1, lost, lost
        message[messages.NEXT_LEFT], message[messages.NEXT_SLOT] = cells, 0
        message[messages.STAGE], message[messages.COMPLETE] = messages.UNDER_WAY, True
    left, first = message[messages.NEXT_LEFT], message[messages.NEXT_SLOT]
    # Nothing beats leaving only the cells that were stranded from the start.
    while left >= SHORTEST and not beam.used[message[messages.STRANDED]]:
        if message[WORK_LEFT] <= 0:
            message[messages.NEXT_LEFT], message[messages.NEXT_SLOT] = left, first
            return
        stop = min(beam.used[left], first + message[WORK_LEFT])
        message[messages.COMPLETE] &= expand(beam, scratch, sweep, left, first, stop)
        message[WORK_LEFT] -= stop - first
        left, first = (left - 1, 0) if stop == beam.used[left] else (left, stop)
    message[messages.STAGE] = messages.FINISHED
    for left in range(cells, -1, -1):
        message[messages.CROWDED] |= beam.used[left] == width
        if beam.used[left]:
            message[messages.FEWEST] = left
    left, slot, at = message[messages.FEWEST], 0, messages.MOVES
    while left < cells:
        before = beam.origin[left, slot, 0]
        for i in range(before - left):
            message[at + i] = beam.removed[left, slot, i]
        left, slot, at = before, beam.origin[left, slot, 1], at + before - left + 1

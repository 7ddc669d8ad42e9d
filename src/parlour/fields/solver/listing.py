"""Kernels that list the moves within a group."""

from parlour.fields.board import LONGEST, MAX_SIZE, SHORTEST
from parlour.fields.solver.memory import GROUPS_KEPT, SETS_KEPT, Listings
from parlour.fields.solver.positions import Mask, load, no_cells
from parlour.kernels.lanes import digest, some, store
from parlour.kernels.writing import Array, kernel, stir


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
def list_sets(listings: Listings, cells: Array, sets: Array) -> int:
    """List each set of the cells that a path can visit, smallest first. Returns how many.

    Growing sets instead of paths merges the many paths through the same cells.
    """
    neighbours, ends = listings.neighbours, listings.ends
    for i in range(len(cells)):
        sets[i] = ends[1 << i] = 1 << i
        neighbours[i] = 0
        for j in range(len(cells)):
            if abs(cells[i] - cells[j]) == 1 or abs(cells[i] - cells[j]) == 32:
                neighbours[i] |= 1 << j
    done, found = 0, len(cells)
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
def look_up(listings: Listings, group: Mask) -> tuple[int, int]:
    """Where a group's entry starts and ends: its cells, and then its moves, shortest first."""
    slot, entries = stir(digest(group)) % GROUPS_KEPT, listings.entries
    if some(load(listings.groups, slot * MAX_SIZE) ^ group):
        if entries[0] >= SETS_KEPT:
            entries[0] = 0
            for other in range(GROUPS_KEPT):
                store(listings.groups[other], no_cells())
        store(listings.groups[slot], group)
        start = end = entries[0] + 1
        for x in range(MAX_SIZE):
            rows = listings.groups[slot, x] + 0
            while rows:
                entries[end] = 32 * x + lowest(rows)
                rows, end = rows & rows - 1, end + 1
        sets = entries[end:]
        for path in sets[: list_sets(listings, entries[start:end], sets)]:
            if count(path) >= SHORTEST:
                entries[end] = path
                end += 1
        listings.spans[slot, 0], listings.spans[slot, 1], entries[0] = start, end, end - 1
    return listings.spans[slot, 0], listings.spans[slot, 1]


@kernel
def mask_of(path: int, cells: Array, columns: Array) -> Mask:
    store(columns, no_cells())
    while path:
        cell = cells[lowest(path)]
        columns[cell >> 5] |= 1 << (cell & 31)
        path &= path - 1
    return load(columns, 0)

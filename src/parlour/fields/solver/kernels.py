"""One sweep of the search: from the board down to the fewest cells, keeping the best positions."""

from parlour.fields.board import MAX_SIZE
from parlour.fields.solver import messages
from parlour.fields.solver.listing import look_up, lowest, mask_of
from parlour.fields.solver.memory import (
    CHARGE,
    LARGEST_LISTED,
    LAYERS,
    LOST,
    PARENT,
    PATCH,
    Sweep,
    lay_out,
)
from parlour.fields.solver.messages import EVERY_MOVE, MOST_POSITIONS, PLANES, POSITIONS, STAGE
from parlour.fields.solver.positions import (
    LAST_COLOUR,
    STRETCH,
    Mask,
    Planes,
    around,
    filled,
    judge,
    load,
    movable,
    no_cells,
    of_colour,
    stranded,
    stretches,
    without,
)
from parlour.kernels import WORK_LEFT
from parlour.kernels.lanes import bits, bits_by_lane, digest, some, store, total
from parlour.kernels.writing import Array, entry, kernel, stir

# What a position is charged for each stranded cell.
STRANDED = 70
# A sweep that fails tends to put off the same awkward cells to the end. Charging up to this much
# more for a cell, by its colour and column, sends each sweep another way.
MOST_DISLIKE = 20
# A rank is a position's penalty, and then its slot.
SLOT_BITS = 20
SLOT = (1 << SLOT_BITS) - 1


@kernel
def draw(sweep: Sweep, limit: int) -> int:
    """A number below the limit, by chance."""
    sweep.message[messages.CHANCE] += 1
    return (stir(stir(sweep.message[messages.CHANCE])) >> 32) * limit >> 30


@kernel
def planes_at(masks: Array, index: int) -> Planes:
    return load(masks, index), load(masks, index + MAX_SIZE), load(masks, index + 2 * MAX_SIZE)


@kernel
def position_in(sweep: Sweep, slot: int) -> Planes:
    return planes_at(sweep.positions, slot * (PLANES + 1) * MAX_SIZE)


@kernel
def push(ranks: Array, kept: int, rank: int) -> None:
    at = kept
    while at and ranks[(at - 1) >> 1] < rank:
        ranks[at] = ranks[(at - 1) >> 1]
        at = (at - 1) >> 1
    ranks[at] = rank


@kernel
def replace_worst(ranks: Array, kept: int, rank: int) -> None:
    at = 0
    while 2 * at + 1 < kept:
        under = 2 * at + 1
        if under + 1 < kept and ranks[under + 1] > ranks[under]:
            under += 1
        if ranks[under] < rank:
            break
        ranks[at], at = ranks[under], under
    ranks[at] = rank


@kernel
def offer(sweep: Sweep, position: Planes, left: int, charge: int) -> int:
    """Keep a position in a free slot, or in that of a worse one. Returns the slot, or else -1."""
    message, (one, two, four) = sweep.message, position
    key = stir(stir(stir(digest(one) ^ message[messages.SALT]) ^ digest(two)) ^ digest(four))
    # A narrow beam keeps to the start of the table, which then stays in the cache.
    entry = (key >> 32) * min(512 * sweep.width, len(sweep.slots)) >> 30
    # A hash only says where to look: proofs must not rest on it.
    if sweep.slots[entry] < message[POSITIONS]:
        twin = position_in(sweep, sweep.slots[entry])
        if not some(twin[0] ^ one | twin[1] ^ two | twin[2] ^ four):
            return -1

    penalty = 0 if sweep.quota == EVERY_MOVE else (judge(position) + charge) << 4 | key >> 8 & 15
    ranks, kept = sweep.ranks[left % LAYERS], sweep.kept[left]
    if kept < sweep.width and message[POSITIONS] < MOST_POSITIONS:
        slot = message[POSITIONS]
        push(ranks, kept, penalty << SLOT_BITS | slot)
        sweep.kept[left], message[POSITIONS] = kept + 1, slot + 1
    else:
        message[messages.CROWDED] = True
        if not kept or penalty >= ranks[0] >> SLOT_BITS:
            return -1
        slot = ranks[0] & SLOT
        replace_worst(ranks, kept, penalty << SLOT_BITS | slot)
    sweep.slots[entry], sweep.facts[slot, CHARGE] = slot, charge
    store(sweep.positions[slot, 0], one)
    store(sweep.positions[slot, 1], two)
    store(sweep.positions[slot, 2], four)
    return int(slot)


@kernel
def try_group(sweep: Sweep, parent: int, left: int, number: int, group: Mask) -> None:
    """Offer the beam some of the moves within a group of that colour."""
    position, entries = position_in(sweep, parent), sweep.listings.entries
    colour, dislikes = of_colour(position, number), load(sweep.dislikes, number * MAX_SIZE)
    lost_before, stretches_before = stranded(colour), stretches(colour)
    start, end = look_up(sweep.listings, group)
    moves = end - start - bits(group)
    tries = moves if sweep.quota == EVERY_MOVE else min(moves, 2 * sweep.quota)
    sweep.message[WORK_LEFT] -= tries
    for attempt in range(tries):
        back = attempt
        if tries < moves and attempt >= sweep.quota:
            back = sweep.quota + draw(sweep, moves - sweep.quota)
        move = mask_of(entries[end - 1 - back], entries[start:], sweep.columns)
        newly_lost = stranded(colour ^ move) - lost_before
        lost = sweep.facts[parent, LOST] + newly_lost
        if lost >= sweep.to_beat:
            continue
        charge = (
            sweep.facts[parent, CHARGE]
            + STRANDED * newly_lost
            + STRETCH * (stretches(colour ^ move) - stretches_before)
            - total(bits_by_lane(move) * dislikes)
        )
        slot = offer(sweep, without(position, move), left - bits(move), charge)
        if slot >= 0:
            sweep.facts[slot, PARENT], sweep.facts[slot, LOST] = parent, lost
            store(sweep.positions[slot, PLANES], move)


@kernel
def one_of(cells: Mask, skipped: int, columns: Array) -> Mask:
    """The first of the cells after skipping that many."""
    store(columns, cells)
    x, rows = 0, columns[0] + 0
    while skipped or not rows:
        if rows:
            rows, skipped = rows & rows - 1, skipped - 1
        else:
            x, rows = x + 1, columns[x + 1] + 0
    store(columns, no_cells())
    columns[x] = 1 << lowest(rows)
    return load(columns, 0)


@kernel
def patch_of(sweep: Sweep, group: Mask) -> Mask:
    """Part of a group that has too many paths to list, grown by chance."""
    patch, edge = no_cells(), group
    for _ in range(PATCH):
        patch |= one_of(edge, draw(sweep, bits(edge)), sweep.columns)
        edge = around(patch) & group & ~patch
    # Listing its paths takes about as long as trying this many moves.
    sweep.message[WORK_LEFT] -= 100
    return patch


@kernel
def expand(sweep: Sweep, parent: int, left: int) -> None:
    position = position_in(sweep, parent)
    groups = movable(position)
    for number in range(1, LAST_COLOUR + 1):
        rest = groups & of_colour(position, number)
        while some(rest):
            group = fresh = one_of(rest, 0, sweep.columns)
            while some(fresh):
                rest ^= fresh
                fresh = around(fresh) & rest
                group |= fresh
            if sweep.quota != EVERY_MOVE and bits(group) > PATCH:
                group = patch_of(sweep, group)
            if bits(group) > LARGEST_LISTED:
                sweep.message[messages.CROWDED] = True
                return
            try_group(sweep, parent, left, number, group)
    sweep.message[WORK_LEFT] -= 2


@kernel
def begin(sweep: Sweep) -> None:
    message, board, lost = sweep.message, planes_at(sweep.masks, 0), 0
    message[messages.CHANCE] = message[messages.SALT] << 32
    for number in range(1, LAST_COLOUR + 1):
        lost += stranded(of_colour(board, number))
        for x in range(MAX_SIZE):
            sweep.dislikes[number, x] = draw(sweep, MOST_DISLIKE)
    sweep.kept.fill(0)
    left = bits(filled(board))
    slot = offer(sweep, board, left, lost)
    sweep.facts[slot, LOST] = message[messages.STRANDED] = lost
    message[STAGE], message[messages.NEXT_LEFT] = messages.UNDER_WAY, left


@kernel
def finish(sweep: Sweep) -> None:
    fewest = 0
    while not sweep.kept[fewest]:
        fewest += 1
    slot, at = sweep.ranks[fewest % LAYERS, 0] & SLOT, PLANES
    # The board itself is in slot 0.
    while slot:
        store(sweep.masks[at], load(sweep.positions[slot, PLANES], 0))
        slot, at = sweep.facts[slot, PARENT], at + 1
    sweep.message[STAGE] = messages.FINISHED


@entry
def advance(address: int, size: int) -> None:
    """Take the sweep as far as the work left allows. Trying a move is one piece of work."""
    sweep = lay_out(address, size)
    message = sweep.message
    if message[STAGE] == messages.NEW:
        begin(sweep)
    while message[WORK_LEFT] > 0:
        left, rank = message[messages.NEXT_LEFT], message[messages.NEXT_RANK]
        # Nothing beats leaving only the cells that were stranded from the start.
        if not left or sweep.kept[message[messages.STRANDED]]:
            finish(sweep)
            return
        if sweep.quota == EVERY_MOVE and message[messages.CROWDED]:
            message[STAGE] = messages.GIVEN_UP
            return
        if rank < sweep.kept[left]:
            expand(sweep, sweep.ranks[left % LAYERS, rank] & SLOT, left)
            message[messages.NEXT_RANK] = rank + 1
        else:
            message[messages.NEXT_LEFT], message[messages.NEXT_RANK] = left - 1, 0

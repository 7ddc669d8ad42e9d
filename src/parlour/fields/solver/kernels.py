"""One sweep of the search: from the board down to the fewest cells, keeping the best positions.

With greed it looks for the most points, and without it for the fewest cells.
"""

from parlour.fields.board import LONGEST, MAX_SIZE, SHORTEST
from parlour.fields.scoring import CLEAR_BONUS, points
from parlour.fields.solver import messages
from parlour.fields.solver.listing import look_up, lowest, mask_of
from parlour.fields.solver.memory import (
    AT_MOST,
    CHARGE,
    EARNED,
    LARGEST_LISTED,
    LAYERS,
    LOST,
    PARENT,
    PATCH,
    Beam,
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
MOST_DISLIKE, GREEDY_DISLIKE = 20, 4
# A rank is a position's penalty, and then its slot.
SLOT_BITS = 20
SLOT = (1 << SLOT_BITS) - 1
# By a path's length.
POINTS = (0,) * SHORTEST + tuple(map(points, range(SHORTEST, LONGEST + 1)))


@kernel
def at_most(cells: int) -> int:
    """What so many cells of one colour could earn. No paths earn more than the longest."""
    return cells // LONGEST * POINTS[LONGEST] + POINTS[cells % LONGEST]


@kernel
def draw(beam: Beam, limit: int) -> int:
    """A number below the limit, by chance."""
    beam.message[messages.CHANCE] += 1
    return (stir(stir(beam.message[messages.CHANCE])) >> 32) * limit >> 30


@kernel
def planes_at(masks: Array, index: int) -> Planes:
    return load(masks, index), load(masks, index + MAX_SIZE), load(masks, index + 2 * MAX_SIZE)


@kernel
def position_in(beam: Beam, slot: int) -> Planes:
    return planes_at(beam.positions, slot * (PLANES + 1) * MAX_SIZE)


@kernel
def push(ranks: Array, kept: int, rank: int) -> None:
    at = kept
    while at and ranks[(at - 1) >> 1] < rank:
        ranks[at] = ranks[(at - 1) >> 1]
        at = (at - 1) >> 1
    ranks[at] = rank


@kernel
def improve(ranks: Array, kept: int, slot: int, rank: int) -> None:
    """Give a slot a better rank. The worst is found at once."""
    at = 0
    while ranks[at] & SLOT != slot:
        at += 1
    rank = min(rank, ranks[at])
    while 2 * at + 1 < kept:
        under = 2 * at + 1
        if under + 1 < kept and ranks[under + 1] > ranks[under]:
            under += 1
        if ranks[under] < rank:
            break
        ranks[at], at = ranks[under], under
    ranks[at] = rank


@kernel
def offer(beam: Beam, position: Planes, left: int, charge: int, earned: int) -> int:
    """Keep a position in a free slot, in that of a worse one, or in its own if it had earned less.

    Returns the slot, or else -1.
    """
    message, (one, two, four) = beam.message, position
    key = stir(stir(stir(digest(one) ^ message[messages.SALT]) ^ digest(two)) ^ digest(four))
    # A narrow beam keeps to the start of the table, which then stays in the cache.
    entry = (key >> 32) * min(512 * beam.width, len(beam.slots)) >> 30
    # A hash only says where to look: proofs must not rest on it.
    slot, is_known = beam.slots[entry] + 0, False
    if slot < message[POSITIONS]:
        twin = position_in(beam, slot)
        is_known = not some(twin[0] ^ one | twin[1] ^ two | twin[2] ^ four)
        if is_known and earned <= beam.facts[slot, EARNED]:
            return -1

    penalty = 0
    if beam.quota != EVERY_MOVE:
        penalty = ((judge(position) + charge) << 4 | key >> 8 & 15) - beam.greed * earned
    ranks, kept = beam.ranks[left % LAYERS], beam.kept[left]
    if is_known:
        if beam.quota != EVERY_MOVE:
            improve(ranks, kept, slot, penalty << SLOT_BITS | slot)
    elif kept < beam.width and message[POSITIONS] < MOST_POSITIONS:
        slot = message[POSITIONS]
        push(ranks, kept, penalty << SLOT_BITS | slot)
        beam.kept[left], message[POSITIONS] = kept + 1, slot + 1
    else:
        message[messages.CROWDED] = True
        if not kept or penalty >= ranks[0] >> SLOT_BITS:
            return -1
        slot = ranks[0] & SLOT
        improve(ranks, kept, slot, penalty << SLOT_BITS | slot)
    beam.slots[entry], beam.facts[slot, CHARGE], beam.facts[slot, EARNED] = slot, charge, earned
    store(beam.positions[slot, 0], one)
    store(beam.positions[slot, 1], two)
    store(beam.positions[slot, 2], four)
    return int(slot)


@kernel
def try_group(beam: Beam, parent: int, left: int, number: int, group: Mask) -> None:
    """Offer the beam some of the moves within a group of that colour."""
    position, entries = position_in(beam, parent), beam.listings.entries
    colour, dislikes = of_colour(position, number), load(beam.dislikes, number * MAX_SIZE)
    lost_before, stretches_before = stranded(colour), stretches(colour)
    free = bits(colour) - lost_before
    ahead_of_others = beam.facts[parent, AT_MOST] - at_most(free)
    start, end = look_up(beam.listings, group)
    moves = end - start - bits(group)
    tries = moves if beam.quota == EVERY_MOVE else min(moves, 2 * beam.quota)
    beam.message[WORK_LEFT] -= tries
    for attempt in range(tries):
        back = attempt
        if tries < moves and attempt >= beam.quota:
            back = beam.quota + draw(beam, moves - beam.quota)
        move = mask_of(entries[end - 1 - back], entries[start:], beam.columns)
        newly_lost = stranded(colour ^ move) - lost_before
        lost = beam.facts[parent, LOST] + newly_lost
        earned = ahead = 0
        if beam.greed:
            earned = beam.facts[parent, EARNED] + POINTS[bits(move)]
            ahead = ahead_of_others + at_most(free - newly_lost - bits(move))
            if earned + ahead + (0 if lost else CLEAR_BONUS) <= beam.to_beat:
                continue
        elif lost >= beam.to_beat:
            continue
        charge = (
            beam.facts[parent, CHARGE]
            + STRANDED * newly_lost
            + STRETCH * (stretches(colour ^ move) - stretches_before)
            - total(bits_by_lane(move) * dislikes)
        )
        slot = offer(beam, without(position, move), left - bits(move), charge, earned)
        if slot >= 0:
            beam.facts[slot, PARENT], beam.facts[slot, LOST] = parent, lost
            beam.facts[slot, AT_MOST] = ahead
            store(beam.positions[slot, PLANES], move)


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
def patch_of(beam: Beam, group: Mask) -> Mask:
    """Part of a group that has too many paths to list, grown by chance."""
    patch, edge = no_cells(), group
    for _ in range(PATCH):
        patch |= one_of(edge, draw(beam, bits(edge)), beam.columns)
        edge = around(patch) & group & ~patch
    # Listing its paths takes about as long as trying this many moves.
    beam.message[WORK_LEFT] -= 100
    return patch


@kernel
def expand(beam: Beam, parent: int, left: int) -> None:
    position = position_in(beam, parent)
    groups = movable(position)
    if beam.greed and not some(groups):
        earned = beam.facts[parent, EARNED] + (0 if left else CLEAR_BONUS)
        if earned > beam.message[messages.BEST_POINTS]:
            beam.message[messages.BEST_SLOT], beam.message[messages.BEST_POINTS] = parent, earned
    for number in range(1, LAST_COLOUR + 1):
        rest = groups & of_colour(position, number)
        while some(rest):
            group = fresh = one_of(rest, 0, beam.columns)
            while some(fresh):
                rest ^= fresh
                fresh = around(fresh) & rest
                group |= fresh
            if beam.quota != EVERY_MOVE and bits(group) > PATCH:
                group = patch_of(beam, group)
            if bits(group) > LARGEST_LISTED:
                beam.message[messages.CROWDED] = True
                return
            try_group(beam, parent, left, number, group)
    beam.message[WORK_LEFT] -= 2


@kernel
def begin(beam: Beam) -> None:
    message, board, lost, ahead = beam.message, planes_at(beam.masks, 0), 0, 0
    message[messages.CHANCE] = message[messages.SALT] << 32
    for number in range(1, LAST_COLOUR + 1):
        colour = of_colour(board, number)
        lost += stranded(colour)
        ahead += at_most(bits(colour) - stranded(colour))
        for x in range(MAX_SIZE):
            beam.dislikes[number, x] = draw(beam, GREEDY_DISLIKE if beam.greed else MOST_DISLIKE)
    beam.kept.fill(0)
    left = bits(filled(board))
    slot = offer(beam, board, left, lost, 0)
    beam.facts[slot, AT_MOST] = ahead
    message[messages.CEILING] = ahead + (0 if lost else CLEAR_BONUS)
    beam.facts[slot, LOST] = message[messages.STRANDED] = lost
    message[STAGE], message[messages.NEXT_LEFT] = messages.UNDER_WAY, left


@kernel
def emptiest(beam: Beam) -> int:
    fewest = 0
    while not beam.kept[fewest]:
        fewest += 1
    return int(beam.ranks[fewest % LAYERS, 0] & SLOT)


@kernel
def finish(beam: Beam) -> None:
    slot, at = beam.message[messages.BEST_SLOT] if beam.greed else emptiest(beam), PLANES
    # The board itself is in slot 0.
    while slot:
        store(beam.masks[at], load(beam.positions[slot, PLANES], 0))
        slot, at = beam.facts[slot, PARENT], at + 1
    beam.message[STAGE] = messages.FINISHED


@entry
def advance(address: int, size: int) -> None:
    """Take the sweep as far as the work left allows. Trying a move is one piece of work."""
    beam = lay_out(address, size)
    message = beam.message
    if message[STAGE] == messages.NEW:
        begin(beam)
    while message[WORK_LEFT] > 0:
        left, rank = message[messages.NEXT_LEFT], message[messages.NEXT_RANK]
        # Nothing beats leaving only the cells that were stranded from the start.
        if left < 0 or (not beam.greed and beam.kept[message[messages.STRANDED]]):
            finish(beam)
            return
        if beam.quota == EVERY_MOVE and message[messages.CROWDED]:
            message[STAGE] = messages.GIVEN_UP
            return
        if rank < beam.kept[left]:
            expand(beam, beam.ranks[left % LAYERS, rank] & SLOT, left)
            message[messages.NEXT_RANK] = rank + 1
        else:
            message[messages.NEXT_LEFT], message[messages.NEXT_RANK] = left - 1, 0

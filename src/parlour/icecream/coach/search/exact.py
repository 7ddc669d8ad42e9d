"""Branch and bound for the least total of tries over a set of codes.

The *total* of a set is the sum, over its codes, of the tries that a strategy needs. A guess costs
every code one try and splits the set into *parts* by reply, so

    total(set) = len(set) + the least, over all guesses, sum of total(part).

A code that is still hidden when the rows run out counts as cracked by one try more. In a strict
search, it makes the total ENDLESS.

Each guess has to get under the best total so far through three bounds of rising price: from the
sizes of its parts, from the best such bound of each part, and from a full search of each part.
"""

from typing import Any

import numpy as np

from parlour.icecream.coach.search.memory import (
    BOUND,
    KEY,
    LANES,
    MAX_DEPTH,
    ORDER_BUCKETS,
    QUEUE,
    SIZE,
    START,
    Search,
    load,
    zero_bytes,
    zero_words,
)
from parlour.icecream.coach.search.messages import BRANCHES, ENDLESS, GUESS
from parlour.icecream.coach.search.replies import count_two
from parlour.icecream.coach.search.symmetry import find_symmetries, strike_out_twins
from parlour.kernels import WORK_LEFT
from parlour.kernels.lanes import equal, excess, smaller, store
from parlour.kernels.writing import Array, kernel

# Sets smaller than this are searched faster than their symmetries are found.
SYMMETRY_SIZE = 12


@kernel
def size_bound(size: int, branches: int, rows: int, strict: bool) -> int:
    """One code at most falls on the first try, `branches` on the second, their square next."""
    total, reached = 0, 1
    while size > 0 and rows:
        rows -= 1
        total += size
        size -= reached
        reached *= branches
    return ENDLESS if size > 0 and strict else total + max(size, 0)


@kernel
def obvious_total(replies: Array, codes: Array, seen: Array) -> int:
    """The total if one of the n codes tells all the others apart, or all but two. Else 0.

    Those cost 2n - 1 and 2n, and no guess from outside the set can get under 2n.
    """
    total = 0
    for guess in codes:
        for code in codes:
            seen[replies[code, guess]] = 0
        clashes = 0
        for code in codes:
            clashes += seen[replies[code, guess]]
            seen[replies[code, guess]] = 1
        if clashes == 0:
            return 2 * len(codes) - 1
        if clashes == 1:
            total = 2 * len(codes)
    return total


@kernel
def bound_by_pairs(tile: Array, count: int) -> tuple[Any, Any]:
    """For a block of guesses, their parts and the sum of those parts' bounds. For few codes."""
    parts = zero_bytes()
    for index in range(count):
        replies = load(tile, index * LANES)
        alike = zero_bytes()
        for earlier in range(index):
            alike += equal(load(tile, earlier * LANES), replies)
        parts += equal(alike, 0)
    # The first code of a part takes at least one try, and each other at least two.
    return zero_words() + parts, excess(zero_words() + 2 * count, zero_words() + parts)


@kernel
def later_tries(size: Any, second: int, third: int) -> Any:
    """Beyond each code's first, if so many codes at most can fall within two and three tries."""
    return excess(size, 1) + excess(size, second) + excess(size, third)


@kernel
def bound_by_sizes(search: Search, count: int, branches: int, rows: int) -> tuple[Any, Any]:
    """The same for many codes, by counting how many give each reply."""
    parts, total = zero_words(), zero_words() + count
    second = 1 + branches if rows > 2 else ENDLESS
    third = min(second + branches * branches, ENDLESS) if rows > 3 else ENDLESS
    for reply in range(0, search.reply_count - 1, 2):
        one, other = zero_words(), zero_words()
        for start in range(0, count, 255):
            some = count_two(search.tile, start, min(start + 255, count), reply, search.reply_count)
            one, other = one + some[0], other + some[1]
        parts += smaller(one, 1) + smaller(other, 1)
        total += later_tries(one, second, third) + later_tries(other, second, third)
    return parts, total


@kernel
def bound_guesses(search: Search, codes: Array, branches: int, depth: int) -> int:
    """Fill in a lower bound for each guess's parts, and return the least of them.

    Also notes the most parts that any guess makes: none can make more of a subset.
    """
    count, width = len(codes), search.replies.shape[1]
    bounds, fans = search.bounds[depth], search.fans
    for block in range(0, width, LANES):
        for index in range(count):
            store(search.tile[index * LANES :], load(search.replies, codes[index] * width + block))
        if count < min(3 * search.reply_count // 2, 256):
            parts, total = bound_by_pairs(search.tile, count)
        else:
            parts, total = bound_by_sizes(search, count, branches, search.rows - depth)
        store(bounds[block:], total)
        store(fans[block:], parts)
    search.message[WORK_LEFT] -= width // LANES * count * (4 + min(count // 2, search.reply_count))
    for code in codes:
        # A guess from the set cracks one code, which needs no further try.
        bounds[code] -= 1
        fans[code] -= 1
    least, widest = np.uint16(ENDLESS), np.uint16(0)
    for guess in range(width):
        least, widest = min(least, bounds[guess]), max(widest, fans[guess])
    search.message[BRANCHES] = widest
    # To Numba, `int` alone would leave it unsigned.
    return int(np.int64(least))


@kernel
def order_guesses(bounds: Array, least: int, limit: int, order: Array, tally: Array) -> int:
    """List the guesses bounded under the limit, the most promising first. Returns how many."""
    buckets = min(limit - least, ORDER_BUCKETS)
    for bucket in range(buckets + 1):
        tally[bucket] = 0
    found = 0
    unsorted = order[len(bounds) :]
    for guess in range(len(bounds)):
        unsorted[found] = guess
        found += bounds[guess] < limit
    for guess in unsorted[:found]:
        tally[min(bounds[guess] - least + 1, buckets)] += 1
    for bucket in range(1, buckets):
        tally[bucket] += tally[bucket - 1]
    for guess in unsorted[:found]:
        bucket = min(bounds[guess] - least, buckets - 1)
        order[tally[bucket]] = guess
        tally[bucket] += 1
    return found


@kernel
def slot_of(known: Array, key: int) -> int:
    return key & (len(known) - 2)


@kernel
def remember(known: Array, key: int, bound: int, exact: bool) -> int:
    slot = slot_of(known, key)
    known[slot], known[slot + 1] = key, 2 * bound + exact
    return bound


@kernel
def weigh(search: Search, codes: Array, guess: int, branches: int, depth: int) -> tuple[int, int]:
    """Bound a guess by its parts' sizes and by what is known of them.

    Returns the bound, and how many parts are queued, largest first, as not yet exact.
    """
    parts, rows = search.parts[depth], search.rows - depth
    for reply in range(search.reply_count):
        parts[SIZE, reply] = parts[KEY, reply] = 0
    for code in codes:
        reply = search.replies[code, guess]
        parts[SIZE, reply] += 1
        parts[KEY, reply] += search.keys[code]
    search.message[WORK_LEFT] -= 2 * (len(codes) + search.reply_count)

    total, queued = len(codes), 0
    # The last reply is all brown.
    for reply in range(search.reply_count - 1):
        size = parts[SIZE, reply]
        if size > 1 and rows == 2 and search.strict:
            return ENDLESS, 0
        if size <= 2 or rows == 2:
            total += max(2 * size - 1, 0)
            continue
        if size == len(codes):
            return ENDLESS, 0
        bound = size_bound(size, branches, rows - 1, search.strict)
        # A set's total depends on the rows left, unless there is one for each of its codes.
        parts[KEY, reply] += min(rows - 1, size)
        slot = slot_of(search.known, parts[KEY, reply])
        if search.known[slot] == parts[KEY, reply]:
            if search.known[slot + 1] & 1:
                total += search.known[slot + 1] >> 1
                continue
            bound = max(bound, search.known[slot + 1] >> 1)
        total += bound
        parts[BOUND, reply] = bound
        place = queued
        while place and parts[SIZE, parts[QUEUE, place - 1]] < size:
            parts[QUEUE, place] = parts[QUEUE, place - 1]
            place -= 1
        parts[QUEUE, place] = reply
        queued += 1
    return total, queued


@kernel
def split(search: Search, codes: Array, guess: int, parts: Array, into: Array) -> None:
    end = 0
    for reply in range(search.reply_count):
        end += parts[SIZE, reply]
        parts[START, reply] = end
    for code in codes:
        reply = search.replies[code, guess]
        parts[START, reply] -= 1
        into[parts[START, reply]] = code


@kernel
def glance(search: Search, codes: Array, key: int, branches: int, depth: int) -> int:
    """A lower bound from looking one guess ahead."""
    slot = slot_of(search.known, key)
    if search.known[slot] == key:
        return int(search.known[slot + 1] >> 1)
    # With two rows to go, a strict search cannot leave two codes in one part.
    tight = search.strict and search.rows - depth == 2
    if len(codes) <= branches + 2:
        total = obvious_total(search.replies, codes, search.tally)
        search.message[WORK_LEFT] -= len(codes) ** 2
        if total and total + tight <= 2 * len(codes):
            return remember(search.known, key, total, True)
    least = len(codes) + bound_guesses(search, codes, branches, depth)
    if tight and least > 2 * len(codes):
        least = ENDLESS
    # At 2n or less, the best-bounded guess leaves no part of more than two codes.
    return remember(search.known, key, least, least + tight <= 2 * len(codes))


@kernel
def solve(search: Search, codes: Array, key: int, limit: int, branches: int, depth: int) -> int:
    """The set's total if it is under the limit, or else a lower bound of at least the limit.

    No guess may split the set into more than `branches` parts besides the code that it cracks.
    Once the work allowed is spent, results mean nothing.
    """
    count, message = len(codes), search.message
    slot = slot_of(search.known, key)
    floor = 0
    if search.known[slot] == key:
        floor = search.known[slot + 1] >> 1
        if depth and (search.known[slot + 1] & 1 or floor >= limit):
            return int(floor)
    if depth + 1 == MAX_DEPTH:
        message[WORK_LEFT] = -1
        return limit

    least = bound_guesses(search, codes, branches, depth)
    floor = max(floor, count + least)
    if floor >= limit:
        return remember(search.known, key, floor, False)
    branches = min(branches, message[BRANCHES])
    bounds, order = search.bounds[depth, : len(search.guesses)], search.order[depth]
    parts, below = search.parts[depth], search.codes[depth]
    candidates = order_guesses(bounds, least, limit - count, order, search.tally)
    message[WORK_LEFT] -= 2 * len(bounds)

    best, symmetries = limit, -1
    for guess in order[:candidates]:
        if count + bounds[guess] >= best:
            continue
        total, queued = weigh(search, codes, guess, branches, depth)
        if total >= best:
            continue
        split(search, codes, guess, parts, below)
        for step in range(2 * queued):
            # A glance at each part, largest first; then a search of each, smallest first.
            reply = parts[QUEUE, min(step, 2 * queued - 1 - step)]
            part = below[parts[START, reply] : parts[START, reply] + parts[SIZE, reply]]
            total -= parts[BOUND, reply]
            if step < queued:
                bound = glance(search, part, parts[KEY, reply], branches, depth + 1)
            else:
                bound = solve(search, part, parts[KEY, reply], best - total, branches, depth + 1)
            parts[BOUND, reply] = max(parts[BOUND, reply], bound)
            total += parts[BOUND, reply]
            if total >= best:
                break
        if message[WORK_LEFT] < 0:
            return limit
        if total < best:
            best = total
            if depth == 0:
                message[GUESS] = search.guesses[guess]
        if best <= floor:
            break
        if count >= SYMMETRY_SIZE:
            if symmetries < 0:
                symmetries = find_symmetries(search, codes, search.symmetries[depth])
            strike_out_twins(search, search.symmetries[depth, :symmetries], bounds, guess)
    return remember(search.known, key, best, best < limit)

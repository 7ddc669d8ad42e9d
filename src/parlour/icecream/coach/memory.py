"""How the coach's kernels lay out their block of memory."""

from typing import NamedTuple

import numpy as np

from parlour.icecream.coach import messages
from parlour.kernels.lanes import Lanes, loader, zeros
from parlour.kernels.writing import Array, kernel, open_block, take

# Guesses are weighed this many at a time.
LANES = 64
load, zero_bytes, zero_words = (
    loader(Lanes(LANES, 8)),
    zeros(Lanes(LANES, 8)),
    zeros(Lanes(LANES, 16)),
)

MAX_DEPTH = 32
# Guesses whose bounds exceed the least by more than this are left unsorted.
ORDER_BUCKETS = 256
# The rows of `Search.parts[depth]`, which has a column for each reply.
SIZE, START, BOUND, KEY, QUEUE = range(5)


class Search(NamedTuple):
    """All the memory of a search. Guesses are numbered with the legal codes first."""

    message: Array
    flavour_count: int
    reply_count: int
    # How many guesses to try for each set. With fewer than all, a total is only an estimate.
    breadth: int
    # Left on the board. At least two.
    rows: int
    # replies[code, guess] stands for the pegs. The last reply is all brown.
    replies: Array
    # flavours[guess, place], counted from 0.
    flavours: Array
    # A guess's number, by its flavours read as the digits of one integer.
    numbers: Array
    # Every order of the places.
    shuffles: Array
    # A set's key is the sum of its codes' random keys.
    keys: Array
    # Pairs of a key and twice a lower bound, plus 1 if that bound is the total itself.
    known: Array
    # By depth.
    codes: Array
    bounds: Array
    order: Array
    parts: Array
    symmetries: Array
    # Scratch.
    tile: Array
    fans: Array
    tally: Array


@kernel
def lay_out(address: int, size: int) -> Search:
    message = open_block(address, size)
    length, flavours = message[messages.LENGTH], message[messages.FLAVOURS]
    codes, guesses = message[messages.CODES], message[messages.GUESSES]
    shuffles = message[messages.SHUFFLES]
    replies = (length + 1) * (length + 2) // 2
    if message[messages.BY_PLACE]:
        replies = 1
        for _ in range(length):
            replies *= 3
    # Whole blocks of lanes, and an odd number of them: with a power of two, a column's bytes would
    # all compete for the same few lines of the cache.
    width = ((guesses + LANES - 1) // LANES | 1) * LANES
    return Search(
        message=message,
        flavour_count=flavours,
        reply_count=replies,
        breadth=message[messages.BREADTH],
        rows=message[messages.ROWS],
        replies=take(message, (codes, width), np.uint8),
        flavours=take(message, (guesses, length), np.uint8),
        numbers=take(message, (guesses,), np.uint16),
        shuffles=take(message, (shuffles, length), np.uint8),
        keys=take(message, (codes,), np.int64),
        known=take(message, (2 * message[messages.SLOTS],), np.int64),
        codes=take(message, (MAX_DEPTH + 1, codes), np.uint16),
        bounds=take(message, (MAX_DEPTH, width), np.uint16),
        order=take(message, (MAX_DEPTH, 2 * guesses), np.uint16),
        parts=take(message, (MAX_DEPTH, QUEUE + 1, replies), np.int64),
        symmetries=take(message, (MAX_DEPTH, shuffles + flavours, length + flavours), np.uint8),
        tile=take(message, (max(codes, length) * LANES,), np.uint8),
        fans=take(message, (width,), np.uint16),
        tally=take(message, (max(guesses, ORDER_BUCKETS + 1),), np.int32),
    )

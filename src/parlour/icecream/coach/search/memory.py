"""How the coach's kernel lays out its block of memory. The two kinds of search take turns in it."""

from typing import NamedTuple

import numpy as np

from parlour.icecream.coach.search import messages
from parlour.icecream.coach.search.messages import ENDLESS, MOST_BREADTH, MOST_SAMPLE, ROOM, WORDS
from parlour.kernels.lanes import Lanes, loader, zeros
from parlour.kernels.writing import Array, inlined, kernel, open_block, take, view

# Guesses are weighed this many at a time.
LANES = 64
load, load_wide = loader(Lanes(LANES, 8)), loader(Lanes(LANES, 32))
zero_bytes, zero_words, zero_wide = (zeros(Lanes(LANES, bits)) for bits in (8, 16, 32))

MOST_PLACES, MOST_FLAVOURS = 6, 10
MAX_DEPTH = 32
# Guesses whose bounds exceed the least by more than this are left unsorted.
ORDER_BUCKETS = 256
# The rows of `Search.parts[depth]`, which has a column for each reply.
SIZE, START, BOUND, KEY, QUEUE = range(5)
# So many guesses are ranked closely for each that is played out.
FINALISTS = 16
# The columns of `Playout.choices[depth]`.
CHOICE, SCORE, SHAPE = range(3)


class Question(NamedTuple):
    message: Array
    length: int
    flavours: int
    by_place: bool
    # There is a number for each way to give pegs. The last is all brown.
    reply_count: int
    # How many rows the flavours make, and a bit for each.
    size: int
    bits: Array
    # The address of what follows the bits.
    rest: int
    # To `take` memory from.
    block: Array
    # These outlast a question: the legal guesses in a fixed random order, and before them a word
    # for their rules and one for their number.
    dealt: Array
    deck: Array


class Search(NamedTuple):
    """All the memory of an exact search. Its guesses are numbered, with the set's codes first."""

    message: Array
    length: int
    flavour_count: int
    # A bit for each flavour that is in none of the guesses.
    left_out: int
    reply_count: int
    # Left on the board. At least two.
    rows: int
    # Whether every code must be cracked within them.
    strict: bool
    # replies[code, guess] stands for the pegs.
    replies: Array
    # Packed.
    guesses: Array
    # A guess's number or ENDLESS, by its flavours read as the digits of one integer.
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


class Playout(NamedTuple):
    """All the memory of an estimate. Its codes and guesses are packed."""

    question: Question
    typical: Array
    # Two stacks: the sets that are being played, and the trees that are being grown.
    codes: Array
    tree: Array
    # By depth.
    choices: Array
    sizes: Array
    # Scratch.
    candidates: Array
    heap: Array
    planes: Array
    tile: Array
    scores: Array
    tally: Array


@kernel
def variable(value: int) -> int:
    """For each constant that a kernel is called with, Numba would compile it again."""
    return int(np.int64(value))


@kernel
def power(base: int, exponent: int) -> int:
    result = 1
    for _ in range(exponent):
        result *= base
    return result


@kernel
def read_question(address: int, size: int) -> Question:
    message = view(address, (ROOM // 8,), np.int64)
    length, flavours = message[messages.LENGTH], message[messages.FLAVOURS]
    by_place, rows = message[messages.BY_PLACE] != 0, power(flavours, length)
    block = open_block(address + ROOM, size - ROOM)
    return Question(
        message=message,
        length=length,
        flavours=flavours,
        by_place=by_place,
        reply_count=power(3, length) if by_place else (length + 1) * (length + 2) // 2,
        size=rows,
        bits=view(address + 8 * WORDS, (rows // 8 + 1,), np.uint8),
        rest=address + 8 * (WORDS + rows // 64 + 1),
        block=block,
        dealt=take(block, (2,), np.int64),
        deck=take(block, (MOST_FLAVOURS**MOST_PLACES + LANES,), np.uint32),
    )


@inlined
def guess_lists(question: Question) -> tuple[Array, Array]:
    """`Search.guesses` and `Search.numbers`, which decide the size of the rest."""
    guesses = take(question.block, (ENDLESS + 2 * LANES,), np.uint32)
    return guesses, take(question.block, (question.size,), np.uint16)


@kernel
def table_width(guesses: int) -> int:
    """Whole blocks of lanes, and an odd number of them.

    With a power of two, a column's bytes would all compete for the same few lines of the cache.
    """
    return ((guesses + LANES - 1) // LANES | 1) * LANES


@kernel
def lay_out_search(question: Question, guesses: Array, numbers: Array, left_out: int) -> Search:
    message, block, length = question.message, question.block, question.length
    codes, width = message[messages.CODES], table_width(len(guesses))
    replies, shuffles = min(question.reply_count, 256), 1
    for place in range(length):
        shuffles *= place + 1
    symmetries = (MAX_DEPTH, shuffles + question.flavours, length + question.flavours)
    return Search(
        message=message,
        length=length,
        flavour_count=question.flavours,
        left_out=left_out,
        reply_count=replies,
        rows=message[messages.ROWS],
        strict=message[messages.LATE] > 1,
        replies=take(block, (codes, width), np.uint8),
        guesses=guesses,
        numbers=numbers,
        shuffles=view(question.rest, (shuffles, length), np.uint8),
        keys=take(block, (codes,), np.int64),
        known=take(block, (2 * message[messages.SLOTS],), np.int64),
        codes=take(block, (MAX_DEPTH + 1, codes), np.uint16),
        bounds=take(block, (MAX_DEPTH, width), np.uint16),
        order=take(block, (MAX_DEPTH, 2 * len(guesses)), np.uint16),
        parts=take(block, (MAX_DEPTH, QUEUE + 1, replies), np.int64),
        symmetries=take(block, symmetries, np.uint8),
        tile=take(block, ((codes + MOST_PLACES + MOST_FLAVOURS) * LANES,), np.uint8),
        fans=take(block, (width,), np.uint16),
        tally=take(block, (len(guesses) + ORDER_BUCKETS + question.reply_count,), np.int32),
    )


@kernel
def lay_out_playout(question: Question, stacks: int) -> Playout:
    """Each stack has room for that many items."""
    block, candidates = question.block, MOST_SAMPLE + messages.MOST_TYPICAL + 2 * LANES
    return Playout(
        question=question,
        typical=view(question.rest, (messages.MOST_TYPICAL + 1,), np.int32),
        codes=take(block, (question.message[messages.CODES] + stacks,), np.uint32),
        tree=take(block, (stacks,), np.int64),
        choices=take(block, (MAX_DEPTH, MOST_BREADTH + 1, SHAPE + 1), np.int64),
        sizes=take(block, (MAX_DEPTH, question.reply_count), np.int64),
        candidates=take(block, (candidates,), np.uint32),
        heap=take(block, (candidates // 8 + FINALISTS * MOST_BREADTH,), np.int64),
        planes=take(block, ((MOST_PLACES + MOST_FLAVOURS) * LANES,), np.uint8),
        tile=take(block, (512 * LANES,), np.uint8),
        scores=take(block, (LANES,), np.uint32),
        tally=take(block, (max(question.reply_count, MOST_PLACES * MOST_FLAVOURS),), np.int64),
    )

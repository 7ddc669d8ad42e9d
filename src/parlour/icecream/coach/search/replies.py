"""Kernels that work out pegs, for one guess or for 64 at a time.

A *reply* is a number for the pegs. Pooled, it counts the browns on from 0, 1, 3, 6… for 0, 1, 2, 3…
pegs in all. By place, it has a digit in base 3 for each: 0 for no peg, 1 for beige, 2 for brown.
"""

from typing import Any

import numpy as np

from parlour.icecream.coach.search.memory import (
    LANES,
    MOST_PLACES,
    Question,
    Search,
    load,
    load_wide,
    zero_bytes,
)
from parlour.kernels import WORK_LEFT
from parlour.kernels.lanes import equal, excess, low_bytes, smaller, store
from parlour.kernels.writing import Array, kernel, view


@kernel
def flavour_at(row: int, place: int, length: int) -> int:
    return row >> 4 * (length - 1 - place) & 15


@kernel
def reply_to(guess: int, code: int, length: int, by_place: bool) -> int:
    # How often the code has each flavour out of its place, in four bits each.
    spare = 0
    for place in range(length):
        hidden = flavour_at(code, place, length)
        spare += (hidden != flavour_at(guess, place, length)) << 4 * hidden
    digits = browns = pegs = 0
    for place in range(length):
        tried = flavour_at(guess, place, length)
        brown = 0 + (tried == flavour_at(code, place, length))
        beige = (spare >> 4 * tried & 15 != 0) & ~brown
        spare -= beige << 4 * tried
        digits, browns, pegs = 3 * digits + 2 * brown + beige, browns + brown, pegs + brown + beige
    return digits if by_place else (pegs * (pegs + 1) >> 1) + browns


@kernel
def spread_places(guesses: Array, start: int, length: int, planes: Array) -> None:
    """The first planes have the flavour that each guess of a block has at a place."""
    block = load_wide(guesses, start)
    for pair in range(0, length, 2):
        both = low_bytes(block >> 4 * pair)
        store(planes[(length - 1 - pair) * LANES :], both & 15)
        if pair + 1 < length:
            store(planes[(length - 2 - pair) * LANES :], both >> 4)


@kernel
def spread(guesses: Array, start: int, length: int, flavours: int, planes: Array) -> None:
    """The other planes have how often each guess has a flavour."""
    spread_places(guesses, start, length, planes)
    for flavour in range(flavours):
        times = zero_bytes()
        for place in range(length):
            times += equal(load(planes, place * LANES), flavour)
        store(planes[(MOST_PLACES + flavour) * LANES :], times)


@kernel
def pooled(planes: Array, code: int, length: int) -> Any:
    replies, pegs, seen = zero_bytes(), zero_bytes(), 0
    for place in range(length):
        flavour = flavour_at(code, place, length)
        replies += equal(load(planes, place * LANES), flavour)
        times = load(planes, (MOST_PLACES + flavour) * LANES)
        pegs += smaller(excess(times, seen >> 4 * flavour & 15), 1)
        seen += 1 << 4 * flavour
    for _ in range(length):
        replies += pegs
        pegs = excess(pegs, 1)
    return replies


@kernel
def by_place(planes: Array, code: int, length: int) -> Any:
    """With six places, the replies wrap around."""
    replies = zero_bytes()
    for place in range(length):
        tried, in_code, claimed = load(planes, place * LANES), zero_bytes(), zero_bytes()
        for other in range(length):
            hidden = flavour_at(code, other, length)
            in_code += equal(tried, hidden)
            # The same flavour has first claim anywhere to the left, but to the right only if brown.
            rival = load(planes, other * LANES)
            if other < place:
                claimed += equal(rival, tried)
            elif other > place:
                claimed += smaller(equal(rival, tried), equal(rival, hidden))
        brown = equal(tried, flavour_at(code, place, length))
        replies += replies + replies + brown + smaller(excess(in_code, claimed) + brown, 1)
    return replies


@kernel
def answer_block(question: Question, planes: Array, codes: Array, into: Array, step: int) -> None:
    """Put each code's replies to a block of guesses that far after the last code's."""
    for index in range(len(codes)):
        if question.by_place:
            store(into[index * step :], by_place(planes, codes[index], question.length))
        else:
            store(into[index * step :], pooled(planes, codes[index], question.length))


@kernel
def count_two(tile: Array, start: int, end: int, reply: int, reply_count: int) -> tuple[Any, Any]:
    """How many of those codes give an even reply, and how many the next, for a block of guesses.

    The last but one, a lone beige among browns, is never given. So it is passed over.
    """
    following = reply + 1 + (reply + 3 == reply_count)
    first, second = zero_bytes(), zero_bytes()
    for index in range(start, end):
        replies = load(tile, index * LANES)
        first += equal(replies, reply)
        second += equal(replies, following)
    return first, second


@kernel
def fill_table(question: Question, search: Search) -> None:
    (count, width), guesses = search.replies.shape, search.guesses
    if question.reply_count > 256:
        fill_table_with_labels(question, search)
        return
    table = view(search.replies.ctypes.data, (count * width,), np.uint8)
    for block in range(0, width, LANES):
        spread(guesses, block, question.length, question.flavours, search.tile)
        answer_block(question, search.tile, guesses[:count], table[block:], width)


@kernel
def fill_table_with_labels(question: Question, search: Search) -> None:
    """There are more replies than a byte holds, so each guess numbers those that it gets."""
    (count, width), labels = search.replies.shape, search.tally
    search.message[WORK_LEFT] -= width * (16 * count + question.reply_count // 4)
    for guess in range(width if search.message[WORK_LEFT] >= 0 else 0):
        for reply in range(question.reply_count):
            labels[reply] = -1
        labels[question.reply_count - 1], used = 255, 0
        for code in range(count):
            reply = reply_to(
                search.guesses[guess], search.guesses[code], question.length, question.by_place
            )
            if labels[reply] < 0:
                labels[reply], used = used, used + 1
            search.replies[code, guess] = labels[reply]
        if used > 255:
            search.message[WORK_LEFT] = -1

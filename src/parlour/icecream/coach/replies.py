"""Kernels that work out the reply of every code to every guess, 64 guesses at a time."""

from typing import Any

from parlour.icecream.coach.memory import LANES, Search, load, zero_bytes
from parlour.icecream.coach.messages import BY_PLACE
from parlour.kernels.lanes import equal, excess, smaller, store
from parlour.kernels.writing import Array, kernel, stir


@kernel
def pooled(guesses: Array, code: Array) -> Any:
    """Counts the browns on from 0, 1, 3, 6… for 0, 1, 2, 3… pegs in all."""
    replies, pegs = zero_bytes(), zero_bytes()
    for place in range(len(code)):
        in_guess, earlier = zero_bytes(), 0
        for other in range(len(code)):
            in_guess += equal(load(guesses, other * LANES), code[place])
            earlier += other < place and code[other] == code[place]
        pegs += smaller(excess(in_guess, earlier), 1)
        replies += equal(load(guesses, place * LANES), code[place])
    for fewer in range(len(code)):
        replies += excess(pegs, fewer)
    return replies


@kernel
def by_place(guesses: Array, code: Array) -> Any:
    """A digit in base 3 for each place: 0 for no peg, 1 for beige and 2 for brown."""
    replies = zero_bytes()
    for place in range(len(code)):
        tried, in_code, claimed = load(guesses, place * LANES), zero_bytes(), zero_bytes()
        for other in range(len(code)):
            in_code += equal(tried, code[other])
            # The same flavour has first claim anywhere to the left, but to the right only if brown.
            rival = load(guesses, other * LANES)
            if other < place:
                claimed += equal(rival, tried)
            elif other > place:
                claimed += smaller(equal(rival, tried), equal(rival, code[other]))
        brown = equal(tried, code[place])
        replies += replies + replies + brown + smaller(excess(in_code, claimed) + brown, 1)
    return replies


@kernel
def fill_table(search: Search, given: Array) -> None:
    (guesses, length), flavours, tile = search.flavours.shape, search.flavours, search.tile
    for guess in range(guesses):
        digits = 0
        for place in range(length):
            flavours[guess, place] = given[guess * length + place]
            digits = digits * search.flavour_count + flavours[guess, place]
        search.numbers[digits] = guess
    for shuffle in range(len(search.shuffles)):
        for place in range(length):
            search.shuffles[shuffle, place] = given[(guesses + shuffle) * length + place]
    for code in range(len(search.keys)):
        search.keys[code] = stir(stir(code + 1))

    for block in range(0, search.replies.shape[1], LANES):
        for place in range(length):
            for guess in range(block, block + LANES):
                # The padding guesses a flavour that no code has.
                flavour = flavours[guess, place] if guess < guesses else search.flavour_count
                tile[place * LANES + guess - block] = flavour
        for code in range(len(search.replies)):
            if search.message[BY_PLACE]:
                store(search.replies[code, block:], by_place(tile, flavours[code]))
            else:
                store(search.replies[code, block:], pooled(tile, flavours[code]))

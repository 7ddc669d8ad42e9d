"""Kernels that pick a few promising guesses for a set, with no table and no proof.

A guess's *score* is the sum of the typical totals of its parts, so less is better. Many guesses are
scored roughly on a few of the codes, the best of them on more, and the last few closely.
"""

from typing import Any

from parlour.icecream.coach.search.listing import list_sample, twin_flavours
from parlour.icecream.coach.search.memory import (
    CHOICE,
    FINALISTS,
    LANES,
    SCORE,
    SHAPE,
    Playout,
    load,
    variable,
    zero_bytes,
    zero_wide,
    zero_words,
)
from parlour.icecream.coach.search.messages import MOST_TYPICAL, UNIT
from parlour.icecream.coach.search.replies import answer_block, count_two, reply_to, spread
from parlour.kernels import WORK_LEFT
from parlour.kernels.lanes import equal, excess, smaller, some, store
from parlour.kernels.writing import Array, kernel, stir

# An item of the heap has a guess in its low bits, above them its place in the list, then its score.
ORDER_BIT, SCORE_BIT = 24, 42
GUESS_MASK = 2**ORDER_BIT - 1


@kernel
def handful(playout: Playout) -> int:
    """How many codes are counted at once, in a byte. With many replies, each pair is compared."""
    return 255 if playout.question.reply_count < 64 else 128


@kernel
def rough_scores(playout: Playout, codes: Array) -> Any:
    """For the guesses in the planes, above the score of a guess that tells all the codes apart."""
    question, tile, typical, count = playout.question, playout.tile, playout.typical, len(codes)
    answer_block(question, playout.planes, codes, tile, LANES)
    counted, by_pairs = tile[count * LANES :], 2 * count < 3 * question.reply_count
    # For each reply, how many codes give it. Or for each code, how many so far give its reply.
    lines = count if by_pairs else question.reply_count & ~1
    for line in range(0, lines, 1 if by_pairs else 2):
        if by_pairs:
            size, replies = zero_bytes(), load(tile, line * LANES)
            for index in range(line + 1):
                size += equal(load(tile, index * LANES), replies)
        else:
            size, following = count_two(tile, variable(0), count, line, question.reply_count)
            store(counted[(line + 1) * LANES :], following)
        store(counted[line * LANES :], size)

    # The typical total is taken as straight between a few sizes, and steeper after each.
    scores, bend, slope, most = zero_words(), 1, UNIT, 1 if by_pairs else 255
    while bend <= count // 3 + 1:
        next_bend = bend + (bend + 1) // 2
        steeper = (typical[next_bend] - typical[bend]) // (next_bend - bend)
        past = zero_bytes()
        for line in range(lines):
            past += smaller(excess(load(counted, line * LANES), bend), most)
        scores += (zero_words() + past) * (steeper - slope)
        bend, slope = next_bend, steeper
    return scores


@kernel
def sink(heap: Array, item: int) -> None:
    """Put an item in the place of the greatest, which is always the first."""
    place = 0
    while 2 * place + 1 < len(heap):
        child = 2 * place + 1
        child += child + 1 < len(heap) and heap[child + 1] > heap[child]
        if heap[child] <= item:
            break
        heap[place], place = heap[child], child
    heap[place] = item


@kernel
def keep_best(playout: Playout, codes: Array, count: int, keep: int, winners: int) -> int:
    """Cut the candidates down by their rough scores. The first few of them could be the code."""
    question, candidates, heap = playout.question, playout.candidates, playout.heap[:keep]
    handfuls, empty = (len(codes) - 1) // handful(playout) + 1, 2**62
    for place in range(keep):
        heap[place] = empty
    for block in range(0, count, LANES):
        spread(candidates, block, question.length, question.flavours, playout.planes)
        scores = zero_wide()
        for turn in range(handfuls):
            start, end = turn * len(codes) // handfuls, (turn + 1) * len(codes) // handfuls
            scores += rough_scores(playout, codes[start:end])
        question.message[WORK_LEFT] -= 32 * (len(codes) + 8)
        if block >= winners and not some(excess(zero_wide() + (heap[0] >> SCORE_BIT), scores)):
            continue
        store(playout.scores, scores)
        perfect = False
        for index in range(block, min(block + LANES, count)):
            score = playout.scores[index - block]
            perfect |= score == 0
            score += UNIT * (index >= winners)
            item = score << SCORE_BIT | index << ORDER_BIT | candidates[index]
            if item < heap[0]:
                sink(heap, item)
        if perfect and block + LANES >= winners:
            break
    kept = 0
    for item in heap:
        candidates[kept] = item & GUESS_MASK
        kept += item != empty
    return kept


@kernel
def count_parts(playout: Playout, codes: Array, guess: int, sizes: Array) -> None:
    question = playout.question
    for reply in range(question.reply_count):
        sizes[reply] = 0
    for code in codes:
        sizes[reply_to(guess, code, question.length, question.by_place)] += 1


@kernel
def choose(playout: Playout, codes: Array, count: int, breadth: int, depth: int) -> int:
    """Put the best candidates in order. Of those whose parts have the same sizes, one will do."""
    choices, sizes, chosen = playout.choices[depth], playout.sizes[depth], 0
    for guess in playout.candidates[:count]:
        count_parts(playout, codes, guess, sizes)
        score, shape, useless = 0, 0, False
        # The last reply is all brown.
        for size in sizes[:-1]:
            score, shape = score + playout.typical[size], stir(shape + size)
            useless |= size == len(codes)
        for place in range(chosen):
            useless |= choices[place, SHAPE] == shape
        if useless:
            continue
        place = chosen
        while place and choices[place - 1, SCORE] > score:
            for column in (CHOICE, SCORE, SHAPE):
                choices[place, column] = choices[place - 1, column]
            place -= 1
        choices[place, CHOICE], choices[place, SCORE], choices[place, SHAPE] = guess, score, shape
        chosen = min(chosen + 1, breadth)
    return chosen


@kernel
def rank(playout: Playout, codes: Array, sample: int, breadth: int, depth: int) -> int:
    """Fill in the choices at this depth from about `sample` guesses. Returns how many there are."""
    winners = min(len(codes), sample, handful(playout))
    for index in range(winners):
        playout.candidates[index] = codes[index]
    count = list_sample(playout, twin_flavours(playout, codes), winners, winners + sample)
    codes, seen, finalists = codes[:MOST_TYPICAL], handful(playout), FINALISTS * breadth
    while count > finalists:
        keep = finalists if seen >= len(codes) else max(count // 8, finalists)
        whole = len(codes) <= handful(playout)
        count = keep_best(playout, codes[:seen], count, keep, winners if whole else 0)
        seen *= 4
    return choose(playout, codes, count, breadth, depth)

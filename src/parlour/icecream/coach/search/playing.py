"""Kernels that grow a whole strategy for a set, by playing out its most promising guesses."""

from parlour.icecream.coach.search.memory import CHOICE, MAX_DEPTH, Playout
from parlour.icecream.coach.search.messages import (
    BREADTH,
    COUNT,
    DEPTH_BIT,
    FIRST_BREADTH,
    FIRST_SAMPLE,
    GUESS,
    LATE,
    REPLY_BIT,
    ROWS,
    SAMPLE,
)
from parlour.icecream.coach.search.ranking import count_parts, rank
from parlour.icecream.coach.search.replies import reply_to
from parlour.kernels import WORK_LEFT
from parlour.kernels.writing import Array, kernel


@kernel
def obvious_guess(playout: Playout, codes: Array, clashes_allowed: int) -> int:
    """One of the codes that tells the others apart, or failing that all but two. Else -1."""
    question, seen, found = playout.question, playout.tally, -1
    for reply in range(question.reply_count):
        seen[reply] = -1
    for guess in codes:
        clashes = 0
        for code in codes:
            reply = reply_to(guess, code, question.length, question.by_place)
            clashes += seen[reply] == guess
            seen[reply] = guess
            if clashes > clashes_allowed:
                break
        else:
            if clashes == 0:
                return int(0 + guess)
            found, clashes_allowed = guess, 0
    return found


@kernel
def list_choices(playout: Playout, codes: Array, depth: int) -> int:
    message, guess = playout.question.message, -1
    if depth == 0 and message[GUESS] >= 0:
        guess = message[GUESS]
    elif len(codes) <= 2 or depth + 1 == message[ROWS]:
        guess = codes[0]
    elif len(codes) <= playout.question.reply_count:
        guess = obvious_guess(playout, codes, 0 + (message[ROWS] - depth > 2))
    if guess >= 0:
        playout.choices[depth, 0, CHOICE] = guess
        return 1
    sample = message[SAMPLE] if depth else message[FIRST_SAMPLE]
    breadth = message[BREADTH] if depth else message[FIRST_BREADTH]
    return rank(playout, codes, sample, breadth, depth)


@kernel
def split(playout: Playout, codes: Array, guess: int, sizes: Array, into: Array) -> None:
    question, starts, end = playout.question, playout.tally, 0
    for reply in range(question.reply_count):
        starts[reply], end = end, end + sizes[reply]
    for code in codes:
        reply = reply_to(guess, code, question.length, question.by_place)
        into[starts[reply]] = code
        starts[reply] += 1


@kernel
def play(playout: Playout, start: int, count: int, free: int, limit: int, depth: int) -> int:
    """The least total found for the codes from `start`, or the limit if none is under it.

    Its tree goes on top of the others. The stack of codes is unused from `free` on.
    """
    message, tree, sizes = playout.question.message, playout.tree, playout.sizes[depth]
    codes, root = playout.codes[start : start + count], message[COUNT]
    if depth + 1 == MAX_DEPTH or free + count > len(playout.codes) or root + 4 * count > len(tree):
        message[WORK_LEFT] = -1
    if message[WORK_LEFT] < 0:
        return limit
    if count == 1 and depth:
        tree[root], message[COUNT] = codes[0] | depth << DEPTH_BIT, root + 1
        return 1

    best, end, choices = limit, root, playout.choices[depth]
    for choice in range(list_choices(playout, codes, depth)):
        guess = choices[choice, CHOICE]
        count_parts(playout, codes, guess, sizes)
        tree[end], message[COUNT] = guess | depth << DEPTH_BIT, end + 1
        # The last reply is all brown.
        total, parts = count, sizes[:-1]
        last_row = depth + 1 == message[ROWS]
        for size in parts:
            total += size * message[LATE] if last_row else max(2 * size - 1, 0)
        if total < best and not last_row:
            split(playout, codes, guess, sizes, playout.codes[free:])
            part = free
            for reply in range(len(parts)):
                if parts[reply] and total < best:
                    total, node = total - (2 * parts[reply] - 1), message[COUNT]
                    total += play(
                        playout, part, parts[reply], free + count, best - total, depth + 1
                    )
                    tree[node] |= reply << REPLY_BIT
                part += parts[reply]
        if total < best:
            for node in range(end, message[COUNT]):
                tree[root + node - end] = tree[node]
            best, end = total, root + message[COUNT] - end
    message[COUNT] = end
    return best

"""The entries of the coach's kernel. `messages.py` says what they are given."""

from parlour.icecream.coach.search.exact import solve
from parlour.icecream.coach.search.listing import deal_guesses, list_all, list_codes, shuffle
from parlour.icecream.coach.search.memory import (
    CHOICE,
    MAX_DEPTH,
    Playout,
    Question,
    guess_lists,
    lay_out_playout,
    lay_out_search,
    read_question,
    variable,
)
from parlour.icecream.coach.search.messages import (
    CODES,
    COUNT,
    FIRST_BREADTH,
    FIRST_SAMPLE,
    GUESS,
    LIMIT,
    MOST_TYPICAL,
    TABLE,
    TOTAL,
    WORDS,
)
from parlour.icecream.coach.search.playing import play
from parlour.icecream.coach.search.ranking import count_parts, rank
from parlour.icecream.coach.search.replies import fill_table
from parlour.kernels import WORK_LEFT
from parlour.kernels.writing import entry, kernel, stir


@entry
def find_best(address: int, size: int) -> None:
    """Search exactly. The codes are few enough to list, and every order of the places follows."""
    question = read_question(address, size)
    message, count = question.message, question.message[CODES]
    guesses, numbers = guess_lists(question)
    listed, left_out = list_all(question, guesses, numbers, message[TABLE])
    if not listed:
        message[WORK_LEFT] = -1
        return
    search = lay_out_search(question, guesses[:listed], numbers, left_out)
    fill_table(question, search)
    if message[WORK_LEFT] < 0:
        return
    # Starting afresh makes the work, and so the answer, the same whatever was asked before.
    for slot in range(len(search.known)):
        search.known[slot] = 0
    codes, key = search.codes[MAX_DEPTH], 0
    for code in range(count):
        codes[code], search.keys[code] = code, stir(stir(code + 1))
        key += search.keys[code]
    message[TOTAL] = solve(search, codes, key, message[LIMIT], search.reply_count - 1, variable(0))


@kernel
def begin_playout(question: Question, stacks: int) -> Playout:
    """With no stacks, only the sample that a ranking reads is shuffled."""
    playout = lay_out_playout(question, stacks)
    deal_guesses(question)
    shuffle(playout.codes[: list_codes(question, playout.codes)], stacks + MOST_TYPICAL)
    return playout


@entry
def shortlist(address: int, size: int) -> None:
    """Answer with the most promising guesses, in order. After the bits come the typical totals."""
    question = read_question(address, size)
    message, playout = question.message, begin_playout(question, variable(0))
    codes = playout.codes[: message[CODES]]
    count = rank(playout, codes, message[FIRST_SAMPLE], message[FIRST_BREADTH], variable(0))
    for choice in range(count):
        message[WORDS + choice] = playout.choices[0, choice, CHOICE]
    message[COUNT] = count


@entry
def measure_parts(address: int, size: int) -> None:
    """Answer with how many codes give the guess each reply but the last."""
    question = read_question(address, size)
    message, playout = question.message, lay_out_playout(question, variable(0))
    codes = playout.codes[: list_codes(question, playout.codes)]
    count_parts(playout, codes, message[GUESS], playout.sizes[0])
    message[COUNT] = question.reply_count - 1
    for reply in range(message[COUNT]):
        message[WORDS + reply] = playout.sizes[0, reply]


@entry
def play_out(address: int, size: int) -> None:
    """Answer with a tree, if one is found under the limit. It is given what `shortlist` is."""
    question = read_question(address, size)
    message, count = question.message, question.message[CODES]
    playout = begin_playout(question, 16 * count + 4096)
    message[TOTAL] = play(playout, variable(0), count, count, message[LIMIT], variable(0))
    for node in range(message[COUNT]):
        message[WORDS + node] = playout.tree[node]

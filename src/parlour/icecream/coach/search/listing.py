"""Kernels that list a question's codes, and the guesses that are worth weighing."""

from parlour.icecream.coach.search.memory import (
    LANES,
    MOST_FLAVOURS,
    Playout,
    Question,
    load,
    table_width,
    zero_bytes,
)
from parlour.icecream.coach.search.messages import ENDLESS, GUESS_REPEATS
from parlour.icecream.coach.search.replies import flavour_at, spread_places
from parlour.kernels.lanes import equal, excess, store
from parlour.kernels.writing import Array, kernel, stir

# For each flavour, a *precedence* has four bits: a flavour that must come earlier in any guess
# that has it. That may be one which no guess has, or there may be no such demand.
BARRED, FREE = 14, 15
ALL_FREE = 16**MOST_FLAVOURS - 1


@kernel
def row_after(row: int, flavours: int) -> int:
    row, shift = row + 1, 0
    while row >> shift & 15 == flavours and shift < 24:
        row += 16 - flavours << shift
        shift += 4
    return row


@kernel
def is_in(bits: Array, number: int) -> bool:
    return bool(bits[number >> 3] >> (number & 7) & 1)


@kernel
def is_guess(row: int, length: int, repeats: bool, precedence: int) -> bool:
    seen, fine = 1 << FREE, 1
    for place in range(length):
        flavour = flavour_at(row, place, length)
        fine &= seen >> (precedence >> 4 * flavour & 15) & (repeats | ~seen >> flavour)
        seen |= 1 << flavour
    return fine != 0


@kernel
def list_codes(question: Question, into: Array) -> int:
    count = row = 0
    for number in range(question.size):
        if is_in(question.bits, number):
            into[count] = row
            count += 1
        row = row_after(row, question.flavours)
    return count


@kernel
def shuffle(rows: Array, count: int) -> None:
    """Draw that many to the front, in an order that is the same on every machine."""
    for index in range(min(count, len(rows))):
        other = index + ((stir(stir(index + 1)) >> 30) * (len(rows) - index) >> 32)
        rows[index], rows[other] = rows[other], rows[index]


@kernel
def deal_guesses(question: Question) -> None:
    repeats = question.message[GUESS_REPEATS] != 0
    rules = question.length << 8 | question.flavours << 1 | repeats
    if question.dealt[0] == rules:
        return
    count = row = 0
    for _ in range(question.size):
        question.deck[count] = row
        count += repeats or is_guess(row, question.length, repeats, ALL_FREE)
        row = row_after(row, question.flavours)
    shuffle(question.deck[:count], count)
    question.dealt[0], question.dealt[1] = rules, count


@kernel
def with_demand(precedence: int, flavour: int, earlier: int) -> int:
    return precedence ^ (FREE ^ earlier) << 4 * flavour


@kernel
def absent_flavours(question: Question, codes: Array) -> tuple[int, int]:
    """Flavours that no code has all get the same pegs, now and later, so one can stand for all.

    Returns that as a precedence, and a bit for each flavour that it bars.
    """
    present = 0
    for code in codes:
        for place in range(question.length):
            present |= 1 << flavour_at(code, place, question.length)
    precedence, barred, earlier = ALL_FREE, 0, FREE
    for flavour in range(question.flavours):
        if not present >> flavour & 1:
            precedence = with_demand(precedence, flavour, earlier)
            barred |= (earlier == BARRED) << flavour
            earlier = BARRED if question.message[GUESS_REPEATS] else flavour
    return precedence, barred


@kernel
def list_all(question: Question, guesses: Array, numbers: Array, room: int) -> tuple[int, int]:
    """For an exact search: the codes, and then every other guess that could do better.

    Returns how many there are, or 0 if there is no room for them, and the flavours left out.
    """
    codes = list_codes(question, guesses)
    precedence, barred = absent_flavours(question, guesses[:codes])
    repeats = question.message[GUESS_REPEATS] != 0
    code, count, row = 0, codes, 0
    for number in range(question.size):
        numbers[number] = ENDLESS
        if is_in(question.bits, number):
            numbers[number], code = code, code + 1
        elif is_guess(row, question.length, repeats, precedence):
            if count == ENDLESS:
                return 0, 0
            guesses[count], numbers[number], count = row, count, count + 1
        row = row_after(row, question.flavours)
    # The padding repeats the first guess.
    for guess in range(count, table_width(count)):
        guesses[guess] = guesses[0]
    return count if codes * table_width(count) <= room else 0, barred


@kernel
def twin_flavours(playout: Playout, codes: Array) -> int:
    """Flavours that can swap names and leave the set as it is need be tried in one order only."""
    question, marks = playout.question, playout.tally
    length, precedence = question.length, absent_flavours(question, codes)[0]
    for flavour in range(question.flavours):
        marks[flavour] = 0
    for code in codes:
        for place in range(length):
            marks[flavour_at(code, place, length)] += 1 << 8 * place
    # Among many codes, it is seldom by chance that two are as common at every place.
    many = len(codes) > 1000
    for flavour in range(question.flavours):
        for other in range(flavour - 1, -1, -1):
            alike = marks[other] == marks[flavour] != 0
            if alike and (many or can_swap(codes, length, flavour, other)):
                precedence = with_demand(precedence, flavour, other)
                break
    return precedence


@kernel
def can_swap(codes: Array, length: int, one: int, other: int) -> bool:
    change = 0
    for code in codes:
        swapped = 0
        for place in range(length):
            flavour = flavour_at(code, place, length)
            swapped = swapped << 4 | flavour ^ (one ^ other) * (flavour in (one, other))
        change ^= stir(stir(swapped + 1)) ^ stir(stir(code + 1))
    return change == 0


@kernel
def list_sample(playout: Playout, precedence: int, count: int, most: int) -> int:
    """Add guesses that keep to the precedence to the candidates, until there are enough."""
    question, planes, faults = playout.question, playout.planes, playout.tile
    # Where few keep to it, those few stand for many.
    for block in range(0, min(question.dealt[1], 8 * most), LANES):
        fault = zero_bytes()
        if precedence != ALL_FREE:
            spread_places(question.deck, block, question.length, planes)
        for flavour in range(question.flavours if precedence != ALL_FREE else 0):
            earlier = precedence >> 4 * flavour & 15
            if earlier != FREE:
                seen = zero_bytes()
                for place in range(question.length):
                    fault |= excess(equal(load(planes, place * LANES), flavour), seen)
                    seen |= equal(load(planes, place * LANES), earlier)
        store(faults, fault)
        for lane in range(min(LANES, question.dealt[1] - block)):
            playout.candidates[count] = question.deck[block + lane]
            count += 1 - faults[lane]
        if count >= most:
            break
    return count

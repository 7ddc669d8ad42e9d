"""The reply that every guess gets from every code, as one table of bytes."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from parlour.icecream.coach.lanes import LANES
from parlour.icecream.rules import BEIGE, BROWN, NO_PEG, Row, Rules
from parlour.refusal import TooLarge
from parlour.text import t

Bytes = NDArray[np.uint8]
# Codes by their numbers in a table, in rising order.
Codes = NDArray[np.uint16]

MAX_GUESSES = 4096
# A reply has to fit in a byte, and there are 3 ** length of them by place.
MAX_LENGTH_BY_PLACE = 5
# Rows of the table made at a time: few enough for NumPy's temporaries to stay in the cache.
_BATCH = 128


class Table:
    """Guesses are numbered with the legal codes first, so a code's number is also its guess's."""

    def __init__(self, rules: Rules) -> None:
        _check_size(rules)
        self.rules = rules
        shape = (rules.flavours,) * rules.length
        rows = np.indices(shape, dtype=np.uint8).reshape(rules.length, -1)
        legal = np.array([rules.allows(guess) for guess in rules.guesses()])
        order = np.argsort(~legal, kind="stable")
        self.codes: Codes = np.arange(legal.sum(), dtype=np.uint16)
        # flavours[guess, place], counted from 0.
        self.flavours: Bytes = np.ascontiguousarray(rows.T[order])
        # A guess's number, by its flavours read as the digits of one integer.
        self.numbers: Codes = np.argsort(order).astype(np.uint16)
        self.reply_count = self.reply(BROWN * rules.length) + 1
        # Padded to whole blocks of lanes, and to an odd number of them: with a power of two, a
        # column's bytes would all compete for the same few lines of the cache.
        blocks = -(-len(order) // LANES) | 1
        # The padding guesses a flavour that no code has.
        guesses = np.full((rules.length, blocks * LANES), rules.flavours, np.uint8)
        guesses[:, : len(order)] = self.flavours.T
        self.replies: Bytes = aligned(len(self.codes), blocks * LANES)
        judge = _by_place if rules.positional else _pooled
        for start in range(0, len(self.codes), _BATCH):
            batch = self.codes[start : start + _BATCH]
            self.replies[start : start + _BATCH] = judge(rules, self.flavours[batch], guesses)

    def number(self, guess: str) -> int:
        index = 0
        for digit in guess:
            index = index * self.rules.flavours + int(digit) - 1
        return int(self.numbers[index])

    def text(self, guess: int) -> str:
        return "".join(self.rules.digits[flavour] for flavour in self.flavours[guess])

    def reply(self, pegs: str) -> int:
        """Replies count from 0 for no pegs, up to all brown."""
        if self.rules.positional:
            return sum((NO_PEG, BEIGE, BROWN).index(peg) * 3**at for at, peg in enumerate(pegs))
        shared = len(pegs) - pegs.count(NO_PEG)
        return shared * (shared + 1) // 2 + pegs.count(BROWN)

    def fits(self, row: Row) -> NDArray[np.bool_]:
        """For each code, whether it would have given this row its pegs."""
        return np.equal(self.replies[:, self.number(row.guess)], self.reply(row.pegs))

    def fitting(self, rows: Iterable[Row]) -> Codes:
        codes = self.codes
        for row in rows:
            codes = codes[self.replies[codes, self.number(row.guess)] == self.reply(row.pegs)]
        return codes

    def split(self, codes: Codes, guess: int) -> list[Codes]:
        """The codes by their reply to a guess, but for the one that it cracks."""
        others = codes[codes != guess]
        replies = self.replies[others, guess]
        return [others[replies == reply] for reply in np.unique(replies)]


@lru_cache(maxsize=7)
def table_for(rules: Rules) -> Table:
    return Table(rules)


def _check_size(rules: Rules) -> None:
    if (guesses := rules.flavours**rules.length) > MAX_GUESSES:
        raise TooLarge(
            t(
                "The coach can weigh at most {most} guesses, but these rules allow {count}.",
                most=MAX_GUESSES,
                count=guesses,
            )
        )
    if rules.positional and rules.length > MAX_LENGTH_BY_PLACE:
        raise TooLarge(t("With pegs by place, the coach handles codes of at most five places."))


def aligned(height: int, width: int) -> Bytes:
    """An empty table whose blocks of lanes do not straddle lines of the cache."""
    memory = np.empty(height * width + LANES, np.uint8)
    start = -memory.ctypes.data % LANES
    return memory[start : start + height * width].reshape(height, width)


def _pooled(rules: Rules, codes: Bytes, guesses: Bytes) -> Bytes:
    shared = np.zeros((len(codes), guesses.shape[1]), np.uint8)
    counts = np.arange(rules.length + 1, dtype=np.uint8)[:, None]
    for flavour in range(rules.flavours):
        in_code = (codes == flavour).sum(axis=1)
        in_guess = (guesses == flavour).sum(axis=0, dtype=np.uint8)
        shared += np.minimum(counts, in_guess)[in_code]
    replies = shared * (shared + 1) // 2
    for place in range(rules.length):
        replies += (codes[:, place, None] == guesses[place]).view(np.uint8)
    return replies


def _by_place(rules: Rules, codes: Bytes, guesses: Bytes) -> Bytes:
    places = range(rules.length)
    brown = [codes[:, place, None] == guesses[place] for place in places]
    replies = np.zeros(brown[0].shape, np.uint8)
    for place in places:
        in_code = np.zeros_like(replies)
        claimed = np.zeros_like(replies)
        for other in places:
            in_code += (codes[:, other, None] == guesses[place]).view(np.uint8)
            # The same flavour has first claim anywhere to the left, but to the right only if brown.
            same = guesses[other] == guesses[place]
            if other != place:
                claimed += (same if other < place else same & brown[other]).view(np.uint8)
        earned = (in_code > claimed) | brown[place]
        replies += (earned.view(np.uint8) + brown[place].view(np.uint8)) * np.uint8(3**place)
    return replies

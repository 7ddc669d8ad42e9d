"""Which codes give which pegs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from parlour.core.text import t
from parlour.icecream.rules import BEIGE, BROWN, NO_PEG, Row, Rules
from parlour.refusal import TooLarge

# A set of codes, with one bit for each code of the grid.
Codes = int

MAX_GUESSES = 4096
# The kernels hold pegs in a byte, and there are 3 ** length of them by place.
MAX_LENGTH_BY_PLACE = 5


class PegGrid:
    """Guesses are numbered with the legal codes first, so a code's number is also its guess's."""

    def __init__(self, rules: Rules) -> None:
        _check_size(rules)
        self.rules = rules
        self.codes = rules.codes()
        self.guesses = list(dict.fromkeys(self.codes + rules.guesses()))
        self._numbers = {guess: number for number, guess in enumerate(self.guesses)}
        self.every_code: Codes = (1 << len(self.codes)) - 1
        # at[place][digit]: the codes with that flavour there.
        self.at = [
            {digit: _where(column, digit, rules) for digit in rules.digits}
            for column in map("".join, zip(*self.codes, strict=True))
        ]
        # at_least[digit][count]: the codes with that many of the flavour, or more.
        self.at_least = {
            digit: self.tally([place[digit] for place in self.at]) for digit in rules.digits
        }

    def number(self, guess: str) -> int:
        return self._numbers[guess]

    def text(self, guess: int) -> str:
        return self.guesses[guess]

    def holds(self, codes: Codes, guess: str) -> bool:
        return bool(codes >> self.number(guess) & 1)

    def fits(self, *rows: Row) -> Codes:
        """The codes that would have given all these rows their pegs."""
        codes = self.every_code
        for row in rows:
            codes &= self._by_place(row) if self.rules.positional else self._pooled(row)
        return codes

    def fitting(self, rows: Iterable[Row]) -> list[int]:
        return numbers_in(self.fits(*rows))

    def split(self, codes: Codes, guess: str) -> list[Codes]:
        """The codes by the pegs that they give a guess, but for the one that it cracks."""
        parts, codes = [], codes & ~(1 << self.number(guess))
        while codes:
            pegs = self.rules.pegs(self.text(first_in(codes)), guess)
            parts.append(codes & self.fits(Row(guess, pegs)))
            codes ^= parts[-1]
        return parts

    def _pooled(self, row: Row) -> Codes:
        guess, browns, pegs = row.guess, row.pegs.count(BROWN), len(row.pegs.replace(NO_PEG, ""))
        placed = self.tally([place[digit] for place, digit in zip(self.at, guess, strict=True)])
        shared = self.tally(
            [self.at_least[digit][guess.count(digit, 0, end)] for end, digit in enumerate(guess, 1)]
        )
        return placed[browns] & ~placed[browns + 1] & shared[pegs] & ~shared[pegs + 1]

    def _by_place(self, row: Row) -> Codes:
        codes, scoops = self.every_code, list(zip(*row, strict=True))
        for place, (digit, peg) in enumerate(scoops):
            # Beige pegs are given from the left.
            if peg == BEIGE and (digit, NO_PEG) in scoops[:place]:
                return 0
            earned = row.guess.count(digit) - scoops.count((digit, NO_PEG))
            codes &= self.at[place][digit] if peg == BROWN else ~self.at[place][digit]
            codes &= self.at_least[digit][earned]
            if peg == NO_PEG:
                codes &= ~self.at_least[digit][earned + 1]
        return codes

    def tally(self, sets: Sequence[Codes]) -> list[Codes]:
        """The codes that are in at least 0, 1, 2… of the sets. The last is empty."""
        tally = [self.every_code] + [0] * (len(sets) + 1)
        for codes in sets:
            for count in range(len(sets), 0, -1):
                tally[count] |= tally[count - 1] & codes
        return tally


@lru_cache(maxsize=8)
def grid_for(rules: Rules) -> PegGrid:
    return PegGrid(rules)


def first_in(codes: Codes) -> int:
    return (codes & -codes).bit_length() - 1


def numbers_in(codes: Codes) -> list[int]:
    return [number for number, bit in enumerate(reversed(f"{codes:b}")) if bit == "1"]


def _where(column: str, digit: str, rules: Rules) -> Codes:
    bits = {ord(other): "01"[other == digit] for other in rules.digits}
    return int(column.translate(bits)[::-1], 2)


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

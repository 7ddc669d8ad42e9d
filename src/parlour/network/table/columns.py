"""What each column holds, and which of its cells cannot be read as that."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

from parlour.core.sheets.grid import Cell, Uncalculated, letter, tidied
from parlour.core.sheets.numerals import FLAGS, is_date, is_gap, numeral, plain_numbers

# "codes" are words and numbers mixed, such as tickets.
Contents = Literal["numbers", "words", "dates", "codes"]

_NOTHING = re.compile(r"\s*(none|brak|nav)", re.IGNORECASE)
_GENOTYPE = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE)
# These are spelt with Eurostat's letters.
_UNITS = ("m", "cm", "mm", "s", "sec", "min")


class Column:
    """`cells` has an item for each row, and "" for an empty cell."""

    def __init__(self, index: int, heading: str, cells: Sequence[Cell]) -> None:
        self.index, self.heading, self.cells = index, heading, cells
        self.letter = letter(index)
        self.name = heading or self.letter
        self.label = f"{self.letter} ({heading})" if heading else self.letter
        # A long column has few different cells, and each is read once.
        self.counts = Counter(cells)
        self.plain, self.mark = plain_numbers(self.counts)
        # The other numbers: those with a unit, a thousands mark or a doubt.
        rest = [cell for cell in self.counts if cell not in self.plain]
        self.numerals = {cell: found for cell in rest if (found := numeral(cell))}
        unit = self._usual_unit()
        self.flagged = [] if unit in _UNITS else self._flagged()
        # Such as cm, if nearly every cell has it. The rest are then slips.
        self.unit = "" if self.flagged else unit
        self.numerals |= {cell: self.numerals[cell]._replace(unit="") for cell in self.flagged}
        mixed = len({found.unit for found in self.numerals.values()}) > 1
        if not self.unit and (mixed or not self._is_measure()):
            self.numerals = {cell: n for cell, n in self.numerals.items() if not n.measured}
        others = set(rest) - self.numerals.keys()
        self.gaps: set[Cell] = set(filter(is_gap, others))
        if "+" in others:
            self.gaps -= {"-", "–"}
        if len(cells) - self._count(others) > self._count(others - self.gaps):
            # Among words, these would be words.
            self.gaps |= {cell for cell in others if _NOTHING.fullmatch(str(cell))}
        # Neither numbers nor gaps.
        self.others = others - self.gaps
        self.filled = len(cells) - self._count(self.gaps)

    def _count(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.counts.__getitem__, cells))

    def _usual_unit(self) -> str:
        """Classes such as 7a and 8a have too few different numbers to count."""
        units = Counter(found.unit for found in self.numerals.values() if found.measured)
        for unit, different in units.most_common(1):
            count = self._count(c for c, found in self.numerals.items() if found.unit == unit)
            known = len(self.cells) - self._count(filter(is_gap, self.counts))
            if different > 3 and 4 * count >= 3 * known:
                return unit
        return ""

    def _flagged(self) -> list[Cell]:
        """Such as Eurostat's "12.5 p". They stand among bare numbers, which a unit does not."""
        lettered = [cell for cell, found in self.numerals.items() if found.measured]
        flags = all(FLAGS.fullmatch(str(cell).rpartition(" ")[2]) for cell in lettered)
        return lettered if flags and len(self.plain) + len(self.numerals) > len(lettered) else []

    def _is_measure(self) -> bool:
        """Whether a unit such as kg, if there is one, stands in every cell."""
        if not any(found.measured for found in self.numerals.values()):
            return True
        return all(cell in self.numerals or is_gap(cell) for cell in self.counts)

    @cached_property
    def contents(self) -> Contents:
        formulas = {cell for cell in self.others if isinstance(cell, Uncalculated)}
        words = self.others - formulas
        if 2 * self._count(set(filter(is_date, words))) > self.filled:
            return "dates"
        count = self._count(words)
        if 2 * count > self.filled:
            return "words"
        if len(words) >= 5 and 10 * count > self.filled:
            return "codes"
        # As in 2, 3, 4 and "5 or more": a slip would not come back so often.
        often = words and all(self.counts[word] >= max(3, self.filled / 20) for word in words)
        return "words" if often and len(self.plain) + len(self.numerals) < 10 else "numbers"

    @cached_property
    def words(self) -> dict[Cell, str]:
        """Each filled cell as a word. Spellings that differ only by case or a full stop are one."""
        first: dict[str, str] = {}
        known = (cell for cell, _ in self.counts.most_common() if cell not in self.gaps)
        spelt = {cell: tidied(cell) or "?" for cell in known}
        # Aa and aa are different genes. So are A and a, in a column that has nothing else.
        alleles = len({word.casefold() for word in spelt.values()}) == 1
        return {
            cell: word
            if _GENOTYPE.fullmatch(word) or (alleles and not word[1:])
            else first.setdefault(_gist(word), word)
            for cell, word in spelt.items()
        }

    @property
    def told_by_case(self) -> list[str]:
        """Its words that differ from another only by case."""
        words = sorted(set(self.words.values()))
        gists = Counter(map(_gist, words))
        return [word for word in words if gists[_gist(word)] > 1]

    @cached_property
    def kinds(self) -> int:
        """How many different words it has."""
        return len(set(self.words.values()))

    @cached_property
    def numbers(self) -> list[float]:
        """Its numbers from the top down, near enough to judge it by."""
        return [number for number in map(self.values.get, self.cells) if number is not None]

    @cached_property
    def values(self) -> dict[Cell, float]:
        """Of its cells that hold numbers. One in doubt is taken to have a decimal point."""
        return self.plain | {cell: found.value() for cell, found in self.numerals.items()}

    @property
    def whole(self) -> bool:
        return self.contents == "numbers" and all(map(float.is_integer, self.numbers))

    @cached_property
    def counting(self) -> bool:
        """Whether it goes up by one from each row to the next."""
        numbers = self.numbers
        if len(numbers) < 2 or not self.whole:
            return False
        return all(number == numbers[0] + i for i, number in enumerate(numbers))


def _gist(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().rstrip(".")

"""A bot that follows Knuth's rule: leave the fewest codes at worst. It totals 5,801 at classic.

Among equals it takes a code that fits, and then the first. It is too slow for large rules.
"""

from collections import Counter
from collections.abc import Iterator

from parlour.icecream import Row, Rules


def guess(rules: Rules, rows: list[Row]) -> str:
    codes = rules.codes()
    for tried, pegs in rows:
        codes = [code for code in codes if rules.pegs(code, tried) == pegs]

    best, least = codes[0], len(codes)
    for candidate in worth_trying(rules, rows, codes + rules.guesses()):
        left = Counter[str]()
        for code in codes:
            left[pegs := rules.pegs(code, candidate)] += 1
            if left[pegs] == least:
                break
        else:
            best, least = candidate, max(left.values())
        if least == 1:
            break
    return best


def worth_trying(rules: Rules, rows: list[Row], guesses: list[str]) -> Iterator[str]:
    """Flavours that have not been tried yet are all alike, so they may as well come in order."""
    fresh = "".join(digit for digit in rules.digits if not any(digit in row for row, _ in rows))
    for row in guesses:
        if fresh.startswith("".join(digit for digit in dict.fromkeys(row) if digit in fresh)):
            yield row

"""A bot that follows Knuth's rule: leave the fewest codes at worst. It totals 5,801 at classic.

Among equals it takes a code that fits, and then the first. It is too slow for large rules.
"""

from collections import Counter

from parlour.icecream import Row, Rules


def guess(rules: Rules, rows: list[Row]) -> str:
    codes = rules.codes()
    for tried, pegs in rows:
        codes = [code for code in codes if rules.pegs(code, tried) == pegs]

    candidates = codes + rules.guesses()
    if not rows:
        # On an empty board, the order of the places makes no difference.
        candidates = [row for row in candidates if list(row) == sorted(row)]

    best, least = codes[0], len(codes)
    for candidate in candidates:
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

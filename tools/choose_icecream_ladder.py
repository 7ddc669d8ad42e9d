"""Chooses Ice Cream Code's puzzles: `python -m tools.choose_icecream_ladder`.

Random rows are drawn until one code fits, and kept if they need their chapter's idea and no harder
one. Each chapter grows in size, and within a size in the length of its proof. The same code always
chooses the same puzzles.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from random import Random

from parlour.icecream.deduction.clues import Idea
from parlour.icecream.deduction.ladder import CHAPTERS, DATA, Riddle
from parlour.icecream.deduction.reasoner import Proof, Trial, prove
from parlour.icecream.rules import BEIGE, BROWN, Row

# For each chapter, its puzzles' sizes: scoops, flavours, and how many are on the ladder.
SIZES = (
    ((2, 3, 2), (2, 4, 2), (3, 4, 2), (3, 5, 2)),
    ((2, 2, 1), (2, 3, 2), (3, 3, 1), (3, 4, 4)),
    ((2, 3, 2), (2, 4, 2), (3, 4, 2), (3, 5, 2)),
    ((3, 4, 2), (3, 5, 2), (4, 5, 2), (4, 6, 2)),
    ((2, 3, 1), (2, 4, 2), (3, 4, 2), (3, 5, 3)),
    ((2, 4, 2), (3, 4, 2), (3, 5, 2), (3, 6, 2)),
    ((3, 6, 5), (4, 6, 3)),
    ((3, 5, 3), (3, 6, 3), (4, 5, 2)),
    ((3, 6, 2), (4, 5, 2), (4, 6, 4)),
)
SPARES_PER_PUZZLE = 4
MOST_ROWS = 5
MOST_SENTENCES = 30
# Small sizes have few different puzzles, so drawing must stop somewhere.
DRAWS = 3000


def fitting(riddle: Riddle) -> list[str]:
    codes = riddle.rules.codes()
    for guess, pegs in riddle.rows:
        codes = [code for code in codes if riddle.rules.pegs(code, guess) == pegs]
    return codes


def suits(riddle: Riddle, row: Row) -> bool:
    """The first chapters show no peg before it is taught, and the fourth gives no place away."""
    unwanted = {1: BEIGE, 4: BROWN}.get(riddle.chapter)
    return row.guess != riddle.code and unwanted not in list(row.pegs)


def proof_of(riddle: Riddle) -> Proof | None:
    return prove(riddle.rules, riddle.rows, CHAPTERS[riddle.chapter - 1].hardest)


def draw(chapter: int, scoops: int, flavours: int, chance: Random) -> Riddle | None:
    """Rows that can be solved with the chapter's ideas, and of which none is spare."""
    blank = Riddle.parse(chapter, f"{flavours} {'123456'[:scoops]}")
    rows = [Row(guess, blank.rules.pegs(blank.code, guess)) for guess in blank.rules.codes()]
    rows = [row for row in rows if suits(blank, row)]

    def enough(some: list[Row]) -> bool:
        riddle = replace(blank, rows=tuple(some))
        return len(fitting(riddle)) == 1 and proof_of(riddle) is not None

    chosen = chance.sample(rows, min(MOST_ROWS, len(rows)))
    if not enough(chosen):
        return None
    for spare in list(chosen):
        if enough(others := [row for row in chosen if row != spare]):
            chosen = others
    return replace(blank, rows=tuple(chosen))


def yields_row_by_row(riddle: Riddle) -> bool:
    """By brute force: can notes of what may go where, narrowed by one row at a time, solve it?"""
    codes, before = riddle.rules.codes(), 0
    while len(codes) != before:
        before = len(codes)
        for guess, pegs in riddle.rows:
            fit = [code for code in codes if riddle.rules.pegs(code, guess) == pegs]
            may = {pair for code in fit for pair in enumerate(code)}
            must = set.intersection(*map(set, fit))
            codes = [code for code in codes if set(enumerate(code)) <= may and must <= set(code)]
    return len(codes) == 1


def needs_its_idea(riddle: Riddle) -> bool:
    rules, rows, chapter = riddle.rules, riddle.rows, riddle.chapter
    if chapter == 4:
        # No row shows the place of any flavour by itself.
        alone = [fitting(replace(riddle, rows=(row,))) for row in rows]
        return all(len(set(place)) > 1 for codes in alone for place in zip(*codes, strict=True))
    if chapter == 1:
        return True
    if chapter >= 7 and yields_row_by_row(riddle):
        return False
    if chapter >= 8:
        trials = sum(isinstance(step, Trial) for step in proof_of(riddle) or [])
        return trials == 1 if chapter == 8 else trials > 1
    if chapter == 2:
        # Not even reading each missing peg makes up for the beige ones.
        return sum(_fits_but_for_beiges(riddle, code) for code in rules.codes()) > 1
    easier = Idea.BEIGE_PEG if chapter == 3 else CHAPTERS[chapter - 2].hardest
    return prove(rules, rows, easier) is None


def _fits_but_for_beiges(riddle: Riddle, code: str) -> bool:
    return all(
        peg in (BEIGE, got)
        for guess, pegs in riddle.rows
        for peg, got in zip(pegs, riddle.rules.pegs(code, guess), strict=True)
    )


def pattern(riddle: Riddle) -> tuple[str, ...]:
    """The same for all disguises of a puzzle."""
    code = riddle.code
    others = [digit for digit in riddle.rules.digits if digit not in code]
    forms = []
    for places in permutations(range(len(code))):
        for rest in permutations(others):
            order = "".join([*(code[place] for place in places), *rest])
            renamed = str.maketrans(order, riddle.rules.digits)
            guesses = ("".join(row.guess[place] for place in places) for row in riddle.rows)
            forms.append(tuple(sorted(guess.translate(renamed) for guess in guesses)))
    return min(forms)


def candidates(chapter: int, scoops: int, flavours: int, chance: Random) -> Iterator[Riddle]:
    seen = set()
    for _ in range(DRAWS):
        riddle = draw(chapter, scoops, flavours, chance)
        if riddle and pattern(riddle) not in seen:
            seen.add(pattern(riddle))
            if needs_its_idea(riddle) and effort(riddle) <= MOST_SENTENCES:
                yield riddle


def effort(riddle: Riddle) -> int:
    """How many sentences its proof takes."""
    steps = proof_of(riddle) or []
    return sum(len(step.followed) + 2 if isinstance(step, Trial) else 1 for step in steps)


def choose(chapter: int) -> dict[str, list[str]]:
    chance = Random(chapter)
    ladder: list[Riddle] = []
    spares = []
    for scoops, flavours, count in SIZES[chapter - 1]:
        wanted = count * (1 + SPARES_PER_PUZZLE)
        found = sorted(islice(candidates(chapter, scoops, flavours, chance), wanted), key=effort)
        for at in range(count):
            chosen = found[at * len(found) // count]
            riddle = chosen.disguised(chance)
            while riddle in ladder or (ladder and riddle.code == ladder[-1].code):
                riddle = chosen.disguised(chance)
            ladder.append(riddle)
        spares += found
    return {"ladder": [r.line for r in ladder], "spares": [r.line for r in spares]}


if __name__ == "__main__":
    chapters = [choose(chapter) for chapter in range(1, len(CHAPTERS) + 1)]
    DATA.write_text(json.dumps(chapters, indent=2) + "\n", newline="\n")

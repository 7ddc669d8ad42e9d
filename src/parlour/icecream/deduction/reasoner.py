"""Solves a puzzle as a person would: always by the easiest step, and with none to spare."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.icecream.deduction.clues import Claim, Claims, Clue, Idea, clues_of, with_the_obvious
from parlour.icecream.rules import Row, Rules

# A person can keep this many steps in mind while supposing something.
LONGEST_TRIAL = 4


class Trial(NamedTuple):
    """Suppose a claim, follow some clues, and find another broken: so the claim is false."""

    supposed: Claim
    followed: tuple[Clue, ...]
    broken: Clue
    idea: Idea = Idea.SUPPOSE


Proof = Sequence[Clue | Trial]


def prove(rules: Rules, rows: Sequence[Row], hardest: Idea = Idea.SUPPOSE) -> Proof | None:
    """The steps that find the code, or None if those ideas are not enough."""
    clues = [clue for clue in clues_of(rules, rows) if clue.idea <= hardest]
    proof: list[Clue | Trial] = []
    while True:
        proof += _follow(rules, clues, known_after(rules, proof))[0]
        known = known_after(rules, proof)
        if _is_solved(rules, known):
            break
        trials = list(_trials(rules, clues, known)) if hardest == Idea.SUPPOSE else []
        if not trials:
            return None
        proof.append(min(trials, key=lambda trial: _effort(rules, clues, known, trial)))
    for spare in sorted(proof, key=lambda step: -step.idea):
        others = [step for step in proof if step is not spare]
        if _is_solved(rules, known_after(rules, others)):
            proof = others
    return proof


def known_after(rules: Rules, steps: Proof, known: Claims = frozenset()) -> Claims:
    """A step finds nothing unless all that it rests on is known."""
    for step in steps:
        if isinstance(step, Clue):
            known |= with_the_obvious(rules, step.findings(known))
        elif _refutes(rules, step, known):
            known |= with_the_obvious(rules, [step.supposed.opposite])
    return known


def _follow(rules: Rules, clues: Sequence[Clue], known: Claims) -> tuple[list[Clue], Clue | None]:
    """The clues that find something, in turn, and the broken one at which that stops, if any."""
    followed: list[Clue] = []
    # A broken row is easier to see than a broken rule.
    rows_first = sorted(clues, key=lambda clue: len(clue.rows) != 1)
    while not (broken := next((clue for clue in rows_first if clue.is_broken(known)), None)):
        easiest = next((clue for clue in clues if clue.findings(known)), None)
        if easiest is None:
            break
        followed.append(easiest)
        known = known_after(rules, [easiest], known)
    return followed, broken


def _trials(rules: Rules, clues: Sequence[Clue], known: Claims) -> Iterator[Trial]:
    """Each open claim that soon leads to trouble, by clues of one row at a time."""
    simple = [clue for clue in clues if len(clue.rows) < 2]
    for flavour in rules.digits:
        placed = [Claim(flavour, place) for place in range(rules.length)]
        for claim in (Claim(flavour), Claim(flavour, holds=False), *placed):
            if claim in known or claim.opposite in known:
                continue
            followed, broken = _follow(rules, simple, known | with_the_obvious(rules, [claim]))
            if broken:
                trial = _shortened(rules, Trial(claim, tuple(followed), broken), known)
                if len(trial.followed) <= LONGEST_TRIAL:
                    yield trial


def _shortened(rules: Rules, trial: Trial, known: Claims) -> Trial:
    for spare in reversed(trial.followed):
        shorter = trial._replace(followed=tuple(c for c in trial.followed if c is not spare))
        if _refutes(rules, shorter, known):
            trial = shorter
    return trial


def _refutes(rules: Rules, trial: Trial, known: Claims) -> bool:
    supposing = known | with_the_obvious(rules, [trial.supposed])
    return trial.broken.is_broken(known_after(rules, trial.followed, supposing))


def _effort(rules: Rules, clues: Sequence[Clue], known: Claims, trial: Trial) -> tuple[int, int]:
    """The best trial opens the way furthest; of equals, the shortest."""
    known = known_after(rules, [trial], known)
    reached = known_after(rules, _follow(rules, clues, known)[0], known)
    return -len(reached), len(trial.followed)


def _is_solved(rules: Rules, known: Claims) -> bool:
    return sum(claim.holds and claim.place is not None for claim in known) == rules.length

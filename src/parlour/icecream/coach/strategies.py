"""Whole strategies, which improve for as long as they are given, or until they are proven best.

Each round plays out more second guesses than the last. They race: all are played out cheaply, and
the better half goes on to each greater effort. Where the rules are small enough, an exact search of
each part then ends the matter.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement, count
from math import inf, isfinite
from numbers import Integral, Real
from time import monotonic

from parlour.core.text import t, tn
from parlour.icecream.coach.advice import cannot_be_done
from parlour.icecream.coach.crew import Crew
from parlour.icecream.coach.drafting import Opening, Part, Plan, exact_tree
from parlour.icecream.coach.engine import MOST_TABLE, UNLIMITED, Effort, Engine, Node, Played, Task
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.coach.search.messages import ENDLESS, MOST_BREADTH, MOST_SAMPLE
from parlour.icecream.coach.weighing import plainest
from parlour.icecream.rules import Rules
from parlour.refusal import Illegal, Malformed, TooLarge

SECONDS = 30
# An opening leaves at most half as many, and their tree must fit in one of the kernel's messages.
MOST_CODES = 2**18
# For the guesses after the second. Each takes about four times as long as the one before.
EFFORTS = [
    Effort(min(2**step * 1024, MOST_SAMPLE), breadth)
    for step, breadth in enumerate((1, 2, 4, 6, 9, 14, 20, 32, 64, 128, 256))
]
# Other openings than the best follow so many rounds later, while they keep this near to it.
_LAG, _NEAR = 3, 1.003
# A proof begins after so many rounds, and may take this share of the time that is left.
_ROUNDS_BEFORE_PROOF, _SHARE_FOR_PROOF = 2, 0.75


@dataclass(frozen=True)
class Strategy:
    # The sum of tries over all codes, and the most that any code takes.
    total: int
    worst: int
    # Whether it is proven that no strategy within the same number of tries has a smaller total.
    exact: bool
    tree: Node


def strategy(
    rules: Rules,
    most: int | None = None,
    seconds: float | None = None,
    *,
    on_better: Callable[[int], None] = lambda total: None,
) -> Strategy:
    """The best found in that time that cracks every code in `most` tries, or else the board's rows.

    The first, rough strategy is always finished. `on_better` hears of each new total.
    """
    most, seconds = rules.rows if most is None else most, SECONDS if seconds is None else seconds
    _check(rules, most, seconds)
    # Unpacking the tree takes some time too.
    deadline = monotonic() + seconds - 5e-6 * rules.code_count
    search = _Search(rules, most, on_better)
    search.run(deadline)
    best = search.best
    if isfinite(best.total):
        tree = best.tree()
        return Strategy(int(best.total), _depth(tree), search.is_proven, tree)
    if search.is_proven:
        raise cannot_be_done(most)
    raise Illegal(
        tn(
            "No strategy of at most {n} try was found in the time given. There may be one.",
            "No strategy of at most {n} tries was found in the time given. There may be one.",
            most,
        )
    )


def _check(rules: Rules, most: object, seconds: object) -> None:
    if not (isinstance(most, Integral) and int(most) >= 1):
        raise Malformed(t("The most tries must be a whole number, from 1 up."))
    if not (isinstance(seconds, Real) and 0 <= float(seconds) < inf):
        raise Malformed(t("The time must be a number of seconds, from 0 up."))
    if rules.code_count > MOST_CODES:
        raise TooLarge(
            t(
                "A strategy can cover at most {most} codes, but these rules have {count}.",
                most=MOST_CODES,
                count=rules.code_count,
            )
        )


class _Search:
    def __init__(self, rules: Rules, most: int, on_better: Callable[[int], None]) -> None:
        grid, self._crew = grid_for(rules), Crew()
        task = Task(grid, grid.every_code, most, strict=True)
        [(_, ranked)] = self._crew.do(_shortlist(MOST_SAMPLE, 1), [task])
        guesses = dict.fromkeys([plainest(ranked[0]), *_openings(rules)])
        self._openings = [Opening(task, guess) for guess in guesses]
        # For each opening, its total after each of its rounds.
        self._history: dict[Opening, list[float]] = {opening: [] for opening in self._openings}
        self._on_better, self._told = on_better, inf
        self._guesses = grid.size if rules.guess_repeats else rules.code_count

    @property
    def best(self) -> Opening:
        return min(self._openings, key=lambda opening: opening.total)

    @property
    def is_proven(self) -> bool:
        return not self._in_the_running()

    def run(self, deadline: float) -> None:
        for number in count():
            if number == _ROUNDS_BEFORE_PROOF:
                self._prove(deadline - (1 - _SHARE_FOR_PROOF) * (deadline - monotonic()))
            if number == len(EFFORTS):
                self._prove(deadline)
                return
            for opening in self._due(number):
                self._round(opening, deadline if number else inf)
            if self.is_proven or monotonic() >= deadline:
                return

    def _in_the_running(self) -> list[Opening]:
        """Those that could yet beat the best total, the most likely first."""
        least = self.best.total
        rivals = (opening for opening in self._openings if opening.floor < least)
        return sorted(rivals, key=lambda opening: opening.total)

    def _due(self, number: int) -> Iterator[Opening]:
        for place, opening in enumerate(self._in_the_running()):
            lags = len(self._history[opening]) + _LAG <= number
            if place == 0 or (lags and self._keeps_up(opening)):
                yield opening

    def _keeps_up(self, opening: Opening) -> bool:
        """With the best that any opening had after as many rounds."""
        if not (own := self._history[opening]):
            return True
        alike = (
            totals[len(own) - 1] for totals in self._history.values() if len(totals) >= len(own)
        )
        return own[-1] <= _NEAR * min(alike)

    def _round(self, opening: Opening, until: float) -> None:
        last = len(self._history[opening])
        parts = sorted(opening.unsettled(), key=lambda part: -part.count)
        by_task = {part.task: part for part in parts}
        shortlist = _shortlist(8 * EFFORTS[last].sample, 2**last)
        for task, guesses in self._crew.do(shortlist, by_task, until):
            for guess in guesses:
                by_task[task].tried.setdefault(guess, [])
        for stage, effort in enumerate(EFFORTS[: last + 1]):
            places = 2 ** (last - stage)
            jobs = [(part, guess) for part in parts for guess in part.due(stage, places)]
            for (part, guess), played in self._crew.do(partial(_play, effort), jobs, until):
                if played:
                    part.tried[guess].append(played.total)
                    part.offer(Plan(played.total, played))
                    self._tell()
        self._history[opening].append(opening.total)

    def _prove(self, until: float) -> None:
        jobs = [
            (opening, part)
            for opening in self._in_the_running()
            for part in sorted(opening.unsettled(), key=lambda part: part.count)
        ]
        if all(part.count * self._guesses < MOST_TABLE for part in self.best.unsettled()):
            for (_, part), (floor, plan) in self._crew.do(self._settle, jobs, until):
                part.floor = max(part.floor, floor)
                if plan:
                    part.offer(plan)
                    self._tell()

    def _settle(self, engine: Engine, job: tuple[Opening, Part]) -> tuple[float, Plan | None]:
        """A better floor, and a plan that meets it if the part could help to beat the best."""
        opening, part = job
        # Each is read once, as other threads' results keep coming in. Stale ones only cost time.
        floor, least = opening.floor, self.best.total
        if floor >= least:
            return 0, None
        limit = min(part.total, part.floor + least - floor)
        if not (found := engine.search(part.task, UNLIMITED, int(min(limit, ENDLESS)))):
            return 0, None
        if found.total >= min(limit, ENDLESS):
            return limit, None
        tree = exact_tree(engine, part.task, found.guess)
        return (found.total, Plan(found.total, tree)) if tree else (0, None)

    def _tell(self) -> None:
        if (total := self.best.total) < self._told:
            self._told = total
            self._on_better(int(total))


def _shortlist(sample: int, breadth: int) -> Callable[[Engine, Task], Sequence[str]]:
    effort = Effort(min(sample, MOST_SAMPLE), min(breadth, MOST_BREADTH))
    return lambda engine, task: engine.shortlist(task, effort)


def _play(effort: Effort, engine: Engine, job: tuple[Part, str]) -> Played | None:
    return engine.play_out(job[0].task, job[1], effort)


def _openings(rules: Rules) -> list[str]:
    """One of each kind."""
    rows = map("".join, combinations_with_replacement(rules.digits[: rules.length], rules.length))
    kinds = sorted(set(map(plainest, rows)), reverse=True)
    return [guess for guess in kinds if rules.guess_repeats or rules.allows(guess)]


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node["next"].values()), default=0)


def as_dot(tree: Node) -> Iterator[str]:
    """The lines of a Graphviz file. A node is a guess, and an edge the pegs that lead to it."""
    yield "digraph strategy {"
    yield '  rankdir=LR; node [shape=box, fontname="monospace"]; edge [fontname="monospace"];'
    pending, numbers = [(0, tree)], count(1)
    while pending:
        number, node = pending.pop()
        yield f'  {number} [label="{node["guess"]}"];'
        for (pegs, child), its_number in zip(node["next"].items(), numbers, strict=False):
            yield f'  {number} -> {its_number} [label="{pegs}"];'
            pending.append((its_number, child))
    yield "}"

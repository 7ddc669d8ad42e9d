"""A strategy in the making: for each opening, the best known of each part that it leaves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from parlour.icecream.coach.engine import UNLIMITED, Engine, Node, Played, Task, pegs_by_reply
from parlour.icecream.coach.search.messages import NEVER
from parlour.icecream.rules import BROWN


class Plan(NamedTuple):
    total: int
    # A playout's is unpacked only if it wins.
    found: Node | Played


@dataclass(eq=False)
class Part:
    """The codes that give an opening the same pegs."""

    task: Task
    count: int
    # No plan has a smaller total.
    floor: float
    plan: Plan | None = None
    # For each guess that was tried first, its total at each effort so far.
    tried: dict[str, list[int]] = field(default_factory=dict)

    @property
    def total(self) -> float:
        return self.plan.total if self.plan else inf

    def due(self, stage: int, places: int) -> list[str]:
        """Of the guesses that did best at the effort before, those that have not had this one."""
        ready = [guess for guess, totals in self.tried.items() if len(totals) >= stage]
        if stage:
            ready = sorted(ready, key=lambda guess: self.tried[guess][stage - 1])[:places]
        return [guess for guess in ready if len(self.tried[guess]) == stage]

    def offer(self, plan: Plan) -> None:
        if plan.total < min(self.total, NEVER):
            self.plan = plan

    def tree(self) -> Node:
        assert self.plan
        found = self.plan.found
        return found.tree(self.task.grid.rules) if isinstance(found, Played) else found


class Opening:
    def __init__(self, task: Task, guess: str) -> None:
        self.guess, self._count = guess, task.codes.bit_count()
        self.parts = {
            pegs: _part(task._replace(codes=codes, rows=task.rows - 1))
            for pegs, codes in task.grid.by_pegs(task.codes, guess)
            if pegs != BROWN * len(guess)
        }

    @property
    def total(self) -> float:
        return self._count + sum(part.total for part in self.parts.values())

    @property
    def floor(self) -> float:
        return self._count + sum(part.floor for part in self.parts.values())

    def unsettled(self) -> Iterator[Part]:
        return (part for part in self.parts.values() if part.floor < part.total)

    def tree(self) -> Node:
        return {"guess": self.guess, "next": {p: part.tree() for p, part in self.parts.items()}}


def _part(task: Task) -> Part:
    """At most one code falls on the first try, one for each other reply on the next, and so on."""
    rules = task.grid.rules
    count = left = task.codes.bit_count()
    floor, reached = 0, 1
    for _ in range(min(task.rows, count)):
        floor, left = floor + left, max(left - reached, 0)
        reached *= len(pegs_by_reply(rules.length, rules.positional)) - 1
        if not left:
            break
    return Part(task, count, inf if left else floor)


def exact_tree(engine: Engine, task: Task, guess: str) -> Node | None:
    """Best play from a best guess on. None if a search is stopped."""
    node: Node = {"guess": guess, "next": {}}
    for pegs, codes in task.grid.by_pegs(task.codes & ~task.grid.only(guess), guess):
        below = task._replace(codes=codes, rows=task.rows - 1)
        if codes.bit_count() <= 2:
            best = task.grid.first(codes)
        elif found := engine.search(below, UNLIMITED):
            best = found.guess
        else:
            return None
        if not (tree := exact_tree(engine, below, best)):
            return None
        node["next"][pegs] = tree
    return node

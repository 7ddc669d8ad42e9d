"""A proof as it is told to a player: a sentence for each step, and the notes after it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from parlour.core.text import Phrase, t, tn
from parlour.icecream.deduction.clues import Claim, Claims, Clue, Idea, with_the_obvious
from parlour.icecream.deduction.reasoner import Proof, known_after, prove
from parlour.icecream.rules import BROWN, NO_PEG, Row, Rules


class Thought(TypedDict):
    text: Phrase
    # The rows that it speaks of, from 0, and the one place in them if it is about one peg.
    rows: list[int]
    place: int | None
    # For each place, the flavours that may still be there, and the one that is known to be or "".
    possible: list[str]
    placed: list[str]
    # The flavours known to be somewhere in the code.
    needed: str
    # These notes rest on a supposition, which will turn out false.
    supposing: bool


def explain(rules: Rules, rows: Sequence[Row], names: Sequence[Phrase]) -> list[Thought]:
    """Empty if the reasoner cannot find the code. `names` are those of the flavours in play."""
    return list(_Teller(rules, rows, names).tell(prove(rules, rows) or []))


class _Teller:
    def __init__(self, rules: Rules, rows: Sequence[Row], names: Sequence[Phrase]) -> None:
        self.rules, self.rows = rules, rows
        self.names = dict(zip(rules.digits, names, strict=True))

    def tell(
        self, proof: Proof, known: Claims = frozenset(), supposing: bool = False
    ) -> Iterator[Thought]:
        for step in proof:
            after = known_after(self.rules, [step], known)
            if isinstance(step, Clue):
                text = self._so(self._reason(step, known), step.findings(known))
                yield self._thought(text, step, after, supposing)
            else:
                supposed = known | with_the_obvious(self.rules, [step.supposed])
                text = t("Let us suppose that {claim}.", claim=self._clauses([step.supposed]))
                yield self._thought(text, None, supposed, supposing=True)
                yield from self.tell(step.followed, supposed, supposing=True)
                text = self._so(_trouble(step.broken), [step.supposed.opposite])
                yield self._thought(text, step.broken, after, supposing=False)
            known = after

    def _thought(self, text: Phrase, clue: Clue | None, known: Claims, supposing: bool) -> Thought:
        places, digits = range(self.rules.length), self.rules.digits
        return Thought(
            text=text,
            rows=sorted(clue.rows) if clue else [],
            place=clue.place if clue and clue.rows else None,
            possible=[
                "".join(d for d in digits if Claim(d, p, False) not in known) for p in places
            ],
            placed=["".join(d for d in digits if Claim(d, p) in known) for p in places],
            needed="".join(digit for digit in digits if Claim(digit) in known),
            supposing=supposing,
        )

    def _so(self, reason: Phrase, found: Iterable[Claim]) -> Phrase:
        return t("{reason} So {claims}.", reason=reason, claims=self._clauses(found))

    def _clauses(self, claims: Iterable[Claim]) -> list[Phrase]:
        ordered = sorted(claims, key=lambda claim: (claim.place or 0, claim.flavour))
        clauses: list[Phrase] = []
        if inside := self._names(c for c in ordered if c.place is None and c.holds):
            n = len(inside)
            clauses.append(tn("{who} is in the code", "{who} are in the code", n, who=inside))
        if outside := self._names(c for c in ordered if c.place is None and not c.holds):
            n = len(outside)
            clauses.append(tn("{who} is left out", "{who} are left out", n, who=outside))
        for flavour, place, holds in ordered:
            if place is not None:
                where = {"flavour": self.names[flavour], "place": place + 1}
                clauses.append(
                    t("{flavour} is in place {place}", **where)
                    if holds
                    else t("{flavour} is not in place {place}", **where)
                )
        return clauses

    def _names(self, claims: Iterable[Claim]) -> list[Phrase]:
        return [self.names[flavour] for flavour in sorted({claim.flavour for claim in claims})]

    def _reason(self, clue: Clue, known: Claims) -> Phrase:
        if not clue.rows:
            return self._from_the_rules(clue, known)
        if len(clue.rows) == 2:
            return self._from_two_rows(clue)
        if clue.idea in (Idea.COUNT_PEGS, Idea.COUNT_BROWNS):
            return self._from_counting(clue, known)
        (at,) = clue.rows
        scoop = {"row": at + 1, "flavour": self.names[self.rows[at].guess[clue.place or 0]]}
        return {
            Idea.BROWN_PEG: t("In row {row}, {flavour} has a brown peg.", **scoop),
            Idea.BEIGE_PEG: t("In row {row}, {flavour} has a beige peg.", **scoop),
            Idea.NO_PEG: t("In row {row}, {flavour} has no peg.", **scoop),
            Idea.EMPTY_ROW: t("Row {row} has no pegs at all.", row=at + 1),
            Idea.FULL_ROW: t("Row {row} has a peg for every flavour in it.", row=at + 1),
            Idea.NO_BROWNS: t("Row {row} has no brown peg.", row=at + 1),
        }[clue.idea]

    def _from_the_rules(self, clue: Clue, known: Claims) -> Phrase:
        found = min(clue.findings(known))
        if clue.place is not None:
            return t("Only one flavour is left for place {place}.", place=clue.place + 1)
        if clue.idea == Idea.CODE_LENGTH:
            if found.holds:
                return t("Only just enough flavours are left to make a code.")
            return t("We know all the flavours of the code.")
        flavour = self.names[found.flavour]
        if found.holds:
            return t("The code has {flavour}, and only one place is left for it.", flavour=flavour)
        return t("No place is left for {flavour}.", flavour=flavour)

    def _from_counting(self, clue: Clue, known: Claims) -> Phrase:
        (at,), n = clue.rows, clue.true
        if clue.idea == Idea.COUNT_PEGS:
            pegs = tn("Row {row} has {n} peg", "Row {row} has {n} pegs", n, row=at + 1)
        else:
            pegs = tn("Row {row} has {n} brown peg", "Row {row} has {n} brown pegs", n, row=at + 1)
        if len(earned := clue.claims & known) == n:
            return tn(
                "{pegs}, and {who} earns it.",
                "{pegs}, and {who} earn them.",
                n,
                pegs=pegs,
                who=self._names(earned),
            )
        return tn(
            "{pegs}, and only {who} can earn it.",
            "{pegs}, and only {who} can earn them.",
            n,
            pegs=pegs,
            who=self._names(claim for claim in clue.claims if claim.opposite not in known),
        )

    def _from_two_rows(self, clue: Clue) -> Phrase:
        more, fewer = (self.rows[at].pegs for at in clue.rows)
        both = {"row": clue.rows[0] + 1, "other": clue.rows[1] + 1}
        if clue.idea == Idea.COMPARE_PEGS:
            compared = tn(
                "Row {row} has {n} peg more than row {other}",
                "Row {row} has {n} pegs more than row {other}",
                n := fewer.count(NO_PEG) - more.count(NO_PEG),
                **both,
            )
            if n == 0:
                compared = t("Rows {row} and {other} have equally many pegs", **both)
        else:
            compared = tn(
                "Row {row} has {n} brown peg more than row {other}",
                "Row {row} has {n} brown pegs more than row {other}",
                n := more.count(BROWN) - fewer.count(BROWN),
                **both,
            )
            if n == 0:
                compared = t("Rows {row} and {other} have equally many brown pegs", **both)
        who = self._names(clue.claims)
        return t("{compared}, and they differ only in {who}.", compared=compared, who=who)


def _trouble(broken: Clue) -> Phrase:
    if broken.rows:
        return t("But then row {row} would have other pegs!", row=broken.rows[0] + 1)
    return t("But then no code could be made!")

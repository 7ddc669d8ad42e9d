"""Hints in four steps, each giving away more than the last."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict, cast

from parlour.core.text import Phrase, t, tn
from parlour.icecream.coach.acts import ACTED, Act, act_of
from parlour.icecream.coach.advice import guess_to_play
from parlour.icecream.coach.facts import Deduction, FactKind, deductions
from parlour.icecream.coach.peg_grid import Codes, PegGrid, grid_for
from parlour.icecream.coach.rows import codes_that_fit
from parlour.icecream.coach.weighing import is_always_exact
from parlour.icecream.rules import BEIGE, BROWN, DIGITS, NO_PEG, Row, Rules
from parlour.refusal import Malformed, quote

STEPS = range(1, 5)
BLANK = "."
# A deduction from more rows than this is hard to follow.
_FEW_ROWS = 3
_DEDUCTIONS = 6


class Remark(TypedDict):
    text: Phrase
    # Those that it cites, by number.
    rows: list[int]
    # Where pegs sit by place: the same without words.
    act: NotRequired[Act]


class _Said(Remark, total=False):
    # At step 2: whether the draft can grow into a code that fits.
    fits: bool
    # At step 3: more deductions.
    others: list[Remark]
    # At step 4.
    guess: str
    exact: bool


class CodeHint(_Said):
    step: int
    # How many codes still fit.
    remaining: int
    # Whether step 4 is sure to give a best guess, and no estimate.
    sure: bool


@dataclass(frozen=True)
class Position:
    rules: Rules
    rows: Sequence[Row]
    # Of the flavours in play.
    names: Sequence[Phrase]
    # The row that the player is building, with a dot for each empty place.
    draft: str

    @property
    def grid(self) -> PegGrid:
        return grid_for(self.rules)

    def name(self, digit: str) -> Phrase:
        return self.names[self.rules.digits.index(digit)]


def read_draft(rules: Rules, draft: object) -> str:
    if draft is None:
        return BLANK * rules.length
    if not isinstance(draft, str) or len(draft) > rules.length or draft.strip(rules.digits + BLANK):
        if rules.digits == DIGITS:
            raise Malformed(
                t(
                    "{draft} is not a draft. Write a digit or a dot for each place.",
                    draft=quote(draft),
                )
            )
        raise Malformed(
            t(
                "{draft} is not a draft. Write a flavour from 1 to {last} or a dot for each place.",
                draft=quote(draft),
                last=rules.flavours,
            )
        )
    return draft.ljust(rules.length, BLANK)


def hint(position: Position, step: int) -> CodeHint:
    codes = codes_that_fit(position.grid, position.rows)
    give = (_count, _check_draft, _deduce, _best_guess)[step - 1]
    sure = is_always_exact(position.rules)
    return {"step": step, "remaining": codes.bit_count(), "sure": sure, **give(position, codes)}


def _count(position: Position, codes: Codes) -> _Said:
    if not position.rows:
        return {
            "rows": [],
            "text": tn("{n} code is possible.", "{n} codes are possible.", codes.bit_count()),
        }
    return {
        "rows": [],
        "text": tn(
            "{n} code still fits the pegs.", "{n} codes still fit the pegs.", codes.bit_count()
        ),
    }


def _finishings(position: Position) -> Codes:
    """The rows that the draft could grow into, whether they are codes or not."""
    grid = position.grid
    agree = grid.every_row
    for place, digit in enumerate(position.draft):
        if digit != BLANK:
            agree &= grid.at[place][digit]
    return agree


def _check_draft(position: Position, codes: Codes) -> _Said:
    rules, draft = position.rules, position.draft
    if not draft.strip(BLANK):
        return {
            "rows": [],
            "text": t("Put some scoops in your row, and I will check them against the pegs."),
        }
    drafts = _finishings(position)
    if drafts & codes:
        if BLANK in draft:
            return {
                "fits": True,
                "rows": [],
                "text": t("So far, your row agrees with all the pegs."),
            }
        return {
            "fits": True,
            "rows": [],
            "text": t("Your row agrees with all the pegs. It could be the code!"),
        }

    for number, row in enumerate(position.rows, 1):
        if not drafts & position.grid.agreeing(row):
            if rules.positional and (clash := _clash_by_place(position, number, row)):
                return clash
            counted = None if rules.positional else _pooled_clash(position, number, row)
            text = counted or t(
                "However you finish your row, it cannot agree with the pegs of row {row}.",
                row=number,
            )
            return {"fits": False, "rows": [number], "text": text}
    repeats_too_much = not drafts & position.grid.every_code
    if repeats_too_much and not rules.guess_repeats:
        text = t("Under these rules, a guess cannot use a flavour twice.")
    elif repeats_too_much:
        text = t(
            "The code cannot repeat flavours like that, but your row can still be a good test."
        )
    else:
        text = t("However you finish your row, it cannot agree with all the pegs at once.")
    return {"fits": False, "rows": [], "text": text}


def _pooled_clash(position: Position, number: int, row: Row) -> Phrase | None:
    draft, blanks = position.draft, position.draft.count(BLANK)
    pegs = len(row.pegs) - row.pegs.count(NO_PEG)
    shared = sum(min(draft.count(digit), row.guess.count(digit)) for digit in set(row.guess))
    if not shared <= pegs <= shared + blanks:
        return tn(
            "Row {row} has {n} peg, so the code shares {n} scoop with it. Your row shares {count}.",
            "Row {row} has {n} pegs, so the code shares {n} scoops with it. "
            "Your row shares {count}.",
            pegs,
            row=number,
            count=shared,
        )
    matches = sum(mine == tried for mine, tried in zip(draft, row.guess, strict=True))
    if not matches <= row.pegs.count(BROWN) <= matches + blanks:
        return tn(
            "Row {row} has {n} brown peg, so the code matches it in {n} place. "
            "Your row matches it in {count}.",
            "Row {row} has {n} brown pegs, so the code matches it in {n} places. "
            "Your row matches it in {count}.",
            row.pegs.count(BROWN),
            row=number,
            count=matches,
        )
    return None


def _clash_by_place(position: Position, number: int, row: Row) -> _Said | None:
    draft = position.draft
    for place, (mine, tried, peg) in enumerate(zip(draft, *row, strict=True), 1):
        earned = sum(d == tried and p != NO_PEG for d, p in zip(*row, strict=True))
        if peg == BROWN and mine not in (tried, BLANK):
            kind = FactKind.AT
        elif peg == NO_PEG and draft.count(tried) > earned:
            if earned > 1:
                continue
            kind = FactKind.NOT_TWICE if earned else FactKind.ABSENT
        elif peg != BROWN and mine == tried:
            kind = FactKind.NOT_AT
        elif peg == BEIGE and draft.count(tried) + draft.count(BLANK) < earned:
            kind = FactKind.TWICE if earned > 1 else FactKind.PRESENT
        else:
            continue
        text = _because(kind, [position.name(tried)], place, [number])
        act = act_of(position.grid, position.rows, [number], kind, tried, place - 1)
        return {"fits": False, "rows": [number], "text": text, "act": act}
    return None


def _deduce(position: Position, codes: Codes) -> _Said:
    rows = position.rows
    if not rows:
        return {"rows": [], "text": t("There are no pegs to reason from yet. Make a first guess.")}
    drafts = _finishings(position) & position.grid.every_code
    only_one = codes.bit_count() == 1

    def usefulness(deduction: Deduction) -> tuple[int, ...]:
        fact, cited = deduction
        overlooked = bool(drafts) and not drafts & fact.codes
        used = bool(drafts) and fact.holds_for(drafts)
        if only_one:
            # Every place is certain now, so start with the easiest step towards that.
            return overlooked, not used, -len(cited), -fact.kind
        simple, fresh = len(cited) <= _FEW_ROWS, len(rows) in cited
        return overlooked, not used, simple, fresh, -fact.kind, -len(cited)

    found = sorted(deductions(position.grid, rows), key=usefulness, reverse=True)
    if position.rules.positional:
        found = [deduction for deduction in found if deduction.fact.kind in ACTED]
    if not found:
        return {"rows": [len(rows)], "text": _read_aloud(len(rows), rows[-1])}
    best, *others = (_cite(position, deduction) for deduction in found[:_DEDUCTIONS])
    return cast(_Said, {**best, "others": others})


def _cite(position: Position, deduction: Deduction) -> Remark:
    fact, cited = deduction
    names = [position.names[flavour] for flavour in fact.flavours]
    text = _because(fact.kind, names, (fact.place or 0) + 1, cited)
    remark: Remark = {"rows": list(cited), "text": text}
    if position.rules.positional:
        digit = position.rules.digits[fact.flavours[0]]
        remark["act"] = act_of(position.grid, position.rows, cited, fact.kind, digit, fact.place)
    return remark


def _read_aloud(number: int, row: Row) -> Phrase:
    return tn(
        "Nothing is certain yet, but the code shares exactly {n} scoop with row {row}.",
        "Nothing is certain yet, but the code shares exactly {n} scoops with row {row}.",
        len(row.pegs) - row.pegs.count(NO_PEG),
        row=number,
    )


def _because(kind: FactKind, names: Sequence[Phrase], place: int, rows: Sequence[int]) -> Phrase:
    values = {"flavour": names[0], "other": names[-1], "place": place, "rows": list(rows)}
    n = len(rows)
    match kind:
        case FactKind.AT:
            return tn(
                "Because of row {rows}, {flavour} must be in place {place}.",
                "Because of rows {rows}, {flavour} must be in place {place}.",
                n,
                **values,
            )
        case FactKind.NOT_AT:
            return tn(
                "Because of row {rows}, {flavour} cannot be in place {place}.",
                "Because of rows {rows}, {flavour} cannot be in place {place}.",
                n,
                **values,
            )
        case FactKind.ABSENT:
            return tn(
                "Because of row {rows}, {flavour} cannot be in the code.",
                "Because of rows {rows}, {flavour} cannot be in the code.",
                n,
                **values,
            )
        case FactKind.PRESENT:
            return tn(
                "Because of row {rows}, {flavour} must be in the code.",
                "Because of rows {rows}, {flavour} must be in the code.",
                n,
                **values,
            )
        case FactKind.TWICE:
            return tn(
                "Because of row {rows}, {flavour} must be in the code more than once.",
                "Because of rows {rows}, {flavour} must be in the code more than once.",
                n,
                **values,
            )
        case FactKind.NOT_TWICE:
            return tn(
                "Because of row {rows}, {flavour} cannot be in the code twice.",
                "Because of rows {rows}, {flavour} cannot be in the code twice.",
                n,
                **values,
            )
        case FactKind.EITHER:
            return tn(
                "Because of row {rows}, {flavour} or {other} must be in the code.",
                "Because of rows {rows}, {flavour} or {other} must be in the code.",
                n,
                **values,
            )


def _best_guess(position: Position, codes: Codes) -> _Said:
    guess, exact = guess_to_play(position.rules, position.rows)
    if codes.bit_count() == 1:
        text = t("This is the only code that fits.")
    elif not exact:
        text = t("This is a good guess. It is an estimate: there may be a better one.")
    elif position.grid.holds(codes, guess):
        text = t("No guess is better than this one, and it could be the code.")
    else:
        text = t("No guess is better than this one. It cannot be the code, but it tells you a lot.")
    return {"guess": guess, "exact": exact, "rows": [], "text": text}

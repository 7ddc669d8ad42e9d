"""The marks of a class's returned workbooks, with a comment on each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from parlour.network.assignment.judging import JudgedCell, Verdict, judge
from parlour.network.assignment.questions import ANSWER_NAMES, LINES, Values, givens_of
from parlour.network.assignment.returned import Returned, unpack
from parlour.network.assignment.submission import Submission
from parlour.network.table.grid import Cell
from parlour.refusal import Refusal, quote
from parlour.text import Phrase, Text, t


class MarkedFile(TypedDict):
    file: str
    student: str | None
    right: int
    of: int
    # By each cell's defined name. Empty if the file could not be marked.
    answers: dict[str, Verdict]
    first_mistake: str | None
    # For the student; or, if the file could not be marked, why and what to do.
    comment: Phrase
    # For the teacher: changed givens, and signs of copying.
    notes: list[Phrase]


@dataclass(frozen=True)
class _Opened:
    """What is kept of a file, so that only one is in memory at a time."""

    marked: MarkedFile
    seed: int | None = None
    issued_to: str = ""
    # As they were handed out, and those that have since changed.
    givens: Values = field(default_factory=dict)
    changed: dict[str, Cell | None] = field(default_factory=dict)


def mark(files: Iterable[Returned], seed: int | None = None) -> list[MarkedFile]:
    """With no seed, the set is the one that most of the files belong to."""
    opened = [_open(file) for file in unpack(files)]
    seeds = Counter(each.seed for each in opened if each.seed is not None)
    if seed is None and seeds:
        [(seed, _)] = seeds.most_common(1)
    of_the_set = [each for each in opened if each.seed == seed]
    for each in opened:
        if each.seed is not None:
            each.marked["notes"] += _notes(each, of_the_set, seed)
    return sorted(
        (each.marked for each in opened),
        key=lambda m: (not m["answers"], (m["student"] or "").casefold(), m["file"]),
    )


def _open(file: Returned) -> _Opened:
    marked = MarkedFile(
        file="".join(c if c.isprintable() else "?" for c in file.name[-200:]),
        student=None,
        right=0,
        of=len(LINES),
        answers={},
        first_mistake=None,
        comment=_sentences([]),
        notes=[],
    )
    if isinstance(file.content, Phrase):
        marked["comment"] = file.content
        return _Opened(marked)
    try:
        submission = Submission(file.content)
    except Refusal as refusal:
        marked["comment"] = refusal.reason
        return _Opened(marked)
    marked["student"] = submission.student
    givens = givens_of(submission.issued_to, submission.seed)
    found = {symbol: submission.value(symbol) for symbol in givens}
    changed = {symbol: value for symbol, value in found.items() if not _same(value, givens[symbol])}
    if submission.lacks_values():
        marked["comment"] = t(
            "This file has formulas but not their results. Open it in a spreadsheet program, "
            "recalculate, and save it again."
        )
    else:
        own = {symbol: value for symbol, value in changed.items() if isinstance(value, float)}
        judged = list(judge(submission, {**givens, **own}))
        wrong = next((each for each in judged if each.verdict == "wrong"), None)
        marked["answers"] = {ANSWER_NAMES[each.line.symbol]: each.verdict for each in judged}
        marked["right"] = sum(each.verdict == "right" for each in judged)
        marked["first_mistake"] = ANSWER_NAMES[wrong.line.symbol] if wrong else None
        marked["comment"] = _sentences(list(_comment(judged, wrong, submission)))
    return _Opened(marked, submission.seed, submission.issued_to, givens, changed)


def _same(value: Cell | None, given: float) -> bool:
    return isinstance(value, float) and abs(value - given) < 1e-12


def _comment(
    judged: list[JudgedCell], wrong: JudgedCell | None, submission: Submission
) -> Iterator[Phrase]:
    counts = Counter(each.verdict for each in judged)
    if counts["right"] == len(judged):
        yield t("Every formula is right.")
    if counts["empty"] == len(judged):
        yield t("No cell is filled in.")
        return
    if wrong:
        line = wrong.line
        yield t(
            "The first mistake is in {cell}, which should be {formula}.",
            cell=str(submission.addresses[line.symbol]),
            formula=line.symbol + " = " + line.pattern.format(*line.uses),
        )
        if wrong.cause:
            yield wrong.cause
    if counts["wrong"] > 1:
        yield t("Further mistakes: {count}.", count=counts["wrong"] - 1)
    if counts["typed"]:
        yield t("Right numbers typed in with no working: {count}.", count=counts["typed"])
    if counts["empty"]:
        yield t("Cells left empty: {count}.", count=counts["empty"])


def _notes(file: _Opened, others: Sequence[_Opened], seed: int | None) -> Iterator[Phrase]:
    if file.seed != seed:
        yield t("This workbook is from set {own}, not from set {seed}.", own=file.seed, seed=seed)
    if (file.marked["student"] or "").casefold() != file.issued_to.casefold():
        yield t("This workbook was made for {name}.", name=quote(file.issued_to, 70))
    others = [other for other in others if other is not file]
    twins = [
        o.marked["file"] for o in others if (o.seed, o.issued_to) == (file.seed, file.issued_to)
    ]
    if twins:
        yield t("A copy of the same workbook came in as {files}.", files=twins[:5])
    if file.changed:
        changed = list(file.changed)
        yield t("Changed givens: {symbols}. The marks follow the changes.", symbols=changed)
        now = {**file.givens, **file.changed}
        for other in others:
            if all(_same(now[symbol], given) for symbol, given in other.givens.items()):
                yield t("The givens are those of {name}.", name=quote(other.issued_to, 70))
                break


def _sentences(parts: Sequence[Phrase]) -> Phrase:
    named = {f"part{n}": part for n, part in enumerate(parts)}
    return Text(" ".join(f"{{{name}}}" for name in named), named)

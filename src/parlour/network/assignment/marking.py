"""The marks of a class's returned workbooks, with what the teacher should know of each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from parlour.core.text import Phrase, t
from parlour.network.assignment.alphabet import alphabetical
from parlour.network.assignment.judging import Verdict
from parlour.network.assignment.papers import Paper, paper_of, same
from parlour.network.assignment.questions import ANSWER_NAMES, LINES
from parlour.network.assignment.returned import Returned, unpack
from parlour.refusal import quote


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
    # For the teacher: formulas to check, changed givens, and signs of copying.
    notes: list[Phrase]


def mark(files: Iterable[Returned], seed: int | None = None) -> list[MarkedFile]:
    return marks_of(papers_of(files), seed)


def papers_of(files: Iterable[Returned], language: str = "en") -> list[Paper]:
    return in_order(map(paper_of, unpack(files)), language)


def in_order(papers: Iterable[Paper], language: str) -> list[Paper]:
    return sorted(
        papers, key=lambda p: (not p.verdicts, alphabetical(p.student or "", language), p.file)
    )


def marks_of(papers: Sequence[Paper], seed: int | None = None) -> list[MarkedFile]:
    """With no seed, the set is the one that most of the papers belong to."""
    seeds = Counter(paper.seed for paper in papers if paper.seed is not None)
    if seed is None and seeds:
        [(seed, _)] = seeds.most_common(1)
    of_the_set = [paper for paper in papers if paper.seed == seed]
    return [_marked(paper, of_the_set, seed) for paper in papers]


def _marked(paper: Paper, of_the_set: Sequence[Paper], seed: int | None) -> MarkedFile:
    answers = dict(zip(ANSWER_NAMES.values(), paper.verdicts, strict=False))
    others = [other for other in of_the_set if other is not paper]
    return MarkedFile(
        file=paper.file,
        student=paper.student,
        right=paper.right,
        of=len(LINES),
        answers=answers,
        first_mistake=next((name for name, said in answers.items() if said == "wrong"), None),
        comment=paper.comment,
        notes=list(_notes(paper, others, seed)) if answers else [],
    )


def _notes(paper: Paper, others: Sequence[Paper], seed: int | None) -> Iterator[Phrase]:
    if paper.replaced is not None:
        yield t("This replaces an earlier file, whose mark was {mark}.", mark=paper.replaced)
    if paper.unjudged:
        yield t("Not judged, and not counted. Check by hand: {cells}.", cells=paper.unjudged)
    if paper.seed != seed:
        yield t("This workbook is from set {own}, not from set {seed}.", own=paper.seed, seed=seed)
    if (paper.student or "").casefold() != paper.issued_to.casefold():
        yield t("This workbook was made for {name}.", name=quote(paper.issued_to, 70))
    twins = [o.file for o in others if (o.seed, o.issued_to) == (paper.seed, paper.issued_to)]
    if twins:
        yield t("A copy of the same workbook came in as {files}.", files=twins[:5])
    if paper.changed:
        changed = list(paper.changed)
        yield t("Changed givens: {symbols}. The marks ignore the changes.", symbols=changed)
        now = {**paper.givens, **paper.changed}
        for other in others:
            if all(same(now.get(symbol), given) for symbol, given in other.givens.items()):
                yield t("The givens are those of {name}.", name=quote(other.issued_to, 70))
                break

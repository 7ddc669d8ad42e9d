"""What a class's marks say as a whole: who has not handed in, and what to teach again."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import TypedDict

from parlour.core.text import Phrase, t, tn
from parlour.network.assignment.alphabet import alphabetical
from parlour.network.assignment.papers import Paper
from parlour.network.assignment.questions import LINES
from parlour.network.assignment.students import Student

HARDEST = 5


class Summary(TypedDict):
    # Those of the class list who have no file among the papers.
    missing: list[str]
    # Those who were marked, but are not on the class list.
    unlisted: list[str]
    # A sentence for each of the steps that most students got wrong, the worst first.
    hardest: list[Phrase]


def summary_of(papers: Sequence[Paper], students: Sequence[Student], language: str) -> Summary:
    owners = list(_owners(papers, students))
    missing = {name for name, _ in students} - set(owners)
    unlisted = {
        paper.student or paper.issued_to
        for paper, owner in zip(papers, owners, strict=True)
        if students and paper.verdicts and not owner
    }
    return {
        "missing": sorted(missing, key=lambda name: (alphabetical(name, language), name)),
        "unlisted": sorted(unlisted, key=lambda name: (alphabetical(name, language), name)),
        "hardest": _hardest([paper for paper in papers if paper.verdicts]),
    }


def against_the_list(summary: Summary) -> Iterator[Phrase]:
    if summary["missing"]:
        yield t("Not handed in: {names}.", names="; ".join(summary["missing"]))
    if summary["unlisted"]:
        yield t("Marked, but not on the class list: {names}.", names="; ".join(summary["unlisted"]))


def _owners(papers: Sequence[Paper], students: Sequence[Student]) -> Iterator[str | None]:
    """Each paper's student on the list. A register may have the surname first."""
    known = {key.casefold(): name for name, file in students for key in (name, file)}
    alike = Counter(_words(name) for name, _ in students)
    reordered = {_words(name): name for name, _ in students if alike[_words(name)] == 1}
    for paper in papers:
        # A file that could not be marked has only its name to tell whose it is.
        signs = (paper.student, paper.issued_to) if paper.verdicts else _names_of(paper.file)
        found = (known.get(s.casefold()) or reordered.get(_words(s)) for s in signs if s)
        yield next(filter(None, found), None)


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", unicodedata.normalize("NFC", name).casefold())))


def _names_of(file: str) -> tuple[str, str]:
    return PurePosixPath(file).name, PurePosixPath(file).stem


def _hardest(papers: Sequence[Paper]) -> list[Phrase]:
    """The eight new weights are one step, and so is each other kind of cell."""
    students: dict[str, set[str | None]] = defaultdict(set)
    cells: dict[str, Counter[int]] = defaultdict(Counter)
    for paper in papers:
        for n in (n for n, verdict in enumerate(paper.verdicts) if verdict == "wrong"):
            step = re.sub(r"\d+", "#", LINES[n].symbol)
            students[step].add(paper.student)
            cells[step][n] += 1
    worst = sorted(students, key=lambda step: (-len(students[step]), min(cells[step])))[:HARDEST]
    lines = {step: LINES[cells[step].most_common(1)[0][0]] for step in worst}
    return [
        tn(
            "{formula}, or a cell like it: {count} of {n} student.",
            "{formula}, or a cell like it: {count} of {n} students.",
            len({paper.student for paper in papers}),
            formula=line.symbol + " = " + line.pattern.format(*line.uses),
            count=len(students[step]),
        )
        for step, line in lines.items()
    ]

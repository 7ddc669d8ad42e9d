"""What marking keeps of a workbook: its verdicts and comment, and what tells of copying.

A page holds these in place of the files, so that a late file can join the others.
"""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from parlour.core.shapes import read
from parlour.core.text import Language, Phrase, Text, t
from parlour.languages import NAMES, language
from parlour.network.assignment.judging import JudgedCell, Verdict, judge
from parlour.network.assignment.questions import GIVEN_NAMES, LINES, Values, givens_of
from parlour.network.assignment.returned import Returned
from parlour.network.assignment.submission import Submission
from parlour.refusal import Malformed, Refusal


@dataclass(frozen=True)
class _Translated(Phrase):
    by_code: dict[str, str]

    def say(self, spoken: Language) -> str:
        said = (text for code, text in self.by_code.items() if language(code) is spoken)
        return next(said, "")


def _translated(given: object) -> Phrase:
    by_code = read(dict[str, str], given, "comment")
    return _Translated({code: by_code.get(code, "") for code in NAMES})


@dataclass(frozen=True)
class Paper:
    file: str
    # For the student; or, if the file could not be marked, why and what to do.
    comment: Annotated[Phrase, _translated]
    # One for each of `LINES`; or none, and nothing below, if the file could not be marked.
    verdicts: list[Verdict] = field(default_factory=list)
    student: str | None = None
    seed: int | None = None
    issued_to: str = ""
    # The givens that are not as they were handed out. None stands for anything but a number.
    changed: dict[str, float | None] = field(default_factory=dict)
    # The cells whose formulas could not be judged.
    unjudged: list[str] = field(default_factory=list)
    # The mark of the file that it came in place of, if that was another.
    replaced: int | None = None

    def __post_init__(self) -> None:
        if len(self.verdicts) not in (0, len(LINES)) or self.changed.keys() - GIVEN_NAMES.keys():
            raise Malformed(t("The request could not be read."))

    @cached_property
    def givens(self) -> Values:
        """As they were handed out."""
        return {} if self.seed is None else givens_of(self.issued_to, self.seed)

    @property
    def right(self) -> int:
        return self.verdicts.count("right")

    def after(self, earlier: Iterable["Paper"]) -> "Paper":
        """The same, noting a mark that it changes."""
        marks = (old.right for old in earlier if old.verdicts and self.replaces(old))
        return replace(self, replaced=next((mark for mark in marks if mark != self.right), None))

    def replaces(self, earlier: "Paper") -> bool:
        """Whether it is the same file again. Two students may well give theirs the same name."""
        whose = [(each.student, each.seed, each.issued_to) for each in (self, earlier)]
        return self.file == earlier.file and (whose[0] == whose[1] or not earlier.verdicts)

    def to_keep(self) -> str:
        """JSON that `shapes.read` makes a paper of again, in whichever language."""
        comment = {code: self.comment.say(language(code)) for code in NAMES}
        kept = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return json.dumps(kept | {"comment": comment})


def paper_of(file: Returned) -> Paper:
    name = "".join(c if c.isprintable() else "?" for c in file.name[-200:])
    if isinstance(file.content, Phrase):
        return Paper(name, file.content)
    try:
        submission = Submission(file.content)
    except Refusal as refusal:
        return Paper(name, refusal.reason)
    givens = givens_of(submission.issued_to, submission.seed)
    found = {symbol: _number(submission.value(symbol)) for symbol in givens}
    judged = list(judge(submission, givens))
    return Paper(
        name,
        _sentences(list(_comment(judged, submission))),
        [each.verdict for each in judged],
        submission.student,
        submission.seed,
        submission.issued_to,
        {symbol: value for symbol, value in found.items() if not same(value, givens[symbol])},
        [str(submission.addresses[c.line.symbol]) for c in judged if c.verdict == "unjudged"],
    )


def same(value: float | None, given: float) -> bool:
    return value is not None and abs(value - given) < 1e-12


def _number(value: object) -> float | None:
    return value if isinstance(value, float) and math.isfinite(value) else None


def _comment(judged: list[JudgedCell], submission: Submission) -> Iterator[Phrase]:
    wrong = next((each for each in judged if each.verdict == "wrong"), None)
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
    if counts["unjudged"]:
        yield t("Formulas that could not be judged: {count}.", count=counts["unjudged"])


def _sentences(parts: Sequence[Phrase]) -> Phrase:
    named = {f"part{n}": part for n, part in enumerate(parts)}
    return Text(" ".join(f"{{{name}}}" for name in named), named)

"""What the reader tells the learner of its guesses, and how the learner overrules them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Literal

from parlour.core.text import Language, Phrase, t

MAX_TARGETS = 4

CodePage = Literal["cp1250", "cp1257", "cp1252"]
DecimalMark = Literal[".", ","]


@dataclass(frozen=True)
class Choices:
    """Whatever is left out here is guessed. A column is named by its heading or its letter."""

    sheet: str | None = None
    # The header's row, or 0 for none.
    header: int | None = None
    # With none named, the last `targets` columns are the targets.
    target: tuple[str, ...] = ()
    targets: Annotated[int, range(1, MAX_TARGETS + 1)] = 1
    # Whether a target of numbers is a set of classes.
    classes: bool = False
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    # Keeps the rows that look like totals.
    totals: bool = False
    # Keeps the rows with gaps, and fills each with its column's median or commonest word.
    fill: bool = False
    decimal: DecimalMark | None = None
    encoding: CodePage | None = None


@dataclass(frozen=True)
class Note(Phrase):
    text: Phrase
    # The field of `Choices` that answers it, and the value to give it unless it is a switch.
    choice: str = ""
    value: str = ""
    # The column that it is about, if it is about one.
    column: int | None = None

    def say(self, language: Language) -> str:
        return self.text.say(language)


@dataclass(frozen=True)
class Sentences(Phrase):
    parts: Sequence[Phrase]

    def say(self, language: Language) -> str:
        return " ".join(part.say(language) for part in self.parts)


def listed(rows: Sequence[int], most: int = 20) -> list[str | Phrase]:
    """Ascending row numbers for a sentence, with 4, 5, 6, 7 as 4–7. Cut short after `most`."""
    runs: list[list[int]] = []
    for _, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        run = [row for _, row in pairs]
        runs += [run] if len(run) > 3 else [[row] for row in run]
    named = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:most]]
    others = sum(map(len, runs[most:]))
    return [*named, t("{count} more", count=others)] if others else [*named]

"""What a reader says of all that it guesses, changes or leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from parlour.core.text import Language, Phrase, t


@dataclass(frozen=True)
class Note(Phrase):
    text: Phrase
    # The option that overrules it, and the value to give it unless it is a switch.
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

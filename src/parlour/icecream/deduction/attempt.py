"""A puzzle as a game: which one is dealt, how answers are judged, and what is kept of it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from parlour.core.game import LadderChapter, Occasion, PlayerLevel
from parlour.core.rating import Rating
from parlour.core.text import t
from parlour.icecream.deduction.ladder import CHAPTERS, PER_CHAPTER, STEPS, Riddle, ladder, spares
from parlour.icecream.formats import (
    ChapterView,
    LadderView,
    PuzzleSetup,
    RiddleView,
    WrongAnswer,
)
from parlour.icecream.match import Duel
from parlour.icecream.rules import Row

STARS, UNAIDED, ENDLESS = "icecream.puzzle.{}", "icecream.unaided.{}", "icecream.endless"
# Endless puzzles begin this many steps below the hardest that the player has solved on the ladder.
RUN_UP = 2
# The chapters that a player of each level passes over.
PASSED_OVER: dict[PlayerLevel | None, int] = {"regular": 2, "expert": 4}
# For each chapter.
TREATS = (
    t("a cone"),
    t("an ice lolly"),
    t("a tub"),
    t("a milkshake"),
    t("a swirl"),
    t("a sundae"),
    t("a banana split"),
    t("a tower of scoops"),
    t("an ice cream cake"),
)


class DealtRiddle(NamedTuple):
    riddle: Riddle
    # One of the two is None: its place on the ladder, or its step among the endless puzzles.
    number: int | None
    step: int | None

    @classmethod
    def of(cls, setup: PuzzleSetup) -> "DealtRiddle":
        riddle = Riddle.parse(setup["chapter"], setup["line"])
        return cls(riddle, setup["number"], setup["step"])

    def view(self, duel: Duel) -> RiddleView:
        chapter = CHAPTERS[self.riddle.chapter - 1]
        return {
            "number": self.number,
            "step": self.step,
            "steps": STEPS,
            "next": self.number + 1 if self.number and self.number < len(ladder()) else None,
            "chapter": self.riddle.chapter,
            "title": chapter.title,
            "lesson": chapter.lesson,
            "opens_chapter": self.number is not None and self.number % PER_CHAPTER == 1,
            "wrong": [self._fault(row.guess) for row in duel.rows if row.guess != duel.code],
        }

    def progress(self, duel: Duel) -> dict[str, int]:
        return {STARS.format(self.number): stars(duel)} if self.number and duel.cracked else {}

    def unaided(self, duel: Duel) -> dict[str, int]:
        if self.step is not None:
            return {ENDLESS: self.step + 1} if is_right(duel) else {}
        return {UNAIDED.format(self.number): stars(duel)} if duel.cracked else {}

    def _fault(self, answer: str) -> WrongAnswer:
        given = [Row(guess, self.riddle.rules.pegs(answer, guess)) for guess, _ in self.riddle.rows]
        at = next((at for at, row in enumerate(given) if row != self.riddle.rows[at]), 0)
        return {"answer": answer, "row": at, "pegs": given[at].pegs}


def stars(duel: Duel) -> int:
    """Three for the first answer, two for the second, and one for any later."""
    return max(4 - len(duel.rows), 1) if duel.cracked else 0


def is_right(duel: Duel) -> bool | None:
    """For the rating, the first answer decides."""
    return stars(duel) == 3 if duel.rows or duel.revealed else None


def deal_from_ladder(number: int, occasion: Occasion, chance: Random) -> PuzzleSetup:
    """Anyone can look the ladder up, so in a room its puzzles come in disguise."""
    riddle = ladder()[number - 1]
    if occasion.repeat:
        riddle = chance.choice(spares(_step_of(number)))
    if occasion.contest or occasion.homework:
        riddle = riddle.disguised(chance)
    return {"chapter": riddle.chapter, "line": riddle.line, "number": number, "step": None}


def deal_endless(rating: Rating, chance: Random) -> PuzzleSetup:
    riddle = chance.choice(spares(rating.step)).disguised(chance)
    return {"chapter": riddle.chapter, "line": riddle.line, "number": None, "step": rating.step}


def first_rating(occasion: Occasion) -> Rating:
    progress = occasion.progress
    reached = _step_of(max([_passed_over(occasion) + 1, *_solved(progress)]))
    return Rating(max(reached - RUN_UP, progress.get(ENDLESS, 0) - RUN_UP, 0))


def chapters() -> list[LadderChapter]:
    return [
        LadderChapter(
            chapter.title,
            treat,
            [STARS.format(at * PER_CHAPTER + n + 1) for n in range(PER_CHAPTER)],
        )
        for at, (chapter, treat) in enumerate(zip(CHAPTERS, TREATS, strict=True))
    ]


def ladder_view(occasion: Occasion) -> LadderView:
    """Nothing is locked. The next puzzle is the one after the furthest solved, then any gap."""
    progress, first = occasion.progress, _passed_over(occasion)
    solved, numbers = _solved(progress), range(1, len(ladder()) + 1)
    furthest = max([first, *solved])
    waiting = [n for n in (*numbers[furthest:], *numbers[first:furthest]) if n not in solved]
    return {
        "chapters": [
            _chapter_view(at, numbers[at * PER_CHAPTER :][:PER_CHAPTER], progress)
            for at in range(len(CHAPTERS))
        ],
        "next": waiting[0] if waiting else None,
        "endless": progress.get(ENDLESS, 0),
        "steps": STEPS,
    }


def _chapter_view(at: int, numbers: Sequence[int], progress: Mapping[str, int]) -> ChapterView:
    return {
        "title": CHAPTERS[at].title,
        "lesson": CHAPTERS[at].lesson,
        "puzzles": [
            {
                "number": number,
                "stars": progress.get(STARS.format(number), 0),
                "unaided": progress.get(UNAIDED.format(number), 0),
            }
            for number in numbers
        ],
    }


def _passed_over(occasion: Occasion) -> int:
    return PER_CHAPTER * PASSED_OVER.get(occasion.player_level, 0)


def _solved(progress: Mapping[str, int]) -> list[int]:
    return [number for number in range(1, len(ladder()) + 1) if STARS.format(number) in progress]


def _step_of(number: int) -> int:
    return (number - 1) * STEPS // len(ladder())

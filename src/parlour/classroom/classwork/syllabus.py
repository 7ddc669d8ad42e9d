"""The tasks that a game's subject lists, and how pupils did at those that were set."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from parlour.classroom.classwork.work import SetWork, Work
from parlour.core.game import Json
from parlour.core.subject import Subject
from parlour.core.text import Phrase, t


class NamedTask(TypedDict):
    # A `game`, and beside it that game's options.
    task: Json
    title: Phrase


class Course(NamedTuple):
    """A game's ladder, or its levels."""

    game: str
    is_ladder: bool


class Step(NamedTuple):
    """Of a course: a chapter, or one level."""

    title: Phrase
    tasks: Sequence[Json]


class Place(NamedTuple):
    """Of a task in its course. Both numbers count from 0."""

    course: Course
    step: int
    task: int


class Outcome(NamedTuple):
    """Of all one pupil's goes at a task in one homework."""

    solved: bool
    helped: bool
    tries: int
    # No go was lost or left.
    always_solved: bool

    @property
    def is_flawless(self) -> bool:
        return self.always_solved and self.tries == 1 and not self.helped


class Syllabus:
    def __init__(self, subjects: Mapping[str, Subject]) -> None:
        self._subjects = subjects
        self.courses: dict[Course, list[Step]] = {}
        for game, subject in subjects.items():
            self.courses[Course(game, True)] = [Step(c.title, c.tasks) for c in subject.ladder]
            self.courses[Course(game, False)] = [
                Step(subject.title(options) or group.title, [options])
                for group in subject.levels
                for options in group.tasks
            ]
        self._places = {
            (course.game, frozenset(options.items())): Place(course, at, nth)
            for course, steps in self.courses.items()
            for at, step in enumerate(steps)
            for nth, options in enumerate(step.tasks)
        }

    def place_of(self, game: str, options: Json) -> Place | None:
        listed = self._subjects[game].listed_as(options) if game in self._subjects else None
        return self._places.get((game, frozenset(listed.items()))) if listed else None

    def places_in(self, homework: SetWork) -> list[Place]:
        return [place for task in homework.tasks if (place := self.place_of(*task))]

    def step_at(self, place: Place) -> Step:
        return self.courses[place.course][place.step]

    def named(self, game: str, options: Json) -> NamedTask:
        """A listed task. A puzzle's title names its chapter."""
        place = self.place_of(game, options)
        assert place is not None
        step = self.step_at(place).title
        title = self._subjects[game].title(options) or step
        if place.course.is_ladder:
            title = t("{puzzle}: {chapter}", puzzle=title, chapter=step)
        return NamedTask(task={"game": game, **options}, title=title)

    def first_steps(self) -> list[NamedTask]:
        subjects = self._subjects.items()
        return [self.named(game, task) for game, own in subjects for task in own.first_steps]

    def outcomes(self, homework: SetWork) -> list[tuple[int, Place, Outcome]]:
        """With the pupil's number, for each listed task that was begun, in the order of playing."""
        places = [self.place_of(*task) for task in homework.tasks]
        goes: dict[tuple[int, Place, int], list[Work]] = defaultdict(list)
        for go in sorted(homework.work, key=lambda go: go.moved_at):
            if go.is_begun and (place := places[go.task - 1]):
                # A puzzle that is set twice is one puzzle, but a level is dealt anew.
                goes[go.number, place, 0 if place.course.is_ladder else go.task].append(go)
        return [
            (number, place, _outcome(self._subjects[place.course.game], own))
            for (number, place, _), own in goes.items()
        ]


def _outcome(subject: Subject, goes: Sequence[Work]) -> Outcome:
    solved = [subject.is_solved(go.standing) for go in goes]
    return Outcome(
        solved=any(solved),
        helped=any(go.hinted or go.hints for go in goes),
        tries=max(subject.tries(go.standing) for go in goes),
        always_solved=all(solved),
    )

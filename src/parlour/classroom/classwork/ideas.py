"""The ideas that a pupil has mastered. Each is a chapter of a game's ladder."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from parlour.classroom.classwork.syllabus import Course, Outcome, Place, Syllabus
from parlour.classroom.classwork.work import SetWork
from parlour.core.subject import Subject
from parlour.core.text import Phrase, tc, tn

# It takes so many flawless puzzles among the latest that were tried. One may be a lucky guess.
NEEDED, LATEST = 3, 4

Mastery = Literal["mastered", "on_the_way", "not_begun"]
LABELS: dict[Mastery, Phrase] = {
    "mastered": tc("an idea", "mastered"),
    "on_the_way": tc("an idea", "on the way"),
    "not_begun": tc("an idea", "not begun"),
}


class IdeaView(TypedDict):
    game: str
    # From 1.
    chapter: int
    title: Phrase
    state: Mastery
    # The state in words, and the counts in words.
    label: Phrase
    account: Phrase
    # Of different puzzles: those that were set, begun, solved, and solved flawlessly, which is at
    # the first try and without help. One that was set again counts as it went the last time.
    puzzles: int
    tried: int
    solved: int
    flawless: int


def ideas_of(
    subjects: Mapping[str, Subject], homework: Sequence[SetWork], number: int
) -> list[IdeaView]:
    """Those that were set, in the ladders' order. `homework` is oldest first."""
    syllabus = Syllabus(subjects)
    given: dict[tuple[Course, int], set[Place]] = defaultdict(set)
    tried: dict[tuple[Course, int], dict[Place, Outcome]] = defaultdict(dict)
    for week in homework:
        for place in syllabus.places_in(week):
            given[place.course, place.step].add(place)
        own = week._replace(work=[go for go in week.work if go.number == number])
        for _, place, outcome in syllabus.outcomes(own):
            in_order = tried[place.course, place.step]
            in_order.pop(place, None)
            in_order[place] = outcome
    return [
        _idea(course.game, at + 1, step.title, len(puzzles), list(tried[course, at].values()))
        for course, steps in syllabus.courses.items()
        for at, step in enumerate(steps)
        if course.is_ladder and (puzzles := given[course, at])
    ]


def _idea(
    game: str, chapter: int, title: Phrase, puzzles: int, outcomes: Sequence[Outcome]
) -> IdeaView:
    flawless = [outcome.is_flawless for outcome in outcomes]
    solved = sum(outcome.solved for outcome in outcomes)
    state: Mastery = "on_the_way" if outcomes else "not_begun"
    if sum(flawless[-LATEST:]) >= NEEDED:
        state = "mastered"
    return IdeaView(
        game=game,
        chapter=chapter,
        title=title,
        state=state,
        label=LABELS[state],
        account=tn(
            "Solved {solved} of {n} puzzle; at the first try without help: {flawless}",
            "Solved {solved} of {n} puzzles; at the first try without help: {flawless}",
            puzzles,
            solved=solved,
            flawless=sum(flawless),
        ),
        puzzles=puzzles,
        tried=len(outcomes),
        solved=solved,
        flawless=sum(flawless),
    )

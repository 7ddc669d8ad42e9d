"""Next week's tasks: more of what the class found hard, and the step after what it managed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle, islice, zip_longest
from statistics import median_high
from typing import NamedTuple

from parlour.classroom.classwork.syllabus import Course, NamedTask, Outcome, Place, Step, Syllabus
from parlour.classroom.classwork.work import SetWork
from parlour.core.subject import Subject
from parlour.core.text import Phrase, t

# The latest homework shows how much the class usually gets, and of what.
USUAL_WEEKS = 3
# A puzzle that took more may have been solved by trying everything.
FAIR_TRIES = 3
# A step comes again if one pupil in so many found it hard.
HARD_FOR_ONE_IN = 3
TASKS_A_STEP = 3


class Proposal(NamedTask):
    why: Phrase


class Finding(NamedTuple):
    """About a step. Each pupil counts by the last homework in which they tried it."""

    hard: int
    tried: int
    # The last homework in which anybody did, counted from the oldest.
    week: int

    @property
    def is_hard(self) -> bool:
        return self.hard * HARD_FOR_ONE_IN >= self.tried


def propose(subjects: Mapping[str, Subject], homework: Sequence[SetWork]) -> list[Proposal]:
    """`homework` is oldest first."""
    syllabus = Syllabus(subjects)
    findings, given = _findings(syllabus, homework), list(map(syllabus.places_in, homework))
    if not findings:
        return [Proposal(**task, why=t("A first step")) for task in syllabus.first_steps()]
    last_set = {place: week for week, places in enumerate(given) for place in places}
    usual = median_high(len(week.tasks) for week in homework[-USUAL_WEEKS:])
    proposals = []
    for course, count in _shares(given, list(findings), usual).items():
        steps = syllabus.courses[course]
        reasons = _next_steps(steps, findings[course])
        chosen = list(reasons)[: max(1, (count + 1) // TASKS_A_STEP)]
        for place in _fill(course, steps, chosen, count, last_set):
            task = syllabus.named(course.game, steps[place.step].tasks[place.task])
            why = reasons.get(place.step, t("To make up the usual number of tasks"))
            proposals.append(Proposal(**task, why=why))
    return proposals


def _fill(
    course: Course,
    steps: Sequence[Step],
    chosen: Sequence[int],
    count: int,
    last_set: Mapping[Place, int],
) -> list[Place]:
    """So many tasks, from each chosen step in turn, in the course's order."""

    def freshest(at: int) -> list[Place]:
        places = (Place(course, at, nth) for nth in range(len(steps[at].tasks)))
        return sorted(places, key=lambda place: last_set.get(place, -1))

    in_turn = [place for row in zip_longest(*map(freshest, chosen)) for place in row if place]
    if not course.is_ladder:
        # A level is dealt anew each time.
        return sorted(islice(cycle(in_turn), count))
    # A puzzle twice in a week teaches nothing, so a long week draws on the nearest chapters too.
    others = [at for at in range(len(steps)) if at not in chosen]
    others.sort(key=lambda at: (abs(at - chosen[0]), at))
    return sorted([*in_turn, *(place for at in others for place in freshest(at))][:count])


def _findings(syllabus: Syllabus, homework: Sequence[SetWork]) -> dict[Course, dict[int, Finding]]:
    """By course and step. A pupil found one hard if half of its tasks, or more, went badly."""
    hard_for: dict[tuple[Course, int], dict[int, bool]] = defaultdict(dict)
    last_tried = {}
    for week, each in enumerate(homework):
        went_well: dict[tuple[Course, int, int], list[bool]] = defaultdict(list)
        for number, (course, at, _), outcome in syllabus.outcomes(each):
            went_well[course, at, number].append(_went_well(course, outcome))
        for (course, at, number), own in went_well.items():
            hard_for[course, at][number] = 2 * sum(own) <= len(own)
            last_tried[course, at] = week
    findings: dict[Course, dict[int, Finding]] = {course: {} for course in syllabus.courses}
    for (course, at), pupils in hard_for.items():
        findings[course][at] = Finding(sum(pupils.values()), len(pupils), last_tried[course, at])
    return {course: found for course, found in findings.items() if found}


def _went_well(course: Course, outcome: Outcome) -> bool:
    is_reasoned = outcome.tries <= FAIR_TRIES or not course.is_ladder
    return outcome.solved and is_reasoned and not outcome.helped


def _shares(
    given: Sequence[Sequence[Place]], courses: Sequence[Course], count: int
) -> Counter[Course]:
    """So many tasks, shared among these courses as the latest homework was."""
    weeks = [[place.course for place in week if place.course in courses] for week in given]
    latest = [week for week in weeks if week][-USUAL_WEEKS:]
    line = sorted((course for week in latest for course in week), key=courses.index)
    return Counter(line[(2 * nth + 1) * len(line) // (2 * count)] for nth in range(count))


def _next_steps(steps: Sequence[Step], findings: Mapping[int, Finding]) -> dict[int, Phrase]:
    """With the reason for each: what was hard just now, what comes next, and what was hard once."""
    latest = max(found.week for found in findings.values())
    hard = {at: found for at, found in findings.items() if found.is_hard}
    by_need = sorted(hard, key=lambda at: (-hard[at].week, -hard[at].hard / hard[at].tried, at))
    again = {at: _why_again(steps[at], hard[at]) for at in by_need}
    managed, onward = findings.keys() - hard.keys(), {}
    if just_managed := [at for at in managed if findings[at].week == latest]:
        reached = max(just_managed)
        following = next((at for at in range(reached, len(steps)) if at not in managed), reached)
        onward[following] = _why_on(steps[reached], findings[reached], moves=following != reached)
    return {at: why for at, why in again.items() if hard[at].week == latest} | onward | again


def _why_again(step: Step, found: Finding) -> Phrase:
    counts = {"hard": found.hard, "tried": found.tried, "title": step.title}
    return t("{hard} of {tried} who tried “{title}” found it hard", **counts)


def _why_on(step: Step, found: Finding, *, moves: bool) -> Phrase:
    counts = {"managed": found.tried - found.hard, "tried": found.tried, "title": step.title}
    if moves:
        return t("{managed} of {tried} managed “{title}”, so the class moves on", **counts)
    return t("{managed} of {tried} managed “{title}”; this keeps it fresh", **counts)

"""The term at a glance: pupils by weeks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour.classroom.classes.roster import Pupil
from parlour.classroom.classes.store import SetRoom
from parlour.classroom.classes.views import ClassPupil, SetRoomView, WeekState, WeekWork
from parlour.classroom.classwork.work import SetWork, Work
from parlour.classroom.room import tasks_in
from parlour.classroom.views import day_of
from parlour.core.subject import Subject

# Seconds after which a race that nobody has ended is no longer offered.
LESSON = 45 * 60


class Term(NamedTuple):
    """A class's homework, oldest first, with the work that has been done on it."""

    rooms: Sequence[SetRoom]
    work: Mapping[str, Sequence[Work]]

    @classmethod
    def of(cls, rooms: Sequence[SetRoom], work: Mapping[str, Sequence[Work]]) -> "Term":
        return cls([room for room in rooms if room.kind == "homework"], work)

    @property
    def weeks(self) -> list[SetWork]:
        return [
            SetWork(
                room.code, room.due_at or 0, tasks_in(room.options), self.work.get(room.code, ())
            )
            for room in self.rooms
        ]

    def weeks_of(self, pupil: Pupil) -> list[SetWork]:
        """Without those that had closed before they came."""
        return [
            week
            for week in self.weeks
            if week.due_at >= pupil.added_at or any(go.number == pupil.number for go in week.work)
        ]

    def lines(self, subjects: Mapping[str, Subject], pupils: Sequence[Pupil]) -> list[ClassPupil]:
        columns = [
            _week(subjects, room, self.work.get(room.code, ()), pupils) for room in self.rooms
        ]
        return [
            {
                "number": pupil.number,
                "name": pupil.name,
                "picture": pupil.picture,
                "code": pupil.cards[0],
                "homework": [column[row] for column in columns],
            }
            for row, pupil in enumerate(pupils)
        ]


def room_view(room: SetRoom, now: float) -> SetRoomView:
    is_past = room.due_at is not None and room.due_at <= now
    is_left = room.due_at is None and room.changed_at < now - LESSON
    return {
        "code": room.code,
        "kind": room.kind,
        "game": room.game,
        # Homework is closed in the store only when somebody next looks at it.
        "status": "over" if is_past else room.status,
        "open": not (is_past or is_left or room.status == "over"),
        "title": room.title,
        "day": day_of(room.made_at if room.due_at is None else room.due_at + room.due_offset),
    }


def _week(
    subjects: Mapping[str, Subject], room: SetRoom, work: Sequence[Work], pupils: Sequence[Pupil]
) -> list[WeekWork]:
    """It counts as `Glance.at_work` does, without the words."""
    begun, solved, helped = (defaultdict[int, set[int]](set) for _ in range(3))
    for go in work:
        if go.is_begun:
            begun[go.number].add(go.task)
            if go.hinted:
                helped[go.number].add(go.task)
            if subjects[go.game].is_solved(go.standing):
                solved[go.number].add(go.task)
    tasks = len(room.options["tasks"])

    def of(pupil: Pupil) -> WeekWork:
        done = solved[pupil.number]
        state: WeekState = "done" if len(done) == tasks else "begun"
        if not begun[pupil.number]:
            state = "before" if (room.due_at or 0) < pupil.added_at else "not_begun"
        return WeekWork(
            done=len(done), of=tasks, helped=len(done & helped[pupil.number]), state=state
        )

    return list(map(of, pupils))

"""What pupils and teachers are shown of a class."""

from typing import Literal, NotRequired, TypedDict

from parlour.classroom.classwork.ideas import IdeaView
from parlour.classroom.classwork.trends import Trend
from parlour.classroom.room import Kind, RoomStatus
from parlour.core.qr import QrCode
from parlour.core.text import Phrase

# "before" is of homework that had closed when the pupil came.
WeekState = Literal["before", "not_begun", "begun", "done"]


class WeekWork(TypedDict):
    """One pupil's, in one homework."""

    done: int
    of: int
    # Those of `done` that had help.
    helped: int
    state: WeekState


class SetRoomView(TypedDict):
    code: str
    kind: Kind
    game: str
    status: RoomStatus
    # It is not over, and if it is a race, somebody has been in it during this lesson.
    open: bool
    title: str
    # Of homework, the last day as its teacher set it. Of a race, the day on which it was made.
    day: str


class OwnRoomView(SetRoomView):
    # In a pupil's homework.
    work: WeekWork | None


class ClassPupil(TypedDict):
    number: int
    name: str
    picture: int
    # The key on their card.
    code: str
    # One for each of the class's `homework`.
    homework: list[WeekWork]


class SenderView(TypedDict):
    """A player on some device, from whom hand-ins have come."""

    sender: str
    name: str
    # The number of the pupil who it is. If that is not known, of the one who it may be.
    pupil: int | None
    likeliest: int | None


class SchoolClassView(TypedDict):
    code: str
    name: str
    open: bool
    role: Literal["teacher", "pupil"] | None
    # The rest is for a pupil or a teacher.
    kept_until: NotRequired[str]
    # Both oldest first.
    homework: NotRequired[list[OwnRoomView]]
    races: NotRequired[list[OwnRoomView]]
    # For a teacher alone.
    pupils: NotRequired[list[ClassPupil]]
    link: NotRequired[str]
    # Of a class whose homework goes by link.
    senders: NotRequired[list[SenderView]]


class Card(TypedDict):
    # None on the teacher's.
    number: int | None
    name: str
    picture: int
    code: str
    link: str
    qr: QrCode


class PupilReport(TypedDict):
    pupil: ClassPupil
    homework: list[SetRoomView]
    ideas: list[IdeaView]
    trends: list[Trend]


class ReadNames(TypedDict):
    names: list[str]
    notes: list[Phrase]

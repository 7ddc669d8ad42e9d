"""What pupils and teachers are shown of classwork."""

from typing import Literal, TypedDict

from parlour.classroom.room import Kind
from parlour.classroom.views import MemberView, RoomView
from parlour.core.play.sitting import GameView
from parlour.core.text import Phrase

Headway = Literal["not_begun", "begun", "stuck", "done"]


class TaskView(TypedDict):
    task: int
    game: str
    title: Phrase


class WorkView(TypedDict):
    """Of the latest go at a task, but with the tries and help of all."""

    state: Headway
    # The state in words, and the same with the counts below.
    label: Phrase
    account: list[Phrase]
    game_id: str | None
    # The games of earlier goes, which ended unsolved.
    earlier: list[str]
    over: bool
    score: int
    # Those that were begun.
    goes: int
    tries: int
    hints: int
    # Also with no hints, if the answer had been seen or a hint taken in another game.
    helped: bool
    # Solved after the homework's date.
    late: bool


class OwnTaskView(TaskView, WorkView):
    may_go_again: bool


class HomeworkView(RoomView):
    title: str
    # In ISO 8601.
    due: str
    # Of `due`, where the teacher set it.
    last_day: str
    # With this member's own work, and nobody else's.
    tasks: list[OwnTaskView]
    personal_code: str | None


class PupilView(MemberView):
    personal_code: str | None
    done: int
    # One for each task.
    work: list[WorkView]


class HardTask(TaskView):
    stuck: int
    tried: int
    account: Phrase


class ClassView(TypedDict):
    code: str
    kind: Kind
    series: int
    tasks: list[TaskView]
    pupils: list[PupilView]
    # The task at which most pupils are stuck.
    hardest: HardTask | None


class PronePupil(MemberView):
    slips: int
    chances: int
    evidence: Phrase


class FaultExample(TypedDict):
    """One move of a pupil who is listed, with nothing that tells whose it was."""

    before: GameView
    after: GameView
    # To “What went wrong?”
    answer: Phrase


class TeachingPoint(TypedDict):
    game: str
    fault: Phrase
    remedy: Phrase
    # Those with the most slips first.
    pupils: list[PronePupil]
    example: FaultExample | None


class MembersWork(TypedDict):
    games: list[GameView]

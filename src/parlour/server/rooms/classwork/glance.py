"""The class at a glance: pupils by tasks, for the host's page and for export."""

from collections import Counter
from collections.abc import Mapping, Sequence

from parlour.play.games import Games
from parlour.server.rooms.classwork.formats import (
    ClassView,
    HardTask,
    Headway,
    PupilView,
    TaskView,
    WorkView,
)
from parlour.server.rooms.classwork.work import Work, goes_by_task
from parlour.server.rooms.results import Entry
from parlour.server.rooms.room import Member, Room
from parlour.server.rooms.scoreboard import Scoreboard
from parlour.subject import Subject
from parlour.text import t, tc

# A game that has been left for so many seconds counts as stuck.
STUCK_AFTER = 10 * 60
NOT_BEGUN = WorkView(
    state="not_begun", game_id=None, earlier=[], over=False, score=0, tries=0, hints=0, late=False
)
STATES = {
    "not_begun": tc("a task", "not begun"),
    "begun": tc("a task", "begun"),
    "stuck": tc("a task", "stuck"),
    "done": tc("a task", "done"),
}


class Glance:
    def __init__(self, games: Games, subjects: Mapping[str, Subject]) -> None:
        self._games = games
        self._subjects = subjects

    def subject(self, game: str) -> Subject:
        return self._subjects.get(game) or Subject()

    def tasks(self, room: Room, board: Scoreboard) -> list[TaskView]:
        if room.is_homework:
            return [
                TaskView(
                    task=n,
                    game=name,
                    title=self.subject(name).title(options) or self._games.named(name).title,
                )
                for n, (name, options) in enumerate(room.plan.tasks, 1)
            ]
        begun = room.round if board.series == room.series else board.rounds
        return [
            TaskView(task=n, game=board.game, title=t("Round {round}", round=n))
            for n in range(1, begun + 1 if board.kind == "race" else 0)
        ]

    def at_work(self, room: Room, goes: Sequence[Work]) -> WorkView:
        if not goes:
            return NOT_BEGUN
        *earlier, work = goes
        subject, now = self.subject(work.game), self._games.clock()
        over, solved = work.is_over(now), subject.is_solved(work.standing)
        state: Headway = "stuck" if over or now - work.moved_at > STUCK_AFTER else "begun"
        return {
            "state": "done" if solved else state,
            "game_id": work.game_id,
            "earlier": [each.game_id for each in earlier],
            "over": over,
            "score": work.score,
            "tries": sum(subject.tries(each.standing) for each in goes),
            "hints": sum(each.hints for each in goes) or int(any(g.hinted for g in goes)),
            "late": solved and room.due_at is not None and work.moved_at > room.due_at,
        }

    def at_class(self, room: Room, board: Scoreboard, work: Sequence[Work]) -> ClassView:
        tasks, working = self.tasks(room, board), {each.number for each in work}
        goes = goes_by_task(work)

        def pupil(member: Member) -> PupilView:
            own = [self.at_work(room, goes[member.number, n["task"]]) for n in tasks]
            return {
                "number": member.number,
                "name": member.name,
                "personal_code": member.personal_code,
                "done": sum(each["state"] == "done" for each in own),
                "score": sum(each["score"] for each in own),
                "work": own,
            }

        pupils = [
            pupil(member)
            for member in room.members
            if member.role == "plays" or (member.number in working and member.role != "removed")
        ]
        return {
            "code": room.code,
            "kind": board.kind,
            "series": board.series,
            "tasks": tasks,
            "pupils": pupils,
            "hardest": _hardest(tasks, pupils),
        }


def class_table(view: ClassView) -> list[list[Entry]]:
    """Headings, and a row for each pupil."""
    table: list[list[Entry]] = [[t("Name"), t("Tasks done"), t("Score")]]
    for task in view["tasks"]:
        number = task["task"]
        table[0] += [
            t("{number}. {title}", number=number, title=task["title"]),
            t("Task {number}: tries", number=number),
            t("Task {number}: hints", number=number),
        ]
    for pupil in view["pupils"]:
        table.append([pupil["name"] or None, pupil["done"], pupil["score"]])
        for work in pupil["work"]:
            state = tc("a task", "done late") if work["late"] else STATES[work["state"]]
            table[-1] += (
                [state, work["tries"], work["hints"]] if work["game_id"] else [state, None, None]
            )
    return table


def _hardest(tasks: Sequence[TaskView], pupils: Sequence[PupilView]) -> HardTask | None:
    states = [Counter(pupil["work"][i]["state"] for pupil in pupils) for i in range(len(tasks))]
    rated = [
        HardTask(**task, stuck=count["stuck"], tried=len(pupils) - count["not_begun"])
        for task, count in zip(tasks, states, strict=True)
        if count["stuck"]
    ]
    return max(rated, key=lambda task: task["stuck"], default=None)

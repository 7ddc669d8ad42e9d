"""The class at a glance: pupils by tasks, for the host's page and for export."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from parlour.classroom.classwork.formats import (
    ClassView,
    HardTask,
    Headway,
    PupilView,
    TaskView,
    WorkView,
)
from parlour.classroom.classwork.work import Work, goes_by_task
from parlour.classroom.results import Entry
from parlour.classroom.room import Member, Room
from parlour.classroom.scoreboard import Scoreboard
from parlour.core.play.games import Games
from parlour.core.subject import Subject
from parlour.core.text import Phrase, t, tc, tn

# A game that has been left for so many seconds counts as stuck.
STUCK_AFTER = 10 * 60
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

    def open_tasks(self, room: Room, work: Sequence[Work]) -> set[int]:
        """Those of homework whose one puzzle some pupil may still have before them."""
        if not room.is_homework:
            return set()
        tasks, now = room.plan.tasks, self._games.clock()
        sought = [tasks[n - 1] for n in {each.task for each in work if not each.is_over(now)}]
        return {
            number
            for number, (game, options) in enumerate(tasks, 1)
            if self.subject(game).is_same_for_all(options)
            and (room.status == "playing" or (game, options) in sought)
        }

    def at_work(self, room: Room, goes: Sequence[Work], *, own: bool = False) -> WorkView:
        """`own` is for the pupil, who is never called stuck."""
        now, latest = self._games.clock(), goes[-1] if goes else None
        begun = [go for go in goes if go.is_begun]
        # A lost board can be taken back and cleared after a later go was dealt.
        solved = [go for go in goes if self.subject(go.game).is_solved(go.standing)]
        work = min(solved, key=lambda go: go.moved_at, default=latest)
        over = bool(solved or (work and work.is_over(now)))
        state: Headway
        if not (work and begun):
            state = "not_begun"
        elif solved:
            state = "done"
        else:
            is_left = not own and now - work.moved_at > STUCK_AFTER
            state = "stuck" if over or is_left else "begun"
        late = bool(state == "done" and work and room.due_at and work.moved_at > room.due_at)
        tries = sum(self.subject(go.game).tries(go.standing) for go in begun)
        hints, helped = sum(go.hints for go in begun), any(go.hinted for go in begun)
        label = _label(state, late=late, helped=helped, own=own)
        return {
            "state": state,
            "label": label,
            "account": [label, *_counts(len(begun), tries, hints, helped=helped)],
            "game_id": latest.game_id if latest else None,
            "earlier": [go.game_id for go in goes[:-1]],
            "over": over,
            "score": work.score if work else 0,
            "goes": len(begun),
            "tries": tries,
            "hints": hints,
            "helped": helped,
            "late": late,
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
    """Headings, and a row for each pupil. Points are left out: tasks score in unlike ways."""
    table: list[list[Entry]] = [[t("Name"), t("Tasks done"), t("Goes"), t("Hints")]]
    for task in view["tasks"]:
        number = task["task"]
        table[0] += [
            t("{number}. {title}", number=number, title=task["title"]),
            t("Task {number}: goes", number=number),
            t("Task {number}: tries", number=number),
            t("Task {number}: hints", number=number),
        ]
    for pupil in view["pupils"]:
        goes = sum(work["goes"] for work in pupil["work"])
        hints = sum(work["hints"] for work in pupil["work"])
        table.append([pupil["name"] or None, pupil["done"], goes, hints])
        for work in pupil["work"]:
            counts = work["goes"], work["tries"], work["hints"]
            table[-1] += [work["label"], *(count if work["goes"] else None for count in counts)]
    return table


def _label(state: Headway, *, late: bool, helped: bool, own: bool) -> Phrase:
    label = tc("a task", "done late") if late else STATES[state]
    if own and state == "stuck":
        label = tc("a task", "not solved")
    return t("{state} (helped)", state=label) if helped else label


def _counts(goes: int, tries: int, hints: int, *, helped: bool) -> Iterator[Phrase]:
    if not goes:
        return
    if goes > 1:
        yield tn("{n} go", "{n} goes", goes)
    yield tn("{n} try", "{n} tries", tries)
    if helped and not hints:
        yield t("had seen the answer, or a hint in another game")
    else:
        yield tn("{n} hint", "{n} hints", hints)


def _hardest(tasks: Sequence[TaskView], pupils: Sequence[PupilView]) -> HardTask | None:
    def rated(task: TaskView) -> HardTask:
        states = Counter(pupil["work"][task["task"] - 1]["state"] for pupil in pupils)
        stuck, tried = states["stuck"], len(pupils) - states["not_begun"]
        account = t(
            "{task}. {title}: {stuck} stuck, of {tried} who tried it.",
            task=task["task"],
            title=task["title"],
            stuck=stuck,
            tried=tried,
        )
        return HardTask(**task, stuck=stuck, tried=tried, account=account)

    stoppers = (task for task in map(rated, tasks) if task["stuck"])
    return max(stoppers, key=lambda task: task["stuck"], default=None)

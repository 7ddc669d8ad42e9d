"""The sheets of a class's workbook."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from parlour.classroom.classes.views import PupilReport, SetRoomView
from parlour.classroom.classwork.formats import ClassView
from parlour.classroom.results import Entry
from parlour.classroom.room import Room
from parlour.classroom.scoreboard import Scoreboard
from parlour.core.text import Phrase, t

Table = list[list[Entry]]


def term_table(homework: Sequence[SetRoomView], reports: Sequence[PupilReport]) -> Table:
    """A cell is empty where the homework had closed before the pupil came."""
    table: Table = [[t("Name"), t("Tasks done"), t("Tasks set"), *map(heading, homework)]]
    for pupil in (report["pupil"] for report in reports):
        own = [week for week in pupil["homework"] if week["state"] != "before"]
        done, given = sum(week["done"] for week in own), sum(week["of"] for week in own)
        weeks = (None if week["state"] == "before" else week["done"] for week in pupil["homework"])
        table.append([pupil["name"], done, given, *weeks])
    return table


def ideas_table(reports: Sequence[PupilReport], games: Mapping[str, Phrase]) -> Table:
    table: Table = [[t("Name"), t("Game"), t("Idea"), t("State"), t("Evidence")]]
    for report in reports:
        name = report["pupil"]["name"]
        for idea in report["ideas"]:
            table.append([name, games[idea["game"]], idea["title"], idea["label"], idea["account"]])
        for trend in report["trends"]:
            table.append([name, games[trend["game"]], trend["fault"], None, trend["verdict"]])
    return table


def task_headings() -> list[Entry]:
    return [t("Name"), t("Homework"), t("Task"), t("State"), t("Goes"), t("Tries"), t("Hints")]


def task_rows(room: SetRoomView, view: ClassView) -> Table:
    counts = itemgetter("goes", "tries", "hints")
    return [
        [pupil["name"], heading(room), task["title"], work["label"], *counts(work)]
        for pupil in view["pupils"]
        for task, work in zip(view["tasks"], pupil["work"], strict=True)
    ]


def race_headings() -> list[Entry]:
    return [t("Name"), t("Race"), t("Game"), t("Place"), t("Score")]


def race_rows(view: SetRoomView, room: Room, board: Scoreboard, game: Phrase) -> Table:
    return [
        [room.name_of(line.number), heading(view), game, line.place, line.score]
        for line in board.lines(room)
    ]


def heading(room: SetRoomView) -> str:
    return f"{room['day']} {room['title']}".strip()

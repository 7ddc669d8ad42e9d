"""Prints a class by link that later versions must still open: `python -m tools.sample_class`.

It has the teacher's file, the homework's link and a hand-in. Once released, never make it again.
"""

import asyncio
import json
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from tests.classroom.by_link.people import BOARD, CODE, Pupil, Teacher
from tests.core.app.households import Site
from tests.core.links.players import NOON
from tests.support.servers import Clock


def sample(site: Any) -> dict[str, object]:
    teacher = Teacher(site, "Łucja", "Ģirts")
    surprise = {"game": "fields", "level": 9, "surprise": True}
    homework = teacher.set(CODE, BOARD, {"game": "icecream", "puzzle": 20}, surprise)
    first, second = Pupil(site, homework, "Łucja"), Pupil(site, homework, "Ģirts")
    teacher.take(first.solve(1, 3))
    file, given_up = teacher.must("export"), second.task(1)
    second.must("advice", id=given_up["id"], question={"topic": "hint"})
    second.move(given_up, {"guess": "1122"}, {"give_up": True})
    second.win(second.task(1, again=True))
    teacher.take(hand_in := second.solve(2, 4))
    seen = teacher.must("see_class", code=homework["code"])
    return {
        "file": file,
        "homework": homework["link"],
        "hand_in": hand_in,
        "titles": [homework["title"], *(task["title"] for task in seen["tasks"])],
        "class": {p["name"]: [work["account"] for work in p["work"]] for p in seen["pupils"]},
    }


if __name__ == "__main__":
    clock = Clock()
    clock.stop_at(NOON.timestamp())
    with (
        tempfile.TemporaryDirectory() as data,
        closing(open_database(Settings(data=Path(data)))) as database,
        asyncio.Runner() as runner,
    ):
        print(json.dumps(sample(Site(database, clock, runner)), ensure_ascii=False, indent=2))

"""The term's view of 35 pupils with 10 tasks a week, after 4 weeks and after 40.

`python -m benchmarks.term`. Every pupil has solved every task: half codes, and half board puzzles.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import ExitStack

from sqlalchemy import insert

from parlour.classroom.storage.rolls import lock_class
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy, Seat
from parlour.hosts.server.storage.tables.rooms import work
from parlour.hosts.server.storage.whole_games import insert_copies, read_copies
from parlour.registry import GAMES
from tests.support.classes import Teacher
from tests.support.postgres import Postgres
from tests.support.servers import Server

PUPILS, WEEKS = 35, (4, 40)
TASKS = [{"game": "icecream", "level": "hard"}, {"game": "fields", "puzzle": 20}] * 5
VIEWS = {"the term": ("", 15), "a pupil": ("/pupils/2", 3), "the workbook": ("/term.xlsx", 1)}


def class_after(server: Server, weeks: int) -> Teacher:
    """One pupil plays the first week, and those games are copied to everybody."""
    teacher = Teacher.of_new_class(server, *(f"Pupil {n}" for n in range(PUPILS)))
    sample = teacher.set(TASKS)
    pupil = sample.by(teacher.card("Pupil 0"))
    ids = [pupil.solve(server, pupil.next_task())["id"] for _ in TASKS]
    with server.database.writing.begin() as db:
        played, roll = read_copies(db, ids), lock_class(db, teacher.code).pupils
    outlooks = [Sitting.of(GAMES[copy.stored.game], copy).outlook() for copy in played]
    for room in [sample.code, *(teacher.set(TASKS).code for _ in range(weeks - 1))]:
        copies, rows = [], []
        for each in roll[room == sample.code :]:
            for task, (copy, outlook) in enumerate(zip(played, outlooks, strict=True), 1):
                game_id = f"{room.encode().hex()}{each.number:04x}{task:04x}"
                own = copy.stored._replace(id=game_id, room=room, seats=(Seat(each.player),))
                copies.append(Copy(own, copy.moves, outlook))
                rows.append({"number": each.number, "task": task, "game_id": game_id})
        with server.database.writing.begin() as db:
            insert_copies(db, copies)
            db.execute(insert(work).values(room=room, series=1), rows)
    return teacher


def milliseconds(teacher: Teacher, path: str) -> float:
    began = time.perf_counter()
    teacher.send("GET", path).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    with ExitStack() as stack:
        url = (
            stack.enter_context(Postgres()).new_database()
            if parser.parse_args().postgresql
            else None
        )
        data = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Server(data, database=url))
        classes = [class_after(server, weeks) for weeks in WEEKS]
        for name, (path, times) in VIEWS.items():
            in_turn = [[milliseconds(teacher, path) for teacher in classes] for _ in range(times)]
            few, many = (statistics.median(each) for each in zip(*in_turn, strict=True))
            worst = max(each[1] for each in in_turn)
            figures = f"{few:.0f} ms after 4 weeks, {many:.0f} ms after 40 (at worst {worst:.0f})"
            print(f"{name}: {figures}: {many / few:.1f} times")


if __name__ == "__main__":
    main()

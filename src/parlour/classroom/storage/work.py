"""Which game is whose work, in homework and in races."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, exists, insert, select

from parlour.classroom.classwork.work import Slot, Work, WorkedGame
from parlour.classroom.room import Room
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Seat
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.games import insert_games
from parlour.hosts.server.storage.tables import games, members, moves, rooms, seats
from parlour.hosts.server.storage.tables.rooms import work
from parlour.hosts.server.storage.whole_games import read_copies

WORK = (
    select(
        *work.c["number", "task", "game_id"],
        games.c.game,
        *seats.c["score", "done"],
        exists().where(moves.c.game_id == games.c.id, ~moves.c.by_referee),
        *games.c["hints", "hinted", "moved_at", "ends_at"],
        seats.c.summary,
    )
    .join_from(work, games)
    .join(seats, seats.c.game_id == games.c.id)
)
OF_ROOM = WORK.where(work.c.room == bindparam("of"))
OF_CLASS = OF_ROOM.where(work.c.series == bindparam("series")).order_by(work.c.go)
OF_MEMBER = OF_ROOM.where(work.c.number == bindparam("number")).order_by(
    games.c.started_at, work.c.series, work.c.go, work.c.task
)


class SqlWork:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin(self, room: Room, slot: Slot, sitting: Sitting) -> None:
        key = {"room": room.code, "series": room.series, **slot._asdict()}
        member = select(members.c.player_id).filter_by(room=room.code, number=slot.number)

        def begin(db: Connection) -> None:
            hold_room(db, room.code)
            # Since the room was read, the pupil may have been merged with another.
            is_here = db.scalar(member) == sitting.stored.seats[0].player
            if is_here and not db.scalar(select(work.c.game_id).filter_by(**key)):
                insert_games(db, [(sitting.stored, sitting.outlook())])
                db.execute(insert(work), {**key, "game_id": sitting.stored.id})

        await self._database.write(begin)

    async def of_class(self, code: str, series: int) -> list[Work]:
        rows = await self._database.read(
            lambda db: db.execute(OF_CLASS, {"of": code, "series": series}).all()
        )
        return list(map(Work._make, rows))

    async def of_member(self, code: str, number: int) -> list[Work]:
        of = {"of": code, "number": number}
        return await self._database.read(
            lambda db: list(map(Work._make, db.execute(OF_MEMBER, of)))
        )

    async def latest_games(self, code: str, series: int, most: int) -> list[WorkedGame]:
        of_series = (work.c.room == code) & (work.c.series == series)
        return await self._database.read(lambda db: read_worked(db, of_series, most))


def read_worked(
    db: Connection, which: ColumnElement[bool], most: int | None = None
) -> list[WorkedGame]:
    """The latest that were played without help."""
    latest = select(*work.c["number", "task", "game_id"]).join(games).where(which, ~games.c.hinted)
    rows = db.execute(latest.order_by(games.c.moved_at.desc(), games.c.id).limit(most)).all()
    copies = {copy.stored.id: copy for copy in read_copies(db, [row.game_id for row in rows])}
    return [
        WorkedGame(number, task, copy.stored._replace(seats=(Seat(None),)), copy.moves)
        for number, task, game_id in rows
        if (copy := copies.get(game_id))
    ]


def hold_room(db: Connection, code: str) -> None:
    """SQLite leaves FOR UPDATE out: its one writer holds the whole database."""
    db.execute(select(rooms.c.code).where(rooms.c.code == code).with_for_update())


def note_race_games(db: Connection, room: Room, dealt: Sequence[Sitting]) -> None:
    new = {sitting.stored.id for sitting in dealt}
    of_round = {"room": room.code, "series": room.series, "task": room.round}
    racers = [(m.number, m.attempt.game_id) for m in room.members if m.attempt]
    db.execute(
        insert(work), [{**of_round, "number": n, "game_id": g} for n, g in racers if g in new]
    )

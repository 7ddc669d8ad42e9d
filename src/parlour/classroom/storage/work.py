"""Which game is whose work, in homework and in races."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from parlour.classroom.classwork.work import Slot, Work, WorkedGame
from parlour.classroom.room import Member, Room
from parlour.core.game import Json, Move
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Seat, StoredGame
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.games import HEADER, insert_games
from parlour.hosts.server.storage.tables import games, helped, members, moves, rooms, seats
from parlour.hosts.server.storage.tables.rooms import work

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
    .where(work.c.room == bindparam("of"))
)
OF_CLASS = WORK.where(work.c.series == bindparam("series")).order_by(work.c.go)
OF_MEMBER = WORK.where(work.c.number == bindparam("number")).order_by(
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
            # Since the room was read, the pupil may have moved to another device.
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
        latest = (
            select(*work.c["number", "task"], *games.c[tuple(HEADER)])
            .join_from(work, games)
            .where(work.c.room == code, work.c.series == series, ~games.c.hinted)
            .order_by(games.c.moved_at.desc(), games.c.id)
            .limit(most)
        )

        def read(db: Connection) -> list[WorkedGame]:
            rows = db.execute(latest).all()
            made = select(*moves.c["game_id", "seat", "action", "at", "drawn", "by_referee"])
            made = made.where(moves.c.game_id.in_([row.id for row in rows]))
            played: dict[str, list[Move[Json]]] = defaultdict(list)
            for game_id, *move in db.execute(made.order_by(moves.c.turn)):
                played[game_id].append(Move(*move))
            return [
                WorkedGame(
                    number,
                    task,
                    StoredGame(seats=(Seat(None),), **dict(zip(HEADER, header, strict=True))),
                    played[header[0]],
                )
                for number, task, *header in rows
            ]

        return await self._database.read(read)


def hold_room(db: Connection, code: str) -> None:
    """SQLite leaves FOR UPDATE out: its one writer holds the whole database."""
    db.execute(select(rooms.c.code).where(rooms.c.code == code).with_for_update())


def pack_help(db: Connection, code: str, leaving: Member) -> None:
    """The help that a pupil has had on a device leaves it with them, so it marks no classmate."""
    own = (work.c.room == code) & (work.c.number == leaving.number)
    since = select(func.min(games.c.started_at)).join_from(work, games).where(own)
    theirs = helped.c.player_id == leaving.player, helped.c.at >= since.scalar_subquery()
    had = db.execute(delete(helped).where(*theirs).returning(*helped.c["puzzle", "at"]))
    packed = {row.puzzle: row.at for row in had}
    db.execute(update(members).filter_by(room=code, number=leaving.number).values(help=packed))


def unpack_help(db: Connection, code: str, arriving: Member) -> None:
    member = {"room": code, "number": arriving.number}
    if not (packed := db.scalar(select(members.c.help).filter_by(**member))):
        return
    known = helped.c.player_id == arriving.player, helped.c.puzzle.in_(packed)
    for puzzle, at in db.execute(delete(helped).where(*known).returning(*helped.c["puzzle", "at"])):
        packed[puzzle] = max(at, packed[puzzle])
    rows = [{"player_id": arriving.player, "puzzle": name, "at": at} for name, at in packed.items()]
    db.execute(insert(helped), rows)
    db.execute(update(members).filter_by(**member).values(help=None))


def note_race_games(db: Connection, room: Room, dealt: Sequence[Sitting]) -> None:
    new = {sitting.stored.id for sitting in dealt}
    of_round = {"room": room.code, "series": room.series, "task": room.round}
    racers = [(m.number, m.attempt.game_id) for m in room.members if m.attempt]
    db.execute(
        insert(work), [{**of_round, "number": n, "game_id": g} for n, g in racers if g in new]
    )

"""Classes and their pupils."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import Pupil, SchoolClass
from parlour.classroom.classes.store import SetRoom
from parlour.classroom.classwork.work import Work, WorkedGame
from parlour.classroom.storage.passes import give_pass
from parlour.classroom.storage.rolls import OWN, load_classes, lock_class
from parlour.classroom.storage.rooms import delete_rooms, lock_room, save_room
from parlour.classroom.storage.work import WORK, read_worked
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.parting import delete_player, join, own_passes, take_keys
from parlour.hosts.server.storage.tables import classes, passes, players, profiles, pupils, rooms
from parlour.hosts.server.storage.tables.rooms import work


class SqlClasses:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, group: SchoolClass, holder: str) -> bool:
        def add(db: Connection) -> bool:
            if db.scalar(select(classes.c.code).filter_by(code=group.code)):
                return False
            give_pass(self._database, db, holder, group.teacher, group.used_at)
            db.execute(insert(classes), _row(group))
            _follow_pupils(self._database, db, replace(group, roll=()), group)
            return True

        return await self._database.write(add)

    async def load(self, code: str) -> SchoolClass | None:
        return next(iter(await self._read(classes.c.code == code)), None)

    async def change(
        self, code: str, edit: Callable[[SchoolClass], SchoolClass], now: float
    ) -> tuple[SchoolClass, dict[str, int]]:
        def change(db: Connection) -> tuple[SchoolClass, dict[str, int]]:
            before = lock_class(db, code)
            after = replace(edit(before), used_at=now)
            db.execute(update(classes).filter_by(code=code).values(_row(after)))
            _follow_pupils(self._database, db, before, after)
            return after, _follow_rooms(db, after) if before.roll != after.roll else {}

        return await self._database.write(change)

    async def renew_teacher_key(self, code: str, key: str, holder: str) -> None:
        def renew(db: Connection) -> None:
            db.execute(update(classes).filter_by(code=code).values(teacher_key=key))
            teacher = select(classes.c.teacher).filter_by(code=code).scalar_subquery()
            db.execute(
                delete(passes).where(passes.c.player_id == teacher, passes.c.holder != holder)
            )

        await self._database.write(renew)

    async def mark_used(self, code: str, now: float) -> None:
        mark = update(classes).filter_by(code=code).values(used_at=now)
        await self._database.write(lambda db: db.execute(mark))

    async def of_player(self, player: str) -> list[SchoolClass]:
        taught = select(classes.c.code).join(passes, passes.c.player_id == classes.c.teacher)
        attended = select(pupils.c.class_code).filter_by(player_id=player)
        return await self._read(
            classes.c.code.in_(attended.union(taught.where(passes.c.holder == player).correlate()))
        )

    async def going_with(self, player: str) -> list[SchoolClass]:
        return await self._read(classes.c.teacher.in_(own_passes(player)))

    async def rooms(self, code: str) -> list[SetRoom]:
        query = select(*rooms.c[SetRoom._fields]).filter_by(class_code=code)
        query = query.order_by(rooms.c.made_at, rooms.c.due_at, rooms.c.code)
        return await self._database.read(lambda db: list(map(SetRoom._make, db.execute(query))))

    async def work(self, code: str, number: int | None = None) -> dict[str, list[Work]]:
        query = WORK.add_columns(work.c.room).where(_of_homework(code, number)).order_by(work.c.go)

        def read(db: Connection) -> dict[str, list[Work]]:
            found = defaultdict(list)
            for *go, room in db.execute(query):
                found[room].append(Work._make(go))
            return dict(found)

        return await self._database.read(read)

    async def games(self, code: str, number: int) -> dict[str, Sequence[WorkedGame]]:
        def read(db: Connection) -> dict[str, Sequence[WorkedGame]]:
            found = defaultdict(list)
            for game in read_worked(db, _of_homework(code, number)):
                found[str(game.stored.room)].append(game)
            return dict(found)

        return await self._database.read(read)

    async def _read(self, which: ColumnElement[bool]) -> list[SchoolClass]:
        return await self._database.read(lambda db: load_classes(db, which))


def delete_classes(database: Database, db: Connection, teacher: str) -> None:
    """Those of a player who is about to be deleted."""
    for group in load_classes(db, classes.c.teacher == teacher):
        delete_rooms(database, db, _room_codes(db, group))
        db.execute(delete(classes).filter_by(code=group.code))
        for pupil in group.pupils:
            delete_player(database, db, str(pupil.player))


def has_expired(now: float) -> ColumnElement[bool]:
    since = now - roster.KEPT
    is_used = exists().where(rooms.c.class_code == classes.c.code, rooms.c.changed_at >= since)
    return (classes.c.used_at < since) & ~is_used


def _follow_pupils(
    database: Database, db: Connection, before: SchoolClass, after: SchoolClass
) -> None:
    if new := after.roll[len(before.roll) :]:
        db.execute(
            insert(players).values(managed=True),
            [{"id": each.player, "nickname": each.name, "seen_at": each.added_at} for each in new],
        )
        db.execute(insert(pupils).values(class_code=after.code), list(map(_pupil_row, new)))
    for was, pupil in zip(before.roll, after.roll, strict=False):
        if was != pupil and was.player:
            own = update(pupils).filter_by(class_code=after.code, number=pupil.number)
            db.execute(own.values(_pupil_row(pupil)))
            heir = next((each for each in after.pupils if was.cards[0] in each.cards), None)
            _follow_player(database, db, was.player, pupil, heir)


def _follow_player(
    database: Database, db: Connection, player: str, pupil: Pupil, heir: Pupil | None
) -> None:
    """`heir` has the card that this pupil had."""
    if pupil.player:
        db.execute(update(players).filter_by(id=player).values(nickname=pupil.name))
        if heir is None:
            take_keys(db, player)
    elif heir and heir.player:
        join(database, db, player, into=heir.player)
        db.execute(update(profiles).filter_by(player_id=heir.player).values(picture=heir.picture))
    else:
        delete_player(database, db, player)


def _follow_rooms(db: Connection, group: SchoolClass) -> dict[str, int]:
    found = filter(None, (lock_room(db, code) for code in _room_codes(db, group)))
    return {room.code: save_room(db, room, roster.seat_in(room, group)).version for room in found}


def _room_codes(db: Connection, group: SchoolClass) -> Sequence[str]:
    return db.scalars(select(rooms.c.code).filter_by(class_code=group.code).order_by("code")).all()


def _of_homework(code: str, number: int | None) -> ColumnElement[bool]:
    is_set = work.c.room.in_(select(rooms.c.code).filter_by(class_code=code, kind="homework"))
    return is_set if number is None else is_set & (work.c.number == number)


def _row(group: SchoolClass) -> dict[str, object]:
    return {name: getattr(group, name) for name in OWN}


def _pupil_row(pupil: Pupil) -> dict[str, object]:
    row = pupil._asdict()
    return {"player_id": row.pop("player"), **row}

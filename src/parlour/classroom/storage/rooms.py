"""Rooms and their members."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, cast

from sqlalchemy import (
    ColumnElement,
    Connection,
    Text,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from parlour.classroom import people
from parlour.classroom.room import (
    GIVE_UP,
    Attempt,
    Member,
    Room,
    RoomPlan,
    RoundResult,
    no_such_room,
)
from parlour.classroom.scoreboard import Scoreboard
from parlour.classroom.storage.work import (
    SqlWork,
    hold_room,
    note_race_games,
    pack_help,
    unpack_help,
)
from parlour.classroom.store import RoomChange
from parlour.classroom.views import Membership
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.games import insert_games
from parlour.hosts.server.storage.tables import games, members, moves, records, rooms, seats
from parlour.hosts.server.storage.tables.rooms import scoreboards, work
from parlour.refusal import Conflict

STATE = (
    "host",
    "status",
    "round",
    "locked",
    "pace",
    "setup",
    "version",
    "series",
    "key",
    "held_until",
    "title",
    "due_at",
    "due_offset",
)
# A member's fields that are columns as they stand.
OWN = (
    "name",
    "role",
    "computer",
    "pace",
    "here_until",
    "benched",
    "name_fixed",
    "stands_in_for",
    "personal_code",
)
SWEPT_AT_ONCE = 200

THE_ROOM = rooms.c.code == bindparam("of")
READ_ROOM = select(*rooms.c[RoomPlan._fields], *rooms.c[STATE]).where(THE_ROOM)
GIVINGS_UP = (
    select(func.count())
    .where(moves.c.game_id == seats.c.game_id, moves.c.seat == seats.c.seat, ~moves.c.by_referee)
    # An action has one field, so the start of its text says what it is.
    .where(moves.c.action.cast(Text).startswith(f'{{"{GIVE_UP}"', autoescape=True))
    .scalar_subquery()
)
READ_MEMBERS = (
    select(
        rooms.c.version,
        *members.c["number", "player_id", "results"],
        *members.c[OWN],
        *members.c["game_id", "seat"],
        games.c.revision,
        *seats.c["score", "done"],
        seats.c.moves - GIVINGS_UP,
        *games.c["started_at", "ends_at"],
        members.c.deadline,
    )
    .join_from(rooms, members)
    .outerjoin(games, games.c.id == members.c.game_id)
    .outerjoin(seats, (seats.c.game_id == members.c.game_id) & (seats.c.seat == members.c.seat))
    .where(THE_ROOM)
)
WRITE_MEMBER = update(members).where(
    members.c.room == bindparam("of"), members.c.number == bindparam("at")
)


class SqlRooms:
    def __init__(self, database: Database) -> None:
        database.on_parting.add(forget_in_rooms)
        self.work = SqlWork(database)
        self._database = database

    async def add(self, room: Room, now: float) -> bool:
        def add(db: Connection) -> bool:
            row = {"code": room.code, "changed_at": now, **_room_row(room)}
            new = self._database.insert(rooms).values(row).on_conflict_do_nothing()
            added = db.execute(new.returning(rooms.c.code)).first() is not None
            if added:
                _insert_members(db, room.code, room.members)
            return added

        return await self._database.write(add)

    async def load(self, code: str) -> Room | None:
        return await self._database.read(lambda db: _load(db, code))

    async def change(self, code: str, edit: Callable[[Room], RoomChange], now: float) -> Room:
        def change(db: Connection) -> Room:
            before = _lock(db, code)
            if before is None:
                raise no_such_room()
            after, new_games, ended = edit(before)
            if after == before:
                return before
            if new_games:
                insert_games(db, [(sitting.stored, sitting.outlook()) for sitting in new_games])
                if after.plan.kind == "race":
                    note_race_games(db, after, new_games)
            for board in ended:
                db.execute(insert(scoreboards), {"room": code, **board._asdict()})
            db.execute(update(rooms).where(rooms.c.code == code).values(changed_at=now))
            return _save(db, before, after)

        return await self._database.write(change)

    async def scoreboards(self, code: str) -> list[Scoreboard]:
        query = select(*scoreboards.c[Scoreboard._fields]).where(scoreboards.c.room == code)
        rows = await self._database.read(lambda db: db.execute(query.order_by("series")).all())
        return [
            Scoreboard._make((*about, {int(n): _results(own) for n, own in results.items()}))
            for *about, results in rows
        ]

    async def memberships(self, player: str) -> list[Membership]:
        hosting = (rooms.c.host == members.c.number).label("hosting")
        query = (
            select(*rooms.c["code", "kind", "game", "status", "title"], hosting)
            .join_from(members, rooms)
            .where(members.c.player_id == player, members.c.role.in_(["plays", "watches"]))
            .order_by(rooms.c.changed_at.desc())
        )
        rows = await self._database.read(lambda db: db.execute(query).all())
        return [cast(Membership, row._asdict()) for row in rows]

    async def renew(self, code: str, numbers: Collection[int], until: float) -> None:
        def renew(db: Connection) -> None:
            hold_room(db, code)
            these = members.c.room == code, members.c.number.in_(numbers)
            db.execute(update(members).where(*these).values(here_until=until))

        await self._database.write(renew)

    async def count(self, host: str) -> tuple[int, int]:
        everybody = select(func.count()).select_from(rooms)
        own = everybody.join(members).where(
            members.c.player_id == host, members.c.number == rooms.c.host
        )
        return await self._database.read(
            lambda db: (db.execute(own).scalar_one(), db.execute(everybody).scalar_one())
        )

    async def delete(self, code: str) -> None:
        await self._database.write(lambda db: _delete(db, [code]))

    async def expire(self, unchanged_since: float, due_before: float) -> None:
        unused = rooms.c.due_at.is_(None) & (rooms.c.changed_at < unchanged_since)
        old = (
            select(rooms.c.code).where(unused | (rooms.c.due_at < due_before)).limit(SWEPT_AT_ONCE)
        )
        while codes := await self._database.read(lambda db: db.scalars(old).all()):
            await self._database.write(lambda db: _delete(db, codes))


def forget_in_rooms(db: Connection, player: str, heir: str | None) -> None:
    """For a player who is about to be merged into `heir`, or deleted."""
    codes = select(members.c.room).where(members.c.player_id == player).order_by(members.c.room)
    for code in db.scalars(codes).all():
        if before := _lock(db, code):
            try:
                after = people.forget(before, player, heir)
            except Conflict:
                # The room has no space for a stand-in, and must not keep a player from going.
                after = None
            if after is None:
                _delete(db, [code])
            else:
                _save(db, before, after)


def _lock(db: Connection, code: str) -> Room | None:
    hold_room(db, code)
    return _load(db, code)


def _load(db: Connection, code: str) -> Room | None:
    while found := db.execute(READ_ROOM, {"of": code}).all():
        plan, state = found[0][: len(RoomPlan._fields)], found[0][len(RoomPlan._fields) :]
        fields = dict(zip(STATE, state, strict=True))
        rows = db.execute(READ_MEMBERS, {"of": code}).all()
        # PostgreSQL may commit a change between the two queries.
        if rows and rows[0][0] == fields["version"]:
            in_room = sorted((_member(row[1:]) for row in rows), key=lambda member: member.number)
            return Room(code, RoomPlan(*plan), members=tuple(in_room), **fields)
    return None


def _member(row: Sequence[Any]) -> Member:
    number, player, results, *rest = row
    own, attempt = dict(zip(OWN, rest, strict=False)), rest[len(OWN) :]
    seated = Attempt._make(attempt) if attempt[0] else None
    return Member(number, player, results=_results(results), attempt=seated, **own)


def _results(stored: Sequence[Sequence[int]]) -> tuple[RoundResult, ...]:
    return tuple(map(RoundResult._make, stored))


def _save(db: Connection, before: Room, after: Room) -> Room:
    code, known = after.code, {member.number: member for member in before.members}
    old, new = _room_row(before), _room_row(after)
    changed = {name: value for name, value in new.items() if value != old[name]}
    db.execute(
        update(rooms).where(rooms.c.code == code).values(version=old["version"] + 1, **changed)
    )
    _insert_members(db, code, [m for m in after.members if m.number not in known])
    if edited := [m for m in after.members if known.get(m.number, m) != m]:
        db.execute(WRITE_MEMBER, [{"of": code, "at": m.number, **_member_row(m)} for m in edited])
    _follow_seats(db, before, after)
    _follow_work(db, before, after)
    if after.is_homework:
        _follow_help(db, before, after)
    if before.status == "playing" and after.status != "playing":
        _revise(db, (games.c.room == code) & games.c.sealed, sealed=False)
    saved = _load(db, code)
    assert saved is not None
    return saved


def _follow_seats(db: Connection, before: Room, after: Room) -> None:
    sat = {(m.attempt.game_id, m.attempt.seat): m for m in before.members if m.attempt}
    for member in after.members:
        if member.attempt is None:
            continue
        game_id, seat = place = member.attempt.game_id, member.attempt.seat
        was = sat.get(place, member)
        # The games of a player who is forgotten are seen to with the player.
        if was.seat == member.seat or not member.is_in:
            continue
        _revise(db, games.c.id == game_id)
        sitter = {"player_id": member.player, "name": member.name, "computer": member.computer}
        db.execute(
            update(seats).where(seats.c.game_id == game_id, seats.c.seat == seat).values(sitter)
        )
        if was.number != member.number:
            db.execute(delete(records).where(records.c.game_id == game_id, records.c.seat == seat))


def _follow_work(db: Connection, before: Room, after: Room) -> None:
    """A pupil's games bear their name, and in homework go from one device to the next."""
    for was, member in zip(before.members, after.members, strict=False):
        # The games of a player who is deleted go with the player.
        if member.name and (
            was.name != member.name or (after.is_homework and was.seat != member.seat)
        ):
            own = select(work.c.game_id).filter_by(room=after.code, number=member.number)
            _revise(db, games.c.id.in_(own))
            sitter = {"player_id": member.player, "name": member.name}
            db.execute(update(seats).where(seats.c.game_id.in_(own)).values(sitter))


def _follow_help(db: Connection, before: Room, after: Room) -> None:
    both = zip(before.members, after.members, strict=False)
    moved = [(was, member) for was, member in both if was.player != member.player and member.name]
    # One pupil may leave the very device to which another comes.
    for was, _ in moved:
        if was.player:
            pack_help(db, after.code, was)
    for _, member in moved:
        if member.player:
            unpack_help(db, after.code, member)


def _revise(db: Connection, which: ColumnElement[bool], **values: object) -> None:
    # Locked in the order in which moves lock them, so that the two cannot deadlock.
    db.execute(select(games.c.id).where(which).order_by(games.c.id).with_for_update())
    db.execute(update(games).where(which).values(revision=games.c.revision + 1, **values))


def _delete(db: Connection, codes: Sequence[str]) -> None:
    db.execute(delete(rooms).where(rooms.c.code.in_(codes)))
    owned = exists().where(seats.c.game_id == games.c.id, seats.c.player_id.is_not(None))
    db.execute(delete(games).where(games.c.room.in_(codes), ~owned))
    _revise(db, games.c.room.in_(codes), room=None, sealed=False)


def _insert_members(db: Connection, code: str, new: Sequence[Member]) -> None:
    if new:
        db.execute(
            insert(members), [{"room": code, "number": m.number, **_member_row(m)} for m in new]
        )


def _room_row(room: Room) -> dict[str, Any]:
    return room.plan._asdict() | {name: getattr(room, name) for name in STATE}


def _member_row(member: Member) -> dict[str, Any]:
    return {name: getattr(member, name) for name in (*OWN, "results")} | {
        "player_id": member.player,
        "game_id": member.attempt and member.attempt.game_id,
        "seat": member.attempt and member.attempt.seat,
        "deadline": member.attempt and member.attempt.deadline,
    }

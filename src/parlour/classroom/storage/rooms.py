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

from parlour.classroom.classes import roster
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
from parlour.classroom.storage.passes import SqlPasses
from parlour.classroom.storage.rolls import lock_class
from parlour.classroom.storage.work import SqlWork, hold_room, note_race_games
from parlour.classroom.store import RoomChange
from parlour.classroom.views import Membership
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.games import insert_games
from parlour.hosts.server.storage.parting import delete_player, own_passes
from parlour.hosts.server.storage.records import family
from parlour.hosts.server.storage.tables import (
    games,
    members,
    moves,
    passes,
    players,
    profiles,
    records,
    rooms,
    seats,
)
from parlour.hosts.server.storage.tables.rooms import scoreboards, work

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
    "changed_at",
    "class_code",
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
        self.passes = SqlPasses(database)
        self.work = SqlWork(database)
        self._database = database

    async def add(self, room: Room, now: float) -> Room | None:
        def add(db: Connection) -> Room | None:
            whole = room
            if room.class_code:
                # Under its lock, so that a pupil who is being added misses neither.
                whole = roster.seat_in(room, lock_class(db, room.class_code))
            row = {"code": room.code, **_room_row(room), "changed_at": now, "made_at": now}
            new = self._database.insert(rooms).values(row).on_conflict_do_nothing()
            if db.execute(new.returning(rooms.c.code)).first() is None:
                return None
            _insert_members(db, room.code, whole.members)
            return whole

        return await self._database.write(add)

    async def load(self, code: str) -> Room | None:
        return await self._database.read(lambda db: _load(db, code))

    async def change(self, code: str, edit: Callable[[Room], RoomChange], now: float) -> Room:
        def change(db: Connection) -> Room:
            before = lock_room(db, code)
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
            return save_room(db, before, after)

        return await self._database.write(change)

    async def scoreboards(self, code: str) -> list[Scoreboard]:
        query = select(*scoreboards.c[Scoreboard._fields]).where(scoreboards.c.room == code)
        rows = await self._database.read(lambda db: db.execute(query.order_by("series")).all())
        return [
            Scoreboard._make((*about, {int(n): _results(own) for n, own in results.items()}))
            for *about, results in rows
        ]

    async def memberships(self, player: str) -> list[Membership]:
        return await self._memberships(members.c.player_id.in_(family(player)))

    async def going_with(self, player: str) -> list[Membership]:
        member = members.c.player_id
        theirs = (member == player) | member.in_(own_passes(player))
        return await self._memberships(theirs & rooms.c.class_code.is_(None))

    async def renew(self, code: str, numbers: Collection[int], until: float) -> None:
        def renew(db: Connection) -> None:
            # It takes the room's lock too.
            db.execute(update(rooms).filter_by(code=code).values(changed_at=until))
            these = members.c.room == code, members.c.number.in_(numbers)
            db.execute(update(members).where(*these).values(here_until=until))

        await self._database.write(renew)

    async def count(self, host: str, class_code: str | None) -> tuple[int, int]:
        everybody = select(func.count()).select_from(rooms)
        own = everybody.where(rooms.c.class_code == class_code)
        if class_code is None:
            is_host = members.c.player_id.in_(family(host)), members.c.number == rooms.c.host
            own = own.join(members).where(*is_host)
        return await self._database.read(
            lambda db: (db.execute(own).scalar_one(), db.execute(everybody).scalar_one())
        )

    async def delete(self, code: str) -> None:
        await self._database.write(lambda db: delete_rooms(self._database, db, [code]))

    async def _memberships(self, of: ColumnElement[bool]) -> list[Membership]:
        hosting = (rooms.c.host == members.c.number).label("hosting")
        query = (
            select(
                *rooms.c["code", "kind", "game", "status", "title", "class_code"],
                hosting,
                members.c.role,
            )
            .join_from(members, rooms)
            .where(of, members.c.role.in_(["plays", "watches"]))
            .order_by(rooms.c.changed_at.desc())
        )
        rows = await self._database.read(lambda db: db.execute(query).all())
        return [cast(Membership, row._asdict()) for row in rows]


def lock_room(db: Connection, code: str) -> Room | None:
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


def save_room(db: Connection, before: Room, after: Room) -> Room:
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
    _follow_names(db, before, after)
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
        if was.number != member.number and after.plan.kind == "match":
            db.execute(delete(records).where(records.c.game_id == game_id, records.c.seat == seat))


def _follow_names(db: Connection, before: Room, after: Room) -> None:
    """A pupil's games bear their name."""
    for was, member in zip(before.members, after.members, strict=False):
        # The games of a player who is deleted go with the player.
        if member.name and was.name != member.name:
            own = select(work.c.game_id).filter_by(room=after.code, number=member.number)
            _revise(db, games.c.id.in_(own))
            db.execute(update(seats).where(seats.c.game_id.in_(own)).values(name=member.name))


def _revise(db: Connection, which: ColumnElement[bool], **values: object) -> None:
    # Locked in the order in which moves lock them, so that the two cannot deadlock.
    db.execute(select(games.c.id).where(which).order_by(games.c.id).with_for_update())
    db.execute(update(games).where(which).values(revision=games.c.revision + 1, **values))


def delete_rooms(
    database: Database, db: Connection, codes: Sequence[str], sparing: str = ""
) -> None:
    """With the members whom nobody holds a key to, but for one who is being deleted anyway."""
    keys = passes.c.player_id, profiles.c.player_id
    classless = select(rooms.c.code).where(rooms.c.code.in_(codes), rooms.c.class_code.is_(None))
    unheld = (
        select(players.c.id).join(members).where(members.c.room.in_(classless), players.c.managed)
    )
    unheld = unheld.where(
        players.c.id != sparing, *(~exists().where(k == players.c.id) for k in keys)
    )
    gone = set(db.scalars(unheld))
    db.execute(delete(rooms).where(rooms.c.code.in_(codes)))
    for player in gone:
        delete_player(database, db, player)
    played = games.c.room.in_(codes)
    owned = exists().where(seats.c.game_id == games.c.id, seats.c.player_id.is_not(None))
    db.execute(delete(games).where(played, ~owned))
    named = seats.c.game_id.in_(select(games.c.id).where(played)), seats.c.computer.is_(None)
    db.execute(update(seats).where(*named).values(name=None))
    _revise(db, played, room=None, sealed=False)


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

"""What becomes of rooms and classes when a player is joined or deleted, or nobody comes."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from sqlalchemy import ColumnElement, Connection, case, func, or_, select, update

from parlour.classroom import people
from parlour.classroom.room import KEPT_EMPTY, KEPT_WITH_RESULTS, Member, Room, RoundResult, best_of
from parlour.classroom.storage.classes import delete_classes, has_expired
from parlour.classroom.storage.rooms import delete_rooms, lock_room, save_room
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.parting import delete_player, join
from parlour.hosts.server.storage.sweep import Perishable, Sweep
from parlour.hosts.server.storage.tables import classes, games, members, passes, rooms, seats
from parlour.hosts.server.storage.tables.rooms import scoreboards, work
from parlour.refusal import Conflict


def follow_players(database: Database, sweep: Sweep) -> None:
    database.on_parting.add(_part)

    def delete_teachers(db: Connection, codes: Sequence[str]) -> None:
        for teacher in db.scalars(select(classes.c.teacher).where(classes.c.code.in_(codes))).all():
            delete_player(database, db, teacher)

    sweep.perishables += [
        Perishable(rooms.c.code, _has_expired, partial(delete_rooms, database)),
        Perishable(classes.c.code, has_expired, delete_teachers),
    ]


def _has_expired(now: float) -> ColumnElement[bool]:
    """As `Room.kept_until` says."""
    has_results = or_(rooms.c.due_at.is_not(None), rooms.c.round > 0, rooms.c.series > 1)
    since = now - case((has_results, KEPT_WITH_RESULTS), else_=KEPT_EMPTY)
    is_old = (rooms.c.changed_at < since) & (func.coalesce(rooms.c.due_at, 0) < since)
    return is_old & rooms.c.class_code.is_(None)


def _part(database: Database, db: Connection, player: str, heir: str | None) -> None:
    if heir:
        _join_passes(database, db, player, heir)
    else:
        delete_classes(database, db, player)
    codes = select(members.c.room).where(members.c.player_id == player).order_by(members.c.room)
    for code in db.scalars(codes).all():
        if before := lock_room(db, code):
            try:
                after = people.forget(before, player, heir)
            except Conflict:
                # The room has no space for a stand-in, and must not keep a player from going.
                after = None
            if after is None:
                delete_rooms(database, db, [code], sparing=player)
            else:
                _join_work(db, before, after, player, heir)
                save_room(db, before, after)


def _join_passes(database: Database, db: Connection, player: str, heir: str) -> None:
    """One who had joined a homework from two devices becomes one member of it."""
    held = select(passes.c.player_id).where(passes.c.holder.in_([player, heir]))
    theirs = select(members.c.room).where(members.c.player_id.in_(held)).group_by(members.c.room)
    for code in db.scalars(theirs.having(func.count() > 1).order_by(members.c.room)).all():
        if room := lock_room(db, code):
            own = set(db.scalars(held))
            twins = (m for m in room.members if m.player in own and people.may_merge(room, m))
            ids = [member.player for member in twins if member.player]
            for other in ids[1:]:
                join(database, db, other, into=ids[0])


def _join_work(db: Connection, before: Room, after: Room, player: str, heir: str | None) -> None:
    """The goes of two members who become one are counted in the order in which they began."""
    twins, kept = [before.member_of(player), before.member_of(heir)], after.member_of(heir)
    if not (before.takes_passes and kept and all(twins)):
        return
    numbers = [member.number for member in twins if isinstance(member, Member)]
    theirs = work.c.room == before.code, work.c.number.in_(numbers)
    in_order = select(work).join(games).where(*theirs).order_by(games.c.started_at, work.c.go)
    rows, goes = db.execute(in_order).all(), Counter[tuple[int, int]]()
    # Out of each other's way first, as no two may have one number at any moment.
    db.execute(update(work).where(*theirs).values(go=-work.c.go))
    for row in rows:
        goes[row.series, row.task] += 1
        own = update(work).where(work.c.game_id == row.game_id)
        db.execute(own.values(number=kept.number, go=goes[row.series, row.task]))
        db.execute(update(seats).filter_by(game_id=row.game_id).values(name=kept.name))
    for board in db.execute(select(scoreboards).filter_by(room=before.code)).all():
        results = dict(board.results)
        if best := best_of(*(map(RoundResult._make, results.pop(str(n), ())) for n in numbers)):
            earlier = update(scoreboards).filter_by(room=before.code, series=board.series)
            db.execute(earlier.values(results=results | {str(kept.number): best}))

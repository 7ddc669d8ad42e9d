"""Deletes what nobody will come back for, so that the database does not grow without end.

A clock can jump, and a backup can be old. So what has expired is first only noted, and goes once
the server has run for two more weeks without anybody using it.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    delete,
    exists,
    literal,
    or_,
    select,
    update,
)

from parlour.core.play.games import DAY
from parlour.core.play.store import Clock
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.parting import delete_player
from parlour.hosts.server.storage.tables import (
    classes,
    devices,
    expired,
    members,
    passes,
    players,
    pupils,
    transfers,
    uptime,
)
from parlour.refusal import Conflict, Unavailable

# As long as a cookie lasts. A device's coming is noted once a day.
UNSEEN_FOR = 401 * DAY
GRACE = 14 * DAY
# After so long a silence the database may be an old copy, so every grace begins again.
LONG_SILENCE = 14 * DAY
FIRST_SWEEP, BETWEEN_SWEEPS = 5 * 60, 60 * 60
# Moves wait while a transaction deletes, so each deletes little.
AT_ONCE = 50


class Perishable(NamedTuple):
    key: Column[str]
    has_expired: Callable[[float], ColumnElement[bool]]
    remove: Callable[[Connection, Sequence[str]], object]


class Sweep:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        # Features add their own.
        self.perishables = [
            Perishable(players.c.id, _is_gone, self._delete_players),
            Perishable(devices.c.token_hash, _is_lost, _delete_devices),
        ]

    async def run(self) -> None:
        pause = FIRST_SWEEP
        while True:
            await asyncio.sleep(pause)
            with suppress(Conflict, Unavailable):
                await self.once(ran=pause)
            pause = BETWEEN_SWEEPS

    async def once(self, ran: float) -> None:
        """`ran` is how long this process has run since its last sweep."""
        now = self._clock()
        seconds = await self._database.write(partial(self._count_uptime, ran=ran, now=now))
        for perishable in self.perishables:
            await self._note(perishable, now, seconds)
            await self._delete(perishable, now, seconds)

    def _count_uptime(self, db: Connection, ran: float, now: float) -> float:
        """Servers that run side by side count each second once."""
        first = self._database.insert(uptime).values(id="site", seconds=0, counted_at=now - ran)
        db.execute(first.on_conflict_do_nothing())
        _, before, counted_at = db.execute(select(uptime).with_for_update()).one()
        if abs(now - counted_at) > ran + LONG_SILENCE:
            db.execute(delete(expired))
        seconds: float = before + max(0, min(ran, now - counted_at))
        db.execute(update(uptime).values(seconds=seconds, counted_at=now))
        db.execute(delete(transfers).where(transfers.c.expires_at < now))
        return seconds

    async def _note(self, perishable: Perishable, now: float, seconds: float) -> None:
        key, kind = perishable.key, perishable.key.table.description
        unwanted = perishable.has_expired(now)
        noted = select(literal(kind), key, literal(seconds)).where(unwanted)

        def note(db: Connection) -> None:
            is_still = exists().where(key == expired.c.id, unwanted)
            db.execute(delete(expired).where(expired.c.kind == kind, ~is_still))
            new = self._database.insert(expired).from_select(list(expired.c), noted)
            db.execute(new.on_conflict_do_nothing())

        await self._database.write(note)

    async def _delete(self, perishable: Perishable, now: float, seconds: float) -> None:
        key, of_kind = perishable.key, expired.c.kind == perishable.key.table.description
        due = select(expired.c.id).where(of_kind, expired.c.at_uptime <= seconds - GRACE)

        def delete_some(db: Connection) -> bool:
            if ids := db.scalars(due.limit(AT_ONCE)).all():
                still = select(key).where(key.in_(ids), perishable.has_expired(now))
                perishable.remove(db, db.scalars(still.with_for_update()).all())
                db.execute(delete(expired).where(of_kind, expired.c.id.in_(ids)))
            return bool(ids)

        while await self._database.write(delete_some):
            pass

    def _delete_players(self, db: Connection, ids: Sequence[str]) -> None:
        # A class may be in use though its teacher is not. What a pass opens has its own time.
        db.execute(delete(passes).where(passes.c.holder.in_(ids)))
        for player in ids:
            delete_player(self._database, db, player)


def _is_gone(now: float) -> ColumnElement[bool]:
    """One whom a room or a class keeps stays for as long as it does."""
    keepers = members.c.player_id, pupils.c.player_id, classes.c.teacher
    is_kept = players.c.managed & or_(*(exists().where(each == players.c.id) for each in keepers))
    return (players.c.seen_at < now - UNSEEN_FOR) & ~is_kept


def _is_lost(now: float) -> ColumnElement[bool]:
    return devices.c.seen_at < now - UNSEEN_FOR


def _delete_devices(db: Connection, ids: Sequence[str]) -> None:
    db.execute(delete(devices).where(devices.c.token_hash.in_(ids)))

"""Deletes what nobody will come back for, so that the database does not grow without end."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from sqlalchemy import Column, ColumnElement, Connection, and_, delete, exists, or_, select

from parlour.core.play.games import DAY
from parlour.core.play.store import Clock
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.players import delete_player
from parlour.hosts.server.storage.tables import (
    games,
    members,
    players,
    profiles,
    records,
    seats,
    transfers,
)
from parlour.refusal import Conflict, Unavailable

ABANDONED_AFTER = 30 * DAY
# A month longer than a cookie lasts: by then no device can say that it is this player.
GONE_AFTER = 430 * DAY
FIRST_SWEEP, BETWEEN_SWEEPS = 5 * 60, DAY / 4
# Moves wait while a transaction deletes, so each deletes little.
AT_ONCE = 50


class Sweep:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def run(self) -> None:
        await asyncio.sleep(FIRST_SWEEP)
        while True:
            with suppress(Conflict, Unavailable):
                await self.once()
            await asyncio.sleep(BETWEEN_SWEEPS)

    async def once(self) -> None:
        now = self._clock()
        expired = delete(transfers).where(transfers.c.expires_at < now)
        await self._database.write(lambda db: db.execute(expired))
        await self._delete(games.c.id, _abandoned(now - ABANDONED_AFTER), _delete_games)
        unwanted = or_(_passed_by(now - ABANDONED_AFTER), _gone(now - GONE_AFTER))
        await self._delete(players.c.id, unwanted, self._delete_players)

    def _delete_players(self, db: Connection, ids: Sequence[str]) -> None:
        for player in ids:
            delete_player(self._database, db, player)

    async def _delete(
        self,
        key: Column[str],
        unwanted: ColumnElement[bool],
        remove: Callable[[Connection, Sequence[str]], None],
    ) -> None:
        """The search holds no lock, so what it finds is judged again before it goes."""
        search = select(key).where(unwanted).order_by(key).limit(AT_ONCE)
        found: Sequence[str] = [""]

        def remove_found(db: Connection) -> None:
            remove(db, db.scalars(search.where(key.in_(found)).with_for_update()).all())

        def find_more(db: Connection) -> Sequence[str]:
            return db.scalars(search.where(key > found[-1])).all()

        while found := await self._database.read(find_more):
            await self._database.write(remove_found)


def _abandoned(before: float) -> ColumnElement[bool]:
    """Left unfinished, or left to its clock without a move; and holding no record and no star."""
    never_played = and_(games.c.turn == 0, games.c.day.is_(None))
    return and_(
        games.c.moved_at < before,
        games.c.room.is_(None),
        or_(games.c.ends_at.is_(None), never_played),
        ~exists().where(records.c.game_id == games.c.id),
    )


def _passed_by(before: float) -> ColumnElement[bool]:
    """A player who has nothing at all to come back to."""
    return and_(
        players.c.seen_at < before,
        players.c.name.is_(None),
        ~exists().where(seats.c.player_id == players.c.id),
        ~exists().where(profiles.c.player_id == players.c.id),
        ~exists().where(members.c.player_id == players.c.id),
    )


def _gone(before: float) -> ColumnElement[bool]:
    has_moved = exists().where(
        seats.c.player_id == players.c.id, games.c.id == seats.c.game_id, games.c.moved_at >= before
    )
    return and_(players.c.seen_at < before, ~has_moved)


def _delete_games(db: Connection, ids: Sequence[str]) -> None:
    db.execute(delete(games).where(games.c.id.in_(ids)))

"""Who holds a pass to whom."""

from sqlalchemy import Connection, delete, select

from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.records import note_help
from parlour.hosts.server.storage.tables import helped, passes, players


class SqlPasses:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def give(self, holder: str, player: str, now: float) -> None:
        await self._database.write(lambda db: give_pass(self._database, db, holder, player, now))

    async def take(self, holder: str, player: str) -> None:
        def take(db: Connection) -> None:
            held = delete(passes).filter_by(holder=holder, player_id=player)
            if (since := db.scalar(held.returning(passes.c.since))) is None:
                return
            rows = db.execute(
                select(helped).filter_by(player_id=holder).where(helped.c.at >= since)
            )
            if had := {row.puzzle: row.at for row in rows}:
                note_help(self._database, db, player, had)

        await self._database.write(take)


def give_pass(database: Database, db: Connection, holder: str, player: str, now: float) -> None:
    own = database.insert(players).values(id=player, managed=True, seen_at=now)
    db.execute(own.on_conflict_do_update(index_elements=["id"], set_={"seen_at": now}))
    held = database.insert(passes).values(holder=holder, player_id=player, since=now)
    db.execute(held.on_conflict_do_nothing())

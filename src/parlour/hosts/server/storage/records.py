"""Questions about results. Each is answered from an index, however many games there are."""

from collections.abc import Mapping
from secrets import token_hex

from sqlalchemy import (
    CompoundSelect,
    Connection,
    delete,
    exists,
    func,
    literal,
    select,
    true,
    tuple_,
    union,
)

from parlour.core.play.store import DailyGo, Played
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.tables import (
    games,
    helped,
    passes,
    players,
    records,
    seats,
    secrets,
)


def family(player: str) -> CompoundSelect[str]:
    """The player and their passes."""
    held = select(passes.c.player_id).where(passes.c.holder == player)
    return union(select(literal(player)), held)


def note_help(database: Database, db: Connection, player: str, had: Mapping[str, float]) -> None:
    new = database.insert(helped)
    later = new.on_conflict_do_update(
        index_elements=helped.primary_key,
        set_={"at": new.excluded.at},
        where=new.excluded.at > helped.c.at,
    )
    db.execute(later, [{"player_id": player, "puzzle": name, "at": at} for name, at in had.items()])


class SqlRecords:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._secret: bytes | None = None

    async def records(self, player: str, *, best: bool) -> dict[str, int]:
        query = (
            select(records.c.name, func.max(records.c.value))
            .where(records.c.player_id.in_(family(player)), records.c.best == best)
            .group_by(records.c.name)
        )
        return await self._database.read(lambda db: dict(db.execute(query).all()))

    async def best_elsewhere(self, player: str, name: str, game_id: str) -> int | None:
        query = select(func.max(records.c.value)).where(
            records.c.player_id.in_(family(player)),
            records.c.name == name,
            records.c.game_id != game_id,
        )
        return await self._database.read(lambda db: db.scalars(query).first())

    async def note_help(self, player: str, had: Mapping[str, float], forget_before: float) -> None:
        def note(db: Connection) -> None:
            own = delete(helped).filter_by(player_id=player)
            db.execute(own.where(helped.c.at < forget_before))
            note_help(self._database, db, player, had)

        await self._database.write(note)

    async def help_had(self, player: str) -> dict[str, float]:
        holders = select(passes.c.holder).where(passes.c.player_id == player)
        query = (
            select(helped.c.puzzle, func.max(helped.c.at))
            .where(helped.c.player_id.in_(union(*family(player).selects, holders)))
            .group_by(helped.c.puzzle)
        )
        return await self._database.read(lambda db: dict(db.execute(query).all()))

    async def history(
        self,
        player: str,
        limit: int | None = None,
        before: float | None = None,
        game: str | None = None,
    ) -> list[Played]:
        other = seats.alias()
        same_game = other.c.game_id == seats.c.game_id
        query = (
            select(
                *games.c["id", "game", "started_at", "ends_at", "day", "room", "hinted"],
                select(func.count()).where(same_game).scalar_subquery(),
                *seats.c["score", "summary"],
            )
            .join_from(seats, games)
            # On a shared device, the first seat stands for the player.
            .where(
                ~exists().where(
                    same_game, other.c.seat < seats.c.seat, other.c.player_id == seats.c.player_id
                )
            )
            .order_by(seats.c.started_at.desc())
            .limit(limit)
        )
        if game is not None:
            query = query.where(games.c.game == game)
        if before is not None:
            query = query.where(seats.c.started_at < before)
        held = select(passes.c.player_id).where(passes.c.holder == player)

        def read(db: Connection) -> list[Played]:
            # Apart, so that the index gives the player's own in order.
            rows = db.execute(query.where(seats.c.player_id == player)).all()
            if ids := db.scalars(held).all():
                rows = [*rows, *db.execute(query.where(seats.c.player_id.in_(ids)))]
            lines = sorted(map(Played._make, rows), key=lambda line: line.started_at, reverse=True)
            return lines[:limit]

        return await self._database.read(read)

    async def leaders(self, name: str, limit: int) -> list[tuple[str, str, int]]:
        other = records.alias()
        order = ("value", "game_id", "seat", "kept")
        outdone = exists().where(
            other.c.player_id == records.c.player_id,
            other.c.name == name,
            other.c.ranked,
            tuple_(*other.c[order]) > tuple_(*records.c[order]),
        )
        query = (
            select(players.c.id, players.c.name, records.c.value)
            .join_from(records, players)
            .where(records.c.name == name, records.c.listed == true(), records.c.best, ~outdone)
            .order_by(records.c.value.desc())
            .limit(limit)
        )
        return await self._database.read(lambda db: list(db.execute(query)))

    async def dailies(self, player: str, game: str) -> list[DailyGo]:
        query = (
            select(*games.c["id", "day", "ends_at"], seats.c.moves)
            .add_columns(*games.c["imported", "day_level", "late"])
            .join_from(seats, games)
            .where(seats.c.player_id == player, games.c.game == game, games.c.day.is_not(None))
            .order_by(seats.c.started_at, games.c.id)
        )
        return await self._database.read(lambda db: list(map(DailyGo._make, db.execute(query))))

    async def secret(self) -> bytes:
        """The site's own, made on first use. The daily puzzles are dealt from it."""

        def first_or_only(db: Connection) -> bytes:
            first = self._database.insert(secrets).values(name="daily", value=token_hex(32))
            db.execute(first.on_conflict_do_nothing())
            stored = db.execute(select(secrets.c.value).where(secrets.c.name == "daily"))
            return bytes.fromhex(stored.scalar_one())

        if self._secret is None:
            self._secret = await self._database.write(first_or_only)
        return self._secret

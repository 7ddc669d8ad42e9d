"""Questions about results. Each is answered from an index, however many games there are."""

from secrets import token_hex

from sqlalchemy import Connection, delete, exists, func, select, true, tuple_

from parlour.core.play.store import DailyGo, Played
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.tables import games, helped, players, records, seats, secrets


class SqlRecords:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._secret: bytes | None = None

    async def records(self, player: str, *, best: bool) -> dict[str, int]:
        query = (
            select(records.c.name, func.max(records.c.value))
            .where(records.c.player_id == player, records.c.best == best)
            .group_by(records.c.name)
        )
        return await self._database.read(lambda db: dict(db.execute(query).all()))

    async def best_elsewhere(self, player: str, name: str, game_id: str) -> int | None:
        query = select(func.max(records.c.value)).where(
            records.c.player_id == player, records.c.name == name, records.c.game_id != game_id
        )
        return await self._database.read(lambda db: db.scalars(query).first())

    async def note_help(self, player: str, puzzle: str, now: float, forget_before: float) -> None:
        new = self._database.insert(helped).values(player_id=player, puzzle=puzzle, at=now)

        def note(db: Connection) -> None:
            db.execute(
                delete(helped).filter_by(player_id=player).where(helped.c.at < forget_before)
            )
            db.execute(
                new.on_conflict_do_update(index_elements=helped.primary_key, set_={"at": now})
            )

        await self._database.write(note)

    async def helped_at(self, player: str, puzzle: str) -> float | None:
        query = select(helped.c.at).filter_by(player_id=player, puzzle=puzzle)
        return await self._database.read(lambda db: db.scalars(query).first())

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
            .where(seats.c.player_id == player)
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
        return await self._database.read(lambda db: list(map(Played._make, db.execute(query))))

    async def leaders(self, name: str, limit: int) -> list[tuple[str, str, int]]:
        other = records.alias()
        order = ("value", "game_id", "seat")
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

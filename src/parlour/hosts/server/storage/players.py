"""Players, their devices, and the joining and deleting of players."""

from collections.abc import Sequence

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    bindparam,
    delete,
    exists,
    false,
    insert,
    select,
    update,
)

from parlour.core.bunches import Bunches
from parlour.core.play.store import Profile
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.tables import (
    dailies,
    devices,
    games,
    helped,
    players,
    profiles,
    records,
    seats,
    transfers,
)

# What a merged player brings along, with the columns in which a player may appear only once.
BELONGINGS: dict[Table, tuple[str, ...]] = {
    devices: (),
    profiles: ("device",),
    seats: (),
    records: (),
    dailies: ("game", "day"),
    helped: ("puzzle",),
}
FIND = select(devices.c.token_hash, devices.c.player_id).where(
    devices.c.token_hash.in_(bindparam("of"))
)


class SqlPlayers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._newcomers = Bunches(self._add_all)
        self._tokens = Bunches(self._find_all)

    async def add(self, player: str, token_hash: str, now: float) -> None:
        await self._newcomers.ask("", (player, token_hash, now))

    async def find(self, token_hash: str) -> str | None:
        return (await self._tokens.ask("", token_hash)).get(token_hash)

    async def _add_all(self, _: str, new: Sequence[tuple[str, str, float]]) -> None:
        def add(db: Connection) -> None:
            db.execute(insert(players), [{"id": player, "seen_at": now} for player, _, now in new])
            db.execute(
                insert(devices), [{"player_id": p, "token_hash": held} for p, held, _ in new]
            )

        await self._database.write(add)

    async def _find_all(self, _: str, hashes: Sequence[str]) -> dict[str, str]:
        return await self._database.read(lambda db: dict(db.execute(FIND, {"of": hashes}).all()))

    async def name(self, player: str) -> str | None:
        return await self._database.read(lambda db: _name(db, player))

    async def rename(self, player: str, name: str | None) -> None:
        await self._database.write(lambda db: _rename(db, player, name))

    async def offer_transfer(self, player: str, code_hash: str, expires_at: float) -> None:
        offer = {"code_hash": code_hash, "expires_at": expires_at}
        replace = (
            self._database.insert(transfers)
            .values(player_id=player, **offer)
            .on_conflict_do_update(index_elements=["player_id"], set_=offer)
        )
        await self._database.write(lambda db: db.execute(replace))

    async def take_transfer(self, code_hash: str, taker: str, now: float) -> bool:
        def take(db: Connection) -> bool:
            offer = transfers.c.code_hash == code_hash, transfers.c.expires_at >= now
            giver = db.scalar(delete(transfers).where(*offer).returning(transfers.c.player_id))
            if giver is not None and giver != taker:
                _merge(self._database, db, taker, into=giver)
            return giver is not None

        return await self._database.write(take)

    async def profiles(self, device: str) -> list[Profile]:
        query = select(*profiles.c["id", "picture", "player_id"]).where(profiles.c.device == device)
        return await self._database.read(lambda db: sorted(map(Profile._make, db.execute(query))))

    async def put_profile(self, device: str, profile: Profile, now: float) -> None:
        player = self._database.insert(players).values(id=profile.player, seen_at=now)
        own = self._database.insert(profiles).values(
            device=device, id=profile.id, picture=profile.picture, player_id=profile.player
        )

        def put(db: Connection) -> None:
            db.execute(player.on_conflict_do_nothing())
            db.execute(
                own.on_conflict_do_update(
                    index_elements=["device", "id"], set_={"picture": profile.picture}
                )
            )

        await self._database.write(put)

    async def switch(self, device: str, player: str) -> None:
        switch = update(devices).where(devices.c.token_hash == device).values(player_id=player)
        await self._database.write(lambda db: db.execute(switch))

    async def delete(self, player: str) -> None:
        await self._database.write(lambda db: delete_player(self._database, db, player))


def delete_player(database: Database, db: Connection, player: str) -> None:
    """A game shared with others stays theirs, with this player's seat left nameless."""
    for part in database.on_parting:
        part(db, player, None)
    next_up = (
        select(profiles.c.player_id)
        .order_by(profiles.c.id)
        .limit(1)
        .where(profiles.c.device == devices.c.token_hash, profiles.c.player_id != player)
    )
    shared = update(devices).where(devices.c.player_id == player, next_up.exists())
    db.execute(shared.values(player_id=next_up.scalar_subquery()))
    others = exists().where(seats.c.game_id == games.c.id, seats.c.player_id != player)
    db.execute(delete(games).where(_played_by(player), ~others))
    _revise_games(db, player)
    db.execute(update(seats).where(seats.c.player_id == player).values(name=None))
    db.execute(delete(players).where(players.c.id == player))


def _merge(database: Database, db: Connection, player: str, into: str) -> None:
    name = _name(db, into) or _name(db, player)
    for part in database.on_parting:
        part(db, player, into)
    _revise_games(db, player)
    for table, once in BELONGINGS.items():
        move = update(table).where(table.c.player_id == player).values(player_id=into)
        if once:
            held = table.alias()
            same = [held.c[column] == table.c[column] for column in once]
            move = move.where(~exists().where(held.c.player_id == into, *same))
        db.execute(move)
    db.execute(delete(players).where(players.c.id == player))
    _rename(db, into, name)


def _name(db: Connection, player: str) -> str | None:
    return db.scalars(select(players.c.name).where(players.c.id == player)).first()


def _rename(db: Connection, player: str, name: str | None) -> None:
    db.execute(update(players).where(players.c.id == player).values(name=name))
    listed = false() if name is None else records.c.ranked
    db.execute(update(records).where(records.c.player_id == player).values(listed=listed))


def _revise_games(db: Connection, player: str) -> None:
    """Servers that remember these games must read their seats again."""
    db.execute(update(games).where(_played_by(player)).values(revision=games.c.revision + 1))


def _played_by(player: str) -> ColumnElement[bool]:
    own = seats.alias()
    return games.c.id.in_(select(own.c.game_id).where(own.c.player_id == player))

"""Games, their seats and their moves."""

from collections.abc import Sequence

from sqlalchemy import (
    Connection,
    Update,
    bindparam,
    case,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)

from parlour.core.game import Json, Move
from parlour.core.play.store import Copy, Judged, Merged, Outlook, Record, Seat, StoredGame
from parlour.hosts.server.storage.batches import Batches
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.moves import MoveWriter
from parlour.hosts.server.storage.records import family
from parlour.hosts.server.storage.tables import dailies, games, moves, records, seats
from parlour.hosts.server.storage.whole_games import (
    HEADER,
    MOVE,
    insert_copies,
    read_copies,
    write_merged,
)
from parlour.refusal import Conflict

# Built once, as building a statement takes longer than running it.
READ_REVISION = select(games.c.revision).where(games.c.id == bindparam("of"))
READ_GAME = (
    select(games, *seats.c["player_id", "name", "computer"])
    .join_from(games, seats)
    .where(games.c.id == bindparam("of"))
    .order_by(seats.c.seat)
)
READ_MOVES = (
    select(*moves.c[MOVE])
    .where(moves.c.game_id == bindparam("of"))
    .where(moves.c.turn >= bindparam("first"), moves.c.turn < bindparam("end"))
    .order_by(moves.c.turn)
)


class SqlGames:
    def __init__(self, database: Database) -> None:
        self._database = database
        writer = MoveWriter(database.writing.dialect)
        self._moves: Batches[Judged] = Batches(
            lambda batch: database.write(lambda db: writer.write(db, batch))
        )

    async def add(self, games: Sequence[tuple[StoredGame, Outlook]]) -> bool:
        try:
            await self._database.write(lambda db: insert_games(db, games))
        except Conflict:
            return False
        return True

    async def merge(self, changes: Sequence[Merged]) -> bool:
        try:
            await self._database.write(lambda db: write_merged(db, changes))
        except Conflict:
            return False
        return True

    async def listed(self, player: str) -> list[tuple[str, float]]:
        own = select(*seats.c["game_id", "started_at"]).where(seats.c.player_id.in_(family(player)))
        query = own.distinct().order_by(seats.c.started_at.desc())
        return await self._database.read(lambda db: [(id, at) for id, at in db.execute(query)])

    async def copies(self, ids: Sequence[str]) -> list[Copy]:
        return await self._database.read(lambda db: read_copies(db, ids)) if ids else []

    async def revision(self, game_id: str) -> int | None:
        of = {"of": game_id}
        return await self._database.read(lambda db: db.scalars(READ_REVISION, of).first())

    async def load(
        self, game_id: str, from_turn: int
    ) -> tuple[StoredGame, list[Move[Json]]] | None:
        return await self._database.read(lambda db: _load(db, game_id, from_turn))

    async def append(self, judged: Judged) -> bool:
        return await self._moves.add(judged)

    async def add_records(self, stored: StoredGame, reached: Sequence[Record]) -> None:
        def add(db: Connection) -> None:
            as_read = games.c.id == stored.id, games.c.revision == stored.revision
            # It changes nothing, but locks the game against moves and other processes.
            if not db.execute(update(games).where(*as_read).values(turn=games.c.turn)).rowcount:
                return
            names = select(*records.c["seat", "name"]).where(records.c.game_id == stored.id)
            held = {(seat, name) for seat, name in db.execute(names)}
            for record in reached:
                if (record.seat, record.name) not in held:
                    own = {"game_id": stored.id, "player_id": stored.seats[record.seat].player}
                    db.execute(insert(records).values(**own, **record._asdict(), listed=False))

        await self._database.write(add)

    async def mark_hinted(self, game_id: str, turn: int) -> None:
        def mark(db: Connection) -> None:
            db.execute(_marking(game_id, turn).values(hints=games.c.hints + 1))
            db.execute(delete(records).where(records.c.game_id == game_id, records.c.best))

        await self._database.write(mark)

    async def mark_helped(self, game_id: str, turn: int) -> None:
        await self._database.write(lambda db: db.execute(_marking(game_id, turn)))

    async def set_aside(self, game_id: str, record: str) -> None:
        def set_aside(db: Connection) -> None:
            game = update(games).where(games.c.id == game_id)
            db.execute(game.values(day=None, revision=games.c.revision + 1))
            db.execute(delete(dailies).where(dailies.c.game_id == game_id))
            db.execute(
                delete(records).where(records.c.game_id == game_id, records.c.name == record)
            )

        await self._database.write(set_aside)

    async def count_open(self, player: str, since: float, now: float) -> int:
        query = (
            select(func.count(games.c.id.distinct()))
            .join_from(seats, games)
            .where(seats.c.player_id == player, seats.c.started_at > since, ~games.c.imported)
            .where(or_(games.c.ends_at.is_(None), games.c.ends_at > now))
        )
        return await self._database.read(lambda db: db.execute(query).scalar_one())


def _marking(game_id: str, turn: int) -> Update:
    unaided = case((games.c.hinted, games.c.unaided_turns), else_=turn)
    game = update(games).where(games.c.id == game_id)
    return game.values(hinted=True, unaided_turns=unaided, revision=games.c.revision + 1)


def insert_games(db: Connection, new: Sequence[tuple[StoredGame, Outlook]]) -> None:
    """Games that begin now."""
    insert_copies(db, [Copy(stored, (), outlook) for stored, outlook in new])
    for stored, _ in new:
        if stored.day:
            daily = {"game": stored.game, "day": stored.day, "game_id": stored.id}
            db.execute(insert(dailies).values(player_id=stored.seats[0].player, **daily))


def _load(
    db: Connection, game_id: str, from_turn: int
) -> tuple[StoredGame, list[Move[Json]]] | None:
    seated = db.execute(READ_GAME, {"of": game_id}).all()
    if not seated:
        return None
    game = seated[0]._mapping
    sitters = tuple(Seat(row.player_id, row.name, row.computer) for row in seated)
    stored = StoredGame(seats=sitters, **{name: game[name] for name in HEADER})
    # Moves made since the game's row was read belong to a later revision.
    played = db.execute(READ_MOVES, {"of": game_id, "first": from_turn, "end": game["turn"]})
    return stored, [Move(*move) for move in played]

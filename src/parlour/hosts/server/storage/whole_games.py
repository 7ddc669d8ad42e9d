"""Reads and writes games whole, for progress files and for the merge."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select, tuple_

from parlour.core.game import Json, Move
from parlour.core.play.store import Copy, Merged, Outlook, Seat, StoredGame
from parlour.hosts.server.storage.tables import games, moves, players, records, seats
from parlour.refusal import changed_meanwhile

HEADER = [name for name in StoredGame._fields if name != "seats"]
MOVE = "seat", "action", "at", "drawn", "by_referee"


def read_copies(db: Connection, ids: Sequence[str]) -> list[Copy]:
    headers = {row.id: row._mapping for row in db.execute(select(games).where(games.c.id.in_(ids)))}
    seated: dict[str, list[Seat]] = defaultdict(list)
    played: dict[str, list[Move[Json]]] = defaultdict(list)
    sitters = select(*seats.c["game_id", "player_id", "name", "computer"]).order_by(seats.c.seat)
    for game_id, *seat in db.execute(sitters.where(seats.c.game_id.in_(ids))):
        seated[game_id].append(Seat(*seat))
    made = select(moves.c.game_id, *moves.c[MOVE]).order_by(moves.c.game_id, moves.c.turn)
    for game_id, *move in db.execute(made.where(moves.c.game_id.in_(ids))):
        played[game_id].append(Move(*move))
    return [
        Copy(
            StoredGame(seats=tuple(seated[id]), **{name: headers[id][name] for name in HEADER}),
            # Moves made since the game's row was read belong to a later revision.
            played[id][: headers[id]["turn"]],
        )
        for id in ids
        if id in headers and seated[id]
    ]


def write_merged(db: Connection, changes: Sequence[Merged]) -> None:
    heirs = {gone.id: stored for stored, _, replaces in changes for gone in replaces}
    ranked = select(records).where(records.c.game_id.in_(heirs), records.c.best, records.c.ranked)
    places = [
        {**place._mapping, "game_id": heir.id, "kept": True}
        for place in db.execute(ranked)
        if (heir := heirs[place.game_id]).imported and not heir.hints
    ]
    if gone := [(each.id, each.revision) for change in changes for each in change.replaces]:
        as_read = games.c.id.in_(heirs), tuple_(games.c.id, games.c.revision).in_(gone)
        if db.execute(delete(games).where(*as_read)).rowcount != len(gone):
            raise changed_meanwhile()
    if new := [change.new for change in changes if change.new]:
        insert_copies(db, new)
    if places:
        db.execute(insert(records), places)


def insert_copies(db: Connection, copies: Sequence[Copy]) -> None:
    rows: dict[object, list[Json]] = {games: [], seats: [], moves: [], records: []}
    sitters = {seat.player for copy in copies for seat in copy.stored.seats}
    has_ranked = any(r.ranked and r.best for c in copies if c.outlook for r in c.outlook.records)
    named = select(players.c.id).where(players.c.id.in_(sitters), players.c.name.is_not(None))
    listed = set(db.scalars(named)) if has_ranked else set()
    for stored, played, outlook in copies:
        assert outlook is not None
        moved_at = played[-1].at if played else stored.started_at
        progress = {"turn": len(played), "moved_at": moved_at, "ends_at": outlook.ends_at}
        rows[games].append({name: getattr(stored, name) for name in HEADER} | progress)
        rows[seats] += _seat_rows(stored, outlook)
        rows[moves] += [{"game_id": stored.id, "turn": n, **vars(m)} for n, m in enumerate(played)]
        for record in outlook.records:
            player = stored.seats[record.seat].player
            own = {"player_id": player, "listed": record.ranked and player in listed}
            rows[records].append({"game_id": stored.id, **own, **record._asdict()})
    for table in (games, seats, moves, records):
        if rows[table]:
            db.execute(insert(table), rows[table])


def _seat_rows(stored: StoredGame, outlook: Outlook) -> list[Json]:
    return [
        {"game_id": stored.id, "seat": number, "started_at": stored.started_at}
        | {"player_id": seat.player, "name": seat.name, "computer": seat.computer}
        | {"score": standing.score, "done": standing.done, "summary": standing.summary}
        | {"moves": outlook.moves[number]}
        for number, (seat, standing) in enumerate(zip(stored.seats, outlook.standings, strict=True))
    ]

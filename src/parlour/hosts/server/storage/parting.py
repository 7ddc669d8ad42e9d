"""How a player leaves a device, becomes part of another player, or is deleted."""

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Select,
    delete,
    exists,
    false,
    func,
    select,
    update,
)

from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.tables import (
    dailies,
    devices,
    games,
    helped,
    papers,
    passes,
    players,
    profiles,
    records,
    seats,
    transfers,
)

# What a joined player brings along, with the columns in which a player may appear only once.
BELONGINGS: dict[Column[str], tuple[str, ...]] = {
    devices.c.player_id: (),
    profiles.c.player_id: ("device",),
    passes.c.holder: ("player_id",),
    passes.c.player_id: ("holder",),
    seats.c.player_id: (),
    records.c.player_id: (),
    dailies.c.player_id: ("game", "day"),
    helped.c.player_id: ("puzzle",),
    papers.c.player_id: ("name",),
}


def take_keys(db: Connection, player: str, device: str | None = None) -> None:
    """From that device, or from all. Each goes over to its first other profile, or is forgotten."""
    keys = delete(profiles).filter_by(player_id=player)
    playing = [devices.c.player_id == player]
    if device:
        keys, playing = keys.filter_by(device=device), [*playing, devices.c.token_hash == device]
    db.execute(keys)
    next_up = select(profiles.c.player_id).where(profiles.c.device == devices.c.token_hash)
    first = next_up.order_by(profiles.c.id).limit(1).scalar_subquery()
    db.execute(update(devices).where(*playing, next_up.exists()).values(player_id=first))
    db.execute(delete(devices).where(*playing))
    # Or the device could let itself back in with a key that it had asked for.
    db.execute(delete(transfers).filter_by(player_id=player))


def own_passes(player: str) -> Select[str]:
    """Those that nobody else holds. They go with their holder."""
    other = passes.alias()
    shared = exists().where(other.c.player_id == passes.c.player_id, other.c.holder != player)
    return select(passes.c.player_id).where(passes.c.holder == player, ~shared)


def delete_player(database: Database, db: Connection, player: str) -> None:
    """A game shared with others stays theirs, with this player's seat left nameless."""
    for held in db.scalars(own_passes(player)).all():
        delete_player(database, db, held)
    for part in database.on_parting:
        part(database, db, player, None)
    take_keys(db, player)
    others = exists().where(seats.c.game_id == games.c.id, seats.c.player_id != player)
    db.execute(delete(games).where(_played_by(player), ~others))
    _revise_games(db, player)
    db.execute(update(seats).where(seats.c.player_id == player).values(name=None))
    db.execute(delete(players).where(players.c.id == player))


def join(database: Database, db: Connection, player: str, into: str) -> None:
    both = select(players).where(players.c.id.in_([player, into])).order_by(players.c.id)
    found = {row.id: row for row in db.execute(both.with_for_update())}
    if len(found) < 2:
        return
    for part in database.on_parting:
        part(database, db, player, into)
    _revise_games(db, player)
    _keep_later_help(db, player, into)
    _drop_earlier_papers(db, player, into)
    for owner, once in BELONGINGS.items():
        table, held = owner.table, owner.table.alias()
        move = update(table).where(owner == player).values({owner: into})
        if once:
            same = [held.c[column] == table.c[column] for column in once]
            move = move.where(~exists().where(held.c[owner.name] == into, *same))
        db.execute(move)
    db.execute(delete(players).where(players.c.id == player))
    gone, heir = found[player], found[into]
    kept = {"nickname": heir.nickname or gone.nickname, "seen_at": max(heir.seen_at, gone.seen_at)}
    db.execute(update(players).filter_by(id=into).values(kept))
    rename(db, into, heir.name or gone.name)


def rename(db: Connection, player: str, name: str | None) -> None:
    db.execute(update(players).where(players.c.id == player).values(name=name))
    listed = false() if name is None else records.c.ranked
    db.execute(update(records).where(records.c.player_id == player).values(listed=listed))


def _keep_later_help(db: Connection, player: str, into: str) -> None:
    other = helped.alias()
    either = other.c.player_id.in_([player, into]), other.c.puzzle == helped.c.puzzle
    latest = select(func.max(other.c.at)).where(*either).scalar_subquery()
    db.execute(update(helped).filter_by(player_id=into).values(at=latest))


def _drop_earlier_papers(db: Connection, player: str, into: str) -> None:
    other = papers.alias()
    later = other.c.player_id == player, other.c.name == papers.c.name, other.c.at > papers.c.at
    db.execute(delete(papers).where(papers.c.player_id == into, exists().where(*later)))


def _revise_games(db: Connection, player: str) -> None:
    """Servers that remember these games must read their seats again."""
    db.execute(update(games).where(_played_by(player)).values(revision=games.c.revision + 1))


def _played_by(player: str) -> ColumnElement[bool]:
    own = seats.alias()
    return games.c.id.in_(select(own.c.game_id).where(own.c.player_id == player))

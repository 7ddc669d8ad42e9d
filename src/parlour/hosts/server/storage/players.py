"""Players, and the devices that hold keys to them."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, bindparam, delete, exists, insert, literal, or_, select, update

from parlour.core.bunches import Bunches
from parlour.core.play.store import Device, Offer, Paper, Profile
from parlour.hosts.server.storage import parting
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.tables import (
    devices,
    members,
    papers,
    passes,
    players,
    profiles,
    seats,
    transfers,
)

FIND = (
    select(*devices.c["token_hash", "seen_at"], *profiles.c["id", "picture", "player_id", "since"])
    .join_from(devices, profiles)
    .where(devices.c.token_hash.in_(bindparam("of")), profiles.c.player_id == devices.c.player_id)
)
PROFILES = (
    select(
        *profiles.c["id", "picture", "player_id"],
        players.c.nickname,
        profiles.c.since,
        players.c.managed,
    )
    .join_from(profiles, players)
    .where(profiles.c.device == bindparam("of"))
    .order_by(profiles.c.id)
)
PASSES = select(passes.c.player_id).where(passes.c.holder == bindparam("of"))
HOLDERS = select(passes.c.holder).where(passes.c.player_id == bindparam("of"))


class SqlPlayers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._newcomers = Bunches(self._add_all)
        self._tokens = Bunches(self._find_all)

    async def add(self, player: str, device: Device) -> None:
        await self._newcomers.ask("", (player, device))

    async def find(self, device: str) -> tuple[Profile, float] | None:
        return (await self._tokens.ask("", device)).get(device)

    async def _add_all(self, _: str, new: Sequence[tuple[str, Device]]) -> None:
        def add(db: Connection) -> None:
            db.execute(insert(players), [{"id": p, "seen_at": at.seen_at} for p, at in new])
            db.execute(
                insert(devices),
                [
                    {"token_hash": at.id, "player_id": p, "kind": at.kind, "seen_at": at.seen_at}
                    for p, at in new
                ],
            )
            db.execute(
                insert(profiles).values(id=1, picture=0),
                [{"device": at.id, "player_id": p, "since": at.seen_at} for p, at in new],
            )

        await self._database.write(add)

    async def _find_all(self, _: str, ids: Sequence[str]) -> dict[str, tuple[Profile, float]]:
        rows = await self._database.read(lambda db: db.execute(FIND, {"of": ids}).all())
        return {
            device: (Profile(id, picture, player, since=since), seen_at)
            for device, seen_at, id, picture, player, since in rows
        }

    async def mark_seen(self, device: Device) -> None:
        held = select(profiles.c.player_id).where(profiles.c.device == device.id)
        theirs = held.union(select(passes.c.player_id).where(passes.c.holder.in_(held)))

        def mark(db: Connection) -> None:
            this = update(devices).where(devices.c.token_hash == device.id)
            db.execute(this.values(seen_at=device.seen_at, kind=device.kind))
            db.execute(
                update(players).where(players.c.id.in_(theirs)).values(seen_at=device.seen_at)
            )

        await self._database.write(mark)

    async def name(self, player: str) -> str | None:
        query = select(players.c.name).where(players.c.id == player)
        return await self._database.read(lambda db: db.scalars(query).first())

    async def rename(self, player: str, name: str | None) -> None:
        await self._database.write(lambda db: parting.rename(db, player, name))

    async def passes(self, player: str) -> list[str]:
        return await self._database.read(lambda db: list(db.scalars(PASSES, {"of": player})))

    async def holders(self, player: str) -> list[str]:
        return await self._database.read(lambda db: list(db.scalars(HOLDERS, {"of": player})))

    async def is_blank(self, player: str) -> bool:
        own = passes.c.holder, *(of.c.player_id for of in (seats, members, transfers, papers))
        keys = select(profiles.c.id).where(profiles.c.player_id == player)
        has_any = or_(keys.offset(1).exists(), *(exists().where(each == player) for each in own))
        query = select(literal(1)).where(players.c.id == player, players.c.name.is_(None), ~has_any)
        return await self._database.read(lambda db: db.scalar(query) is not None)

    async def offer(self, profile: Profile, key_hash: str, expires_at: float) -> None:
        offer = {"code_hash": key_hash, "expires_at": expires_at, "picture": profile.picture}
        replace = (
            self._database.insert(transfers)
            .values(player_id=profile.player, **offer)
            .on_conflict_do_update(index_elements=["player_id"], set_=offer)
        )
        await self._database.write(lambda db: db.execute(replace))

    async def offered(self, key_hash: str, now: float, *, use_up: bool) -> Offer | None:
        query = (
            select(*transfers.c["player_id", "picture"], *players.c["nickname", "managed"])
            .join_from(transfers, players)
            .where(transfers.c.code_hash == key_hash, transfers.c.expires_at >= now)
        )

        def find(db: Connection) -> Offer | None:
            row = db.execute(query).first()
            if use_up and not db.execute(delete(transfers).filter_by(code_hash=key_hash)).rowcount:
                return None
            return Offer._make(row) if row else None

        return await (self._database.write if use_up else self._database.read)(find)

    async def profiles(self, device: str) -> list[Profile]:
        rows = await self._database.read(lambda db: db.execute(PROFILES, {"of": device}).all())
        return list(map(Profile._make, rows))

    async def add_profile(self, device: str, profile: Profile) -> None:
        seen = {"seen_at": profile.since}
        player = self._database.insert(players).values(
            id=profile.player, nickname=profile.nickname, **seen
        )
        key = self._database.insert(profiles).values(
            device=device,
            id=profile.id,
            picture=profile.picture,
            player_id=profile.player,
            since=profile.since,
        )

        def add(db: Connection) -> None:
            db.execute(player.on_conflict_do_update(index_elements=["id"], set_=seen))
            db.execute(key.on_conflict_do_nothing())

        await self._database.write(add)

    async def edit_profile(self, device: str, profile: Profile) -> None:
        def edit(db: Connection) -> None:
            key = update(profiles).filter_by(device=device, player_id=profile.player)
            db.execute(key.values(picture=profile.picture))
            player = update(players).filter_by(id=profile.player)
            db.execute(player.values(nickname=profile.nickname))

        await self._database.write(edit)

    async def switch(self, device: str, player: str) -> None:
        has_key = exists().where(profiles.c.device == device, profiles.c.player_id == player)
        switch = update(devices).where(devices.c.token_hash == device, has_key)
        await self._database.write(lambda db: db.execute(switch.values(player_id=player)))

    async def papers(self, player: str, start: str) -> dict[str, Paper]:
        query = select(*papers.c["name", "text", "at"]).filter_by(player_id=player)
        query = query.where(papers.c.name.startswith(start, autoescape=True))
        rows = await self._database.read(lambda db: db.execute(query).all())
        return {name: Paper(text, at) for name, text, at in rows}

    async def keep_papers(self, player: str, kept: Mapping[str, Paper | None], most: int) -> bool:
        new = [{"name": name, **paper._asdict()} for name, paper in kept.items() if paper]
        named = delete(papers).filter_by(player_id=player, name=bindparam("of"))

        def keep(db: Connection) -> bool:
            # Locked, so that two writes do not both insert one name.
            if not db.scalar(select(players.c.id).filter_by(id=player).with_for_update()):
                return True
            held = db.scalars(select(papers.c.name).filter_by(player_id=player))
            if len(set(held) - kept.keys()) + len(new) > most:
                return False
            db.execute(named, [{"of": name} for name in kept])
            if new:
                db.execute(insert(papers).values(player_id=player), new)
            return True

        return await self._database.write(keep)

    async def devices(self, player: str) -> list[Device]:
        query = (
            select(*devices.c["token_hash", "kind", "seen_at"])
            .join_from(profiles, devices)
            .where(profiles.c.player_id == player)
            .order_by(devices.c.seen_at.desc())
        )
        return await self._database.read(lambda db: list(map(Device._make, db.execute(query))))

    async def sign_out(self, device: str, player: str) -> bool:
        def sign_out(db: Connection) -> bool:
            # Locked, so that two devices cannot each sign the other out.
            managed = db.scalar(select(players.c.managed).filter_by(id=player).with_for_update())
            elsewhere = profiles.c.player_id == player, profiles.c.device != device
            if may := bool(managed or db.scalar(select(exists().where(*elsewhere)))):
                parting.take_keys(db, player, device)
            return may

        return await self._database.write(sign_out)

    async def join(self, player: str, into: str) -> None:
        await self._database.write(lambda db: parting.join(self._database, db, player, into))

    async def delete(self, player: str) -> None:
        await self._database.write(lambda db: parting.delete_player(self._database, db, player))

"""All that can be done with rooms."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from parlour.classroom import people, rounds, views
from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import TEACHER, SchoolClass
from parlour.classroom.classwork.glance import Glance
from parlour.classroom.classwork.homework import Homework
from parlour.classroom.classwork.passes import Passes, newcomer_id
from parlour.classroom.classwork.teacher import Hosted, Teacher
from parlour.classroom.referee import Referee
from parlour.classroom.room import Attempt, Kind, Member, Role, Room, RoomPlan, no_such_room
from parlour.classroom.scoreboard import Scoreboard
from parlour.classroom.store import Notice, Notices, RoomChange, RoomStore
from parlour.core.app import App
from parlour.core.bunches import Bunches
from parlour.core.game import Json
from parlour.core.play.codes import is_code, new_code, read_code
from parlour.core.play.profiles import new_player_id
from parlour.core.play.sitting import Sitting
from parlour.core.shapes import one_of
from parlour.core.text import Phrase, t
from parlour.refusal import (
    Conflict,
    Forbidden,
    Illegal,
    Missing,
    Refusal,
    TooMany,
    Unavailable,
    changed_meanwhile,
)

CODE_LENGTH = 6
MAX_ROOMS = 50_000
MAX_ROOMS_OF_HOST = 100
ARRIVING_AT_ONCE = 12
# How long a sign of life counts.
LEASE = 25.0
# Time to reload a page without being shown as away.
PARTING_GRACE = 3.0
# Higher than any room's version, so that every process reads the room and finds it gone.
CLOSED = 2**31

Edit = Callable[[Room], Room]


class Audience(Protocol):
    """Whoever follows rooms live in this process."""

    def hear(self, notice: Notice) -> None: ...

    def see_match(self, sitting: Sitting) -> None: ...

    def resync(self) -> None:
        """Notices may have been lost."""


class Rooms:
    def __init__(
        self,
        app: App,
        store: RoomStore,
        notices: Notices,
        *,
        limited: bool = True,
    ) -> None:
        games = app.games
        self.clock = games.clock
        self.passes = Passes(app.players, store.passes, games.clock)
        # Lets a crowd in a few at a time, so that others' moves do not queue behind all of it.
        self.turnstile = asyncio.Semaphore(ARRIVING_AT_ONCE)
        self.audiences: list[Audience] = []
        self.referee = Referee(games, app.coaching, self.look)
        glance = Glance(games, app.subjects)
        self.homework = Homework(games, glance, store.work)
        self.teacher = Teacher(games, glance, store.work)
        self._games = games
        self._store = store
        self._notices = notices
        self._limited = limited
        self._reads: Bunches[None, Room | None] = Bunches(lambda code, _: store.load(code))
        self._arrivals = Bunches(self._edit_together)
        games.watchers.append(self._on_move)
        games.oversees = self._oversees
        games.takes_goes = self._takes_goes
        app.belongings.append(self._belongings)

    async def run(self) -> None:
        """Carry notices between processes, until cancelled."""
        try:
            await self._notices.run(self._hear, self._resync)
        finally:
            self.referee.stop()

    async def plan(self, kind: Kind, game: str, options: Json) -> RoomPlan:
        return await rounds.make_plan(self._games, kind, game, options)

    def strength(self, room: Room, asked: str | None) -> str:
        """Of a computer for this room's game: the one asked for, or else a middling one."""
        strengths = room.plan.kind == "match" and self._games.named(room.plan.game).strengths
        if not strengths:
            raise Illegal(t("Computers play in matches, not in races."))
        return one_of(strengths, room.plan.stand_in if asked is None else asked, "computer")

    async def create(
        self, player: str, name: str, plan: RoomPlan, *, plays: bool, prepare: Edit | None = None
    ) -> Room:
        now = self.clock()
        room = Room("", plan, 1, (), changed_at=now)
        host = new_player_id() if room.takes_passes else player
        room = people.join(room, host, name, plays, now + LEASE)
        room = prepare(room) if prepare else room
        await self._check_space(player, room)
        if host != player:
            await self.passes.give(player, host)
        return await self._add(room)

    async def create_for(self, group: SchoolClass, plan: RoomPlan, prepare: Edit | None) -> Room:
        rounds.check_for_class(plan, group.code)
        teacher = Member(TEACHER, group.teacher, group.name, "watches", name_fixed=True)
        room = Room("", plan, TEACHER, (teacher,), class_code=group.code, changed_at=self.clock())
        room = prepare(room) if prepare else room
        await self._check_space(group.teacher, room)
        return await self._add(room)

    async def look(self, typed_code: str) -> Room:
        """The room as it is now. Looking closes a round whose last clock has run out."""
        room = await self._load(read_code(typed_code))
        if room.is_played_out(self.clock()):
            return await self.edit(room.code, lambda room: room)
        return await self._with_games_ended(room)

    async def memberships(self, player: str | None) -> list[views.Membership]:
        return await self._store.memberships(player) if player else []

    async def scoreboards(self, room: Room) -> list[Scoreboard]:
        """Of each series, oldest first. The last is the room's present one, and may be empty."""
        earlier = await self._store.scoreboards(room.code)
        return [*(board for board in earlier if board.series < room.series), Scoreboard.of(room)]

    def hosted(self, room: Room) -> Hosted:
        return Hosted(room, self.teacher, partial(self.scoreboards, room))

    async def match_of(self, room: Room) -> Sitting | None:
        if room.match_id is None:
            return None
        with suppress(Missing):
            sitting = await self._games.load(room.match_id)
            if room.status == "playing":
                self.referee.prompt(sitting)
            return sitting
        return None

    async def show(self, room: Room, player: str | None) -> views.RoomView:
        """Asking counts as being here, so a program that polls needs no socket."""
        member, now = room.member_of(player), self.clock()
        if member and member.is_in and member.here_until < now + LEASE / 2:
            with suppress(Unavailable):
                room = await self.keep_here(room, [member.number])
                # Coming may have dealt them in.
                member = room.member_of(player)
        view = views.room_view(room, member, await self.match_of(room), now)
        return await self.homework.show(room, player, view) if room.is_homework else view

    async def join(
        self, room: Room, holder: str, name: str, plays: bool | None
    ) -> tuple[Room, str]:
        """The room, and who this player is in it."""
        player, until = await self.passes.who_in(room, holder) or holder, self.clock() + LEASE
        member = room.member_of(player)
        # A removal bars a member, and not the next child at their device.
        is_another = member and member.role == "removed" and not people.goes_by(member, name)
        if room.is_homework and not room.class_code and (member is None or is_another):
            player = newcomer_id(room, holder)
            # For its refusal, before anything is changed.
            people.join(room, player, name, plays, until)
            await self.passes.give(holder, player)
            if member and member.player:
                await self.passes.take(holder, member.player)
        joining = partial(people.join, player=player, name=name, plays=plays, here_until=until)
        return await self._arrive(room.code, joining), player

    async def direct(self, code: str, player: str | None, edit: Edit) -> Room:
        """A change that only the host may make."""

        def as_host(room: Room) -> Room:
            room.check_host(player)
            return edit(room)

        return await self.edit(code, as_host)

    async def replan(self, room: Room, player: str | None, plan: RoomPlan) -> Room:
        room.check_host(player)
        return await self._change(room.code, lambda latest: rounds.replan(latest, plan))

    async def start(self, room: Room, player: str | None, after: tuple[int, int] | None) -> Room:
        """The first round, the next one, or a rematch.

        `after` is the series and round that the host saw, so that a request can be sent again.
        """
        room.check_host(player)
        if after and after != room.stage:
            return room
        setup = await rounds.next_setup(self._games, room)

        def begin(latest: Room) -> RoomChange:
            if after and after != latest.stage:
                return RoomChange(latest)
            same_table = room.plan.kind == "race" or len(latest.players) == len(room.players)
            if latest.plan != room.plan or not same_table:
                raise changed_meanwhile()
            return rounds.begin(self._games, latest, setup, self.clock())

        return await self._change(room.code, begin)

    async def end_round(self, room: Room, player: str | None) -> Room:
        """Points earned so far count. A round that has closed already is left alone."""
        room.check_host(player)
        if room.status != "playing":
            return room
        await self.referee.call_time(room.open_games(self.clock()))

        def close(latest: Room) -> Room:
            same_round = latest.status == "playing" and latest.stage == room.stage
            return rounds.close(latest, self.clock()) if same_round else latest

        closed = await self.edit(room.code, close)
        if room.is_homework:
            work = await self._store.work.of_class(room.code, room.series)
            await self.referee.call_time([w.game_id for w in work if not w.is_over(self.clock())])
        return closed

    async def skip(self, room: Room, player: str | None, turn: int | None) -> Room:
        """Let a match go on without the seat that it waits for, unless that turn is past."""
        room.check_host(player)
        match = await self.match_of(room)
        if match is None or room.status != "playing":
            raise Conflict(t("A turn can be skipped only during a match."))
        if turn in (None, match.turn):
            await self.referee.forfeit(match)
        return await self.look(room.code)

    async def dismiss(self, room: Room, player: str | None, number: int) -> Room:
        """Anybody may leave, which ends their race. One whom the host removes can carry on.

        The host may also remove one who has left, to take their name off the results.
        """
        member = room.numbered(number, or_left=room.is_host(player))
        if member.player is None or member.player != player:
            room.check_host(player)
        elif member.role == "removed":
            raise Forbidden(t("The host has removed you from this room."))
        role: Role = "removed" if room.is_host(player) else "left"
        if role == "left" and room.plan.kind == "race" and member.attempt:
            await self.referee.call_time([member.attempt.game_id])

        def part(latest: Room) -> Room:
            parted = people.part(latest, number, role)
            return rounds.hold(parted, self.clock()) if role == "removed" else parted

        return await self.edit(room.code, part)

    async def close(self, room: Room, player: str | None) -> None:
        room.check_host(player)
        await self._store.delete(room.code)
        self.announce(Notice(room.code, CLOSED))

    async def keep_here(self, room: Room, numbers: Collection[int]) -> Room:
        """The others are told only of members who were shown as away."""
        now = self.clock()
        until = now + LEASE
        if any(m.here_until < now + PARTING_GRACE for m in room.members if m.number in numbers):
            return await self._arrive(
                room.code, lambda room: people.mark_here(room, numbers, until)
            )
        await self._store.renew(room.code, numbers, until)
        return people.mark_here(room, numbers, until)

    async def let_go(self, code: str, numbers: Collection[int]) -> Room:
        until = self.clock() + PARTING_GRACE
        return await self.edit(code, lambda room: people.mark_here(room, numbers, until))

    async def _check_space(self, host: str, room: Room) -> None:
        if self._limited:
            own, everybody = await self._store.count(host, room.class_code)
            if own >= (roster.MAX_ROOMS if room.class_code else MAX_ROOMS_OF_HOST):
                raise TooMany(t("You have too many rooms open. Close one of them first."))
            if everybody >= MAX_ROOMS:
                raise TooMany(t("This server has no space for another room. Try again later."))

    async def _add(self, room: Room) -> Room:
        while True:
            coded = replace(room, code=new_code(CODE_LENGTH))
            if added := await self._store.add(coded, self.clock()):
                return added

    async def _load(self, code: str) -> Room:
        room = await self._reads.ask(code, None) if is_code(code, CODE_LENGTH) else None
        if room is None:
            raise no_such_room()
        return room

    async def _with_games_ended(self, room: Room) -> Room:
        """A round may close without waiting for a game, such as that of a removed racer."""
        if room.status == "playing" or not (left_open := room.open_games(self.clock())):
            return room
        await self.referee.call_time(left_open)
        return await self._load(room.code)

    def _settled(self, room: Room) -> Room:
        now = self.clock()
        return rounds.close(room, now) if room.is_played_out(now) else room

    async def _arrive(self, code: str, edit: Edit) -> Room:
        """An edit that a whole class may ask for at once."""
        room, refusals = await self._arrivals.ask(code, edit)
        if edit in refusals:
            raise refusals[edit]
        return room

    async def _edit_together(
        self, code: str, edits: Sequence[Edit]
    ) -> tuple[Room, dict[Edit, Refusal]]:
        refusals: dict[Edit, Refusal] = {}

        def each_in_turn(room: Room) -> Room:
            # The store may run this again, after a deadlock.
            refusals.clear()
            for edit in edits:
                try:
                    room = edit(room)
                except Refusal as refusal:
                    refusals[edit] = refusal
            return room

        return await self.edit(code, each_in_turn), refusals

    async def edit(self, code: str, edit: Edit) -> Room:
        """Any edit may bring in a racer, or find that the round is played out."""

        def change(room: Room) -> RoomChange:
            dealt = rounds.deal_in(self._games, edit(self._settled(room)), self.clock())
            return RoomChange(self._settled(dealt.room), dealt.games)

        return await self._change(code, change)

    async def _change(self, code: str, change: Callable[[Room], RoomChange]) -> Room:
        room = await self._store.change(code, change, self.clock())
        self.announce(Notice(code, room.version))
        return await self._with_games_ended(room)

    async def _oversees(self, sitting: Sitting, player: str) -> bool:
        stored = sitting.stored
        room = stored.room and len(stored.seats) == 1 and await self._reads.ask(stored.room, None)
        if not (room and room.host_may_see(sealed=stored.sealed)):
            return False
        return room.is_host(await self.passes.who_in(room, player))

    async def _takes_goes(self, code: str) -> bool:
        room = await self._reads.ask(code, None)
        if room is None or room.status == "over":
            return False
        return not (room.is_homework and room.is_played_out(self.clock()))

    async def _belongings(self, player: str) -> list[Phrase]:
        going = await self._store.going_with(player)
        own = (each for each in await self._store.memberships(player) if not each["class_code"])
        return [views.loss_of(each, goes=each in going) for each in own]

    def _on_move(self, sitting: Sitting) -> None:
        stored = sitting.stored
        if stored.room is None:
            return
        racer = Attempt.at(sitting, 0) if len(stored.seats) == 1 else None
        for audience in () if racer else self.audiences:
            audience.see_match(sitting)
        self.announce(Notice(stored.room, stored.revision, stored.id, racer))
        self.referee.prompt(sitting)

    def announce(self, notice: Notice) -> None:
        self._hear(notice)
        self._notices.send(notice)

    def _hear(self, notice: Notice) -> None:
        for audience in self.audiences:
            audience.hear(notice)

    def _resync(self) -> None:
        for audience in self.audiences:
            audience.resync()

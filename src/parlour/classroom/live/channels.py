"""The rooms that this process has sockets for, each followed by one task.

All that happens within a tick goes out as one frame. A racer's move costs no read of the store,
nor does a move of a match made in this process. Other news costs one read a tick.
"""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress

from parlour.classroom import views
from parlour.classroom.live.frames import Follower, News
from parlour.classroom.room import Attempt, Room
from parlour.classroom.service import Rooms
from parlour.classroom.store import Notice
from parlour.core.play.sitting import Sitting
from parlour.refusal import Conflict, Missing, Unavailable

# Seconds. Shorter ticks show a move sooner, but every tick costs a frame for each socket.
TICK = 0.2
# A quiet room ticks too, because nothing announces that a clock or a lease has run out.
IDLE_TICK = 1.0
# The room is read again, which makes up for any lost notice, and leases are renewed.
HEARTBEAT = 8.0
# A lease with less than this left is renewed at once.
LOW_LEASE = 8.0

# Close codes. After the first the client should connect again; after the second it should not.
START_AFRESH = 1012
NO_SUCH_ROOM = 4404

log = logging.getLogger(__name__)


class Channel:
    def __init__(self, rooms: Rooms, room: Room, on_end: Callable[[], object]) -> None:
        self.followers: list[Follower] = []
        self.room = room
        self._rooms = rooms
        self._match: Sitting | None = None
        self._shared: views.SharedView | None = None
        # A match after each move that this process has made in it.
        self._moves: list[Sitting] = []
        self._notices: list[Notice] = []
        self._stale = True
        # They wait for the next read of the room, as they may have joined since the last one.
        self._newcomers: set[Follower] = set()
        # The members whom this process has reported as here.
        self._here: set[int] = set()
        self._stamp: object = None
        self._woken = asyncio.Event()
        self._on_end = on_end
        self._task = asyncio.create_task(self._follow())

    def add(self, follower: Follower) -> None:
        self.followers.append(follower)
        self._newcomers.add(follower)
        self.resync()

    def remove(self, follower: Follower) -> None:
        if follower in self.followers:
            self.followers.remove(follower)
            self._woken.set()

    def hear(self, notice: Notice) -> None:
        self._notices.append(notice)
        self._woken.set()

    def see_match(self, sitting: Sitting) -> None:
        self._moves.append(sitting)
        self._woken.set()

    def resync(self) -> None:
        self._stale = True
        self._woken.set()

    async def _follow(self) -> None:
        clock, farewell = asyncio.get_running_loop().time, START_AFRESH
        # At random, or after a restart all rooms would keep reading the store at one moment.
        beat_at = clock() + HEARTBEAT * random.uniform(0.25, 1)
        try:
            while self.followers or self._here:
                began = clock()
                if beat := began >= beat_at:
                    beat_at = began + HEARTBEAT
                await self._tick(beat)
                await asyncio.sleep(began + TICK - clock())
                with suppress(TimeoutError):
                    async with asyncio.timeout(IDLE_TICK):
                        await self._woken.wait()
        except Missing:
            farewell = NO_SUCH_ROOM
        except Exception:
            log.exception("A room's live updates failed, and begin again")
        finally:
            self._on_end()
            for follower in self.followers:
                follower.dismiss(farewell)

    async def _tick(self, beat: bool) -> None:
        self._woken.clear()
        try:
            await self._catch_up(force=beat)
            self._tell()
            await self._report_presence(renew=beat)
        except (Unavailable, Conflict):
            self._stale = True
            if not self.followers:
                self._here.clear()
        for follower in self.followers if beat else ():
            follower.pulse()

    async def _catch_up(self, *, force: bool) -> None:
        self._take_moves()
        notices, self._notices = self._notices, []
        self.room = self.room.with_attempts(n.attempt for n in notices if n.attempt)
        stale, self._stale = self._stale, False
        self._newcomers.clear()
        if force or stale or self._lags(notices) or self.room.is_played_out(self._rooms.clock()):
            room = await self._rooms.look(self.room.code)
            self.room, self._match = room, await self._rooms.match_of(room)
            self._take_moves()

    def _take_moves(self) -> None:
        moves, self._moves = self._moves, []
        for moved in moves:
            known, now = self._match and self._match.stored, moved.stored
            if known and known.id == now.id and known.revision < now.revision:
                seats = range(len(now.seats))
                self._match = moved
                self.room = self.room.with_attempts(Attempt.at(moved, seat) for seat in seats)

    def _lags(self, notices: list[Notice]) -> bool:
        if not notices:
            return False
        known: dict[str | None, int] = {a.game_id: a.revision for a in self.room.attempts}
        known[None] = self.room.version
        return any(known.get(notice.game_id, -1) < notice.version for notice in notices)

    def _tell(self) -> None:
        room, match, now = self.room, self._match, self._rooms.clock()
        shared = views.shared_view(room, now)
        news, self._shared = News(self._shared, shared), shared
        # Moves in a race change nobody's own part, which spares most of the work.
        stamp = room.version, match and (match.stored.id, match.stored.revision)
        same_own, self._stamp = stamp == self._stamp, stamp
        members = {member.player: member for member in room.members if member.player}
        for follower in self.followers:
            if follower in self._newcomers:
                continue
            member = members.get(follower.player or "")
            if follower.told and same_own:
                follower.tell(news, follower.told)
            elif follower.told and follower.told["you"] and member is None:
                # The player was merged or deleted, so their cookie has to be read again.
                follower.dismiss(START_AFRESH)
            else:
                follower.tell(news, views.personal_view(room, member, match, now))

    async def _report_presence(self, *, renew: bool) -> None:
        connected = {follower.player for follower in self.followers if follower.player}
        members = [m for m in self.room.members if m.is_in and m.player in connected]
        here, now = {member.number for member in members}, self._rooms.clock()
        # Another process may have seen a second device of the same member go.
        lapsing = {member.number for member in members if member.here_until < now + LOW_LEASE}
        if gone := self._here - here:
            await self._rooms.let_go(self.room.code, gone)
        if due := here if renew else lapsing:
            await self._rooms.keep_here(self.room, due)
            self._stale = self._stale or bool(lapsing)
        self._here = here


class LiveRooms:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._channels: dict[str, Channel] = {}
        rooms.audiences.append(self)

    def channel(self, room: Room) -> Channel:
        """It lives until it has no followers, so add one before the next `await`."""
        if room.code not in self._channels:
            self._channels[room.code] = Channel(
                self._rooms, room, on_end=lambda: self._channels.pop(room.code)
            )
        return self._channels[room.code]

    def hear(self, notice: Notice) -> None:
        if channel := self._channels.get(notice.code):
            channel.hear(notice)

    def see_match(self, sitting: Sitting) -> None:
        if channel := self._channels.get(sitting.stored.room or ""):
            channel.see_match(sitting)

    def resync(self) -> None:
        for channel in self._channels.values():
            channel.resync()

"""A room's WebSocket. It only speaks: moves and the host's orders go by HTTP."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from starlette.types import Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from parlour.classroom.door import find_room
from parlour.classroom.live.channels import NO_SUCH_ROOM, Channel, LiveRooms
from parlour.classroom.live.frames import Follower
from parlour.classroom.room import Room
from parlour.classroom.service import Rooms
from parlour.core.app import App
from parlour.core.text import t
from parlour.hosts.server import visitor
from parlour.refusal import Missing, Refusal, TooMany

MAX_SOCKETS = 10_000
MAX_SOCKETS_OF_ADDRESS = 2000
# In one room: of one member, and of all who watch without having joined.
MAX_SOCKETS_OF_MEMBER = 6
MAX_ONLOOKERS = 100

NOT_LISTENING = 1003
TRY_LATER = 1013
SUPERSEDED = 4409


class Sockets:
    """Admits sockets, within the limits of this process."""

    def __init__(self, app: App, *, limited: bool) -> None:
        self._app = app
        self._live = LiveRooms(app.part(Rooms))
        self._limited = limited
        self._open = 0
        self._by_address: Counter[str] = Counter()

    async def follow(self, socket: WebSocket) -> None:
        farewell: int | None
        try:
            try:
                async with self._app.part(Rooms).turnstile:
                    caller, code = visitor.ByRequest(socket), socket.path_params["code"]
                    room, player = await find_room(self._app, caller, code)
            finally:
                # Even to be refused: a page can read a close code, but not why a handshake failed.
                await socket.accept()
            follower = Follower(player, visitor.lang_of(socket))
            with self._admitted(follower, room, visitor.address(socket)):
                farewell = await _until_parting(socket, follower)
        except Refusal as refusal:
            farewell = NO_SUCH_ROOM if isinstance(refusal, Missing) else TRY_LATER
        if farewell:
            # uvicorn raises RuntimeError on a socket that it has given up for dead.
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(farewell)

    @contextmanager
    def _admitted(self, follower: Follower, room: Room, address: str) -> Iterator[None]:
        channel = self._live.channel(room)
        if self._limited:
            self._make_space(channel, follower, room, address)
        channel.add(follower)
        self._open += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            channel.remove(follower)
            self._open -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _make_space(self, channel: Channel, follower: Follower, room: Room, address: str) -> None:
        full = self._open >= MAX_SOCKETS or self._by_address[address] >= MAX_SOCKETS_OF_ADDRESS
        members = {member.player for member in room.members if member.player and member.is_in}
        if follower.player not in members:
            full |= sum(other.player not in members for other in channel.followers) >= MAX_ONLOOKERS
        if full:
            raise TooMany(t("Too many are watching just now. Wait a little and try again."))
        own = [other for other in channel.followers if other.player == follower.player]
        # The oldest is most likely one that a sleeping phone left behind.
        if follower.player in members and len(own) >= MAX_SOCKETS_OF_MEMBER:
            channel.remove(own[0])
            own[0].dismiss(SUPERSEDED)


async def _until_parting(socket: WebSocket, follower: Follower) -> int | None:
    """Send frames. Gives the code to close with, or None if the other side has closed."""

    async def send() -> None:
        # No middleware has anything to add to a frame, and a full server sends thousands a second.
        to_server: Send = socket.scope[visitor.SERVERS_SEND]
        with suppress(OSError, RuntimeError):
            while True:
                await to_server({"type": "websocket.send", "text": await follower.unsent.get()})

    heard, sending = asyncio.create_task(socket.receive()), asyncio.create_task(send())
    try:
        either: list[asyncio.Future[Any]] = [heard, follower.farewell]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not heard.done():
            return follower.farewell.result()
        return None if heard.result()["type"] == "websocket.disconnect" else NOT_LISTENING
    finally:
        heard.cancel()
        sending.cancel()

"""A room's WebSocket. It only speaks: moves and the host's orders go by HTTP."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from parlour.refusal import Missing, Refusal, TooMany
from parlour.server import visitor
from parlour.server.rooms.api.door import find_room
from parlour.server.rooms.live.channels import NO_SUCH_ROOM, Channel, LiveRooms
from parlour.server.rooms.live.frames import Reader
from parlour.server.rooms.live.socket import push_of
from parlour.server.rooms.room import Room
from parlour.server.rooms.service import Rooms
from parlour.text import t

MAX_SOCKETS = 10_000
MAX_SOCKETS_OF_ADDRESS = 2000
# In one room: of one member, and of all who watch without having joined.
MAX_SOCKETS_OF_MEMBER = 6
MAX_ONLOOKERS = 100

NOT_LISTENING = 1003
TRY_LATER = 1013
SUPERSEDED = 4409

router = APIRouter()


class Sockets:
    """Admits sockets, within the limits of this process."""

    def __init__(self, rooms: Rooms, *, limited: bool) -> None:
        self._live = LiveRooms(rooms)
        self._limited = limited
        self._open = 0
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def admitted(self, reader: Reader, room: Room, address: str) -> Iterator[None]:
        channel = self._live.channel(room)
        if self._limited:
            self._make_space(channel, reader, room, address)
        channel.add(reader)
        self._open += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            channel.remove(reader)
            self._open -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _make_space(self, channel: Channel, reader: Reader, room: Room, address: str) -> None:
        full = self._open >= MAX_SOCKETS or self._by_address[address] >= MAX_SOCKETS_OF_ADDRESS
        members = {member.player for member in room.members if member.player and member.is_in}
        if reader.player not in members:
            full |= sum(other.player not in members for other in channel.readers) >= MAX_ONLOOKERS
        if full:
            raise TooMany(t("Too many are watching just now. Wait a little and try again."))
        own = [other for other in channel.readers if other.player == reader.player]
        # The oldest is most likely one that a sleeping phone left behind.
        if reader.player in members and len(own) >= MAX_SOCKETS_OF_MEMBER:
            channel.remove(own[0])
            own[0].dismiss(SUPERSEDED)


@router.websocket("/api/rooms/{code}/live")
async def follow_room(socket: WebSocket, code: str) -> None:
    # Accepted first, because a page can read a close code, but not why a handshake failed.
    await socket.accept()
    sockets: Sockets = socket.app.state.sockets
    farewell: int | None
    try:
        room, player = await find_room(socket, code)
        reader = Reader(player, visitor.language_code(socket), push_of(socket))
        with sockets.admitted(reader, room, visitor.address(socket)):
            farewell = await _until_parting(socket, reader)
    except Refusal as refusal:
        farewell = NO_SUCH_ROOM if isinstance(refusal, Missing) else TRY_LATER
    if farewell:
        # uvicorn raises RuntimeError on a socket that it has given up for dead.
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(farewell)


async def _until_parting(socket: WebSocket, reader: Reader) -> int | None:
    """The code to close with, or None if the other side has closed."""
    heard = asyncio.create_task(socket.receive())
    try:
        either: list[asyncio.Future[Any]] = [heard, reader.farewell]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not heard.done():
            return reader.farewell.result()
        return None if heard.result()["type"] == "websocket.disconnect" else NOT_LISTENING
    finally:
        heard.cancel()

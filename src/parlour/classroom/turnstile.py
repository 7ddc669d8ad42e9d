"""Lets a crowd into rooms a few at a time, so that others' moves do not queue behind all of it."""

import asyncio
import re
from contextlib import AsyncExitStack

from starlette.types import ASGIApp, Message, Receive, Scope, Send

AT_ONCE = 12
# What a whole class asks for at one moment: the room, a place in it, and its socket.
CROWDED = re.compile(r"/api/rooms/[^/]+(/join|/live)?")


class Turnstile:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._places = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not CROWDED.fullmatch(scope.get("path", "")):
            return await self._app(scope, receive, send)
        async with AsyncExitStack() as place:
            await place.enter_async_context(self._places)

            async def make_way_and_send(message: Message) -> None:
                await place.aclose()
                await send(message)

            return await self._app(scope, receive, make_way_and_send)

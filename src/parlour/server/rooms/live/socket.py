"""Lets a room write straight to its sockets.

By the usual way each frame wakes a task and passes every middleware, which costs more than the
write itself, and a full server sends thousands a second.
"""

from collections.abc import Callable
from functools import lru_cache

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

# Sends a text without waiting. False, with nothing sent, if the other side is far behind or gone.
Push = Callable[[str], bool]
EXTENSION = "parlour.push"


class Socket(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"push": self._push}
        await super().run_asgi()

    def _push(self, text: str) -> bool:
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        # The transport stops being writable once it holds 64 KiB.
        if not (is_open and self.writable.is_set()):
            return False
        self.transport.write(_frame(text))
        return True


def push_of(socket: WebSocket) -> Push:
    push: Push = socket.scope["extensions"][EXTENSION]["push"]
    return push


@lru_cache(maxsize=2)
def _frame(text: str) -> bytes:
    """With no mask and no compression, all the sockets of a room take the same bytes."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)

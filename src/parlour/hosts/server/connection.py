"""Bounds what a request may cost before it is whole; uvicorn alone would buffer for ever."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024
# Enough for the largest upload on a slow line.
SECONDS_TO_ARRIVE = 120.0
HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-length: 0\r\nconnection: close\r\n\r\n"
)


class Connection(HttpToolsProtocol):
    _arriving = False
    # Bytes of the arriving request that are not its body, which the guard limits.
    _head = 0
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # uvloop does this itself. Without it, each body waits some 40 ms behind its headers.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._arriving = True
        self._head += len(data)
        super().data_received(data)
        # Nearly every request comes in one piece, and never needs the timer.
        if not self._arriving or self.transport.is_closing():
            return
        if self._head > MAX_HEAD:
            self.transport.write(HEAD_TOO_LARGE)
            self.transport.close()
        else:
            self._start_timer()

    def on_body(self, body: bytes) -> None:
        self._head -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._arriving, self._head = False, 0
        self._stop_timer()
        super().on_message_complete()

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(SECONDS_TO_ARRIVE, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

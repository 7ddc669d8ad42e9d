"""Keeps Windows listening. Its event loop closes the listener for good when one client resets
while it is being accepted (CPython issue 93821), as a phone that leaves the Wi-Fi may.
"""

import asyncio
import socket
import sys
from typing import Any

# So that a fault that lasts does not take a whole core.
SECONDS_BEFORE_RETRY = 0.01


class PatientAccept:
    """A mixin for a proactor."""

    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._until_accepted(listener))

    async def _until_accepted(self, listener: socket.socket) -> object:
        while True:
            try:
                return await super().accept(listener)  # type: ignore[misc]
            except OSError:
                if listener.fileno() == -1:
                    raise
            await asyncio.sleep(SECONDS_BEFORE_RETRY)


if sys.platform == "win32":

    class PatientProactor(PatientAccept, asyncio.IocpProactor):
        pass

    def windows_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(PatientProactor())

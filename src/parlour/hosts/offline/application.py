"""The first worker: it answers the pages' calls with `parlour.core.app`."""

import json
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from parlour.core.app import App, call
from parlour.hosts.offline.bridge import Bridge, Buffer
from parlour.hosts.offline.libraries import Libraries, Unfetched
from parlour.hosts.offline.runner import BrowserRunner
from parlour.hosts.offline.stores import BrowserPlayers, browser_stores
from parlour.languages import language, to_json
from parlour.refusal import Refusal

# As in HTTP: a status, with JSON, a file, or the reason for a refusal.
Reply = tuple[int, str | bytes]


class DevicePlayer(NamedTuple):
    """Read afresh for each call, as another tab may have switched to another profile."""

    players: BrowserPlayers
    language: str

    async def known(self) -> str:
        return await self.players.current()

    async def player(self) -> str:
        return await self.players.current()

    async def device(self) -> str:
        return ""


def start(bridge: Bridge, daily_seed: str) -> Callable[..., Awaitable[Reply]]:
    async def seed() -> bytes:
        return daily_seed.encode()

    async def answer(operation: str, given: str, code: str, data: Buffer | None) -> Reply:
        arguments = json.loads(given) | ({} if data is None else {"data": data.to_bytes()})
        try:
            done = await call(app, DevicePlayer(players, code), operation, arguments)
        except (Refusal, Unfetched) as error:
            refusal = error if isinstance(error, Refusal) else error.refusal
            return refusal.status, refusal.reason.say(language(code))
        return 200, done if isinstance(done, bytes) else to_json(done, code)

    Libraries(bridge).install()
    players = BrowserPlayers(bridge.storage)
    app = App(browser_stores(bridge.storage), time.time, seed, BrowserRunner(bridge), limited=False)
    return answer

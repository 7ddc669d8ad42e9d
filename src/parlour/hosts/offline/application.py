"""The first worker: it answers the pages' calls with `parlour.core.app`."""

import json
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from parlour.core.app import App, operations_of
from parlour.core.feature import load_features
from parlour.core.shapes import one_of
from parlour.hosts.offline.bridge import Bridge, Buffer
from parlour.hosts.offline.libraries import Libraries, Unfetched
from parlour.hosts.offline.runner import OfflineRunner
from parlour.hosts.offline.stores import OfflinePlayers, offline_stores
from parlour.languages import language, to_json
from parlour.refusal import Refusal

# As in HTTP: a status, with JSON, a file, or the reason for a refusal.
Reply = tuple[int, str | bytes]


class DevicePlayer(NamedTuple):
    """Read afresh for each call, as another tab may have switched to another profile."""

    players: OfflinePlayers
    language: str

    async def known(self) -> str:
        return await self.players.current()

    async def player(self) -> str:
        return await self.players.current()

    async def device(self) -> str:
        return ""

    async def leave(self) -> None:
        """The store has gone over to another player already."""


def start(bridge: Bridge, daily_seed: str, *packages: str) -> Callable[..., Awaitable[Reply]]:
    async def seed() -> bytes:
        return daily_seed.encode()

    async def answer(operation: str, given: str, lang: str, data: Buffer | None) -> Reply:
        arguments = json.loads(given) | ({} if data is None else {"data": data.to_bytes()})
        try:
            called = operations[one_of(operations, operation, "operation")]
            done = await called.perform(app, DevicePlayer(players, lang), arguments)
        except (Refusal, Unfetched) as error:
            refusal = error if isinstance(error, Refusal) else error.refusal
            return refusal.status, refusal.reason.say(language(lang))
        return 200, done if isinstance(done, bytes) else to_json(done, lang)

    Libraries(bridge).install()
    players = OfflinePlayers(bridge.storage)
    features = load_features(*packages)
    operations = operations_of(features)
    app = App(
        features,
        offline_stores(bridge.storage),
        time.time,
        seed,
        OfflineRunner(bridge),
        limited=False,
    )
    return answer

"""Devices that call the application in this process, on a server's stores or on a browser's."""

import asyncio
import json
from contextlib import nullcontext

from parlour.core.app import App, operations_of
from parlour.core.play.players import device_of
from parlour.core.play.runner import Inline
from parlour.hosts.offline.application import DevicePlayer
from parlour.hosts.server.serving import served_operations, servings
from parlour.hosts.server.wiring import build_services
from parlour.languages import to_json
from parlour.refusal import Refusal
from parlour.registry import FEATURES
from tests.support.indexeddb import stores_in

SERVED, OFFLINE = served_operations(FEATURES), operations_of(FEATURES)


class Device:
    """Gives a refusal as `{"refused": status, "detail": reason}`."""

    def __call__(self, operation, /, **arguments):
        try:
            answer = self.run(self.operations[operation].perform(self.app, self.caller, arguments))
        except Refusal as refusal:
            answer = {"refused": refusal.status, "detail": refusal.reason}
        return json.loads(to_json(answer, "en"))

    def must(self, operation, /, **arguments):
        answer = self(operation, **arguments)
        assert not (isinstance(answer, dict) and isinstance(answer.get("refused"), int)), answer
        return answer

    def code_of(self, view):
        return self.run(self.app.games.load(view["id"])).state.match.duel.code


class Site:
    def __init__(self, database, clock, runner: asyncio.Runner):
        self.database, self.clock, self.run = database, clock, runner.run
        self.restart()

    def restart(self):
        self.services = build_services(self.database, self.clock)
        self.services.app.runner = self.services.games.runner = Inline()
        for serving in servings(FEATURES):
            serving.serve(self.services)

    def sweep(self, ran):
        self.run(self.services.sweep.once(ran))


class Browser(Device):
    """A server's visitor, with a token in place of its cookie."""

    operations, language, shared_url = SERVED, "en", "http://parlour.example"

    def __init__(self, site):
        self.site, self.run, self.caller, self.token = site, site.run, self, ""

    @property
    def app(self):
        return self.site.services.app

    async def known(self):
        found = await self.site.services.players.identify(self.token)
        return found and found.player

    async def player(self):
        if not await self.known():
            _, self.token = await self.site.services.players.welcome()
        return await self.known()

    async def device(self):
        return device_of(self.token)

    async def leave(self):
        pass

    def guessing(self, allowance):
        return nullcontext()

    def in_address(self, name):
        return ""

    remembered = in_address


class Tablet(Device):
    """The static site. Its Python runs here, and reaches its IndexedDB through Playwright."""

    operations = OFFLINE

    def __init__(self, tab, clock, runner: asyncio.Runner):
        self.tab, self.clock, self.run = tab, clock, runner.run
        self.restart()

    def restart(self):
        async def seed():
            return b"static"

        stores = stores_in(self.tab)
        self.app = App(FEATURES, stores, self.clock, seed, Inline(), limited=False)
        self.caller = DevicePlayer(stores.players, "en")

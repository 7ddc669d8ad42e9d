"""One device's calls, made straight to `parlour.core.app` or carried over HTTP."""

import asyncio
import json

from parlour.core import app
from parlour.core.play.players import device_of
from parlour.languages import to_json
from parlour.refusal import Refusal
from parlour.registry import FEATURES

OPERATIONS = app.operations_of(FEATURES)


class Direct:
    """Like `OverHttp`, it gives a refusal as `{"refused": status, "detail": reason}`."""

    def __init__(self, services, runner: asyncio.Runner):
        self.services, self.run = services, runner.run
        self.player, self.token = self.run(services.players.welcome())

    def __call__(self, operation, **arguments):
        try:
            caller = app.Player(self.player, at=device_of(self.token))
            answer = self.run(OPERATIONS[operation].perform(self.services.app, caller, arguments))
        except Refusal as refusal:
            answer = {"refused": refusal.status, "detail": refusal.reason}
        return json.loads(to_json(answer, "en"))


class OverHttp:
    def __init__(self, client):
        self._client = client

    def __call__(self, operation, **arguments):
        route = OPERATIONS[operation].route
        method, path, spread = route.method, route.path, route.spread
        body = {name: value for name, value in arguments.items() if f"{{{name}}}" not in path}
        body |= body.pop(spread, {})
        sent = self._client.request(method, path.format(**arguments), json=body if spread else None)
        if sent.is_error:
            return {"refused": sent.status_code, "detail": sent.json()["detail"]}
        return sent.json() if sent.content else None

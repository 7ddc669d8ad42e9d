"""One device's calls, made straight to `parlour.core.app` or carried over HTTP."""

import asyncio
import json

from parlour.core import app
from parlour.languages import to_json
from parlour.refusal import Refusal

# The method, the path, and the argument whose fields stand beside the others in the body.
ROUTES = {
    "start": ("POST", "/api/games", "options"),
    "see": ("GET", "/api/games/{id}", None),
    "move": ("POST", "/api/games/{id}/moves", "action"),
    "replay": ("GET", "/api/games/{id}/replay", None),
    "advice": ("POST", "/api/games/{id}/advice", "question"),
    "me": ("GET", "/api/me", None),
    "choices": ("GET", "/api/me/choices/{game}", None),
    "history": ("GET", "/api/me/games", None),
    "statistics": ("GET", "/api/me/statistics", None),
    "export": ("GET", "/api/me/export", None),
    "delete_me": ("DELETE", "/api/me", None),
    "daily": ("GET", "/api/daily/{game}/{day}", None),
    "open_daily": ("POST", "/api/daily/{game}/{day}", None),
}


class Direct:
    """Like `OverHttp`, it gives a refusal as `{"refused": status, "detail": reason}`."""

    def __init__(self, services, runner: asyncio.Runner):
        self.services, self.run = services, runner.run
        self.player, self.token = self.run(services.players.welcome())

    def __call__(self, operation, **arguments):
        try:
            answer = self.run(
                app.call(self.services.app, app.Player(self.player), operation, arguments)
            )
        except Refusal as refusal:
            answer = {"refused": refusal.status, "detail": refusal.reason}
        return json.loads(to_json(answer, "en"))


class OverHttp:
    def __init__(self, client):
        self._client = client

    def __call__(self, operation, **arguments):
        method, path, spread = ROUTES[operation]
        body = {name: value for name, value in arguments.items() if f"{{{name}}}" not in path}
        body |= body.pop(spread, {})
        sent = self._client.request(method, path.format(**arguments), json=body if spread else None)
        if sent.is_error:
            return {"refused": sent.status_code, "detail": sent.json()["detail"]}
        return sent.json() if sent.content else None

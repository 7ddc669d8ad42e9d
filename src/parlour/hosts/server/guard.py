"""What every request passes before any route sees it, and the headers that every answer gets."""

import logging
import time

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.core.allowances import REQUESTS
from parlour.core.text import t
from parlour.hosts.server import cookies, headers, prefix, visitor
from parlour.hosts.server.problems import refused
from parlour.hosts.server.site import Site
from parlour.refusal import Forbidden, Refusal, quote

SECONDS_BETWEEN_COMPLAINTS = 60

log = logging.getLogger(__name__)


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._quiet_until = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, site = HTTPConnection(scope), self._site
        prefix.take_off(request, site)
        new_cookies = scope[cookies.NEW] = []

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_asset = scope["path"].startswith("/static/") and message["status"] < 400
                usual = headers.FOR_ASSETS if is_asset else headers.for_answers(site)
                own = [prefix.put_on(header, request, site) for header in message["headers"]]
                message["headers"] = [*own, *usual, *new_cookies]
            await send(message)

        app = self._app
        if not scope["path"] and scope["type"] == "http":
            # A page's relative addresses need the slash.
            app = RedirectResponse(str(request.base_url.replace(query=request.url.query)))
        try:
            visitor.spend(request, REQUESTS)
            self._check_host(request)
            if scope.get("method") not in ("GET", "HEAD"):
                self._check_origin(request)
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            app = await refused(request, refusal)
        if scope["type"] == "websocket":
            scope[visitor.SERVERS_SEND] = send
        return await app(scope, receive, send_with_headers)

    def _check_host(self, request: HTTPConnection) -> None:
        """Stops a foreign page that has pointed its own name at this machine."""
        if not self._site.loopback:
            return
        host = request.headers.get("host", "").lower()
        bound_to = (request.scope.get("server") or [None])[0]
        own_names = (*visitor.LOOPBACK_NAMES, bound_to)
        if visitor.host_name(request) not in own_names and host != self._site.host:
            raise Forbidden(
                t(
                    "This server does not answer to the name {host}. Its owner can allow that "
                    "with --public-url.",
                    host=quote(host, 60),
                )
            )

    def _check_origin(self, request: HTTPConnection) -> None:
        """Browsers name the page that a request comes from; programs name none."""
        origin = request.headers.get("origin")
        if origin is None or origin == self._site.origin:
            return
        scheme, _, host = origin.lower().partition("://")
        # Whoever sits on the network can forge this site's plain http twin.
        downgraded = scheme != "https" and request.scope["scheme"] in ("https", "wss")
        if downgraded or host != request.headers.get("host", "?").lower():
            self._complain(request)
            raise Forbidden(t("A page of another site cannot play here."))

    def _complain(self, request: HTTPConnection) -> None:
        """A proxy that is set up wrongly looks the same, and only the owner can mend that."""
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + SECONDS_BETWEEN_COMPLAINTS
            log.warning(
                "Refused a page at %s, whose request came with the Host %s. If that page is this "
                "site's, have the proxy pass Host on, or give the site's address as --public-url.",
                *(quote(request.headers.get(name, ""), 100) for name in ("origin", "host")),
            )

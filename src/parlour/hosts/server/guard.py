"""What every request passes before any route sees it, and the headers that every answer gets."""

import logging
import re
import time
from collections.abc import Mapping

from pydantic_core import from_json
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.core.text import t
from parlour.hosts.server import cookies, headers, prefix, visitor
from parlour.hosts.server.limits import REQUESTS
from parlour.hosts.server.problems import refused
from parlour.hosts.server.site import Site
from parlour.refusal import Forbidden, Malformed, Refusal, TooLarge, quote

MAX_BODY = 16 * 1024
MAX_NESTING = 8
SECONDS_BETWEEN_COMPLAINTS = 60

log = logging.getLogger(__name__)


class Guard:
    def __init__(self, app: ASGIApp, site: Site, uploads: Mapping[str, int]) -> None:
        """`uploads` has the body limits, by start of path, of routes that take more than most.

        Their bodies pass unread, since parsing megabytes here would hold up every other player.
        """
        self._app = app
        self._site = site
        self._uploads = uploads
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
                if scope["type"] == "http":
                    receive = await self._read_body(request, receive)
        except ClientDisconnect:
            return None
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            app = refused(request, refusal)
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

    async def _read_body(self, request: HTTPConnection, receive: Receive) -> Receive:
        path: str = request.scope["path"]
        limit = next((n for start, n in self._uploads.items() if path.startswith(start)), MAX_BODY)
        declared = request.headers.get("content-length", "")
        too_large = declared.isdecimal() and int(declared[:18]) > limit
        body, more = bytearray(), True
        while more and not too_large:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            body += message.get("body", b"")
            more, too_large = message.get("more_body", False), len(body) > limit
        if too_large:
            raise _too_large(limit)
        if body and limit == MAX_BODY and "json" in request.headers.get("content-type", "").lower():
            request.scope[visitor.PARSED_BODY] = _parse_json(body)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return receive_again


def _too_large(limit: int) -> TooLarge:
    if limit < 10**6:
        return TooLarge(t("The request is larger than {size} KB.", size=limit // 1024))
    return TooLarge(t("The file is larger than {size} MB.", size=limit // 10**6))


def _parse_json(body: bytearray) -> object:
    """Python's own parser lets through NaN and halves of characters, which no store can hold."""
    try:
        parsed = from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        line, column = re.findall(r"at line (\d+) column (\d+)", str(error))[-1]
        why = t(
            "The request is not valid JSON: see line {line}, column {column}.",
            line=line,
            column=column,
        )
        raise Malformed(why) from None
    if body.count(b"[") + body.count(b"{") <= MAX_NESTING:
        return parsed
    level = [parsed]
    for _ in range(MAX_NESTING + 1):
        nests = [value for value in level if isinstance(value, list | dict)]
        level = [v for nest in nests for v in (nest.values() if isinstance(nest, dict) else nest)]
    if nests:
        raise Malformed(t("The request is nested more than {limit} deep.", limit=MAX_NESTING))
    return parsed

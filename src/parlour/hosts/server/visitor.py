"""Who is asking, and in which language."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from starlette.requests import HTTPConnection

from parlour.core.allowances import NEW_PLAYERS, Allowance
from parlour.core.operation import Operation
from parlour.core.play.players import device_of
from parlour.core.text import t
from parlour.hosts.server import cookies
from parlour.hosts.server.cookies import set_cookie
from parlour.hosts.server.services import Services
from parlour.hosts.server.site import Site
from parlour.languages import NAMES
from parlour.refusal import Forbidden, Missing, Superseded

LANGUAGE_COOKIE = "language"
# Where `known_player` leaves the name and token of the cookie that proved to be this site's.
OWN_COOKIE = "parlour.own"
# Where the guard leaves ASGI's `send` as the server gave it, before any middleware wraps it.
SERVERS_SEND = "parlour.send"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
# Enough for people to tell their own devices apart. The first sign that is found decides.
DEVICE_KINDS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    # An iPad's Safari says this too.
    "Macintosh": "Mac / iPad",
    "Linux": "Linux",
}


class CookieUntried(Exception):
    """The player's cookie has been handed out, and the request must come again to show it."""


class ByRequest(NamedTuple):
    """The `Visitor` who is known by a request's cookie."""

    request: HTTPConnection

    @property
    def language(self) -> str:
        return lang_of(self.request)

    @property
    def shared_url(self) -> str:
        return shared_url(self.request)

    async def known(self) -> str | None:
        return await known_player(self.request)

    async def player(self) -> str:
        """A browser that drops cookies would make a player with each request, so a page may ask
        for a check."""
        check = self.in_address("cookies")
        if check and not await self.known():
            if check == "sent":
                raise Forbidden(
                    t("Playing together needs cookies. Allow them for this site and try again.")
                )
            await player(self.request)
            raise CookieUntried
        return await player(self.request)

    async def device(self) -> str:
        _, held = self.request.scope[OWN_COOKIE]
        return device_of(held)

    async def leave(self) -> None:
        if await self.known() is None:
            set_token(self.request, "")

    @contextmanager
    def guessing(self, allowance: Allowance) -> Iterator[None]:
        spend(self.request, allowance)
        wrong = False
        try:
            yield
        except Missing:
            wrong = True
            raise
        finally:
            if not wrong:
                self.request.app.state.limits.refund(allowance, address(self.request))

    def in_address(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    def remembered(self, name: str) -> str:
        return self.request.cookies.get(name, "")

    def remember(self, name: str, value: str) -> None:
        set_cookie(self.request, name, value)


def operations(request: HTTPConnection) -> Mapping[str, Operation]:
    found: Mapping[str, Operation] = request.app.state.operations
    return found


def services(request: HTTPConnection) -> Services:
    found: Services = request.app.state.services
    return found


def site(request: HTTPConnection) -> Site:
    found: Site = request.app.state.site
    return found


def host_name(request: HTTPConnection) -> str:
    host = request.headers.get("host", "").lower()
    return host if host.endswith("]") else host.rsplit(":", 1)[0]


def shared_url(request: HTTPConnection) -> str:
    """The site's root as other devices should be given it, with no slash at the end."""
    return _reachable_url(request) or str(request.base_url).rstrip("/")


def is_shareable(request: HTTPConnection) -> bool:
    """False if `shared_url` leads other devices nowhere."""
    return _reachable_url(request) is not None


def _reachable_url(request: HTTPConnection) -> str | None:
    served = site(request)
    if served.public_url or served.loopback or host_name(request) in (*LOOPBACK_NAMES, "0.0.0.0"):
        return served.public_url or served.lan_url
    return str(request.base_url).rstrip("/")


def address(request: HTTPConnection) -> str:
    client = request.scope.get("client")
    return _subscriber(client[0]) if client else ""


@lru_cache(maxsize=4096)
def _subscriber(host: str) -> str:
    """One IPv6 connection comes with 2⁶⁴ addresses, which count as one."""
    try:
        ip = IPv6Address(host)
    except ValueError:
        return host
    return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))


def spend(request: HTTPConnection, allowance: Allowance) -> None:
    request.app.state.limits.spend(allowance, address(request))


def token(request: HTTPConnection) -> str:
    """The likeliest to be this site's."""
    return next((held for _, held in cookies.tokens(request)), "")


async def known_player(request: HTTPConnection) -> str | None:
    # A player who was made during this request has no cookie in it yet.
    own = request.scope.get(OWN_COOKIE)
    for name, held in [own] if own else cookies.tokens(request):
        if found := await services(request).players.identify(held, _kind(request)):
            _check_turn(request, found.tag)
            request.scope[OWN_COOKIE] = name, held
            if found.is_back:
                set_token(request, held)
            return found.player
    _check_turn(request, "")
    return None


def _check_turn(request: HTTPConnection, tag: str) -> None:
    """Another device may have signed out the player whom a page shows, and a sibling be next.

    Only at first, as the request may itself change the player.
    """
    expected = request.headers.get("parlour-profile")
    if expected and expected != tag and OWN_COOKIE not in request.scope:
        raise Superseded(t("That player is no longer playing on this device."))


async def player(request: HTTPConnection) -> str:
    """The player, made now if this device has none. Either way the cookie gets a new lease."""
    found = await known_player(request)
    if found is None:
        spend(request, NEW_PLAYERS)
        found, held = await services(request).players.welcome(_kind(request))
        request.scope[OWN_COOKIE] = cookies.free_name(request), held
    set_token(request, request.scope[OWN_COOKIE][1])
    return found


def _kind(request: HTTPConnection) -> str:
    agent = request.headers.get("user-agent", "")
    return next((kind for sign, kind in DEVICE_KINDS.items() if sign in agent), "")


def set_token(request: HTTPConnection, held: str) -> None:
    """After `known_player`. An empty token signs the device out; other sites' cookies stay."""
    if OWN_COOKIE in request.scope:
        set_cookie(request, request.scope[OWN_COOKIE][0], held)
    elif held:
        set_cookie(request, cookies.free_name(request), held)


def lang_of(request: HTTPConnection) -> str:
    picked = request.cookies.get(LANGUAGE_COOKIE)
    if picked in NAMES:
        return picked
    return _negotiate(request.headers.get("accept-language", "")[:256])


@lru_cache(maxsize=512)
def _negotiate(accepted: str) -> str:
    best, best_weight = "en", 0.0
    for item in accepted.lower().replace(" ", "").split(","):
        tag, _, quality = item.partition(";q=")
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        code = tag.partition("-")[0]
        if code in NAMES and weight > best_weight:
            best, best_weight = code, weight
    return best

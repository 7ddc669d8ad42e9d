"""Who is asking, and in which language."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network

from starlette.requests import HTTPConnection

from parlour.languages import NAMES
from parlour.refusal import Missing
from parlour.server.limits import NEW_PLAYERS, Allowance
from parlour.server.services import Services

PLAYER_COOKIE = "parlour"
LANGUAGE_COOKIE = "language"
# The longest that browsers keep a cookie.
COOKIE_SECONDS = 400 * 24 * 60 * 60
# Where a route leaves cookies for the guard, which adds them to any answer, errors included.
NEW_COOKIES = "parlour.cookies"


def services(request: HTTPConnection) -> Services:
    found: Services = request.app.state.services
    return found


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


@contextmanager
def guessing(request: HTTPConnection, allowance: Allowance) -> Iterator[None]:
    """Only a guess that finds nothing costs, but with nothing left to spend none is looked up."""
    spend(request, allowance)
    wrong = False
    try:
        yield
    except Missing:
        wrong = True
        raise
    finally:
        if not wrong:
            request.app.state.limits.refund(allowance, address(request))


def token(request: HTTPConnection) -> str:
    return request.cookies.get(PLAYER_COOKIE, "")


async def known_player(request: HTTPConnection) -> str | None:
    return await services(request).players.identify(token(request)) if token(request) else None


async def player(request: HTTPConnection) -> str:
    """The player, made now if this device has none. Either way the cookie gets a new lease."""
    found, held = await known_player(request), token(request)
    if found is None:
        spend(request, NEW_PLAYERS)
        found, held = await services(request).players.welcome()
    else:
        await services(request).games.mark_seen(found)
    set_cookie(request, PLAYER_COOKIE, held)
    return found


def set_cookie(request: HTTPConnection, name: str, value: str) -> None:
    """An empty value deletes the cookie."""
    seconds = COOKIE_SECONDS if value else 0
    secure = "; Secure" if _came_by_tls(request) else ""
    cookie = f"{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}"
    request.scope.setdefault(NEW_COOKIES, []).append((b"set-cookie", cookie.encode()))


def _came_by_tls(request: HTTPConnection) -> bool:
    """A page at an https address shows it too, where no proxy is trusted to say so."""
    origin = request.headers.get("origin", "")
    return request.scope["scheme"] == "https" or origin.startswith("https://")


def language_code(request: HTTPConnection) -> str:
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

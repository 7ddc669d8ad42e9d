"""Which cookie holds the player's token, and how cookies are written."""

from starlette.requests import HTTPConnection

from parlour.hosts.server import prefix
from parlour.hosts.server.site import Site

# Sites on one host share its cookies, whatever their ports. Each takes the first name that is free.
PLAYER_NAMES = ("parlour", *(f"parlour-{number}" for number in range(2, 9)))
# The longest that browsers keep a cookie.
SECONDS = 400 * 24 * 60 * 60
# Where a route leaves cookies for the guard, which adds them to any answer, errors included.
NEW = "parlour.cookies"


def tokens(request: HTTPConnection) -> list[tuple[str, str]]:
    """With their names. One can come twice, from two paths; `request.cookies` keeps only one."""
    pairs = (each.strip().partition("=") for each in request.headers.get("cookie", "").split(";"))
    found = [(name, token) for name, _, token in pairs if name in PLAYER_NAMES and token]
    return found[: 2 * len(PLAYER_NAMES)]


def free_name(request: HTTPConnection) -> str:
    return next((name for name in PLAYER_NAMES if name not in request.cookies), PLAYER_NAMES[-1])


def set_cookie(request: HTTPConnection, name: str, value: str) -> None:
    """An empty value deletes the cookie."""
    site: Site = request.app.state.site
    if not _came_by_tls(request):
        reach = "SameSite=Lax"
    elif site.framers:
        # A frame in another site's page gets no Lax cookie. The guard still checks each `Origin`.
        reach = "SameSite=None; Secure; Partitioned"
    else:
        reach = "SameSite=Lax; Secure"
    path = prefix.cookie_path(request, site)
    cookie = f"{name}={value}; Max-Age={SECONDS if value else 0}; Path={path}; HttpOnly; {reach}"
    new = request.scope.setdefault(NEW, [])
    new[:] = [header for header in new if not header[1].startswith(f"{name}=".encode())]
    new.append((b"set-cookie", cookie.encode()))


def _came_by_tls(request: HTTPConnection) -> bool:
    """A page at an https address shows it too, where no proxy is trusted to say so."""
    origin = request.headers.get("origin", "")
    return request.scope["scheme"] == "https" or origin.startswith("https://")

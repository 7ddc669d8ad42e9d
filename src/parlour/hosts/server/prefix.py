"""Serving under a path, such as `/parlour`. A proxy may take it off or leave it on.

Routes know nothing of it: it comes off each request here, and goes back on each `Location`.
"""

from starlette.requests import HTTPConnection

from parlour.hosts.server.headers import Header
from parlour.hosts.server.site import Site

# In a request's scope: whether the prefix came with it.
PREFIXED = "parlour.prefixed"


def take_off(request: HTTPConnection, site: Site) -> None:
    """The bare prefix leaves an empty path."""
    path: str = request.scope["path"]
    if site.prefix and f"{path}/".startswith(f"{site.prefix}/"):
        request.scope.update({"path": path.removeprefix(site.prefix), PREFIXED: True})


def put_on(header: Header, request: HTTPConnection, site: Site) -> Header:
    name, value = header
    if name != b"location":
        return header
    # The router's own redirects name the scheme and host that it saw, which may be the proxy's.
    seen = str(request.base_url).encode()
    if value.startswith(seen):
        value = b"/" + value.removeprefix(seen).lstrip(b"/\\")
    return name, site.prefix.encode() + value if value.startswith(b"/") else value


def cookie_path(request: HTTPConnection, site: Site) -> str:
    """Keeps the cookie from the host's other applications, unless the visitor passed no proxy."""
    by_proxy = (
        PREFIXED in request.scope
        or "x-forwarded-for" in request.headers
        or request.headers.get("origin") == site.origin
        or request.headers.get("host") == site.host
    )
    return site.prefix if site.prefix and by_proxy else "/"

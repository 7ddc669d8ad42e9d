"""The headers that every answer gets."""

from functools import cache

from parlour.server.site import Site

Header = tuple[bytes, bytes]
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'"
)


@cache
def for_assets(site: Site) -> tuple[Header, ...]:
    framers = " ".join(site.framers) or "'none'"
    return (
        (b"content-security-policy", f"{POLICY}; frame-ancestors {framers}".encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"same-origin"),
    )


@cache
def for_answers(site: Site) -> tuple[Header, ...]:
    """They differ by player and language, and hold codes."""
    return (*for_assets(site), (b"cache-control", b"no-store"))

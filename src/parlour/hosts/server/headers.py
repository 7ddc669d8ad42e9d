"""The headers that every answer gets."""

from functools import cache

from parlour.hosts.server.site import Site

Header = tuple[bytes, bytes]
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'"
)


# All that a script, style, picture or worker needs. A first load fetches dozens of them.
FOR_ASSETS = (
    (b"content-security-policy", b"default-src 'none'; script-src 'self'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
)


@cache
def for_answers(site: Site) -> tuple[Header, ...]:
    framers = " ".join(site.framers) or "'none'"
    return (
        (b"content-security-policy", f"{POLICY}; frame-ancestors {framers}".encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"same-origin"),
        # They differ by player and language, and hold codes.
        (b"cache-control", b"no-store"),
    )

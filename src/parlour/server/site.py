from dataclasses import dataclass


@dataclass(frozen=True)
class Site:
    """How this server is reached."""

    # Bound to this machine alone, where any other name in `Host` is a trick or a mistake.
    loopback: bool = True
    # The address at which other devices reach it, for links and QR codes; no slash at the end.
    public_url: str | None = None
    rate_limit: bool = True
    # Where none is given, our best guess at it, for a visitor who came by `localhost`.
    lan_url: str | None = None

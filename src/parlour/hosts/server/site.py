from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit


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
    # The origins whose pages may show this site in a frame.
    framers: tuple[str, ...] = ()

    @cached_property
    def prefix(self) -> str:
        """The public address's path, such as `/parlour`, or nothing."""
        return urlsplit(self.public_url or "").path

    @cached_property
    def origin(self) -> str | None:
        """The public address as browsers write it in `Origin`."""
        return self.public_url and self.public_url.removesuffix(self.prefix)

    @cached_property
    def host(self) -> str | None:
        """The public address as browsers write it in `Host`."""
        return self.public_url and urlsplit(self.public_url).netloc

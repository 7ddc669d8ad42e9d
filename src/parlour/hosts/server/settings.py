"""How a server is configured: by options, or else by `PARLOUR_<NAME>` in the environment."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from parlour.core.text import Text
from parlour.hosts.server.site import Site
from parlour.refusal import Malformed

EVERY_ADDRESS = ("0.0.0.0", "::")
# Both go into headers, so they hold nothing that would need escaping.
PREFIX = re.compile(r"(/[\w.~-]+)*/?", re.ASCII)
FRAMER = re.compile(r"https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?", re.ASCII)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PARLOUR_", env_ignore_empty=True)

    host: str | None = None
    port: int = Field(default=8000, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("parlour", appauthor=False))
    # It may hold a password.
    database: str | None = Field(default=None, repr=False)
    workers: int = Field(default=1, ge=1, le=64)
    lan: bool = False
    public_url: HttpUrl | None = None
    proxy: str | None = None
    framed_by: str | None = None
    rate_limit: bool = True
    warm_up: bool = True
    # Found by the server once it has its port.
    lan_url: str | None = None

    @classmethod
    def read(cls, **options: Any) -> Self:
        """Options that are None are left to the environment."""
        try:
            return cls(**{name: value for name, value in options.items() if value is not None})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = str(error["loc"][0])
            where = f"--{name.replace('_', '-')} (PARLOUR_{name.upper()})"
            why = error["msg"].removeprefix("Value error, ")
            raise Malformed(Text("{where}: {why}.", {"where": where, "why": why})) from None

    @field_validator("data")
    @classmethod
    def _expand_home(cls, data: Path) -> Path:
        return Path(os.path.expanduser(data))  # noqa: PTH111 (pathlib's fails on an unknown user)

    @field_validator("workers")
    @classmethod
    def _check_workers(cls, workers: int, info: ValidationInfo) -> int:
        if workers > 1 and not (info.data.get("database") or "").strip().startswith("postgres"):
            raise ValueError(
                "SQLite serves one process only. For several, give --database postgresql://…; "
                "`parlour copy` takes a site there"
            )
        return workers

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and not (
            PREFIX.fullmatch(url.path or "")
            and url.query is url.fragment is url.username is url.password is None
        ):
            raise ValueError(
                "Give a host, and at most a path of plain letters and digits, such as "
                "https://school.example/parlour"
            )
        return url

    @field_validator("proxy")
    @classmethod
    def _check_proxy(cls, proxy: str | None) -> str | None:
        for address in proxy.split(",") if proxy and proxy != "*" else ():
            try:
                ipaddress.ip_network(address.strip())
            except ValueError:
                raise ValueError(
                    "Give IP addresses or networks, such as 127.0.0.1,10.0.0.0/8"
                ) from None
        return proxy

    @field_validator("framed_by")
    @classmethod
    def _check_framed_by(cls, framed_by: str | None) -> str | None:
        if not all(map(FRAMER.fullmatch, _listed(framed_by))):
            raise ValueError(
                "Give sites with no path, such as https://moodle.school.example,https://*.example.org"
            )
        return framed_by

    @property
    def bound_host(self) -> str:
        return (self.host or "").strip("[]") or (EVERY_ADDRESS[0] if self.lan else "127.0.0.1")

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.bound_host).is_loopback
        except ValueError:
            return self.bound_host == "localhost"

    @property
    def origin(self) -> str | None:
        return self.site.origin

    @property
    def site(self) -> Site:
        public_url = str(self.public_url).rstrip("/") if self.public_url else None
        framers = _listed(self.framed_by)
        return Site(self.loopback, public_url, self.rate_limit, self.lan_url, framers)


def _listed(origins: str | None) -> tuple[str, ...]:
    return tuple(each.rstrip("/") for each in (origins or "").lower().replace(",", " ").split())

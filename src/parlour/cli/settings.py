"""How a server is configured: by options, or else by `PARLOUR_<NAME>` in the environment."""

import ipaddress
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from parlour.refusal import Malformed
from parlour.text import Text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PARLOUR_", env_ignore_empty=True)

    host: str | None = None
    port: int = Field(8000, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("parlour", appauthor=False))
    database: str | None = None
    workers: int = Field(1, ge=1, le=64)
    lan: bool = False
    public_url: HttpUrl | None = None
    proxy: str | None = None
    rate_limit: bool = True
    warm_up: bool = True

    @classmethod
    def read(cls, **options: Any) -> Self:
        """Options that are None are left to the environment."""
        try:
            return cls(**{name: value for name, value in options.items() if value is not None})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = str(error["loc"][0])
            where = f"--{name.replace('_', '-')} (PARLOUR_{name.upper()})"
            raise Malformed(
                Text("{where}: {why}.", {"where": where, "why": error["msg"]})
            ) from None

    @property
    def bound_host(self) -> str:
        return self.host or ("0.0.0.0" if self.lan else "127.0.0.1")

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.bound_host).is_loopback
        except ValueError:
            return self.bound_host == "localhost"

    @property
    def origin(self) -> str | None:
        """The public address as browsers write it in `Origin`."""
        return "/".join(str(self.public_url).split("/")[:3]) if self.public_url else None

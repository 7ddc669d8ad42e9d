"""Leaderboards, the language, and the server's health."""

from typing import Literal, TypedDict

from parlour import languages
from parlour.core.app import App, Visitor
from parlour.core.operation import Route
from parlour.core.play.players import Players
from parlour.core.play.records import Leader
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.visitor import LANGUAGE_COOKIE


class Health(TypedDict):
    status: Literal["ok"]


@Route("GET ping")
async def ping(app: App, caller: Visitor) -> None:
    """Does nothing, so it measures the network and the server alone."""


@Route("GET /healthz")
async def check_health(app: App, caller: Visitor) -> Health:
    """200 when the server can serve; 503 when its database is away."""
    await app.part(Database).check()
    return {"status": "ok"}


@Route("GET leaderboards/{name}", repeats=True)
async def leaderboard(app: App, caller: Visitor, *, name: str) -> list[Leader]:
    """The best 20 under a record's name, such as `fields.board.3` or `daily.fields.2027-03-28`."""
    return await app.records.leaderboard(name, await caller.known())


@Route("PUT me/name")
async def rename(app: App, caller: Visitor, *, name: str | None) -> None:
    """A name puts the player on the leaderboards; null takes them off."""
    await app.part(Players).rename(await caller.player(), name)


@Route("PUT me/language")
async def choose_language(app: App, caller: Visitor, *, language: str) -> None:
    """`en`, `lv` or `pl`. Until this is called, the language follows `Accept-Language`."""
    languages.language(language)
    caller.remember(LANGUAGE_COOKIE, language)

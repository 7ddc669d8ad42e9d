"""Puts the routes, pages and guards together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from parlour.classroom.routes import add_rooms
from parlour.hosts.server import assignment, network, pages, problems
from parlour.hosts.server.api import contests, games, health, me
from parlour.hosts.server.guard import Guard
from parlour.hosts.server.limits import Limits
from parlour.hosts.server.services import Services
from parlour.hosts.server.site import Site
from parlour.shell.assets import Assets


def create_app(services: Services, site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        chores = [asyncio.create_task(chore()) for chore in services.chores]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.gather(*chores, return_exceptions=True)
            services.pool.stop()

    app = FastAPI(
        title="Parlour",
        version=version("parlour"),
        summary="A player is a cookie, set by the first answer that needs one.",
        openapi_url="/api/openapi.json",
        # FastAPI's own reference pages load scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        responses=problems.DESCRIBED,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        lifespan=lifespan,
        servers=[{"url": site.prefix}] if site.prefix else None,
    )
    app.state.services = services
    app.state.site = site
    app.state.limits = Limits(services.games.clock, enabled=site.rate_limit)
    for part in (games, health, me, contests, network, assignment, pages):
        app.include_router(part.router)
    add_rooms(app, services.rooms, limited=site.rate_limit)
    app.mount("/static/{version}", Assets())
    for game in services.games.registry.values():
        app.include_router(pages.pages_of(game))
    problems.handle_problems(app)
    app.add_middleware(CompressPages)
    app.add_middleware(Guard, site=site, uploads=network.UPLOADS | me.UPLOADS | assignment.UPLOADS)
    return app


class CompressPages:
    """The API's answers are small, and compressing them would only slow each move."""

    def __init__(self, app: ASGIApp) -> None:
        self._plain = app
        self._compressed = GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope.get("path", "").startswith("/api/")
        await (self._plain if is_api else self._compressed)(scope, receive, send)

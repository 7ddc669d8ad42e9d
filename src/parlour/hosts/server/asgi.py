"""Puts the routes, pages and guards together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from parlour.hosts.server import pages, problems
from parlour.hosts.server.carrying import route_to
from parlour.hosts.server.guard import Guard
from parlour.hosts.server.limits import Limits
from parlour.hosts.server.services import Services
from parlour.hosts.server.serving import served_operations, servings
from parlour.hosts.server.site import Site


def create_app(services: Services, site: Site) -> Starlette:
    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        chores = [asyncio.create_task(chore()) for chore in services.chores]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.gather(*chores, return_exceptions=True)
            services.pool.stop()

    features = services.app.features
    operations = served_operations(features)
    app = Starlette(
        routes=[
            *map(route_to, operations.values()),
            *(route for serving in servings(features) for route in serving.serve(services)),
            *pages.routes(features),
        ],
        middleware=[Middleware(Guard, site=site), Middleware(CompressPages)],
        exception_handlers=problems.HANDLERS,
        lifespan=lifespan,
    )
    app.state.services = services
    app.state.site = site
    # The size of each request's file so far.
    app.state.uploaded = {}
    app.state.operations = operations
    app.state.limits = Limits(services.games.clock, enabled=site.rate_limit)
    return app


class CompressPages:
    """The API's answers are small, and compressing them would only slow each move. A game's
    choices list all its puzzles, and are part of its first load."""

    def __init__(self, app: ASGIApp) -> None:
        self._plain = app
        self._compressed = GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope.get("path", "").startswith("/api/")
        is_long = scope.get("path", "").startswith("/api/me/choices/")
        await (self._plain if is_api and not is_long else self._compressed)(scope, receive, send)

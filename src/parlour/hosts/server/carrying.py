"""Carries a request to its operation, and the answer back."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from starlette import routing
from starlette.requests import Request
from starlette.responses import Response

from parlour.core.app import Player
from parlour.core.operation import USUAL_BODY, Operation
from parlour.core.text import t
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.arguments import read_arguments
from parlour.refusal import Missing, Unavailable

FILE_TYPES = {
    ".csv": "text/csv",
    ".json": "application/json",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


def route_to(operation: Operation) -> routing.Route:
    route = operation.route

    async def endpoint(request: Request) -> Response:
        given = await read_arguments(request, operation)
        if route.spends:
            visitor.spend(request, route.spends)
        work = _perform(request, operation, given)
        done = await (_while_wanted(request, work) if route.droppable else work)
        return _response(request, operation, done)

    async def with_file(request: Request) -> Response:
        try:
            return await endpoint(request)
        finally:
            request.app.state.uploaded.pop(id(request), None)

    carry = with_file if route.largest_body > USUAL_BODY else endpoint
    return routing.Route(route.path, carry, methods=[route.method])


async def _perform(request: Request, operation: Operation, given: object) -> object:
    services = visitor.services(request)
    recalled = operation.route.recalls_player and services.players.recall(visitor.token(request))
    if recalled:
        # They may since have been merged into another player, who then has the seat.
        with suppress(Missing):
            return await operation.perform(services.app, Player(recalled), given)
    return await operation.perform(services.app, visitor.ByRequest(request), given)


async def _while_wanted(request: Request, work: Awaitable[object]) -> object:
    doing = asyncio.ensure_future(work)
    gone = asyncio.create_task(_until_gone(request))
    try:
        await asyncio.wait([doing, gone], return_when=asyncio.FIRST_COMPLETED)
        if not doing.done():
            raise Unavailable(t("That could not be worked out just now. Please try again."))
        return doing.result()
    finally:
        doing.cancel()
        gone.cancel()


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _response(request: Request, operation: Operation, done: Any) -> Response:
    route = operation.route
    if operation.answer is None:
        return Response(status_code=204)
    if isinstance(done, bytes):
        response = Response(done, media_type=FILE_TYPES[PurePath(route.file).suffix])
    else:
        response = answer(request, done, route.status)
    if route.location:
        response.headers["Location"] = "/api/" + route.location.format_map(done)
    if route.file:
        today = datetime.fromtimestamp(visitor.services(request).games.clock(), UTC).date()
        name = quote(route.file.format(**request.path_params, today=today), safe="")
        response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response

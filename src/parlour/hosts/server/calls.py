"""Carries a request to an operation of `parlour.core.app`."""

import asyncio
import re
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

from starlette.requests import Request
from starlette.responses import Response

from parlour.core.app import App, call
from parlour.core.play.players import device_of
from parlour.core.text import t
from parlour.hosts.server import visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.limits import HEAVY_WORK
from parlour.refusal import Unavailable

Done = TypeVar("Done")
WHOLE_NUMBER = re.compile(r"-?[0-9]{1,18}")


class Visitor(NamedTuple):
    """A caller who is known by the request's cookie."""

    request: Request

    @property
    def language(self) -> str:
        return visitor.language_code(self.request)

    async def known(self) -> str | None:
        return await visitor.known_player(self.request)

    async def player(self) -> str:
        return await visitor.player(self.request)

    async def device(self) -> str:
        _, token = self.request.scope[visitor.OWN_COOKIE]
        return device_of(token)


def parties(request: Request) -> tuple[App, Visitor]:
    """The first two arguments of every operation."""
    return visitor.services(request).app, Visitor(request)


async def slowly(request: Request, work: Awaitable[Done]) -> Done:
    """For work that may wait its turn. It is dropped if the asker goes away."""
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


async def call_slowly(
    request: Request, operation: str, arguments: object, file_type: str | None = None
) -> Response:
    """For private routes, which leave the reading of their arguments to the operation."""
    visitor.spend(request, HEAVY_WORK)
    done = await slowly(request, call(*parties(request), operation, arguments))
    return Response(done, media_type=file_type) if file_type else answer(request, done)


def query(request: Request) -> dict[str, object]:
    return {k: int(v) if WHOLE_NUMBER.fullmatch(v) else v for k, v in request.query_params.items()}


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass

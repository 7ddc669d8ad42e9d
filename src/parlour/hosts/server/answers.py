"""JSON in the visitor's language."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from starlette.requests import HTTPConnection
from starlette.responses import Response, StreamingResponse

from parlour.hosts.server.visitor import lang_of
from parlour.languages import Said, to_json


def answer(
    request: HTTPConnection,
    content: object,
    status: int = 200,
    media_type: str = "application/json",
) -> Response:
    if isinstance(content, Said) and len(content.parts) > 1:
        return StreamingResponse(_one_by_one(content.parts), status, media_type=media_type)
    return Response(to_json(content, lang_of(request)), status, media_type=media_type)


async def _one_by_one(parts: Sequence[str]) -> AsyncIterator[str]:
    """A progress file may have hundreds of megabytes, and moves must not wait for them."""
    for part in parts:
        yield part
        await asyncio.sleep(0)

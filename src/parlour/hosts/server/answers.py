"""JSON in the visitor's language."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from parlour.hosts.server.visitor import lang_of
from parlour.languages import to_json


def answer(
    request: HTTPConnection,
    content: object,
    status: int = 200,
    media_type: str = "application/json",
) -> Response:
    return Response(to_json(content, lang_of(request)), status, media_type=media_type)

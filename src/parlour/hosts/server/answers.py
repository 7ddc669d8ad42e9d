"""JSON in the visitor's language."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from parlour.hosts.server.visitor import language_code
from parlour.languages import to_json as to_json


def answer(
    request: HTTPConnection,
    content: object,
    status: int = 200,
    media_type: str = "application/json",
) -> Response:
    return Response(to_json(content, language_code(request)), status, media_type=media_type)

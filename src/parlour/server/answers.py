"""JSON in the visitor's language, and the headers that every answer gets."""

import json
from functools import cache

from starlette.requests import HTTPConnection
from starlette.responses import Response

from parlour.languages import language
from parlour.server.visitor import language_code
from parlour.text import Phrase

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
# Views differ by player and language, and hold codes.
PRIVATE_HEADERS = [*HEADERS, (b"cache-control", b"no-store")]


def to_json(content: object, code: str) -> str:
    """With every phrase in it said in the language of that code."""
    return _encoder(code).encode(content)


def answer(
    request: HTTPConnection,
    content: object,
    status: int = 200,
    media_type: str = "application/json",
) -> Response:
    return Response(to_json(content, language_code(request)), status, media_type=media_type)


@cache
def _encoder(code: str) -> json.JSONEncoder:
    def say(value: object) -> str:
        if isinstance(value, Phrase):
            return value.say(language(code))
        raise TypeError(f"{type(value).__name__} is not JSON")

    return json.JSONEncoder(default=say, separators=(",", ":"), check_circular=False)

"""Every error as `application/problem+json` (RFC 9457), or as a page where a page was asked for."""

from http import HTTPStatus
from typing import Any, TypedDict

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import RedirectResponse, Response

from parlour.core.text import Phrase, t
from parlour.hosts.server import headers, visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.render import render
from parlour.refusal import Refusal

MEDIA_TYPE = "application/problem+json"


class Problem(TypedDict):
    type: str
    title: str
    status: int
    detail: Phrase


def problem(request: HTTPConnection, status: int, detail: Phrase) -> Response:
    wants_page = "text/html" in request.headers.get("accept", "")
    if wants_page and not request.scope["path"].startswith("/api/"):
        return render(request, "shell/web/pages/problem.html", {"detail": detail}, status)
    title = HTTPStatus(status).phrase
    body = Problem(type="about:blank", title=title, status=status, detail=detail)
    response = answer(request, body, status, MEDIA_TYPE)
    if status in (429, 503):
        response.headers["Retry-After"] = "5"
    return response


async def refused(request: HTTPConnection, error: Refusal) -> Response:
    return problem(request, error.status, error.reason)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    details = {
        404: t("There is nothing at this address."),
        405: t("This address does not take a {method} request.", method=request.method),
    }
    detail = details.get(error.status_code, t("The request could not be read."))
    response = problem(request, error.status_code, detail)
    response.headers.update(error.headers or {})
    return response


async def _cut_off(request: Request, _error: ClientDisconnect) -> Response:
    return problem(request, 400, t("The request could not be read."))


async def _ask_again(request: Request, _error: visitor.CookieUntried) -> Response:
    return RedirectResponse("?cookies=sent", 307)


async def _failed(request: Request, _error: Exception) -> Response:
    response = problem(request, 500, t("Something went wrong in the server. Please try again."))
    # This one answer is sent from outside the guard.
    response.raw_headers += headers.for_answers(visitor.site(request))
    return response


HANDLERS: dict[Any, Any] = {
    Refusal: refused,
    HTTPException: _unrouted,
    ClientDisconnect: _cut_off,
    visitor.CookieUntried: _ask_again,
    Exception: _failed,
}

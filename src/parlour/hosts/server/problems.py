"""Every error as `application/problem+json` (RFC 9457), or as a page where a page was asked for."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from parlour.core.text import Phrase, t
from parlour.hosts.server import headers, visitor
from parlour.hosts.server.answers import answer
from parlour.hosts.server.render import render
from parlour.refusal import Refusal, quote

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    type: str
    title: str
    status: int
    detail: str


# For the API's description: any route may answer with a problem.
DESCRIBED: dict[int | str, dict[str, Any]] = {
    "default": {
        "description": "A refusal. Its `detail` names the cause, in the player’s language.",
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
}


def problem(request: HTTPConnection, status: int, detail: Phrase) -> Response:
    wants_page = "text/html" in request.headers.get("accept", "")
    if wants_page and not request.scope["path"].startswith("/api/"):
        return render(request, "shell/web/pages/problem.html", {"detail": detail}, status)
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "detail": detail}
    response = answer(request, body, status, MEDIA_TYPE)
    if status in (429, 503):
        response.headers["Retry-After"] = "5"
    return response


def refused(request: HTTPConnection, error: Refusal) -> Response:
    return problem(request, error.status, error.reason)


def handle_problems(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def on_refusal(request: Request, error: Refusal) -> Response:
        return refused(request, error)

    @app.exception_handler(RequestValidationError)
    async def on_invalid(request: Request, error: RequestValidationError) -> Response:
        return problem(request, 422, _explain(error.errors()[0]))

    @app.exception_handler(HTTPException)
    async def on_http(request: Request, error: HTTPException) -> Response:
        details = {
            404: t("There is nothing at this address."),
            405: t("This address does not take a {method} request.", method=request.method),
        }
        detail = details.get(error.status_code, t("The request could not be read."))
        response = problem(request, error.status_code, detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def on_fault(request: Request, _error: Exception) -> Response:
        response = problem(request, 500, t("Something went wrong in the server. Please try again."))
        # This one answer is sent from outside the guard.
        response.raw_headers += headers.for_answers(visitor.site(request))
        return response


def _explain(error: dict[str, Any]) -> Phrase:
    path = ".".join(map(str, error["loc"][1:]))
    if not path:
        return t("Send a JSON object, with the header Content-Type: application/json.")
    name = quote(path, 40)
    if error["type"] == "missing":
        return t("{name} is missing.", name=name)
    if error["type"] == "extra_forbidden":
        return t("{name} is not known here.", name=name)
    if error["type"].startswith("int_"):
        return t("{name} must be a whole number.", name=name)
    if error["type"] == "string_type":
        return t("{name} must be text.", name=name)
    if error["type"].startswith("date_"):
        return t("{name} must be a date, such as 2027-03-28.", name=name)
    if error["type"] == "literal_error":
        choices = error["ctx"]["expected"].replace("' or '", "', '")
        return t("{name} must be one of: {choices}.", name=name, choices=choices)
    return t("{name} cannot be {value}.", name=name, value=quote(error.get("input")))

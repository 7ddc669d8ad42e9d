"""Reads an operation's arguments from a request's path, query and body."""

import asyncio
import re
from contextlib import suppress
from typing import Any

from pydantic_core import from_json
from starlette.requests import Request

from parlour.core.operation import USUAL_BODY, Operation
from parlour.core.shapes import read
from parlour.core.text import t
from parlour.refusal import Malformed, TooLarge, TooMany

MAX_NESTING = 8
# Of all the files that a process is working on.
MAX_UPLOADED = 400 * 10**6
NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?([eE][-+]?[0-9]{1,3})?")


async def read_arguments(request: Request, operation: Operation) -> dict[str, Any]:
    route, declared, written = operation.route, operation.arguments, request.path_params
    if route.method == "GET" or operation.takes_file:
        query = request.query_params
        written = {name: query[name] for name in declared if name in query} | written
    given = {name: _typed(declared[name].kind, text) for name, text in written.items()}
    if route.method == "GET":
        return given
    body = await _read_body(request, route.largest_body)
    if operation.takes_file:
        return given | {"data": body}
    wanted = declared.keys() - given.keys()
    is_json = body and "json" in request.headers.get("content-type", "").lower()
    fields = _parse_json(body) if is_json else None
    is_empty = not body or (is_json and fields is None)
    if not wanted or (is_empty and not any(declared[name].required for name in wanted)):
        return given
    if not isinstance(fields, dict):
        raise Malformed(t("Send a JSON object, with the header Content-Type: application/json."))
    if route.spread:
        own = {name: fields.pop(name) for name in wanted - {route.spread} if name in fields}
        fields = own | {route.spread: fields}
    return fields | given


def _typed(kind: Any, text: str) -> object:
    """An address holds only text. It stands for a number where the argument takes one."""
    if kind is not str and NUMBER.fullmatch(text):
        with suppress(Malformed):
            read(kind, number := int(text) if text.lstrip("-").isdecimal() else float(text))
            return number
    return text


async def _read_body(request: Request, limit: int) -> bytes:
    """Starlette's own limit answers in plain text, which names no cause and knows no language."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:18]) > limit:
        raise _too_large(limit)
    parts, size = list[bytes](), 0
    async for part in request.stream():
        parts.append(part)
        size += len(part)
        if size > limit:
            raise _too_large(limit)
        if size > USUAL_BODY:
            _hold(request, size)
    # Joining lets go of the interpreter, so in a thread a large file holds nobody up.
    return await asyncio.to_thread(b"".join, parts) if size > 10**6 else b"".join(parts)


def _hold(request: Request, size: int) -> None:
    uploaded: dict[int, int] = request.app.state.uploaded
    uploaded[id(request)] = size
    if sum(uploaded.values()) > MAX_UPLOADED:
        raise TooMany(t("The server is busy. Try again in a moment."))


def _too_large(limit: int) -> TooLarge:
    if limit < 10**6:
        return TooLarge(t("The request is larger than {size} KB.", size=limit // 1024))
    return TooLarge(t("The file is larger than {size} MB.", size=limit // 10**6))


def _parse_json(body: bytes) -> object:
    """Python's own parser lets through NaN and halves of characters, which no store can hold."""
    try:
        parsed = from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        line, column = re.findall(r"at line (\d+) column (\d+)", str(error))[-1]
        why = t(
            "The request is not valid JSON: see line {line}, column {column}.",
            line=line,
            column=column,
        )
        raise Malformed(why) from None
    if body.count(b"[") + body.count(b"{") <= MAX_NESTING:
        return parsed
    values = [parsed]
    for _ in range(MAX_NESTING + 1):
        nests = [value for value in values if isinstance(value, list | dict)]
        values = [v for nest in nests for v in (nest.values() if isinstance(nest, dict) else nest)]
    if nests:
        raise Malformed(t("The request is nested more than {limit} deep.", limit=MAX_NESTING))
    return parsed

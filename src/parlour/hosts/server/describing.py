"""The API's description in OpenAPI 3.1, from the operations' own declarations."""

from collections import abc
from datetime import date
from importlib.metadata import version
from inspect import getdoc
from pathlib import PurePath
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from parlour.core.game import Json
from parlour.core.operation import Operation
from parlour.core.shapes import Field, fields_of
from parlour.core.text import Phrase
from parlour.hosts.server import problems
from parlour.hosts.server.carrying import FILE_TYPES
from parlour.languages import Said

Schema = dict[str, Any]
PLAIN: dict[Any, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    bytes: {"type": "string", "format": "binary"},
    date: {"type": "string", "format": "date"},
    NoneType: {"type": "null"},
    object: {},
    Any: {},
}


def describe(operations: abc.Mapping[str, Operation], prefix: str = "") -> Schema:
    shapes = Shapes()
    paths: dict[str, Schema] = {}
    for name, operation in operations.items():
        route = operation.route
        paths.setdefault(route.path, {})[route.method.lower()] = _entry(name, operation, shapes)
    summary = "A player is a cookie, set by the first answer that needs one."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Parlour", "version": version("parlour"), "summary": summary},
        **({"servers": [{"url": prefix}]} if prefix else {}),
        "paths": paths,
        "components": {"schemas": dict(sorted(shapes.named.items()))},
    }


class Shapes:
    """JSON Schema for the types that `core.shapes` reads and `languages.to_json` writes."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated and isinstance(allowed := parts[1], range):
            return {"type": "integer", "minimum": allowed[0], "maximum": allowed[-1]}
        if origin in (Annotated, Said):
            return self.of(parts[0])
        if origin is Literal:
            return {"enum": list(parts)}
        if origin in (Union, UnionType):
            return {"anyOf": list(map(self.of, parts))}
        if origin is tuple and ... not in parts:
            return {"type": "array", "prefixItems": list(map(self.of, parts))}
        if origin in (list, tuple, abc.Sequence):
            return {"type": "array", "items": self.of(parts[0])}
        if origin in (dict, abc.Mapping):
            return {"type": "object", "additionalProperties": self.of(parts[1])}
        if kind in PLAIN:
            return PLAIN[kind]
        if issubclass(kind, Phrase):
            return PLAIN[str]
        if issubclass(kind, tuple):
            return self.of(tuple[*get_type_hints(kind).values()])  # type: ignore[misc]
        return self.object(kind.__name__, fields_of(kind))

    def object(self, name: str, fields: abc.Mapping[str, Field], **more: Any) -> Schema:
        self.named[name] = {
            "type": "object",
            "properties": {key: self.of(field.kind) for key, field in fields.items()},
            "required": [key for key, field in fields.items() if field.required],
            **more,
        }
        return {"$ref": f"#/components/schemas/{name}"}


def _entry(name: str, operation: Operation, shapes: Shapes) -> Schema:
    route, rest = operation.route, dict(operation.arguments)
    rest.pop("data", None)
    has_query = route.method == "GET" or operation.takes_file
    parameters = []
    for key in [key for key in rest if has_query or operation.is_in_path(key)]:
        (kind, required), place = rest.pop(key), "path" if operation.is_in_path(key) else "query"
        parameters.append(
            {"name": key, "in": place, "required": required, "schema": shapes.of(kind)}
        )
    if route.checks_cookie:
        about = "`check` first makes sure, by a redirect, that the client keeps cookies."
        parameters.append(
            {"name": "cookies", "in": "query", "description": about, "schema": {"enum": ["check"]}}
        )
    entry = {
        "operationId": name,
        "tags": [operation.heading.rstrip(".")],
        "summary": name.replace("_", " "),
        "description": getdoc(operation.function) or "",
        "parameters": parameters,
        "responses": _responses(operation, shapes),
    }
    if operation.takes_file:
        entry["requestBody"] = {"content": {"application/octet-stream": {"schema": PLAIN[bytes]}}}
    elif rest:
        entry["requestBody"] = _body(name, rest, route.spread, shapes)
    return entry


def _body(name: str, fields: dict[str, Field], spread: str, shapes: Shapes) -> Schema:
    beside = fields.pop(spread).kind if spread else None
    # Each game checks its own options and actions.
    is_open = beside in (Json, Json | None)
    if beside and not is_open:
        fields |= fields_of(beside)
    title = name.title().replace("_", "") + "Body"
    schema = shapes.object(title, fields, additionalProperties=is_open)
    required = any(field.required for field in fields.values())
    return {"required": required, "content": {"application/json": {"schema": schema}}}


def _responses(operation: Operation, shapes: Shapes) -> Schema:
    route, refused = operation.route, shapes.of(problems.Problem)
    responses: Schema = {
        "default": {
            "description": "A refusal. Its `detail` names the cause, in the player’s language.",
            "content": {problems.MEDIA_TYPE: {"schema": refused}},
        }
    }
    if operation.answer is None:
        return {"204": {"description": "Done."}} | responses
    content = {
        FILE_TYPES[PurePath(route.file).suffix or ".json"]: {"schema": shapes.of(operation.answer)}
    }
    return {str(route.status): {"description": "The answer.", "content": content}} | responses

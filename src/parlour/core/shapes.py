"""Reads JSON into a declared type, or says in plain words what is wrong with it.

A type may be a dataclass, a `TypedDict`, a list, tuple or dict, a `Literal`, a union or a plain
value. `Annotated[int, range(1, 41)]` bounds a number, and `Annotated[T, function]` leaves the
reading to that function.
"""

import dataclasses
import math
from collections.abc import Callable, Collection, Mapping
from datetime import date
from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NotRequired,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from parlour.core.text import Phrase, t, tn
from parlour.refusal import Malformed, quote

Value = TypeVar("Value")
# Takes a value, and the name by which a refusal calls it.
Reader = Callable[[Any, str], Any]


class Field(NamedTuple):
    kind: Any
    required: bool


def read(kind: type[Value], given: object, name: str = "") -> Value:
    return cast(Value, reader(cast(Any, kind))(given, name))


def fields_of(kind: Any) -> dict[str, Field]:
    """Of a dataclass or a `TypedDict`."""
    hints = get_type_hints(kind, include_extras=True)
    if is_typeddict(kind):
        required = kind.__required_keys__
        return {name: Field(_unwrapped(hint), name in required) for name, hint in hints.items()}
    return {
        field.name: Field(
            hints[field.name], field.default is field.default_factory is dataclasses.MISSING
        )
        for field in dataclasses.fields(kind)
    }


def read_fields(fields: Mapping[str, Field], given: object, name: str = "") -> dict[str, Any]:
    values = _object(given, name)
    check_known(values, fields)
    for key, field in fields.items():
        if field.required and key not in values:
            raise Malformed(t("{name} is missing.", name=_named(key)))
    return {key: reader(fields[key].kind)(value, key) for key, value in values.items()}


def check_known(given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise Malformed(
                t("{name} is not known here. Known: {known}.", name=quote(name), known=list(known))
            )


def whole_number(allowed: range, value: object, name: str) -> int:
    if type(value) is not int or value not in allowed:
        raise Malformed(
            t(
                "{name} must be a whole number from {least} to {most}.",
                name=_named(name),
                least=allowed[0],
                most=allowed[-1],
            )
        )
    return value


def one_of(allowed: Collection[Value], value: object, name: str) -> Value:
    for choice in allowed:
        # To Python, True is 1.
        if type(choice) is type(value) and choice == value:
            return choice
    if list(allowed) == [True]:
        raise Malformed(t("{name} must be true.", name=_named(name)))
    raise Malformed(t("{name} must be one of {all}.", name=_named(name), all=list(allowed)))


@cache
def reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        rule = parts[1]
        return partial(whole_number, rule) if isinstance(rule, range) else lambda v, _: rule(v)
    if origin is Literal:
        return partial(one_of, parts)
    if origin in (Union, UnionType):
        return _union(parts)
    if origin in (list, tuple):
        return partial(_items, origin, parts)
    if origin in (dict, Mapping):
        return lambda v, name: {k: reader(parts[1])(x, k) for k, x in _object(v, name).items()}
    if kind in (object, Any):
        return lambda value, _: value
    if kind in _PLAIN:
        return _PLAIN[kind]
    fields = fields_of(kind)
    return lambda value, name: kind(**read_fields(fields, value, name))


def _union(kinds: tuple[Any, ...]) -> Reader:
    if NoneType in kinds:
        others = _union(tuple(kind for kind in kinds if kind is not NoneType))
        return lambda value, name: None if value is None else others(value, name)
    if len(kinds) == 1:
        return reader(kinds[0])
    if all(map(dataclasses.is_dataclass, kinds)):
        return _tagged(kinds)

    def first_that_fits(value: object, name: str) -> object:
        for kind in kinds[:-1]:
            try:
                return reader(kind)(value, name)
            except Malformed:
                continue
        return reader(kinds[-1])(value, name)

    return first_that_fits


def _tagged(kinds: tuple[Any, ...]) -> Reader:
    """Dataclasses are told apart by their first field, a `Literal` such as a question's topic."""
    tag = next(iter(fields_of(kinds[0])))
    by_tag = {value: kind for kind in kinds for value in get_args(fields_of(kind)[tag].kind)}

    def by_its_tag(value: object, name: str) -> object:
        return reader(by_tag[one_of(by_tag, _object(value, name).get(tag), tag)])(value, name)

    return by_its_tag


def _items(collect: Callable[[Any], Any], kinds: tuple[Any, ...], value: object, name: str) -> Any:
    if not isinstance(value, list | tuple):
        raise Malformed(t("{name} must be a list.", name=_named(name)))
    if collect is list or kinds[-1] is ...:
        read_item = reader(kinds[0])
        return collect(read_item(item, name) for item in value)
    if len(value) != len(kinds):
        raise Malformed(
            tn(
                "{name} must hold {n} item.",
                "{name} must hold {n} items.",
                len(kinds),
                name=_named(name),
            )
        )
    return collect(reader(kind)(item, name) for kind, item in zip(kinds, value, strict=True))


def _object(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Malformed(t("{name} must be a JSON object.", name=_named(name or "JSON")))
    return value


def _exactly(kind: type, complaint: Callable[[Phrase], Phrase]) -> Reader:
    def checked(value: object, name: str) -> object:
        if type(value) is not kind:
            raise Malformed(complaint(_named(name)))
        return value

    return checked


def _number(value: Any, name: str) -> float:
    if (type(value) is float and math.isfinite(value)) or (
        type(value) is int and abs(value) < 1e308
    ):
        return float(value)
    raise Malformed(t("{name} must be a number.", name=_named(name)))


def _day(value: Any, name: str) -> date:
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise Malformed(
            t("{name} must be a date, such as 2027-03-28.", name=_named(name))
        ) from None


def _unwrapped(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is NotRequired else hint


def _named(name: str) -> Phrase:
    return quote(name, 40)


_PLAIN: dict[type, Reader] = {
    bool: _exactly(bool, lambda name: t("{name} must be true or false.", name=name)),
    int: _exactly(int, lambda name: t("{name} must be a whole number.", name=name)),
    str: _exactly(str, lambda name: t("{name} must be text.", name=name)),
    bytes: _exactly(bytes, lambda name: t("{name} must be a file.", name=name)),
    float: _number,
    date: _day,
}

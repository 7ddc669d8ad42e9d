"""The values that a page may send, found from the types that the application declares."""

from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, is_typeddict

from parlour.core.shapes import fields_of

# Just too large for 32 bits, and the largest that JavaScript holds exactly.
LARGE = [2**31, 2**53 - 1]


def variations(fields, examples):
    """Each field's name with each value that its type suggests, or that `examples` has for it."""
    for name, field in fields.items():
        for value in [*_suggested(field.kind), *examples.get(name, ())]:
            yield name, value


def _suggested(kind):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return [parts[1][0], parts[1][-1]] if isinstance(parts[1], range) else []
    if origin is Literal:
        return list(parts)
    if origin in (Union, UnionType):
        return [value for part in parts if part is not NoneType for value in _suggested(part)]
    if origin in (list, tuple):
        return [[value] for value in _suggested(parts[0])]
    if is_dataclass(kind) or is_typeddict(kind):
        inner = fields_of(kind).items()
        return [{name: value} for name, field in inner for value in _suggested(field.kind)]
    return {bool: [False, True], int: [1, *LARGE], float: LARGE}.get(kind, [])

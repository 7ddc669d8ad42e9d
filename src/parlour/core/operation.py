"""Operations by name, for a host that is sent messages. The pages' types come from here too."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import Parameter, signature
from typing import Any, NamedTuple, TypeVar

from parlour.core.app.context import App, Caller
from parlour.core.shapes import Field, fields_of, one_of, read_fields

Function = TypeVar("Function", bound=Callable[..., Awaitable[object]])


class Operation(NamedTuple):
    perform: Callable[..., Awaitable[object]]
    arguments: dict[str, Field]
    answer: Any


OPERATIONS: dict[str, Operation] = {}


def operation(function: Function) -> Function:
    """It takes the app and the caller, and then its arguments: as keywords, or as one dataclass."""
    declared = signature(function)
    own = list(declared.parameters.values())[2:]
    perform: Callable[..., Awaitable[object]] = function
    arguments = {each.name: Field(each.annotation, each.default is each.empty) for each in own}
    if own and own[0].kind is not Parameter.KEYWORD_ONLY:
        whole = own[0].annotation
        perform, arguments = partial(_with_dataclass, function, whole), fields_of(whole)
    OPERATIONS[function.__name__] = Operation(perform, arguments, declared.return_annotation)
    return function


async def call(app: App, caller: Caller, name: str, arguments: object) -> object:
    """The answer is bytes, or else for `languages.to_json`. It may raise any `Refusal`."""
    called = OPERATIONS[one_of(OPERATIONS, name, "operation")]
    return await called.perform(app, caller, **read_fields(called.arguments, arguments))


def _with_dataclass(
    function: Callable[..., Awaitable[object]], whole: type, /, *parties: object, **fields: object
) -> Awaitable[object]:
    return function(*parties, whole(**fields))

"""An operation is declared once: a typed function, under its `Route`.

The server's route and its entry in the API's description, the call on the static site, and the
scripts' types all follow from that.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, getdoc, isfunction, signature
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from parlour.core.allowances import Allowance
from parlour.core.shapes import Field, fields_of, read_fields

Function = TypeVar("Function", bound=Callable[..., Awaitable[object]])
USUAL_BODY = 16 * 1024


@dataclass(frozen=True)
class Route:
    """Declares the function under it an operation.

    The function takes the app and the caller, and then its arguments: as keywords, or as one
    dataclass. Over HTTP, those that the address does not name are the JSON body. They are the query
    instead in a GET, or where the body is a file, which the function takes as `data`.
    """

    # A method, and a path under `api/`.
    address: str
    # The argument whose fields stand beside the others in the body, such as a game's options.
    spread: str = ""
    status: int = 200
    # Where to find what it has made, with fields of the answer in braces.
    location: str = ""
    # The answer is a file to save under this name, with `today` or parts of the path in braces.
    file: str = ""
    largest_body: int = USUAL_BODY
    spends: Allowance | None = None
    # Doing it twice does no harm, so a page tries it again without asking.
    repeats: bool = False
    # How long a page waits for the answer.
    seconds: int = 10
    # It changes nothing that matters, so it is dropped if the asker goes away.
    droppable: bool = False
    # It is tried first for whoever the cookie stood for last time, which saves a read.
    recalls_player: bool = False
    # A page first makes sure that the browser keeps cookies.
    checks_cookie: bool = False
    # A private one serves Parlour's own pages, and is left out of the API's description.
    public: bool = True

    def __call__(self, function: Function) -> Function:
        _ROUTES[function] = self
        return function

    @property
    def method(self) -> str:
        return self.address.split()[0]

    @property
    def path(self) -> str:
        """From the site's root. One that starts with a slash is not under `api/`."""
        path = self.address.split()[1]
        return path if path.startswith("/") else f"/api/{path}"


_ROUTES: dict[object, Route] = {}


class Operation(NamedTuple):
    function: Callable[..., Awaitable[object]]
    route: Route
    arguments: dict[str, Field]
    # The dataclass that the function takes its arguments in, if any.
    whole: type | None
    answer: Any
    # The first line of its module's docstring.
    heading: str

    def perform(self, app: object, caller: object, given: object) -> Awaitable[object]:
        """The answer is bytes, or else for `languages.to_json`. It may raise any `Refusal`."""
        arguments = read_fields(self.arguments, given)
        if self.whole:
            return self.function(app, caller, self.whole(**arguments))
        return self.function(app, caller, **arguments)

    @property
    def takes_file(self) -> bool:
        return "data" in self.arguments

    def is_in_path(self, argument: str) -> bool:
        return f"{{{argument}}}" in self.route.address


def operations_in(*modules: ModuleType) -> dict[str, Operation]:
    """By name, in the order in which they are declared."""
    return {
        name: _declared(value, (getdoc(module) or "").partition("\n")[0])
        for module in modules
        for name, value in vars(module).items()
        if isfunction(value) and value in _ROUTES
    }


@cache
def _declared(function: Callable[..., Awaitable[object]], heading: str) -> Operation:
    declared = signature(function)
    own = list(declared.parameters.values())[2:]
    whole = own[0].annotation if own and own[0].kind is not Parameter.KEYWORD_ONLY else None
    keywords = {each.name: Field(each.annotation, each.default is each.empty) for each in own}
    arguments = fields_of(whole) if whole else keywords
    answer = declared.return_annotation
    return Operation(function, _ROUTES[function], arguments, whole, answer, heading)

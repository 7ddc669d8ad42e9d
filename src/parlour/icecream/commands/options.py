"""The options by which every command is given its rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any, Literal

from typer import Option

from parlour.icecream.rules import ALL_LEVELS, Repeats, Rules


def _option(text: str, *names: str) -> Any:
    return Option(*names, help=text, rich_help_panel="Rules", show_default=False)


def _chosen_rules(
    level: Annotated[
        str | None,
        _option(
            f"One of {', '.join(ALL_LEVELS)}. The options below change it. "
            "Without it they change classic, and with none of them the level is easy."
        ),
    ] = None,
    doubles: Annotated[bool, _option("One flavour may be in the code twice.", "--doubles")] = False,
    places: Annotated[int | None, _option("The length of a code, up to 6.")] = None,
    flavours: Annotated[int | None, _option("Up to 10. The tenth is written 0.")] = None,
    repeats: Annotated[Repeats | None, _option("What a code may repeat.")] = None,
    pegs: Annotated[Literal["pooled", "by-place"] | None, _option("Where pegs sit.")] = None,
    rows: Annotated[int | None, _option("The rows of the board.")] = None,
    guess_repeats: Annotated[bool | None, _option("Whether a guess may repeat a flavour.")] = None,
) -> Rules:
    if guess_repeats is None and repeats not in (None, "none"):
        guess_repeats = True
    given: dict[str, Any] = {
        "length": places,
        "flavours": flavours,
        "repeats": "none" if guess_repeats is False and repeats is None else repeats,
        "positional": pegs and pegs == "by-place",
        "rows": rows,
        "guess_repeats": guess_repeats,
    }
    changes = {field: value for field, value in given.items() if value is not None}
    level = level or ("classic" if changes and not doubles else "easy")
    return replace(Rules.for_level(level, doubles), **changes)


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """The command with those options in place of its first parameter, which gets the rules."""
    options = signature(_chosen_rules).parameters
    _, *own = signature(command).parameters.values()

    @wraps(command)
    def run(**given: Any) -> None:
        command(_chosen_rules(**{name: given.pop(name) for name in options}), **given)

    parameters = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in (*own, *options.values())]
    vars(run)["__signature__"] = signature(command).replace(parameters=parameters)
    return run

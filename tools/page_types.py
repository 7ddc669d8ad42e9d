"""Writes the pages' types from the application's: `python -m tools.page_types`.

They are in the namespace `Parlour`, so a script needs no import to say `Parlour.FieldsView`.
"""

import dataclasses
import json
from collections import abc, defaultdict
from datetime import date
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import parlour
from parlour.core.game import AnyGame
from parlour.core.operation import Operation
from parlour.core.shapes import Field, fields_of
from parlour.core.text import Phrase
from parlour.hosts.server.serving import served_operations
from parlour.languages import Said
from parlour.registry import FEATURES, GAMES

PACKAGE = Path(parlour.__file__).parent
HEADER = "// Made by `python -m tools.page_types`. Change the Python, and run that.\n"
# A type goes to the `web/` of the feature that declares it, and otherwise to the shell's.
FOLDERS = {feature.package: feature.name for feature in FEATURES} | {"": "shell"}
# Pages use every `TypedDict` of these modules, though no operation names it.
ALSO = (
    "parlour.icecream.formats",
    "parlour.fields.formats",
    "parlour.classroom.views",
    "parlour.classroom.classwork.formats",
)
PLAIN: dict[Any, str] = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    date: "string",
    bytes: "Blob",
    None: "null",
    NoneType: "null",
    object: "unknown",
    Any: "unknown",
}


class Declarations:
    def __init__(self) -> None:
        self._by_area: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._named: dict[str, type] = {}

    def files(self) -> dict[str, str]:
        return {
            f"{area}/web/types.d.ts": _file(declared) for area, declared in self._by_area.items()
        }

    def add_operation(self, name: str, operation: Operation) -> None:
        arguments = " ".join(self._members(operation.arguments, sent=True))
        arguments = f"{{ {arguments} }}" if arguments else "{}"
        answer = "Blob" if operation.route.file else self.of(operation.answer)
        line = f"{name}: {{ arguments: {arguments}; answer: {answer} }};"
        self._add(operation.function, "Operations", line)

    def add_game(self, game: AnyGame) -> None:
        answers = {
            name: self.of(get_type_hints(getattr(game, name))["return"])
            for name in ("view", "choices", "statistics")
        }
        parts = {"options": self.of(game.options, sent=True), "action": self.of(game.action)}
        parts |= answers | {"view": f"GameView & {answers['view']}"}
        adviser, topics = game.adviser(), []
        for question in adviser.questions if adviser else ():
            answer = self.of(get_type_hints(question.answer)["return"])
            both = f"question: {self.of(question, sent=True)}; answer: {answer}"
            for topic in get_args(fields_of(question)["topic"].kind):
                topics.append(f"    {topic}: {{ {both} }};")
        lines = [f"  {name}: {kind};" for name, kind in parts.items()]
        for line in (f"{game.name}: {{", *lines, "  topics: {", *topics, "  };", "};"):
            self._add(type(game), "Games", line)

    def of(self, kind: Any, *, sent: bool = False) -> str:
        """A page may leave out what has a default when it sends it, but gets every field."""
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Annotated, Said):
            return self.of(parts[0], sent=sent)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        inner = [self.of(part, sent=sent) for part in parts if part is not ...]
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(inner))
        if origin is tuple and ... not in parts:
            return f"[{', '.join(inner)}]"
        if origin in (list, tuple, abc.Sequence):
            return f"({inner[0]})[]" if " | " in inner[0] else f"{inner[0]}[]"
        if origin in (dict, abc.Mapping):
            return f"Record<string, {inner[1]}>"
        if kind in PLAIN:
            return PLAIN[kind]
        if issubclass(kind, Phrase):
            return "string"
        if issubclass(kind, tuple):
            return f"[{', '.join(map(self.of, get_type_hints(kind).values()))}]"
        return self._interface(kind, sent or is_typeddict(kind))

    def _interface(self, kind: type, sent: bool) -> str:
        if not (is_typeddict(kind) or dataclasses.is_dataclass(kind)):
            raise TypeError(f"{kind} cannot be sent as JSON")
        name = kind.__name__
        if name not in self._named:
            self._named[name] = kind
            for line in self._members(fields_of(kind), sent=sent):
                self._add(kind, name, line)
        if self._named[name] is not kind:
            raise TypeError(f"{kind} and {self._named[name]} need names of their own")
        return name

    def _members(self, fields: abc.Mapping[str, Field], *, sent: bool) -> list[str]:
        return [
            f"{name}{'?' if sent and not required else ''}: {self.of(kind, sent=sent)};"
            for name, (kind, required) in fields.items()
        ]

    def _add(self, source: Any, interface: str, line: str) -> None:
        area = next(name for start, name in FOLDERS.items() if source.__module__.startswith(start))
        self._by_area[area][interface].append(line)


def _file(interfaces: dict[str, list[str]]) -> str:
    blocks = [
        "\n".join([f"  interface {name} {{", *(f"    {line}" for line in lines), "  }"])
        for name, lines in sorted(interfaces.items())
    ]
    return f"{HEADER}\ndeclare namespace Parlour {{\n" + "\n\n".join(blocks) + "\n}\n"


def generate() -> dict[str, str]:
    """Each file's text, by its path in the package."""
    declarations = Declarations()
    for name, operation in sorted(served_operations(FEATURES).items()):
        declarations.add_operation(name, operation)
    for game in GAMES.values():
        declarations.add_game(game)
    for module in ALSO:
        for kind in filter(is_typeddict, vars(import_module(module)).values()):
            declarations.of(kind)
    return declarations.files()


if __name__ == "__main__":
    for path, text in generate().items():
        (PACKAGE / path).write_bytes(text.encode())

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from parlour.core.text import Phrase
from tools import page_types


def test_the_pages_types_are_those_of_the_application():
    written = {
        path.relative_to(page_types.PACKAGE).as_posix(): path.read_text("utf-8")
        for path in page_types.PACKAGE.rglob("*.d.ts")
    }
    assert written == page_types.generate(), "run python -m tools.page_types"


class Pair(NamedTuple):
    name: Phrase
    count: int


@dataclass
class Order:
    pairs: tuple[Pair | None, ...]
    size: Annotated[int, range(3)] | Literal["any"] = 1


def test_a_default_may_be_left_out_of_what_is_sent_but_is_always_in_an_answer():
    for sent, mark in ((True, "?"), (False, "")):
        declarations = page_types.Declarations()
        assert declarations.of(dict[str, Order], sent=sent) == "Record<string, Order>"
        [file] = declarations.files().values()
        assert "pairs: ([string, number] | null)[];" in file
        assert f'size{mark}: number | "any";' in file

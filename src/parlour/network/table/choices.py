"""How the learner overrules what the reader guesses."""

from dataclasses import dataclass
from typing import Annotated, Literal

from parlour.core.sheets.decoding import CodePage

MAX_TARGETS = 4

DecimalMark = Literal[".", ","]


@dataclass(frozen=True)
class Choices:
    """Whatever is left out here is guessed. A column is named by its heading or its letter."""

    sheet: str | None = None
    # The header's row, or 0 for none.
    header: int | None = None
    # With none named, the last `targets` columns are the targets.
    target: tuple[str, ...] = ()
    targets: Annotated[int, range(1, MAX_TARGETS + 1)] = 1
    # Whether a target of numbers is a set of classes.
    classes: bool = False
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    # Keeps the rows that look like totals.
    totals: bool = False
    # Fills an input's gaps with its median or commonest word. Otherwise their rows are skipped.
    fill: bool = True
    decimal: DecimalMark | None = None
    encoding: CodePage | None = None

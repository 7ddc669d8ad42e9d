"""A class list that goes on in further columns, as one does to fit a page."""

import re
from collections.abc import Sequence
from itertools import pairwise

from parlour.core.sheets.grid import Cell, SheetRow, as_text, tidied
from parlour.core.sheets.names import GROUP, mostly_names, mostly_whole, name_in

_ADULT = re.compile(r"(mrs?|ms|miss|dr|pani?|mgr)\b", re.IGNORECASE)


def cells_of(rows: Sequence[SheetRow], column: int) -> list[Cell]:
    return [row.cells[column] for row in rows if column in row.cells]


def columns_of(rows: Sequence[SheetRow]) -> list[int]:
    return sorted({column for row in rows for column in row.cells})


def groups_under(row: SheetRow, below: Sequence[SheetRow]) -> list[int]:
    """The columns of names that it heads as groups, such as Boys and Girls, if several."""
    headed = [c for c, cell in row.cells.items() if GROUP.fullmatch(tidied(cell).rstrip(":"))]
    named = [c for c in headed if mostly_names(cells_of(below, c))]
    return named if named[1:] else []


def further_lists(
    body: Sequence[SheetRow], header: SheetRow | None, first: list[int]
) -> list[list[int]]:
    """For each list to the right of the one in the columns `first`, the columns of its names."""
    columns = columns_of(body)
    shifts = [c - first[0] for c in columns if c > first[-1] and mostly_names(cells_of(body, c))]
    lists: list[list[int]] = []
    for shift in shifts:
        other = [column + shift for column in first]
        if lists and other[0] <= lists[-1][-1]:
            continue
        numbered = all(_counts(cells_of(body, each[0] - 1)) for each in (first, other))
        if header:
            again = all(
                tidied(header.cells.get(a, "")).casefold()
                == tidied(header.cells.get(b, "")).casefold()
                for a, b in zip(first, other, strict=True)
            )
        else:
            again = numbered or (not first[1:] and _only_whole_names(body, columns))
        if again and (numbered or not _are_adults(body, first, other)):
            lists.append(other)
    return lists


def _counts(cells: Sequence[Cell]) -> bool:
    texts = [as_text(cell).strip(" .)") for cell in cells]
    if not texts or not all(re.fullmatch(r"\d{1,3}", text) for text in texts):
        return False
    return all(int(b) == int(a) + 1 for a, b in pairwise(texts))


def _only_whole_names(body: Sequence[SheetRow], columns: Sequence[int]) -> bool:
    """Beside dates or addresses, a second name is more likely to be about the first."""
    return all(mostly_whole(cells_of(body, column)) for column in columns)


def _are_adults(body: Sequence[SheetRow], first: list[int], other: list[int]) -> bool:
    """Parents share their children's surnames, and a teacher has a title or comes back."""
    pairs = [
        [
            " ".join(name_in(row.cells.get(c, "")) for c in columns).strip()
            for columns in (first, other)
        ]
        for row in body
        if other[0] in row.cells
    ]
    names = [name for _, name in pairs]
    signs = sum(bool(_stems(own) & _stems(name) or _ADULT.match(name)) for own, name in pairs)
    return 2 * signs >= len(pairs) or 4 * len(set(names)) <= 3 * len(names)


def _stems(name: str) -> set[str]:
    """Kalniņš and Kalniņa, or Kowalski and Kowalska, are one family."""
    return {word[:5] for word in name.casefold().split()}

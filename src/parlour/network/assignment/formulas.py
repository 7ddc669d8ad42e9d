"""What a spreadsheet formula gives, for the arithmetic and functions that the exercise calls for.

The caller says what each cell holds, so a formula can be tried on other numbers than its sheet's.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from parlour.core.sheets.grid import Cell, column_of, letter

# A step is a character or a cell. A new weight in one formula, from the givens alone, has 600.
MAX_STEPS, MAX_DEPTH = 2_000, 40
# Rounding to this many decimals or more is a matter of taste, and is passed over.
ENOUGH_DECIMALS = 3

CELL = re.compile(r"(\$?)([A-Z]{1,3})(\$?)([0-9]{1,7})")
TOKEN = re.compile(
    rf"""\s*(?:
      (?P<text>"[^"]*")
    | (?:(?P<sheet>'(?:[^']|''){{1,31}}'|[\w.]{{1,31}})!)?
      (?:(?P<cells>{CELL.pattern}(?::{CELL.pattern})?)|(?P<name>[^\W\d][\w.]{{0,60}}))(?![\w.(!:])
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[Ee][-+]?[0-9]+)?)
    | (?P<function>[^\W\d][\w.]{{0,60}})\(
    | (?P<sign><>|<=|>=|\S)
    )""",
    re.VERBOSE,
)


class Address(NamedTuple):
    sheet: str
    # As a spreadsheet shows it, where columns count from 0.
    row: int
    column: int

    def __str__(self) -> str:
        return f"{letter(self.column)}{self.row}"


class Formula(str):
    """With its "=". A cell that holds one is worked out in its turn."""


class Unreadable(Exception):
    """The formula may be right, but is beyond this module."""


class UnknownName(Exception):
    """A spreadsheet would show #NAME?."""


# A cell or a range, row by row. An error, such as #DIV/0!, is NaN.
Block = list[Cell | None]


def _number(block: Block) -> float:
    if len(block) != 1:
        raise Unreadable
    try:
        return float(block[0] or 0)
    except ValueError:
        return math.nan


def _scalar(function: Callable[..., float]) -> Callable[..., Block]:
    return lambda *blocks: [_or_error(function, *map(_number, blocks))]


def _aggregate(function: Callable[[list[float]], float]) -> Callable[..., Block]:
    """It passes over text and empty cells."""

    def of_numbers(*numbers: float) -> float:
        return function(list(numbers)) if numbers else 0

    return lambda *blocks: [
        _or_error(of_numbers, *(x for block in blocks for x in block if isinstance(x, float)))
    ]


def _or_error(function: Callable[..., float], *numbers: float) -> float:
    try:
        result = math.nan if any(map(math.isnan, numbers)) else float(function(*numbers))
    except (ArithmeticError, ValueError):
        return math.nan
    return result if math.isfinite(result) else math.nan


def _rounding(to_whole: Callable[[float], float]) -> Callable[..., Block]:
    def rounded(number: float, decimals: float = 0) -> float:
        if decimals >= ENOUGH_DECIMALS:
            return number
        scale = 10.0 ** int(decimals)
        return math.copysign(to_whole(abs(number) * scale) / scale, number)

    return _scalar(rounded)


def _sum_of_products(*blocks: Block) -> Block:
    if len(set(map(len, blocks))) != 1:
        return [math.nan]
    rows = zip(*blocks, strict=True)
    return [sum(math.prod(x if isinstance(x, float) else 0.0 for x in row) for row in rows)]


def _if(test: Block, then: Block, otherwise: Sequence[Cell | None] = (0.0,)) -> Block:
    truth = _number(test)
    return [truth] if math.isnan(truth) else then if truth else list(otherwise)


def _equal(left: Block, right: Block) -> Block:
    if len(left) == len(right) == 1 and str in (type(left[0]), type(right[0])):
        return [float((left[0] or "") == (right[0] or ""))]
    return _scalar(operator.eq)(left, right)


FUNCTIONS: dict[str, Callable[..., Block]] = {
    "ABS": _scalar(abs),
    "AVERAGE": _aggregate(fmean),
    "EXP": _scalar(math.exp),
    "IF": _if,
    "IFERROR": lambda tried, otherwise: otherwise if math.isnan(_number(tried)) else tried,
    "LN": _scalar(math.log),
    "MAX": _aggregate(max),
    "MIN": _aggregate(min),
    "POWER": _scalar(math.pow),
    "PRODUCT": _aggregate(math.prod),
    "ROUND": _rounding(lambda x: math.floor(x + 0.5)),
    "ROUNDDOWN": _rounding(math.floor),
    "ROUNDUP": _rounding(math.ceil),
    "SQRT": _scalar(math.sqrt),
    "SUM": _aggregate(sum),
    "SUMPRODUCT": _sum_of_products,
    "SUMSQ": _aggregate(lambda numbers: sum(x * x for x in numbers)),
    "TANH": _scalar(math.tanh),
    "TRUNC": _rounding(math.floor),
}
# Each with how tightly it binds. In a spreadsheet all go from the left, and −2^2 is 4.
OPERATORS: dict[str, tuple[int, Callable[..., Block]]] = {
    "=": (1, _equal),
    "<>": (1, lambda left, right: [1 - _number(_equal(left, right))]),
    "<": (1, _scalar(operator.lt)),
    "<=": (1, _scalar(operator.le)),
    ">": (1, _scalar(operator.gt)),
    ">=": (1, _scalar(operator.ge)),
    "+": (2, _scalar(operator.add)),
    "-": (2, _scalar(operator.sub)),
    "*": (3, _scalar(operator.mul)),
    "/": (3, _scalar(operator.truediv)),
    "^": (4, _scalar(math.pow)),
}
TIGHTEST = 5


class Calculation:
    """One formula, with the cells that it leads to. Raises `Unreadable` or `UnknownName`."""

    def __init__(
        self,
        formula: Formula,
        sheet: str,
        content: Callable[[Address], Cell | None],
        definition: Callable[[str, str], Formula],
    ) -> None:
        """`definition` gives what a defined name stands for on a sheet."""
        self._content, self._definition = content, definition
        self._steps = self._depth = 0
        # Every number that is written out in the formulas.
        self.literals: list[float] = []
        self.result = _number(self._whole(formula, sheet))

    def _whole(self, formula: Formula, sheet: str) -> Block:
        self._spend(len(formula))
        tokens = list(TOKEN.finditer(formula.rstrip(), 1))
        # The next one is the last.
        tokens.reverse()
        block = self._expression(tokens, sheet)
        if tokens:
            raise Unreadable
        return block

    def _expression(self, tokens: list[re.Match[str]], sheet: str, least: int = 1) -> Block:
        """As far as the first operator that binds less tightly than `least`."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Unreadable
        block = self._operand(tokens, sheet)
        while _take(tokens, "%"):
            block = [_number(block) / 100]
        while tokens and tokens[-1]["sign"] in OPERATORS:
            binding, apply = OPERATORS[tokens[-1]["sign"]]
            if binding < least:
                break
            tokens.pop()
            block = apply(block, self._expression(tokens, sheet, binding + 1))
        self._depth -= 1
        return block

    def _operand(self, tokens: list[re.Match[str]], sheet: str) -> Block:
        if not tokens:
            raise Unreadable
        token = tokens.pop()
        if token["number"]:
            self.literals.append(float(token["number"]))
            return [self.literals[-1]]
        if token["text"]:
            return [token["text"][1:-1]]
        if token["name"] in ("TRUE", "FALSE"):
            return [float(token["name"] == "TRUE")]
        if token["name"]:
            return self._whole(self._definition(token["name"], _sheet_of(token, sheet)), sheet)
        if token["cells"]:
            return [self._cell(address) for address in self._range(token, sheet)]
        if token["sign"] in ("+", "-"):
            block = self._expression(tokens, sheet, TIGHTEST)
            return block if token["sign"] == "+" else [-_number(block)]
        if token["sign"] == "(":
            return _called(lambda block: block, self._arguments(tokens, sheet))
        if function := FUNCTIONS.get((token["function"] or "").upper()):
            return _called(function, self._arguments(tokens, sheet))
        raise Unreadable

    def _arguments(self, tokens: list[re.Match[str]], sheet: str) -> list[Block]:
        blocks = [self._expression(tokens, sheet)]
        while _take(tokens, ","):
            blocks.append(self._expression(tokens, sheet))
        if not _take(tokens, ")"):
            raise Unreadable
        return blocks

    def _range(self, token: re.Match[str], sheet: str) -> Iterator[Address]:
        sheets, rows, columns = zip(*_corners(token, sheet), strict=True)
        for row in range(min(rows), max(rows) + 1):
            for column in range(min(columns), max(columns) + 1):
                self._spend(1)
                yield Address(sheets[0], row, column)

    def _cell(self, address: Address) -> Cell | None:
        content = self._content(address)
        if not isinstance(content, Formula):
            return content
        block = self._whole(content, address.sheet)
        return block[0] if len(block) == 1 else _number(block)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise Unreadable


def _take(tokens: list[re.Match[str]], sign: str) -> bool:
    return bool(tokens and tokens[-1]["sign"] == sign and tokens.pop())


def _called(function: Callable[..., Block], arguments: list[Block]) -> Block:
    try:
        return function(*arguments)
    except TypeError:
        # It takes another number of arguments.
        raise Unreadable from None


def _sheet_of(token: re.Match[str], own: str) -> str:
    named = token["sheet"]
    return named.removeprefix("'").removesuffix("'").replace("''", "'") if named else own


def _corners(token: re.Match[str], sheet: str) -> list[Address]:
    return [
        Address(_sheet_of(token, sheet), int(row), column_of(letters))
        for _, letters, _, row in CELL.findall(token["cells"])
    ]


def first_cell(formula: Formula) -> Address | None:
    """The one that it starts with, if it names the sheet too."""
    token = TOKEN.match(formula, 1)
    return _corners(token, "")[0] if token and token["sheet"] and token["cells"] else None

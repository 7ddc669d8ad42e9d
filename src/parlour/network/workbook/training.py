"""Training, one row a step, under a chart of the error."""

from array import array
from collections import deque
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from parlour.core.text import Phrase, t
from parlour.network.lesson import Lesson
from parlour.network.model import Network, Step, errors
from parlour.network.workbook.forward import error_formula, row_of, span, unit_formulas
from parlour.network.workbook.long_tables import LongColumn, LongTable
from parlour.network.workbook.sheet import BERRY, BLUE, INK, QUIET, RULE, Place, Sheet, letter
from parlour.network.working import ERROR, RATE, SWITCH, Working, delta, net, new

GROUPS, HEADER, FIRST = 2, 3, 4
# With many examples the error jumps from step to step, so the chart shows its running mean.
WINDOW = 500
PRINTED_ROWS, PRINTED_COLUMNS = 24, 14
DONE, MEAN, EXAMPLE = "n", "Ē", "#"


class Trained(NamedTuple):
    network: Network
    # The last row's weights, biases and error.
    places: dict[str, Place]
    error: float

    @property
    def cells(self) -> dict[str, str]:
        return {symbol: place.far for symbol, place in self.places.items()}


def _tested(symbol: str) -> str:
    """The same quantity for the example held out that a row is tested on."""
    return f"{symbol}*"


def groups(lesson: Lesson, working: Working) -> list[tuple[Phrase, list[str]]]:
    """The columns, in the order of `_numbers`."""
    units = [node.name for node in working.nodes]
    tested = list(map(_tested, [EXAMPLE, *units, ERROR, MEAN]))
    return [
        (t("Steps done"), [DONE]),
        (t("Error"), [ERROR]),
        *([(t("Running mean"), [MEAN]), (t("Example"), [EXAMPLE])] if lesson.scaled else []),
        (t("Inputs"), working.inputs),
        (t("Targets"), working.targets),
        (t("Weights"), working.weights),
        (t("Biases"), working.biases),
        (t("Weighted sums"), list(map(net, units))),
        (t("Values of the units"), units),
        (t("Deltas"), list(map(delta, units))),
        *([(t("Tested on an example held out"), tested)] if lesson.held_out else []),
    ]


def _numbers(step: Step) -> list[float]:
    hidden_sums, hidden, output_sums, outputs = step.forward
    givens = *step.inputs, *step.targets, *step.before.weights, *step.before.biases
    return [*givens, *hidden_sums, *output_sums, *hidden, *outputs, *step.deltas]


class _Curve:
    """Errors, and their running means."""

    def __init__(self, window: int) -> None:
        self._latest: deque[float] = deque(maxlen=window)
        self.means: list[float] = []

    def add(self, error: float) -> tuple[float, float]:
        self._latest.append(error)
        self.means.append(fmean(self._latest))
        return error, self.means[-1]


def write_training(
    sheet: Sheet,
    lesson: Lesson,
    working: Working,
    steps: int,
    givens: dict[str, Place],
    sources: dict[str, Place],
) -> Trained:
    columns = _header(sheet, groups(lesson, working))
    first, later = _formulas(lesson, working, columns, givens, sources)
    styles = [_style(symbol, lesson, working) for symbol in columns]
    window = min(WINDOW, lesson.trained_on)
    trained_on, held_out = _Curve(window), _Curve(window)
    rows = []
    for done, step in enumerate(islice(lesson.steps(), steps + 1)):
        error, mean = trained_on.add(step.error)
        many = [mean, done % lesson.trained_on + 1] if lesson.scaled else []
        rows.append(array("d", [done, error, *many, *_numbers(step)]))
        if lesson.held_out:
            turn = done % lesson.held_out
            _, inputs, targets = lesson.fed[lesson.trained_on + turn]
            _, hidden, _, outputs = step.before.forward(inputs)
            rows[-1].extend(
                [turn + 1, *hidden, *outputs, *held_out.add(sum(errors(targets, outputs)))]
            )
    for start, formulas, part in (FIRST, first, rows[:1]), (FIRST + 1, later, rows[1:]):
        fields = list(map(LongColumn, styles, ["", *formulas]))
        sheet.put_table(LongTable(start, fields, part, (FIRST, window)))
    curves = {columns[MEAN if lesson.scaled else ERROR]: trained_on.means}
    if lesson.held_out:
        curves[columns[_tested(MEAN)]] = held_out.means
    _chart(sheet, curves, steps, lesson.scaled)
    printed = min(len(columns), PRINTED_COLUMNS) - 1
    sheet.raw.print_area(0, 0, FIRST + min(steps, PRINTED_ROWS), printed)
    places = {symbol: sheet.place(FIRST + steps, column) for symbol, column in columns.items()}
    return Trained(step.before, places, error)


def _style(symbol: str, lesson: Lesson, working: Working) -> str:
    plain = symbol.removesuffix(_tested(""))
    if plain in (ERROR, MEAN):
        return "bold error" if symbol == ERROR else "error"
    given = not lesson.scaled and symbol in (*working.inputs, *working.targets)
    return "" if given or plain in (DONE, EXAMPLE) or symbol.startswith(delta("")) else "six"


def _header(sheet: Sheet, named: list[tuple[Phrase, list[str]]]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for name, symbols in named:
        start = len(columns)
        for symbol in symbols:
            sheet.put(GROUPS, len(columns), None, "band")
            sheet.put(HEADER, len(columns), symbol, "head right")
            columns[symbol] = len(columns)
        # At the left, as the middle of a long run of weights may be screens away.
        sheet.put(
            GROUPS, start, name, "band divided " + ("indent" if symbols[1:] else "right shrink")
        )
    sheet.widths(*({DONE: 112, ERROR: 112, MEAN: 120}.get(symbol, 88) for symbol in columns))
    note = t(
        "Each row is the step of the sheet before. Its weights are those of the row above, "
        "moved against their gradients."
    )
    sheet.heights[0] = 40
    sheet.heights[1] = 170
    sheet.put(0, 0, t("Training"), "title")
    sheet.put(1, 0, note, "note wrap top", 2)
    sheet.raw.freeze_panes(FIRST, 2)
    sheet.raw.set_landscape()
    sheet.raw.fit_to_pages(1, 1)
    return columns


def _formulas(
    lesson: Lesson,
    working: Working,
    columns: dict[str, int],
    givens: dict[str, Place],
    sources: dict[str, Place],
) -> tuple[list[str], list[str]]:
    """For the first row and for the later ones, with `{row}` and the like left to fill in."""
    lines = {line.symbol: line for line in working.lines}
    names = {RATE: "learning_rate", SWITCH: "train_biases"}

    def term(symbol: str, row: str) -> str:
        if symbol in columns:
            return letter(columns[symbol]) + row
        # A line with no column of its own is written out where it is used.
        text = names.get(symbol) or spelled(symbol, row)
        return text if text.replace(row, "").isidentifier() else f"({text})"

    def spelled(symbol: str, row: str) -> str:
        return lines[symbol].formula([term(used, row) for used in lines[symbol].uses])

    def formulas(first: bool) -> Iterator[str]:
        for symbol in list(columns)[1 : columns.get(_tested(EXAMPLE))]:
            if symbol in lines:
                yield spelled(symbol, "{row}")
            elif symbol == MEAN:
                yield f"AVERAGE({term(ERROR, '{since}')}:{term(ERROR, '{row}')})"
            elif symbol == EXAMPLE:
                yield f"MOD({term(DONE, '{row}')},{lesson.trained_on})+1"
            elif symbol in sources:
                yield f"INDEX({sources[symbol].down(lesson.trained_on)},{term(EXAMPLE, '{row}')})"
            elif first or new(symbol) not in lines:
                yield givens[symbol].far
            else:
                yield spelled(new(symbol), "{above}")

    tested = _test_formulas(lesson, working, columns, sources) if lesson.held_out else []
    return [*formulas(first=True), *tested], [*formulas(first=False), *tested]


def _test_formulas(
    lesson: Lesson, working: Working, columns: dict[str, int], sources: dict[str, Place]
) -> list[str]:
    """The examples held out take turns too, but no weight changes for them."""
    cells = {symbol: letter(column) + "{row}" for symbol, column in columns.items()}

    def in_turn(symbols: list[str]) -> str:
        first, last = sources[symbols[0]], sources[symbols[-1]]
        top = first._replace(row=first.row + lesson.trained_on)
        bottom = last._replace(row=top.row + lesson.held_out - 1)
        return row_of(f"{top.far}:{bottom.fixed}", cells[_tested(EXAMPLE)], len(symbols))

    hidden, outputs = (
        [cells[_tested(node.name)] for node in nodes] for nodes in (working.hidden, working.output)
    )
    error = cells[_tested(ERROR)]
    return [
        f"MOD({cells[DONE]},{lesson.held_out})+1",
        *unit_formulas(working, cells, in_turn(working.inputs), hidden),
        error_formula(in_turn(working.targets), outputs),
        f"AVERAGE({span([error.replace('{row}', '{since}'), error])})",
    ]


def _chart(sheet: Sheet, curves: dict[int, list[float]], steps: int, mean: bool) -> None:
    """`curves` has the errors by their columns: those trained on, then any held out."""
    chart = sheet.book.add_chart({"type": "scatter", "subtype": "straight"})
    name = sheet.say(t("Mean error") if mean else t("Error"))
    looks = (t("Trained on"), BERRY, "solid"), (t("Held out"), BLUE, "square_dot")
    for (column, points), (label, colour, dashes) in zip(curves.items(), looks, strict=False):
        chart.add_series(
            {
                "name": sheet.say(label) if len(curves) > 1 else name,
                "categories": "=" + sheet.place(FIRST, 0).down(steps + 1),
                "values": "=" + sheet.place(FIRST, column).down(steps + 1),
                # XlsxWriter never sees the rows, so the stored values have to be handed over.
                "categories_data": list(range(steps + 1)),
                "values_data": points,
                "line": {"color": colour, "width": 2, "dash_type": dashes},
            }
        )
    axis = {
        "name_font": {"color": INK, "bold": False},
        "num_font": {"color": QUIET},
        "line": {"color": QUIET},
        "major_gridlines": {"visible": True, "line": {"color": RULE}},
        "num_format": "General",
        "min": 0,
    }
    chart.set_x_axis(axis | {"name": sheet.say(t("Steps done")), "max": steps})
    chart.set_y_axis(axis | {"name": name})
    chart.set_title({"none": True})
    chart.set_legend({"none": len(curves) == 1})
    chart.set_chartarea({"border": {"none": True}})
    chart.set_size({"width": 760, "height": 206})
    description = sheet.say(t("The error at each step of training"))
    sheet.raw.insert_chart(0, 2, chart, {"x_offset": 8, "description": description})

"""The first sheet: the network drawn, with its givens as cells in the drawing."""

from collections.abc import Sequence
from io import BytesIO

from parlour.core.text import Phrase, t
from parlour.network.lesson import MAX_RATE, Lesson
from parlour.network.workbook import picture
from parlour.network.workbook.sheet import (
    BERRY,
    MINT,
    QUIET,
    ROW_HEIGHT,
    Figure,
    Formula,
    Place,
    Sheet,
)
from parlour.network.working import RATE, SWITCH, Node, Working

WIDTH = 84
# Columns. Between two layers lie three: wires, weights, wires.
INPUTS, HIDDEN, OUTPUTS, TARGETS = 0, 4, 8, 10
TOP = 9
# With more weights than this in a layer, they go in a table under the drawing.
ON_WIRES = 8


class Diagram:
    """`places` says where each given is, for the other sheets to refer to."""

    def __init__(
        self,
        sheet: Sheet,
        lesson: Lesson,
        working: Working,
        values: dict[str, float],
        sources: dict[str, Place],
    ) -> None:
        self.sheet, self.working, self.values = sheet, working, values
        self.places: dict[str, Place] = {}
        layers = working.hidden, working.output
        self.on_wires = all(len(nodes) * len(nodes[0].weights) <= ON_WIRES for nodes in layers)
        inputs, hidden, outputs = lesson.network.shape
        if self.on_wires:
            self.height = 4 * max(2 * hidden, 2 * outputs, inputs * hidden, hidden * outputs, 4)
        else:
            self.height = max(3 * inputs, 4 * hidden, 4 * outputs, 8)
        self.rows: dict[str, int] = {}
        for layer in working.inputs, *([node.name for node in nodes] for nodes in layers):
            self._spread(layer)
        self.last_column = max(TARGETS, 0 if self.on_wires else 1 + max(inputs, hidden))
        sheet.widths(*[WIDTH] * (self.last_column + 1))
        self._settings()
        self._example(lesson, sources)
        self.bottom = TOP + self.height + 1
        self._layer(working.hidden, HIDDEN, BERRY, t("Weights into the hidden units"))
        self._layer(working.output, OUTPUTS, MINT, t("Weights into the outputs"))

    def _spread(self, symbols: Sequence[str]) -> None:
        """Each gets a row for its value, with its label in the row above."""
        for i, symbol in enumerate(symbols):
            self.rows[symbol] = TOP + 1 + int((i + 0.5) * self.height / len(symbols) - 0.5)

    def _given(self, symbol: str, row: int, column: int) -> None:
        value = self.values[symbol]
        self.places[symbol] = self.sheet.put(row, column, value, "given centre")

    def _only(self, symbol: str, message: Phrase, **rule: object) -> None:
        options = rule | {"error_message": self.sheet.say(message)}
        self.sheet.raw.data_validation(self.places[symbol].near, options)

    def _settings(self) -> None:
        sheet = self.sheet
        note = t(
            "Change any yellow cell, and every sheet follows. The next sheets work one training "
            "step in full, repeat it many times, and let you try it yourself."
        )
        sheet.heading(t("A neural network, step by step"), note, TARGETS + 1)
        sheet.put(3, 0, t("Learning rate η"), "ruled", 3)
        self._given(RATE, 3, 3)
        message = t("The learning rate must be a number from 0 to 100.")
        self._only(RATE, message, validate="decimal", criteria="between", value=0, maximum=MAX_RATE)
        sheet.put(4, 0, t("Train the biases too? s = 1 or 0"), "ruled", 3)
        self._given(SWITCH, 4, 3)
        self._only(SWITCH, t("Type 1 for yes or 0 for no."), validate="list", source=[0, 1])
        for column in range(TARGETS + 1):
            sheet.put(TOP - 2, column, None, "head")
        sheet.put(TOP - 2, INPUTS, t("Inputs"), "head centre")
        sheet.put(TOP - 2, TARGETS, t("Targets"), "head centre")
        for column, name in (HIDDEN, t("Hidden units")), (OUTPUTS, t("Outputs")):
            sheet.put(TOP - 2, column, name, "head centre wrap")
        sheet.heights[TOP - 2] = 40

    def _example(self, lesson: Lesson, sources: dict[str, Place]) -> None:
        working, sheet = self.working, self.sheet
        for target, node in zip(working.targets, working.output, strict=True):
            self.rows[target] = row = self.rows[node.name]
            sheet.put(row, OUTPUTS + 1, "↔", "note centre")
        names = lesson.feed_names
        for symbol, name in zip([*working.inputs, *working.targets], names, strict=True):
            row, column = self.rows[symbol], INPUTS if symbol in working.inputs else TARGETS
            if symbol in sources:
                sheet.put(row - 1, column, f"{symbol}: {sheet.say(name)}", "label shrink")
                first = Formula(sources[symbol].far, self.values[symbol])
                self.places[symbol] = sheet.put(row, column, first, "boxed centre four")
            else:
                sheet.put(row - 1, column, symbol, "label")
                self._given(symbol, row, column)

    def _layer(self, nodes: list[Node], column: int, colour: str, title: Phrase) -> None:
        links = [
            (source, weight, node.name)
            for node in nodes
            for source, weight in zip(node.sources, node.weights, strict=True)
        ]
        for node in nodes:
            top = (self.rows[node.name] - 1) * ROW_HEIGHT + (ROW_HEIGHT * 3 // 2 - WIDTH // 2)
            row, offset = divmod(top, ROW_HEIGHT)
            self._draw(row, column, picture.ring(WIDTH, colour), offset)
        if not self.on_wires:
            self._wires(column - 3, 3, [(source, unit) for source, _, unit in links])
            self._table(nodes, title)
            return
        self._spread([weight for _, weight, _ in links])
        self._wires(column - 3, 1, [(source, weight) for source, weight, _ in links])
        self._wires(column - 1, 1, [(weight, unit) for _, weight, unit in links])
        for _, weight, _ in links:
            self.sheet.put(self.rows[weight] - 1, column - 2, weight, "label")
            self._given(weight, self.rows[weight], column - 2)
        for node in nodes:
            self.sheet.put(self.rows[node.name] + 2, column, node.bias, "label")
            self._given(node.bias, self.rows[node.name] + 3, column)

    def _wires(self, column: int, columns: int, links: list[tuple[str, str]]) -> None:
        def level(symbol: str) -> float:
            return (self.rows[symbol] - TOP + 0.5) * ROW_HEIGHT

        ends = tuple((level(start), level(end)) for start, end in links)
        self._draw(
            TOP, column, picture.wires(columns * WIDTH, self.height * ROW_HEIGHT, ends, QUIET)
        )

    def _draw(self, row: int, column: int, png: bytes, offset: int = 0) -> None:
        scale = 1 / picture.DENSITY
        options = {"x_scale": scale, "y_scale": scale, "y_offset": offset, "object_position": 1}
        self.sheet.raw.insert_image(
            row, column, "drawing.png", options | {"image_data": BytesIO(png), "decorative": True}
        )

    def _table(self, nodes: list[Node], title: Phrase) -> None:
        sheet, top = self.sheet, self.bottom + 1
        sheet.put(top, 0, title, "bold")
        for column, name in enumerate([None, *nodes[0].sources, t("Bias")]):
            sheet.put(top + 1, column, name, "head centre")
        for row, node in enumerate(nodes, top + 2):
            first, last = node.weights[0], node.weights[-1]
            sheet.put(row, 0, f"{node.name}: {first}…{last}", "bold ruled shrink")
            for column, symbol in enumerate([*node.weights, node.bias], 1):
                self._given(symbol, row, column)
        self.bottom = top + 2 + len(nodes)

    def finish(self, step: dict[str, Place], results: list[Figure]) -> None:
        """Fills in what the other sheets work out."""
        sheet = self.sheet
        for node in self.working.nodes:
            unit, column = node.name, HIDDEN if node in self.working.hidden else OUTPUTS
            sheet.put(self.rows[unit] - 1, column, unit, "label")
            value = Formula(step[unit].far, self.values[unit])
            sheet.put(self.rows[unit], column, value, "bold centre four")
        for row, (label, formula, style) in enumerate(results, 3):
            sheet.put(row, 5, label, "ruled", 4)
            sheet.put(row, 9, formula, f"ruled bold {style}", 2)
        sheet.put(self.bottom, 0, None)
        sheet.raw.fit_to_pages(1, 1)
        if self.bottom * ROW_HEIGHT < self.last_column * WIDTH:
            sheet.raw.set_landscape()
        sheet.raw.print_area(0, 0, self.bottom, self.last_column)

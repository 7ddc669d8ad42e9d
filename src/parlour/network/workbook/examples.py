"""For a lesson of many examples: the table, and how its numbers and words reach the network."""

from collections.abc import Sequence

from parlour.core.text import Phrase, t
from parlour.network.lesson import Lesson
from parlour.network.workbook.long_tables import LongColumn, LongTable
from parlour.network.workbook.sheet import Formula, Place, Sheet
from parlour.network.working import Working

# Examples and Results have an example in the same row, after two columns that say which it is.
LEAST, GREATEST, LOW, HIGH, GROUPS, HEADER, FIRST = 3, 4, 5, 6, 8, 9, 10
LEAD = 2
LEAD_FIELDS = LongColumn("ruled centre"), LongColumn("ruled centre note", text=True)
PRINTED_ROWS = 512

Group = tuple[Phrase, Sequence[str | Phrase]]


class Examples:
    """Writes the sheet, and gives the other sheets their formulas for the table's own terms."""

    def __init__(self, sheet: Sheet, words: Sheet | None, lesson: Lesson, working: Working) -> None:
        self.lesson = lesson
        symbols = [*working.inputs, *working.targets]
        # Where the first example has each column, and each of the network's inputs and targets.
        self.given = [sheet.place(FIRST, LEAD + column) for column in range(len(lesson.columns))]
        start = LEAD + len(self.given)
        self.scaled = {symbol: sheet.place(FIRST, c) for c, symbol in enumerate(symbols, start)}
        # Where the first word of each column of words is.
        self.words = _write_words(words, lesson) if words else {}
        note = t(
            "Training takes these examples in turn, and never sees the ones held out. Each column "
            "is first scaled from its own range to one that suits the network."
        )
        named = zip(symbols, map(sheet.say, lesson.feed_names), strict=True)
        scaled = [f"{symbol}: {name}" for symbol, name in named] if words else symbols
        groups: list[Group] = [(t("As given"), lesson.names), (t("Scaled"), scaled)]
        put_header(sheet, lesson, t("Examples"), note, groups)
        self._put_ranges(sheet)
        self._put_rows(sheet)

    def _put_ranges(self, sheet: Sheet) -> None:
        labels = t("Least"), t("Greatest"), t("Least becomes"), t("Greatest becomes")
        for row, label in enumerate(labels, LEAST):
            sheet.put(row, 0, label, "ruled", LEAD)
        for (column, word), scale in zip(self.lesson.feeds, self.lesson.scales, strict=True):
            cells = self.given[column].down(len(self.lesson.examples), far=False)
            if word is None and column in self.lesson.ranges:
                sheet.put(LEAST, LEAD + column, scale.least, "ruled")
                sheet.put(GREATEST, LEAD + column, scale.greatest, "ruled")
            elif word is None:
                sheet.put(LEAST, LEAD + column, Formula(f"MIN({cells})", scale.least), "ruled")
                sheet.put(
                    GREATEST, LEAD + column, Formula(f"MAX({cells})", scale.greatest), "ruled"
                )
            sheet.put(LOW, LEAD + column, scale.low, "ruled")
            sheet.put(HIGH, LEAD + column, scale.high, "ruled")
        for column in self.words:
            self.offer_words(sheet, column, self.given[column], len(self.lesson.examples))

    def _put_rows(self, sheet: Sheet) -> None:
        lesson = self.lesson
        fields = [*LEAD_FIELDS]
        fields += [LongColumn("given right", text=c in self.words) for c in range(len(self.given))]
        for n, (column, _) in enumerate(lesson.feeds):
            formula = self.encoded(n, self.given[column].in_row(far=False))
            fields.append(LongColumn("ruled four", formula.replace(f"{sheet.name}!", "")))
        rows = [
            [*lead, *self.spelt([*given.inputs, *given.targets]), *fed.inputs, *fed.targets]
            for lead, given, fed in zip(
                leads(sheet, lesson), lesson.examples, lesson.fed, strict=True
            )
        ]
        sheet.put_table(LongTable(FIRST, fields, rows))

    def spelt(self, row: Sequence[float], first_column: int = 0) -> list[float | str]:
        """With each word in place of its number."""
        words = self.lesson.words
        return [words[c][int(x)] if c in words else x for c, x in enumerate(row, first_column)]

    def word(self, column: int, word: int) -> Place:
        return self.words[column]._replace(row=self.words[column].row + word)

    def offer_words(self, sheet: Sheet, column: int, first: Place, rows: int) -> None:
        """Lets these cells take only the column's words, from a list."""
        source = "=" + self.words[column].down(len(self.lesson.words[column]))
        rule = {"validate": "list", "source": source}
        sheet.raw.data_validation(first.row, first.column, first.row + rows - 1, first.column, rule)

    def bounds(self, column: int) -> list[str]:
        """The cells of a column's least and greatest values, and of what they become."""
        return [self.given[column]._replace(row=row).far for row in (LEAST, GREATEST, LOW, HIGH)]

    def encoded(self, feed: int, cell: str) -> str:
        """What one of the network's inputs or targets makes of its column's cell."""
        column, word = self.lesson.feeds[feed]
        least, most, low, high = self.bounds(column)
        if word is not None:
            return f"IF(EXACT({cell},{self.word(column, word).far}),{high},{low})"
        share = f"({cell}-{least})/({most}-{least})"
        return f"IF({most}={least},({low}+{high})/2,{low}+({high}-{low})*({share}))"

    def decoded(self, outputs: Sequence[str]) -> list[str]:
        """The predictions, from the cells of the network's outputs."""
        first = len(self.lesson.input_names)
        if self.lesson.classes:
            span, names = f"{outputs[0]}:{outputs[-1]}", self.words[first].down(len(outputs))
            return [f"INDEX({names},MATCH(MAX({span}),{span},0))"]
        bounds = map(self.bounds, range(first, len(self.given)))
        return [
            f"{least}+({most}-{least})*(({output}-{low})/({high}-{low}))"
            for output, (least, most, low, high) in zip(outputs, bounds, strict=True)
        ]


def _write_words(sheet: Sheet, lesson: Lesson) -> dict[int, Place]:
    note = t(
        "A network needs numbers. So each word has an input of its own, which is high when an "
        "example has that word. Two words share one input, and each class has an output."
    )
    sheet.heading(t("Words"), note, max(6, len(lesson.words)))
    sheet.widths(*[140] * max(6, len(lesson.words)))
    places = {}
    for across, (column, words) in enumerate(sorted(lesson.words.items())):
        sheet.put(3, across, lesson.names[column], "head shrink")
        places[column], *_ = [
            sheet.put(r, across, w, "ruled shrink") for r, w in enumerate(words, 4)
        ]
    sheet.raw.fit_to_pages(1, 0)
    return places


def put_header(
    sheet: Sheet, lesson: Lesson, title: Phrase, note: Phrase, named: list[Group]
) -> None:
    column = 0
    for name, headings in [(t("Example"), [t("In the table"), t("Used for")]), *named]:
        sheet.put(GROUPS, column, name, "band centre shrink divided", len(headings))
        for heading in headings:
            aligned = "right" if column >= LEAD else "centre"
            sheet.put(HEADER, column, heading, f"head wrap {aligned}")
            column += 1
    sheet.heading(title, note, min(column, 8))
    sheet.widths(*[112] * column)
    sheet.heights[HEADER] = 42
    sheet.heights[LEAST - 1] = 4
    sheet.heights[GROUPS - 1] = 10
    sheet.raw.freeze_panes(FIRST, 0)
    sheet.raw.fit_to_pages(1, 0)
    sheet.raw.repeat_rows(GROUPS, HEADER)
    sheet.raw.print_area(0, 0, HEADER + min(len(lesson.examples), PRINTED_ROWS), column - 1)
    if column > 10:
        sheet.raw.set_landscape()


def leads(sheet: Sheet, lesson: Lesson) -> list[list[float | str]]:
    uses = [sheet.say(t("training"))] * lesson.trained_on
    uses += [sheet.say(t("held out"))] * lesson.held_out
    return [[example.number, use] for example, use in zip(lesson.examples, uses, strict=True)]

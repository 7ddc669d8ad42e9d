"""A worksheet as the lesson writes them: one look, text that stays text, values with formulas."""

from typing import Any, NamedTuple

from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell

from parlour.core.text import Language, Phrase
from parlour.network.workbook.long_tables import LongTable

INK, QUIET, RULE, PAPER = "#3B2A24", "#75625A", "#E4D7CC", "#FBF3EA"
BERRY, MINT, BLUE = "#B3305A", "#1D7A5F", "#2F62A8"
ROW_HEIGHT = 24
# Columns are measured in digits of this font, and every system has it or a twin of it.
FONT = {"font_name": "Arial", "font_size": 10}

# A cell's look is a few of these words, and later ones win.
STYLES: dict[str, dict[str, object]] = {
    "title": {"font_size": 18, "bold": True, "font_color": BERRY},
    "note": {"font_color": QUIET},
    "label": {"font_color": QUIET, "font_size": 9, "align": "center", "valign": "bottom"},
    "band": {"bold": True, "font_color": "#FFFFFF", "bg_color": BERRY},
    "head": {"bold": True, "bg_color": PAPER, "bottom": 1, "bottom_color": QUIET},
    "given": {"bg_color": "#FFF4C2", "border": 1, "border_color": "#C9A227", "font_color": BLUE},
    "boxed": {"bg_color": PAPER, "border": 1, "border_color": QUIET},
    "shrink": {"shrink": True},
    "ruled": {"bottom": 1, "bottom_color": RULE},
    "divided": {"left": 2, "left_color": "#FFFFFF"},
    "bold": {"bold": True},
    "small": {"font_size": 9},
    "plain": {"bold": False},
    "wrap": {"text_wrap": True},
    "centre": {"align": "center"},
    "right": {"align": "right"},
    "indent": {"align": "left", "indent": 1},
    "spaced": {"indent": 1},
    "top": {"valign": "top"},
    # Only for numbers of about 1. Those of any size keep the General format, which shows as many
    # significant digits as the cell has room for, and so never ### or 0.0000.
    "four": {"num_format": "0.0000", "shrink": True},
    "six": {"num_format": "0.000000", "shrink": True},
    "error": {"num_format": "[<0.001]0.000E+00;[<100]0.000000000;General"},
    "percent": {"num_format": "0.0%"},
}


class Formula(NamedTuple):
    text: str
    # Viewers that do not calculate show this.
    value: float | str | Phrase


# A headline number: its label, its formula and its style.
Figure = tuple[Phrase, Formula, str]
Content = Formula | Phrase | str | float | None


class Place(NamedTuple):
    sheet: str
    row: int
    column: int

    @property
    def near(self) -> str:
        """As a formula on the same sheet writes it."""
        return str(xl_rowcol_to_cell(self.row, self.column))

    @property
    def fixed(self) -> str:
        return str(xl_rowcol_to_cell(self.row, self.column, True, True))

    @property
    def far(self) -> str:
        return f"{self.sheet}!{self.fixed}"

    def in_row(self, far: bool = True) -> str:
        """This column's cell in whichever row a long table is at."""
        return f"{self.sheet + '!' if far else ''}{letter(self.column)}{{row}}"

    def down(self, rows: int, far: bool = True) -> str:
        """This cell and those below it, `rows` in all."""
        last = self._replace(row=self.row + rows - 1)
        return f"{self.far if far else self.fixed}:{last.fixed}"


def letter(column: int) -> str:
    return str(xl_col_to_name(column))


def literal(text: str) -> str:
    """A text inside a formula."""
    return '"' + text.replace('"', '""') + '"'


class Sheet:
    def __init__(self, book: Any, name: Phrase, language: Language, colour: str) -> None:
        self.book, self.language = book, language
        self.raw = book.add_worksheet(name.say(language))
        self.name = "'" + self.raw.name.replace("'", "''") + "'"
        self.heights: dict[int, int] = {}
        self._formats: dict[str, object] = {}
        self.tables: list[LongTable] = []
        self._last_row = 0
        self.raw.hide_gridlines(2)
        self.raw.set_tab_color(colour)
        self.raw.set_paper(9)
        self.raw.set_margins(0.5, 0.5, 0.6, 0.7)
        self.raw.center_horizontally()
        self.raw.set_footer("&LParlour&C&A&R&P / &N")

    def say(self, text: Phrase | str) -> str:
        return text if isinstance(text, str) else text.say(self.language)

    def place(self, row: int, column: int) -> Place:
        return Place(self.name, row, column)

    def format(self, style: str) -> object:
        if style not in self._formats:
            look: dict[str, object] = {"font_color": INK, "valign": "vcenter"}
            for word in style.split():
                look |= STYLES[word]
            self._formats[style] = self.book.add_format(look)
        return self._formats[style]

    def widths(self, *pixels: int) -> None:
        for column, width in enumerate(pixels):
            self.raw.set_column_pixels(column, column, width)

    def hide_columns(self, first: int, last: int) -> None:
        self.raw.set_column(first, last, None, None, {"hidden": True})

    def heading(self, title: Phrase, note: Phrase, span: int, lines: int = 2) -> None:
        """Takes the first two rows."""
        self.heights |= {0: 40, 1: 17 * lines + 8}
        self.put(0, 0, title, "title")
        self.put(1, 0, note, "note wrap top", span)

    def put(self, row: int, column: int, content: Content, style: str = "", span: int = 1) -> Place:
        self._last_row = max(self._last_row, row)
        self._write(row, column, content, style, span)
        return self.place(row, column)

    def put_table(self, table: LongTable) -> None:
        self.tables.append(table)
        for column, field in enumerate(table.fields):
            self._write(table.last_row, column, None, field.style)

    def fix_heights(self) -> None:
        # Left alone, a row is fitted to its text, which would pull the drawing out of shape.
        for row in range(self._last_row + 1):
            self.raw.set_row_pixels(row, self.heights.get(row, ROW_HEIGHT))

    def _write(self, row: int, column: int, content: Content, style: str, span: int = 1) -> None:
        look = self.format(style)
        if span > 1:
            self.raw.merge_range(row, column, row, column + span - 1, "", look)
        if isinstance(content, Formula):
            text, value = content
            stored = self.say(value) if isinstance(value, Phrase) else value
            self.raw.write_formula(row, column, text, look, stored)
        elif isinstance(content, str | Phrase):
            # Never `write`, which would take a heading that starts with "=" for a formula.
            self.raw.write_string(row, column, self.say(content), look)
        elif content is None:
            self.raw.write_blank(row, column, None, look)
        else:
            self.raw.write_number(row, column, content, look)

"""The workbooks that the assignment writes: each student's, the teacher's key, and the marks."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any, get_args

from xlsxwriter import Workbook

from parlour.core.text import Language, Phrase, t, tc
from parlour.network.assignment.judging import Verdict
from parlour.network.assignment.marking import MarkedFile
from parlour.network.assignment.questions import (
    ANSWER_NAMES,
    GIVEN_NAMES,
    LINES,
    WORKING,
    givens_of,
    worked_out,
)
from parlour.network.assignment.students import Student
from parlour.network.assignment.submission import NAMES, STAMP, STUDENT
from parlour.network.assignment.summary import Summary
from parlour.network.workbook.sheet import BERRY, FONT, MINT, ROW_HEIGHT, Content, Sheet
from parlour.network.workbook.step_layout import LAST, VALUE, put_givens, put_lines

VERDICTS: dict[Verdict, tuple[Phrase, str]] = {
    "right": (tc("a cell", "right"), "#DDF3E8"),
    "wrong": (tc("a cell", "wrong"), "#FBE1E8"),
    "typed": (tc("a cell", "typed"), "#FFF4C2"),
    "empty": (tc("a cell", "empty"), "#EEEEEE"),
    "unjudged": (tc("a cell", "not judged"), "#DDE8F8"),
}
# The row of a table's headings, under the title and its note.
HEAD = 2
# Any fixed day, so that the same names and seed give the same bytes.
CREATED = datetime(2000, 1, 1)


def exercise(student: str, seed: int, language: Language) -> bytes:
    """It holds no answer and no formula."""

    def fill(book: Any) -> list[Sheet]:
        sheet = Sheet(book, t("Exercise"), language, MINT)
        places = put_givens(sheet, WORKING, dict(givens_of(student, seed)))
        for row, _ in put_lines(sheet, LINES, places, t("Your notes")):
            sheet.put(row, VALUE, None, "given")
            sheet.put(row, LAST, None, "ruled wrap indent")
        first = LINES[0].formula([places[symbol].near for symbol in LINES[0].uses])
        note = t(
            "Type a formula into each yellow cell: start with =, then click the cells that it "
            "needs. The first one is {formula}. Write exp as EXP, × as * and ² as ^2. Leave the "
            "givens as they are, and hand this file back as xlsx.",
            formula="=" + first,
        )
        sheet.heading(t("One step of training a neural network"), note, LAST + 1)
        name = sheet.put(0, LAST, student, "boxed bold centre shrink")
        sheet.put(0, LAST + 1, STAMP.format(seed=seed, student=student))
        sheet.hide_columns(LAST + 1, LAST + 1)
        book.define_name(STUDENT, f"={name.far}")
        for symbol, place in places.items():
            book.define_name(NAMES[symbol], f"={place.far}")
        return [sheet]

    return _written(fill)


def key(students: Sequence[Student], seed: int, language: Language) -> bytes:
    def fill(book: Any) -> list[Sheet]:
        values = [worked_out(givens_of(student.name, seed)) for student in students]
        sheet = Sheet(book, t("Key"), language, BERRY)
        note = t(
            "The givens and the right answers of set {seed}. Keep it from the class.", seed=seed
        )
        sheet.heading(t("Key"), note, 6, lines=1)
        formulas = dict.fromkeys(GIVEN_NAMES, "")
        formulas |= {line.symbol: line.pattern.format(*line.uses) for line in LINES}
        rows: list[list[Content]] = [
            [symbol, formula, *(each[symbol] for each in values)]
            for symbol, formula in formulas.items()
        ]
        heads: list[Phrase | str] = [t("Symbol"), t("Formula"), *(name for name, _ in students)]
        _table(sheet, heads, rows, [80, 200, *[120] * len(students)], frozen=2)
        return [sheet]

    return _written(fill)


def marks(marked: Sequence[MarkedFile], summary: Summary, language: Language) -> bytes:
    def fill(book: Any) -> list[Sheet]:
        sheets = [_marks(book, marked, summary, language), _cells(book, marked, language)]
        return [*sheets, _hardest(book, summary, language)] if summary["hardest"] else sheets

    return _written(fill)


def _hardest(book: Any, summary: Summary, language: Language) -> Sheet:
    sheet = Sheet(book, t("Wrong most often"), language, MINT)
    sheet.widths(720)
    sheet.put(0, 0, t("Wrong most often"), "head indent")
    for row, said in enumerate(summary["hardest"], 1):
        sheet.put(row, 0, said, "ruled shrink indent")
    return sheet


def _marks(book: Any, marked: Sequence[MarkedFile], summary: Summary, language: Language) -> Sheet:
    sheet = Sheet(book, t("Marks"), language, BERRY)
    note = t(
        "Out of {count} cells. A cell that follows rightly from an earlier slip counts as right.",
        count=len(LINES),
    )
    sheet.heading(t("Marks"), note, 6, lines=1)
    rows: list[list[Content]] = []
    for row, file in enumerate(marked, HEAD + 1):
        counts = Counter(file["answers"].values())
        unlisted = [t("Not on the class list.")] if file["student"] in summary["unlisted"] else []
        comment = sheet.say(file["comment"])
        notes = " ".join(map(sheet.say, [*unlisted, *file["notes"]]))
        # A file that was not marked has no count, rather than a zero.
        figures = [counts[verdict] if counts else None for verdict in get_args(Verdict)]
        rows.append([file["student"], *figures, comment, notes or None, file["file"]])
        lines = max(len(comment) // 60, len(notes) // 40, len(file["file"]) // 26) + 1
        sheet.heights[row] = max(ROW_HEIGHT, 17 * lines + 6)
    blank = [None] * len(VERDICTS)
    rows += ([name, *blank, t("Not handed in"), None, None] for name in summary["missing"])
    verdicts = [word for word, _ in VERDICTS.values()]
    heads = [t("Student"), *verdicts, t("Comment"), t("For the teacher"), t("File")]
    _table(sheet, heads, rows, [190, *[76] * len(VERDICTS), 420, 290, 190])
    sheet.raw.fit_to_pages(1, 0)
    return sheet


def _cells(book: Any, marked: Sequence[MarkedFile], language: Language) -> Sheet:
    sheet = Sheet(book, t("Cell by cell"), language, MINT)
    sheet.heading(t("Cell by cell"), t("A column of red shows what to teach again."), 6, lines=1)
    rows: list[list[Content]] = [
        [file["student"], *(VERDICTS[verdict][0] for verdict in file["answers"].values())]
        for file in marked
        if file["answers"]
    ]
    _table(sheet, [t("Student"), *ANSWER_NAMES], rows, [190, *[70] * len(LINES)])
    for word, tint in VERDICTS.values():
        rule = {"type": "cell", "criteria": "==", "value": f'"{sheet.say(word)}"'}
        look = {"format": book.add_format({"bg_color": tint})}
        sheet.raw.conditional_format(HEAD + 1, 1, HEAD + 1 + len(rows), len(LINES), rule | look)
    return sheet


def _table(
    sheet: Sheet,
    heads: Sequence[Phrase | str],
    rows: Sequence[Sequence[Content]],
    widths: Sequence[int],
    frozen: int = 1,
) -> None:
    sheet.widths(*widths)
    sheet.heights[HEAD] = 2 * ROW_HEIGHT
    for column, head in enumerate(heads):
        sheet.put(HEAD, column, head, "head wrap indent")
    for number, row in enumerate(rows, HEAD + 1):
        for column, content in enumerate(row):
            sheet.put(number, column, content, "ruled wrap indent")
    sheet.raw.freeze_panes(HEAD + 1, frozen)
    sheet.raw.repeat_rows(HEAD)
    sheet.raw.repeat_columns(0, frozen - 1)
    sheet.raw.set_landscape()


def _written(fill: Callable[[Any], list[Sheet]]) -> bytes:
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "default_format_properties": FONT}) as book:
        book.set_properties({"created": CREATED})
        for sheet in fill(book):
            sheet.fix_heights()
    return file.getvalue()

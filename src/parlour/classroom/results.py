"""A room's results as files that a spreadsheet opens rightly with a double click."""

import csv
import io
import unicodedata
from collections.abc import Sequence

from parlour import languages
from parlour.classroom.room import Room
from parlour.classroom.scoreboard import Scoreboard, ScoreLine
from parlour.core.text import Phrase, t

TRUTH_VALUES = {"true", "false", "prawda", "fałsz", "patiess", "aplams"}
# Written out, as Babel's data is too large for the static site. A test holds both against it.
DECIMAL_COMMA = {"lv", "pl"}
MONTHS = (
    "january february march april may june july august september october november december "
    "janvāris februāris marts aprīlis maijs jūnijs jūlijs augusts septembris oktobris novembris "
    "decembris styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik "
    "listopad grudzień stycznia lutego marca kwietnia maja czerwca lipca sierpnia września "
    "października listopada grudnia"
)

Entry = Phrase | str | int | None


def results_table(room: Room, main: Scoreboard, earlier: Sequence[Scoreboard]) -> list[list[Entry]]:
    """Headings, and a row for each member, best first. Earlier series follow on the right."""
    boards = [main, *earlier]
    lines = [{line.number: line for line in board.lines(room)} for board in boards]
    waiting = [member.number for member in room.players] if main.series == room.series else []
    table: list[list[Entry]] = [[t("Place"), t("Name"), t("Score"), *_headings(main)]]
    for board in earlier:
        table[0] += _earlier_headings(board)
    for number in dict.fromkeys([*lines[0], *waiting, *(n for each in lines[1:] for n in each)]):
        row = [c for b, of in zip(boards, lines, strict=True) for c in _cells(b, of.get(number))]
        place, score, *rest = row
        score = 0 if score is None and number in waiting else score
        table.append([place, room.name_of(number) or None, score, *rest])
    return table


def in_words(table: list[list[Entry]], lang_of: str) -> list[list[Entry]]:
    language = languages.language(lang_of)
    return [[c.say(language) if isinstance(c, Phrase) else c for c in row] for row in table]


def as_csv(table: list[list[Entry]], lang_of: str) -> bytes:
    language = languages.language(lang_of)

    def written(cell: Entry) -> str | int | None:
        if isinstance(cell, Phrase):
            return cell.say(language)
        return as_text(cell) if isinstance(cell, str) else cell

    # Excel splits at semicolons wherever the comma is the decimal sign.
    delimiter = ";" if lang_of in DECIMAL_COMMA else ","
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(map(written, row) for row in table)
    # Without the byte order mark, Excel reads the file in the machine's old code page.
    return file.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: Sequence[tuple[Phrase, list[list[Entry]]]], lang_of: str) -> bytes:
    import xlsxwriter  # Only the pool's processes need it.

    language, file = languages.language(lang_of), io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
        for title, table in sheets:
            sheet = book.add_worksheet(title.say(language))
            sheet.set_row(0, 45, heading)
            sheet.set_column(0, len(table[0]), 12)
            names = table[0].index(t("Name"))
            sheet.set_column(names, names, 26)
            sheet.freeze_panes(1, names + 1)
            for row, cells in enumerate(table):
                for column, cell in enumerate(cells):
                    value = cell.say(language) if isinstance(cell, Phrase) else cell
                    if isinstance(value, int):
                        sheet.write_number(row, column, value)
                    elif value and value.startswith("<r>"):
                        # XlsxWriter would take this for its own markup, unless it comes in parts.
                        sheet.write_rich_string(row, column, "<", "r", value[2:])
                    elif value:
                        sheet.write_string(row, column, value)
    return file.getvalue()


def as_text(name: str) -> str:
    """With an apostrophe before a name that a spreadsheet would take for anything else."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(filter(str.isalpha, plain))
    starts_as_word = plain[0].isalpha() or unicodedata.category(plain[0]) == "So"
    has_digits = any(map(str.isdigit, plain))
    is_date = has_digits and len(letters) > 2 and f" {letters}" in f" {MONTHS}"
    return name if starts_as_word and not is_date and plain not in TRUTH_VALUES else f"'{name}"


def _headings(board: Scoreboard) -> list[Phrase]:
    headings: list[Phrase] = []
    for number in _race_rounds(board):
        headings += [
            t("Round {round}: score", round=number),
            t("Round {round}: moves", round=number),
            t("Round {round}: seconds", round=number),
        ]
    return headings


def _earlier_headings(board: Scoreboard) -> list[Phrase]:
    game = board.series
    headings: list[Phrase] = [
        t("Game {game}: place", game=game),
        t("Game {game}: score", game=game),
    ]
    for number in _race_rounds(board):
        headings += [
            t("Game {game} round {round}: score", game=game, round=number),
            t("Game {game} round {round}: moves", game=game, round=number),
            t("Game {game} round {round}: seconds", game=game, round=number),
        ]
    return headings


def _cells(board: Scoreboard, line: ScoreLine | None) -> list[int | None]:
    played = {r.round: (r.score, r.moves, r.seconds) for r in (line.results if line else ())}
    rounds = [cell for n in _race_rounds(board) for cell in played.get(n, (None, None, None))]
    return [*((line.place, line.score) if line else (None, None)), *rounds]


def _race_rounds(board: Scoreboard) -> range:
    return range(1, board.rounds + 1 if board.kind == "race" else 0)

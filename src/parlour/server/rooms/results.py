"""A room's results as a CSV file that a spreadsheet opens rightly with a double click."""

import csv
import io
import unicodedata
from functools import cache

from babel.dates import get_month_names
from babel.numbers import get_decimal_symbol

from parlour import languages
from parlour.server.rooms.room import Member, Room
from parlour.server.rooms.views import places
from parlour.text import Phrase, t

TRUTH_VALUES = {"true", "false", "prawda", "fałsz", "patiess", "aplams"}


def results_csv(room: Room, language_code: str) -> bytes:
    language, place_of = languages.language(language_code), places(room)
    # Excel splits at semicolons wherever the comma is the decimal sign.
    delimiter = ";" if get_decimal_symbol(language_code) == "," else ","
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(heading.say(language) for heading in _headings(room))
    for member in sorted(room.players, key=lambda m: (m.number not in place_of, -room.score_of(m))):
        row = [place_of.get(member.number), as_text(member.name), room.score_of(member)]
        writer.writerow([*row, *_rounds(room, member)])
    # Without the byte order mark, Excel reads the file in the machine's old code page.
    return file.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """With an apostrophe before a name that a spreadsheet would take for anything else."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(filter(str.isalpha, plain))
    starts_as_word = plain[0].isalpha() or unicodedata.category(plain[0]) == "So"
    has_digits = any(map(str.isdigit, plain))
    is_date = has_digits and len(letters) > 2 and any(m.startswith(letters) for m in _months())
    return name if starts_as_word and not is_date and plain not in TRUTH_VALUES else f"'{name}"


@cache
def _months() -> list[str]:
    return [
        month.casefold()
        for code in languages.NAMES
        for context in ("format", "stand-alone")
        for month in get_month_names("wide", context, code).values()
    ]


def _headings(room: Room) -> list[Phrase]:
    headings: list[Phrase] = [t("Place"), t("Name"), t("Score")]
    for number in _race_rounds(room):
        headings += [
            t("Round {round}: score", round=number),
            t("Round {round}: moves", round=number),
            t("Round {round}: seconds", round=number),
        ]
    return headings


def _rounds(room: Room, member: Member) -> list[int | None]:
    played = {result.round: result[1:] for result in member.results}
    return [cell for number in _race_rounds(room) for cell in played.get(number, [None] * 3)]


def _race_rounds(room: Room) -> range:
    """Those that have closed."""
    closed = room.round - (room.status == "playing")
    return range(1, closed + 1 if room.plan.kind == "race" else 0)

"""What must hold of each of our parsers, whatever it is given.

A check passes if the parser refuses with a reason that can be shown, or gives a result that keeps
its promises. `tools.fuzz` and the tests both run these checks.
"""

import io
import json
import math
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

from parlour.core.game import Occasion
from parlour.core.links import tokens
from parlour.core.links.challenge import Challenge
from parlour.core.links.reading import read_all
from parlour.core.play.codes import read_code
from parlour.core.play.names import MAX_NAME, clean_name
from parlour.fields import Board
from parlour.icecream import Rules
from parlour.icecream.coach.rows import read_rows
from parlour.languages import to_json
from parlour.network import from_table
from parlour.network.table import Choices, understand
from parlour.network.table.view import understanding_view
from parlour.refusal import Refusal
from parlour.registry import GAMES
from tools import sample_links

LONGEST_REASON = 400
# It names the faults of up to 100 columns.
LONGEST_TABLE_REASON = 200_000
BOARD = Board.parse("AB.C\nABBC\nAABC\nAAAC")
POOLED, BY_PLACE = Rules.for_level("hard", doubles=True), Rules.for_level("easy")
CHOICES = [
    *[Choices()] * 3,
    Choices(header=0, totals=True, fill=False, decimal=","),
    Choices(header=1, target=("A",), classes=True, keep=("B",)),
]
SHEET = "xl/worksheets/sheet1.xml"


@contextmanager
def may_refuse(longest: int = LONGEST_REASON) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        reason = str(refusal)
        assert reason.isprintable(), ascii(reason)
        assert 0 < len(reason) <= longest, reason


def boards(data: bytes) -> None:
    with may_refuse():
        board = Board.parse(_text(data))
        assert Board.parse(str(board)) == board
        assert 1 <= min(board.width, board.height) <= max(board.width, board.height) <= 16
        assert board.left >= 4 * board.has_move()


def paths(data: bytes) -> None:
    for path in (_text(data).split(","), _json(data)):
        with may_refuse():
            after = BOARD.remove(path)  # type: ignore[arg-type]
            assert isinstance(path, list)
            assert 4 <= BOARD.left - after.left == len(path) <= 12
            assert all("." not in column.rstrip(".") for column in after.columns)


def codes(data: bytes) -> None:
    """A code of flavours; and what is typed to join a room, which is a code and a name."""
    for rules in (POOLED, BY_PLACE):
        for given in (_text(data), _json(data)):
            with may_refuse():
                assert rules.check_code(given) in _legal_codes(rules)
    assert read_code(_text(data)).isprintable()
    with may_refuse():
        name = clean_name(_text(data))
        assert 0 < len(name) <= MAX_NAME
        assert clean_name(name).encode() == name.encode()


def pegs(data: bytes) -> None:
    typed = [row.split(":") for row in _text(data).split(" ")]
    for rules in (POOLED, BY_PLACE):
        for given in (typed, [_json(data)]):
            with may_refuse():
                rows = read_rows(rules, given)
                assert read_rows(rules, rows) == rows
                assert all(len(row.pegs) == 4 and set(row.pegs) <= set("XO.") for row in rows)


def tables(data: bytes) -> None:
    # A changed byte would only break a zip's checksum, so a sheet's XML is fuzzed unpacked.
    file = _workbook_around(data) if data.startswith(b"<row") else data
    with may_refuse(LONGEST_TABLE_REASON):
        found = understand(file, CHOICES[len(data) % len(CHOICES)])
        to_json(understanding_view(found), "pl").encode()
        table = found.table()
        assert len(table.rows) >= 2
        assert all(name and name.isprintable() for name in table.names)
        assert all(len(row) == len(table.names) for row in table.rows)
        assert all(math.isfinite(number) for row in table.rows for number in row)
        assert all(str(note).isprintable() for note in table.notes)
        assert all(len(set(words)) == len(words) for words in table.words.values())
        try:
            lesson = from_table(table, hidden=1, rate=2)
        except Refusal as refusal:
            raise AssertionError("The table was read, but cannot be trained on") from refusal
        assert all(math.isfinite(answer.error) for answer in lesson.answers(lesson.train(1)))


def links(data: bytes) -> None:
    """As a pasted text; and as a link's contents, since a changed letter only breaks a checksum."""
    to_json(read_all(GAMES, tokens.tokens_in(_text(data))), "pl").encode()
    with may_refuse():
        challenge = Challenge.read(GAMES, tokens.wrap(data))
        go, game = challenge.go, challenge.go.game
        to_json([challenge.dare, go.view()], "pl").encode()
        assert 0 <= go.score < 2**31
        assert challenge.game_id("player")
        setup = game.linking().challenge(go.played["setup"], challenge.token, Occasion())
        state = game.start(setup, 0, game.version)
        assert game.is_sound(state)
        assert game.awaited(state) is not None


class Parser(NamedTuple):
    check: Callable[[bytes], None]
    # Good inputs, for a search to start from.
    seeds: list[bytes]


PARSERS = {
    "boards": Parser(boards, [b"AB.C\nABBC\nAABC", b"\xef\xbb\xbfa a\r\n\r\nb b\r\n"]),
    "paths": Parser(paths, [b"a1,b1,b2,a2", b'["d1", " D2", "d3", "d4"]']),
    "codes": Parser(codes, [b"1123", b'"1234"', "cdf-hjk Ģirts e\u0301 \u200d".encode()]),
    "pegs": Parser(pegs, [b"1123:XO.. 1234:ox", b'{"guess": "1234", "pegs": "O.X."}']),
    "links": Parser(
        links,
        [
            tokens.unwrap(sample_links.token_of(sample_links.played(*sample)))
            for sample in sample_links.SAMPLES.values()
        ],
    ),
    "tables": Parser(
        tables,
        [
            b"x,y,target\n0,1,1\n1,0.5,1e-3\n",
            'sep=;\r\nTytuł\r\na;"b c"\r\n1,5;1 234,5\r\n-2;1.234\r\n'.encode("cp1250"),
            b"id,town,size,paid,day,kind\n1,Alfa,50%,$2,2024-01-02,plum\n2,Beta,?,(3),1.2.2024,fig\n"
            b"3,Alfa,7%,TRUE,3/4/24,plum\n4,Alfa,8%,$1,,fig\nTotal,,65%,,,\n",
            b'"x" "y"\n"1"  1.5 2\n"2" 3  4\n"3" 1 1\n"4" 5.5 7\n',
            "a\tb\n1,234\t2\n3.5\t4\n".encode("utf-16"),
            b'<row r="1"><c r="A1" t="inlineStr"><is><t>x</t></is></c><c r="B1" t="str"><v>y</v>'
            b'</c></row><row r="2"><c r="A2"><v>1</v></c><c r="B2"><f>A2</f><v>2.5</v></c></row>'
            b'<row r="3"><c r="A3" t="n"><v>3e2</v></c><c r="B3" s="0"><v>4</v></c></row>',
        ],
    ),
}


def _text(data: bytes) -> str:
    """Bytes that are not UTF-8 become halves of characters, as they do on a command line."""
    return data.decode(errors="surrogateescape")


def _json(data: bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(data)
    return None


@cache
def _legal_codes(rules: Rules) -> frozenset[str]:
    return frozenset(rules.codes())


@cache
def _empty_workbook() -> dict[str, bytes]:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    Workbook(file, {"in_memory": True}).close()
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _workbook_around(rows: bytes) -> bytes:
    parts = _empty_workbook()
    sheet = parts[SHEET].replace(b"<sheetData/>", b"<sheetData>" + rows + b"</sheetData>")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in (parts | {SHEET: sheet}).items():
            archive.writestr(name, content)
    return file.getvalue()

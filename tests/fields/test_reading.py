import pytest

from parlour.fields import Board
from parlour.fields.reading import MAX_BYTES, read_board
from parlour.refusal import Malformed, TooLarge

TEXT = "...A\nB.CA\nBDCA\n"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode() + b"\x1a",
        TEXT.replace("\n", "\r").lower().encode(),
        TEXT.replace("...", "…").encode("cp1252"),
        TEXT.replace("...", "…").replace("D", "\u200bＤ\u00a0").encode(),
        b"# My board\n\n. . . A\nB . C A\nB D C A",
        b"\t...A\t\n\tB.CA\n\tBDCA\n",
        b",,,A\nB,,C,A\nB,D,C,A\n,,,\n",
        b'".";".";".";"A"\n"B";"";"C";"A"\n"B";"D";"C";"A"\n',
        b"sep=;\n;;;A;\nB;;C;A;\nB;D;C;A;\n",
        f"```text\n{TEXT}```".encode(),
        b"\t\t\tA\nB\t\tC\tA\nB\tD\tC\tA\n",
        b" 3  .  .  .  A\n 2  B  .  C  A\n 1  B  D  C  A\n    a  b  c  d\n",
        b'["...A", "B.CA", "BDCA"]',
        b'{"level": 1, "board": ["...A", "B.CA", "BDCA"]}',
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(data):
    assert read_board(data) == Board.parse(TEXT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no rows"),
        (b"AAAA\nAAXA", "Row 2 from the top has “X”"),
        (b"AAAA\nAAA\nAAAA", "Row 2 from the top has length 3"),
        (b"A,A\nA,\x00", "Row 2"),
        (b"A,A\nA,BB\nA,B", "Row 2"),
        (b"\x89PNG\r\n", "Row 1"),
        (b'{"board": [1]}', "list of lines"),
        (b"[" * 9999, "list of lines"),
    ],
)
def test_what_is_no_board_is_refused_with_the_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        read_board(data)


def test_a_huge_file_is_refused():
    with pytest.raises(TooLarge):
        read_board(b" " * (MAX_BYTES + 1))

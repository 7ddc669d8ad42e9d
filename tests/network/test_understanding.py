"""What the reader makes of real tables, what it says of that, and how it is overruled."""

import io
from datetime import date, time

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from parlour.network import Choices, read_table
from parlour.network.table import understand
from parlour.network.table.view import understanding_view
from parlour.refusal import Malformed, TooLarge
from tests.network.test_table import xlsx


def read(data, **choices):
    """In a text, | parts the lines."""
    file = data.replace("|", "\n").encode() if isinstance(data, str) else data
    return read_table(file, Choices(**choices))


def spelt(table):
    return [
        [table.words[c][int(x)] if c in table.words else x for c, x in enumerate(row)]
        for row in table.rows
    ]


def notes(table):
    return " ".join(map(str, table.notes))


def counting(heading, start):
    return f"{heading},z,y" + "".join(f"|{start + n},{n % 3},{n * n % 7}" for n in range(25))


OUTINGS = "0,sun,calm,yes|1,rain,calm,no|2,sun,gale,no|3,sun,calm,yes|4,rain,gale,no|5,sun,calm,yes"
# The file; the names and the first row that it gives; how many rows; a part of its notes.
UNDERSTOOD = [
    ("id,x,y|1,7,0|2,3,0|3,6,1|4,2,1", "x y", [7, 0], 4, "A (id) is left out, as it only numbers"),
    ("x,Lp.,y|7,10,0|3,30,1", "x y", [7, 0], 2, "B (Lp.) is left out"),
    ("1,7,0|2,3,0|3,6,1|4,2,1|5,1,1", "B C", [7, 0], 5, "A is left out"),
    (",x,y|0,1.5,3|1,2.5,5|2,4,8", "x y", [1.5, 3], 3, "A is left out"),
    ('"x" "y"|"1" 1.5 3|"2" 2.5 4', "x y", [1.5, 3], 2, "A is left out"),
    ("x,y|Alfa,1,2|Beta,3,4", "x y", [1, 2], 2, "A is left out"),
    ("id,y|1,7|2,3|3,6", "id y", [1, 7], 3, "stays, as the table’s only input"),
    ("town,y|Alfa,7|Beta,3", "town y", ["Alfa", 7], 2, "stays, as the table’s only input"),
    ("day,y|2024-01-31,7|1.2.2024,3", "day y", [45322, 7], 2, "is read as days"),
    ("day,x,y|2024-01-31,1,7|2024-02-01,5,3", "x y", [1, 7], 2, "holds dates"),
    (
        xlsx([["d", "x", "y"], *([date(2024, 1, n), n * n, 1] for n in (1, 2))]),
        "x y",
        [1, 1],
        2,
        "dates",
    ),
    *[
        (f"{index},sky,wind,go|{OUTINGS}", "sky wind go", ["sun", "calm", "yes"], 6, "2 classes")
        for index in ("", '""')
    ],
    (xlsx([["a", "b"], [1, 2], [3, 5]]), "a b", [1, 2], 2, "B (b) is the target"),
    (
        '1.5   4   20\t"red van"|2.5   6   31\t"old bus"|3.5   8   27\t"new cab"',
        "A B C",
        [1.5, 4, 20],
        3,
        "D is left out",
    ),
    (
        "id,kind,len,wid|901,ill,3.1,0.52|455,well,1.2,0.31|17,ill,2.9,0.6|8,well,1,0.2",
        "kind len wid",
        ["ill", 3.1, 0.52],
        4,
        "B (kind) has only 2 different values. It may be the target",
    ),
    ("age,run|10,4:35|11,4:20|12,1:04:05", "age run", [10, 275], 3, "“4:35” is read as 275"),
    (xlsx([["a", "b"], [1, time(0, 4, 35)], [3, time(0, 5)]]), "a b", [1, 275], 2, "holds times"),
    ("a,y|12.5 p,1|13,0|14 be,1|: c,", "a y", [12.5, 1], 3, "“12.5 p” is read as 12.5"),
    ("0,1,2|50,60,1|70,80,0", "0 1 2", [50, 60, 1], 2, "Row 1 is taken as the header"),
    (",0,1|0,5,6|1,7,9", "0 1", [5, 6], 2, "Row 1 is taken as the header"),
    ("0,1,2|1,2,3|2,0,5", "A B C", [0, 1, 2], 3, "Row 1 is taken as an example"),
    ("2022,2023,2024|5,6,7|8,3,1", "2022 2023 2024", [5, 6, 7], 2, "taken as the header"),
    ("Size,2023,2024|1,5,6|3,8,9", "Size 2023 2024", [1, 5, 6], 2, "taken as the header"),
    (xlsx([["Town", 2023, 2024], ["A", 5, 6], ["B", 8, 9]]), "2023 2024", [5, 6], 2, "the header"),
    ("x,y|1,5|2,3|7,1|10,9", "x y", [1, 5], 3, "sums up others, and is left out: row 5"),
    ("n;x;y|a;1;5|b;2;3|Razem;3;", "x y", [1, 5], 2, "left out: row 4"),
    ("x,y|1,5|2,3|Total,8", "x y", [1, 5], 2, "left out: row 4"),
    ("x,y|21,12|6,2|5,2|4,2|3,2|2,2|1,2", "x y", [6, 2], 6, "left out: row 2"),
    ("x,y|1,5|2,3|7,1|Min,1|Max,5", "x y", [1, 5], 3, "left out: rows 5 and 6"),
    ("n,x,y|Ann,1,5|Bo,2,3|Cy,7,1|Max,4,4", "x y", [1, 5], 4, "A (n) is left out"),
    (
        "n,x,y|a,1,5|b,2,3|East total,3,8|c,7,1|d,2,2|West total,9,3|Grand total,12,11",
        "x y",
        [1, 5],
        4,
        "left out: rows 4, 7 and 8",
    ),
    ("x,y,z|Spring|1,2,4|3,5,1|Autumn|4,4,2|6,1,1", "x y z", [1, 2, 4], 4, "left out: 2 and 5"),
    ("Year,2024|Shop,Riga|a,b,c|1,2,5|3,5,1", "a b c", [1, 2, 5], 2, "left out: rows 1 and 2"),
    ("a\tb|1\t\t2|3\t5", "a b", [1, 2], 2, "Doubled tabs are read as one"),
    ('"x,y"|"1.5,2"|"3,5"', "x y", [1.5, 2], 2, "is split at “,”"),
    (xlsx([["x,y"], ["1.5,2"], ["3,5"]]), "x y", [1.5, 2], 2, "is split at “,”"),
    ("sign,y|+,1|-,2|+,3|-,5", "sign y", ["+", 1], 4, "+ as 0"),
    ("aura,y|brak,1|duża,2|brak,3|duża,1", "aura y", ["brak", 1], 4, "brak as 0"),
    ("month,y|2024-01,7|2024-02,3", "month y", [45292, 7], 2, "is read as days"),
    ("x,y|1,2|5,2|3,2", "x y", [1, 2], 3, "there is nothing to learn"),
    ("x,shop,y|1,Riga,2|5,Riga,3|3,Riga,9", "x y", [1, 2], 3, "it has only one word"),
    ("a,1,2,3,5,7,1|b,4,2,1,5,3,9", "B C D E F G", [1, 2, 3, 5, 7, 1], 2, "far more columns"),
    (counting("k", 1001), "z y", [0, 0], 25, "A (k) is left out, as it only numbers"),
    (counting("deg", 15), "deg z y", [15, 0, 0], 25, "A (deg) looks like an identifier"),
    ("z,order no,y|0,11,0|1,18,1|2,39,4|0,74,2|1,9,2", "z order_no y", [0, 11, 0], 5, "identifier"),
    (
        "size,kind|1.2,plum|7.5,melon|1.4,plum",
        "size kind",
        [1.2, "plum"],
        3,
        "2 classes: melon and plum",
    ),
    ("x,y|1,fig|2,plum|3,plum|4,Plum.", "x y", [1, "fig"], 4, "“Plum.” read as “plum”"),
    ("x,y|1,Yes|2,no |3,yes|4,Yes", "x y", [1, "Yes"], 4, "2 classes: no and Yes"),
    (
        "sky,play|sun,no|rain,yes|sun,no|rain,no",
        "sky play",
        ["sun", "no"],
        4,
        "sun as 1, and rain as 0",
    ),
    ("doors,y" + "|2,1|4,5|5more,7" * 3, "doors y", ["2", 1], 9, "its words: 2, 4 and 5more"),
    ("town;x;y|Alfa;1;2|Beta;3;4", "x y", [1, 2], 2, "A (town) is left out"),
    (
        "x,y,notes|1,2,ok|3,4,ok|5,7,ok",
        "x y",
        [1, 2],
        3,
        "C (notes) is left out, as it holds remarks",
    ),
    ("x,y,why|1,2,a slip|3,4,wet day|5,7,late", "x y", [1, 2], 3, "B (y) is the target"),
    ("x,z,y|1,,2|3,,4|5,1,7", "x y", [1, 2], 3, "B (z) is left out, as it is mostly empty"),
    *[
        (f"x,y|1,0|{gap},1|3,1|4,0", "x y", [1, 0], 4, "A (x) has 1 gap, filled with")
        for gap in ("?", "NA", "", "nan", "#DIV/0!", "–", ":", "None", "brak")
    ],
    ("x,y|n/a,n/a|1,2|3|5,6", "x y", [1, 2], 2, "rows 2 and 4"),
    ("x\ty\tz|1\t\t2|3\t4\t5|6\t7\t9", "x y z", [1, 4, 2], 3, "B (y) has 1 gap"),
    ("a b  kind|1.5  big plum|3  fig|4  fig", "a_b kind", [1.5, "big plum"], 3, "2 classes"),
    ("a,y|TRUE,1|false,0", "a y", [1, 1], 2, "true as 1"),
    (xlsx([["a", "y"], [True, 1], [False, 0]]), "a y", [1, 1], 2, "true as 1"),
    ("a,y|50%,1|2.5 %,0", "a y", [0.5, 1], 2, "per cent"),
    ("a;y|1 250,00 zł;1|15,50 zł;0", "a y", [1250, 1], 2, "without zł"),
    ('a,y|"($1,250.50)",1|$3,0', "a y", [-1250.5, 1], 2, "without $"),
    ("a,y|2 kg,1|3.5 kg,0", "a y", [2, 1], 2, "without kg"),
    ('a,y|"125,000",1|900,0', "a y", [125_000, 1], 2, "“125,000” is read as 125000"),
    ("x,y" + "|1,1|5,2|9,3" * 2, "x y", [1, 1], 6, "They may be classes"),
    (xlsx([["a", "b"], [1, 2], [3, 4]], [[5, 6], [7, 8]]), "a b", [1, 2], 2, "the sheet “Sheet”"),
]


@pytest.mark.parametrize(
    ("data", "names", "first", "count", "note"),
    UNDERSTOOD,
    ids=lambda v: v[:20] if isinstance(v, str) else "",
)
def test_a_table_is_understood_and_the_notes_say_how(data, names, first, count, note):
    table = read(data)
    assert table.names == [name.replace("_", " ") for name in names.split()]
    assert (spelt(table)[0], len(table.rows)) == (first, count)
    assert note in notes(table)


@pytest.mark.parametrize(
    "text",
    [
        "year,x,y|" + "|".join(f"{1990 + n},{n * n % 7},{n * n % 31}" for n in range(25)),
        "x,y|1,7|2,3|3,6|4,9|5,1",
        "hours,sleep,mark|1,8,50|2,6,65|3,7,61",
        "a,b,sum|0,0,0|0,1,1|1,0,1|1,1,2",
        "a,b|1,2|2,4|3,6",
        "t,s|0,0|5,10|10,20|15,30",
        "n,y|1,1|2,1|3,1|4,3",
        "1.5  2  0|3.5  4  1",
    ],
)
def test_what_only_resembles_a_fault_is_left_alone(text):
    table = read(text)
    rows = [line.replace(",", " ").split() for line in text.split("|") if line[0].isdigit()]
    assert (table.rows, table.notes) == ([list(map(float, row)) for row in rows], [])


@pytest.mark.parametrize(
    ("data", "choices", "rows"),
    [
        ("id,x,y|1,7,0|2,3,1", {"keep": ("id",)}, [[1, 7, 0], [2, 3, 1]]),
        ("a,b,c|1,7,0|5,3,1", {"target": ("a",), "ignore": ("C",)}, [[7, 1], [3, 5]]),
        ("B,A,c|1,7,0|5,3,1", {"target": ("A",), "ignore": ("$A",)}, [[0, 7], [1, 3]]),
        ("x,y|1,10|2,9", {"classes": True}, [[1, "10"], [2, "9"]]),
        ("0,1,2|50,60,1|70,80,0", {"header": 0}, [[0, 1, 2], [50, 60, 1], [70, 80, 0]]),
        ("5,6|1,2|3,4", {"header": 1}, [[1, 2], [3, 4]]),
        ("x,y|cm,kg|1,2|3,4", {"header": 1}, [[1, 2], [3, 4]]),
        ("x,y|1,5|2,3|7,1|10,9", {"totals": True}, [[1, 5], [2, 3], [7, 1], [10, 9]]),
        (
            "x,w,y|1,a,0|?,a,1|3,,1|9,a,|3,b,0",
            {},
            [[1, "a", 0], [3, "a", 1], [3, "a", 1], [3, "b", 0]],
        ),
        ("x,y|1,0|?,1|3,1", {"fill": False}, [[1, 0], [3, 1]]),
        ("x;y|1.234;1|5;0", {"decimal": ","}, [[1234, 1], [5, 0]]),
        ("x,z,y|1,oops,0|3,4,1|5,6,1", {"ignore": ("z",)}, [[1, 0], [3, 1], [5, 1]]),
        (
            "w,y|³a,1|³a,2|b,3".replace("|", "\n").encode("cp1252"),
            {"encoding": "cp1252"},
            [["³a", 1], ["³a", 2], ["b", 3]],
        ),
        (xlsx([[1, 2], [3, 4]], [[5, 6], [7, 8]]), {"sheet": "Sheet1"}, [[5, 6], [7, 8]]),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_the_learner_overrules(data, choices, rows):
    assert spelt(read(data, **choices)) == rows


@pytest.mark.parametrize(
    "text", ["My data|a\tb|1\t2|3\t5", "1st,5 km|1,2|3,5", "2006,1992|2020,2023"]
)
def test_a_title_or_a_heading_with_digits_misleads_nothing(text):
    assert len(read(text).rows) == 2


def test_inputs_that_give_the_answer_away_or_identify_are_pointed_out():
    lines = (
        f"{7000 * n * n + 10_001},{n % 5},{'ab'[n % 3 > 0]},{int(n % 3 > 0)}" for n in range(30)
    )
    warned = [(note.value, note.choice) for note in read("|".join(lines)).notes if note.choice]
    assert warned == [("A", "ignore"), ("C", "ignore")]
    lines = (f"{n * n % 11},{n * 1.8 + 32},{n}" for n in range(12))
    assert "B gives the answer away" in notes(read("|".join(lines)))


@pytest.mark.parametrize("stored", ["", " "])
def test_formulas_filled_down_that_give_nothing_end_the_table(stored):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["x", 1, 5])
        sheet.write_string(0, 1, "y")
        for row, value in enumerate([2, 10, *[stored] * 50], 1):
            sheet.write_formula(row, 1, f'=IF(A{row + 1}="","",2*A{row + 1})', None, value)
    table = read(file.getvalue(), target=("y",))
    assert (table.rows, table.notes) == ([[1, 2], [5, 10]], [])


def test_a_cell_merged_over_rows_counts_in_each():
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_string("A1", "kind")
        sheet.merge_range("A2:A3", "fig")
        sheet.merge_range("A4:A5", "plum")
        sheet.write_column("B1", ["y", 2, 5, 1, 9])
    assert spelt(read(file.getvalue())) == [["fig", 2], ["fig", 5], ["plum", 1], ["plum", 9]]


@pytest.mark.parametrize("text", ['[{"x":1,"y":2},|{"x":3,"y":5}]', "<html><table>1,2|3,4|5,7"])
def test_the_commas_of_another_format_make_no_table(text):
    with pytest.raises(Malformed, match="cannot be read as a table"):
        read(text)


def test_a_table_with_too_many_inputs_is_told_which_columns_to_leave_out():
    kinds = [20, 3, 19, 18, 17, 16]
    text = "|".join(",".join([*(f"w{n % k}x" for k in kinds), str(n % 7)]) for n in range(40))
    with pytest.raises(TooLarge, match=r"make 93 inputs.*leave out these: A and C"):
        read(text, header=0)
    assert len(read(text, header=0, ignore=("A", "C")).names) == 5


def test_one_column_of_decimal_commas_is_not_split():
    with pytest.raises(Malformed, match="column"):
        read('weight|"1,5"|"3,25"|"2,5"')


PUPILS = "Ada,12,51|Ben,17,64|Cy,9,40|Di,20,77|Ed,14,58|Flo,11,46"


@pytest.mark.parametrize(
    ("above", "below", "note"),
    [
        ("", "|Average,13.8,56|St. dev.,4.1,13.3", "rows 8 and 9"),
        ("", "|Class average,13.8,56|Range,11,37", "rows 8 and 9"),
        *[("", f"|{row}", "row 8") for row in ("Count,6,6", "Max,20,77", "SD,4.1,13.3")],
        ("Average,13.8,56|", "", "row 2"),
        ("Max points,20,100|", "", "Row 2 holds the full marks"),
        ("Points possible,20,100|", "|Lowest,9,40|Highest,20,77", "Row 2 holds the full marks"),
    ],
)
def test_a_row_about_the_others_is_no_example(above, below, note):
    text = f"pupil,test,exam|{above}{PUPILS}{below}"
    assert read(text).rows == read(f"pupil,test,exam|{PUPILS}").rows
    assert note in notes(read(text))
    assert len(read(text, totals=True).rows) == text.count("|")


def test_a_boy_called_max_is_an_example():
    assert len(read(f"pupil,test,exam|Max,20,60|{PUPILS}|Min,9,44").rows) == 8


@pytest.mark.parametrize(
    ("words", "classes", "note"),
    [
        ("no No no yes Yes yes", "no yes", "“No” read as “no”"),
        ("jā Jā nē Nē", "jā nē", "“Nē” read as “nē”"),
        ("m M f F", "f m", "“M” read as “m”"),
        ("Aa aa AA", "AA Aa aa", "keeps AA, Aa and aa apart"),
        ("AaBb aabb", "AaBb aabb", "apart"),
        ("A a", "A a", "apart"),
    ],
)
def test_capitals_tell_only_genes_apart(words, classes, note):
    table = read("x,y" + "".join(f"|{n % 5},{w}" for n, w in enumerate(words.split() * 3)))
    assert table.words[1] == classes.split()
    assert note in notes(table)


@pytest.mark.parametrize("odd", ["1.62 m", "1.62", "tall"])
@pytest.mark.parametrize("row", [2, 12])
def test_one_cell_without_the_columns_unit_is_named(odd, row):
    heights = [f"{150 + n} cm" for n in range(10)]
    heights.insert(row - 2, odd)
    with pytest.raises(Malformed, match=rf"^Row {row}, column A \(height\): “{odd}”[^:]*$"):
        read("height,age" + "".join(f"|{cell},{n % 4}" for n, cell in enumerate(heights)))


def test_a_doubt_about_the_decimal_mark_is_told_once_with_its_remedy():
    data = b"a;b;y\n30;1.000;100.000\n37;2.037;111.050\n44;3.074;122.100"
    view = understanding_view(understand(data, Choices()))
    assert view["doubtful"]
    assert str(view["problem"]).count("may be a decimal") == 1
    assert "Decimal mark menu, or --decimal" in str(view["problem"])


def test_a_header_in_doubt_is_not_shown_as_chosen():
    data = b"height,weight\ncm,kg\n150,50\n153,55\n156,52"
    views = [understanding_view(understand(data, Choices(header=row))) for row in (None, 2)]
    assert [(view["header"], view["examples"]) for view in views] == [(None, 0), (2, 3)]


def test_a_title_that_is_dropped_gets_a_note():
    assert "row 1, which starts with “Apples”" in notes(read("Apples;|;|x;y|1;5|4;2|3;3"))


def test_one_message_lists_every_place():
    doubtful = "|".join(
        f"{n}.234;{'oops' if n == 9 else 1}" if n % 2 else "5;1" for n in range(1, 30)
    )
    with pytest.raises(Malformed) as refusal:
        read("x;y|" + doubtful)
    message = str(refusal.value)
    assert "Row 10, column B (y): “oops”" in message
    assert "Row 2, column A" in message
    assert "rows: 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28 and 30." in message
    assert "Correct or empty" in message


@given(
    st.lists(
        st.tuples(st.integers(-99, 99), st.sampled_from(["red", "dark blue"]), st.booleans()),
        max_size=8,
    ),
    st.sampled_from([",", ";", "\t"]),
)
def test_words_come_back_and_only_rows_with_gaps_are_dropped(drawn, separator):
    rows = [(1, "red", False), (7, "dark blue", False)] * 4 + drawn
    lines = [["x", "kind"], *(["NA" if gap else str(x), word] for x, word, gap in rows)]
    table = read("|".join(map(separator.join, lines)), totals=True, fill=False)
    assert spelt(table) == [[x, word] for x, word, gap in rows if not gap]

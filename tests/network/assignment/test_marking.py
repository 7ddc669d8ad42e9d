"""Workbooks that were filled in, and then calculated and saved by real spreadsheet programs."""

import json
import re
import zipfile
from io import BytesIO
from string import ascii_uppercase

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.text import ENGLISH
from parlour.languages import to_json
from parlour.network import first_lesson
from parlour.network.assignment import jobs, questions, workbooks
from parlour.network.assignment.marking import mark, marks_of, papers_of
from parlour.network.assignment.returned import Returned
from parlour.network.assignment.students import students_of
from parlour.network.assignment.summary import summary_of
from parlour.network.workbook import write_workbook
from parlour.refusal import TooLarge
from tests.support.commands import run_parlour
from tests.support.servers import refusal
from tests.support.students import (
    by_gnumeric,
    by_libreoffice,
    cells_by_symbol,
    edited_in_libreoffice,
    filled,
    saved,
)

SEED = 7
SHEET = "xl/worksheets/sheet1.xml"
ADA = workbooks.exercise("Ada", SEED, ENGLISH)
RIGHT = questions.worked_out(questions.givens_of("Ada", SEED))
NOTHING = dict.fromkeys(questions.ANSWER_NAMES)
# What Ada types, the one cell that is charged for it, and its cause.
SLIPS = {
    "added": ({"w5′": "=w5+η*∂E/∂w5"}, "new_weight_5", "step is added"),
    "no rate": ({"w1′": "=w1-∂E/∂w1"}, "new_weight_1", "learning rate is left out"),
    "swapped": ({"∂E/∂o1": "=t1-o1"}, "gradient_o1", "opposite"),
    "no minus": ({"h1": "=1/(1+exp(net h1))"}, "value_h1", "EXP needs a minus"),
    "no bias": ({"net h2": "=i1*w3+i2*w4"}, "sum_h2", "bias is left out"),
    "no half": ({"E2": "=(t2-o2)^2"}, "error_o2", "half is left out"),
    "early": ({"∂E/∂h1": "=δo1*w5′+δo2*w7′"}, "gradient_h1", "too early"),
    "one early": ({"∂E/∂h2": "=δo1*w6′+δo2*w8"}, "gradient_h2", "too early"),
    "wrong cell": ({"∂E/∂w2": "=δh1*i1"}, "gradient_w2", "i1 is used in place of i2"),
    "symbols": ({"net h1": "=I1*W1+I2*W2+B1"}, "sum_h1", "Click their cells"),
    "error": ({"net h1": "=i1/0"}, "sum_h1", "text or an error"),
    "text": ({"o2": "about half"}, "value_o2", "text or an error"),
    "typed wrongly": ({"o1": 0.123}, "value_o1", "should be o1 = 1 / (1 + exp(−net o1))"),
    "circular": ({"E": "=E"}, "error_before", "its own cell"),
    "no such name": ({"E": "=first_error+E2"}, "error_before", "Click their cells"),
    "rounded slip": ({"w1′": "=ROUND(w1-∂E/∂w1,3)"}, "new_weight_1", "rate is left out"),
    "unmoved": ({"w1′": "=ROUND(w1,2)"}, "new_weight_1", "should be w1′ = w1 − η × ∂E/∂w1"),
}
SOUND = {
    "printed": {},
    "by name": {"w2′": "=weight_2-learning_rate*∂E/∂w2"},
    "by function": {"E": "=SUM(E1:E2)", "E1": "=POWER(o1-t1,2)/2"},
    "guarded": {"h1": '=IF(net h1="","",1/(1+2.718281828^-net h1))'},
    "given typed in": {"w1′": f"=w1-{RIGHT['η']}*∂E/∂w1"},
    "rounded": {"h1": "=ROUND(1/(1+exp(-net h1)),4)"},
}
TYPED = {
    "number": {"E": RIGHT["E"]},
    "short number": {"E": round(RIGHT["E"], 4)},
    "constant": {"E": f"={RIGHT['E']:.9f}"},
    "arithmetic": {"E": f"={RIGHT['E1']}+{RIGHT['E2']}"},
    "half typed": {"E": f"={RIGHT['E1']:.9f}+E2"},
}
UNJUDGED = {"rare function": {"E": "=SUBTOTAL(9,E1:E2)"}, "backwards": {"E": "=E1+∂E/∂o2^2/2"}}

MIXED = SLIPS["early"][0] | {"E": RIGHT["E"], "w8′": None}
EDITS = {
    "rearranged": """
        sheet.Rows.insertByIndex(40, 2)
        sheet.Rows.insertByIndex(7, 1)
        sheet.Rows.insertByIndex(0, 3)
        sheet.Columns.insertByIndex(3, 1)
        sheet.Name = "Ada's work"
        book.Sheets.insertNewByName("Notes", 0)""",
    "in a copy": """
        book.Sheets.copyByName(sheet.Name, "Copy", 1)
        sheet.getCellRangeByName("D13:D99").clearContents(23)""",
    "with a blank copy": """
        book.Sheets.copyByName(sheet.Name, "Copy", 1)
        book.Sheets.getByName("Copy").getCellRangeByName("D13:D99").clearContents(23)""",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    books = {name: filled(ADA, instead) for name, instead in (SOUND | TYPED | UNJUDGED).items()}
    books |= {name: filled(ADA, instead) for name, (instead, *_) in SLIPS.items()}
    for name, aside in ("aside", "=error_o1+error_o2"), ("typed aside", RIGHT["E"]):
        books[name] = filled(ADA, {"E": "='My sums'!$B$2"})
        books[name].create_sheet("My sums", 0)["B2"] = aside
    books["moved"] = filled(ADA, move_down=3)
    one_go = "=w5-η*(o1-t1)*o1*(1-o1)*h1"
    forward = {"net h1", "h1", "net h2", "h2", "net o1", "o1"}
    books["in one go"] = filled(
        ADA, {s: None for s in NOTHING if s not in forward} | {"w5′": one_go}
    )
    books["changed"] = filled(ADA, {"w3": 0.5, "η": 1})
    bo = workbooks.exercise("Bo", SEED, ENGLISH)
    books["Bo"] = filled(bo)
    books["pasted"] = filled(bo, dict(questions.givens_of("Ada", SEED)))
    books["signed"] = filled(ADA)
    books["signed"].active["K1"] = "Cy"
    books["gap"] = filled(ADA, {"h1": None})
    books["gap and slip"] = filled(ADA, {"h1": None, "∂E/∂w5": "=δo2*h1"})
    books |= {name: filled(ADA, MIXED) for name in EDITS}
    folder = tmp_path_factory.mktemp("class")
    return by_libreoffice(books, folder) | edited_in_libreoffice(EDITS, folder)


def marked(content, seed=SEED):
    [only] = mark([Returned("work.xlsx", content)], seed)
    return only


def others(marks):
    return {name: verdict for name, verdict in marks["answers"].items() if verdict != "right"}


def notes(marks):
    return " ".join(map(str, marks["notes"]))


def zipped(members, **options):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, **options) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unzipped(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("name", [*SOUND, "aside", "moved"])
def test_any_sound_working_gets_full_marks(files, name):
    marks = marked(files[name])
    assert (others(marks), marks["right"], marks["of"]) == ({}, 39, 39)
    assert (marks["student"], marks["notes"]) == ("Ada", [])


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_charged_once_and_explained(files, name):
    (_, cell, cause), marks = SLIPS[name], marked(files[name])
    assert (others(marks), marks["first_mistake"]) == ({cell: "wrong"}, cell)
    assert cause in str(marks["comment"])


@pytest.mark.parametrize("name", [*TYPED, "typed aside"])
def test_a_right_number_with_no_working_is_typed(files, name):
    assert others(marked(files[name])) == {"error_before": "typed"}


@pytest.mark.parametrize("name", UNJUDGED)
def test_a_formula_that_cannot_be_judged_is_named_and_not_counted(files, tmp_path, name):
    marks = marked(files[name])
    assert (others(marks), marks["right"]) == ({"error_before": "unjudged"}, 38)
    cell = cells_by_symbol(filled(ADA).active)["E"].coordinate
    assert notes(marks) == f"Not judged, and not counted. Check by hand: {cell}."
    (tmp_path / "Ada.xlsx").write_bytes(files[name])
    assert f"by hand: {cell}." in run_parlour("network", "mark", tmp_path / "Ada.xlsx").stdout
    summary, cells = openpyxl.load_workbook(tmp_path / "Ada-marks.xlsx")
    row = dict(zip(*summary.iter_rows(min_row=3, values_only=True), strict=True))
    assert (row["right"], row["not judged"], row["For the teacher"]) == (38, 1, notes(marks))
    assert "not judged" in [cell.value for cell in cells[4]]


def test_a_workbook_that_was_never_calculated_is_marked():
    assert others(marked(saved(filled(ADA, SLIPS["added"][0])))) == {"new_weight_5": "wrong"}


def test_formulas_that_were_filled_down_are_judged_each_in_its_place():
    """Excel and Google Sheets store only the first of them."""
    book = filled(ADA)
    cells = {symbol: cell.coordinate for symbol, cell in cells_by_symbol(book.active).items()}
    first = book.active[cells["h1"]].value[1:]
    parts = unzipped(saved(book))
    xml = parts[SHEET].decode()
    for symbol in "h1", "h2", "∂E/∂o1":
        shared = f'<f t="shared" si="0">{first if symbol == "h1" else ""}</f>'
        xml, found = re.subn(f'(<c r="{cells[symbol]}"[^>]*>)<f>[^<]*</f>', rf"\1{shared}", xml)
        assert found == 1
    assert others(marked(zipped(parts | {SHEET: xml}))) == {"gradient_o1": "wrong"}


def test_a_formula_may_skip_cells(files):
    marks = marked(files["in one go"])
    assert (marks["answers"]["new_weight_5"], marks["right"]) == ("right", 7)
    assert set(others(marks).values()) == {"empty"}
    assert set(marked(ADA)["answers"].values()) == {"empty"}


def test_a_gap_is_not_charged_again_in_the_formulas_that_point_at_it(files):
    assert others(marked(files["gap"])) == {"value_h1": "empty"}
    # Both formulas give 0, but this one names a wrong cell.
    assert others(marked(files["gap and slip"])) == {"value_h1": "empty", "gradient_w5": "wrong"}


@pytest.mark.parametrize("name", EDITS)
def test_work_that_was_moved_about_marks_alike_from_both_programs(files, tmp_path, name):
    slip = cells_by_symbol(filled(ADA).active)["∂E/∂h1"]
    cell = (slip.offset(6, 1) if name == "rearranged" else slip).coordinate
    for content in (files[name], by_gnumeric(files[name], tmp_path)):
        marks = marked(content)
        assert others(marks) == {
            "gradient_h1": "wrong",
            "error_before": "typed",
            "new_weight_8": "empty",
        }
        assert (marks["notes"], f"mistake is in {cell}," in str(marks["comment"])) == ([], True)


def test_changed_givens_and_copies_are_pointed_out(files):
    def together(*names):
        return {m["file"]: m for m in mark(Returned(name, files[name]) for name in names)}

    assert notes(marked(files["changed"])).startswith("Changed givens: η and w3.")
    assert [m["notes"] for m in together("printed", "Bo").values()] == [[], []]
    marks = together("printed", "signed", "pasted")
    assert notes(marks["printed"]) == "A copy of the same workbook came in as signed."
    assert marks["signed"]["student"] == "Cy"
    assert "made for “Ada”" in notes(marks["signed"])
    assert "The givens are those of “Ada”" in notes(marks["pasted"])


def test_a_workbook_of_another_set_is_marked_by_its_own_numbers(files):
    marks = marked(files["printed"], seed=8)
    assert (marks["right"], notes(marks)) == (39, "This workbook is from set 7, not from set 8.")


def test_files_that_cannot_be_marked_are_named_and_the_rest_are_marked(files):
    bomb = zipped({"xl/worksheets/sheet1.xml": b" " * 30_000_000})
    remedies = {
        "lesson.xlsx": (write_workbook(first_lesson(), 3), "the lesson’s workbook"),
        "cut.xlsx": (files["printed"][:3000], "Ask for it again"),
        "empty.xlsx": (b"", "Ask for it again"),
        "old.xls": (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as plain xlsx"),
        "other.xlsx": (saved(openpyxl.Workbook()), "no workbook of a class set"),
        "wordy.xlsx": (saved(filled(ADA, dict.fromkeys(NOTHING, "=1" + "+Z9" * 500))), "too large"),
        "huge.xlsx": (bomb, "too large"),
    }
    litter = {"__MACOSX/._Bo.xlsx": b"x", "a/.DS_Store": b"x", "~$Bo.xlsx": b"x", "a/": b""}
    members = {name: content for name, (content, _) in remedies.items()}
    packed = zipped(members | litter | {"Bo.zip": zipped({"Żak_12/renamed": files["Bo"]})})
    first, *rest = mark([Returned("class.ZIP", packed), Returned("late.zip", packed[:50])])
    assert (first["file"], first["student"], first["right"]) == ("Żak_12/renamed", "Bo", 39)
    said = {each["file"]: str(each["comment"]) for each in rest if not each["answers"]}
    assert "damaged" in said.pop("late.zip")
    assert said.keys() == remedies.keys()
    assert [name for name, (_, remedy) in remedies.items() if remedy not in said[name]] == []


def as_google_writes(sheet):
    """With a style on each cell of 1,000 rows and 26 columns."""
    xml = sheet.decode()
    rows = []
    for n in range(1, 1001):
        row = (
            re.search(f'<row r="{n}"[^>]*(?<!/)>(.*?)</row>', xml)
            if f'<row r="{n}"' in xml
            else None
        )
        held = {
            c[1]: c[0]
            for c in re.finditer(r'<c r="(\w+)"[^>]*?(/>|>.*?</c>)', row[1] if row else "")
        }
        cells = (held.get(f"{c}{n}", f'<c r="{c}{n}" s="1"/>') for c in ascii_uppercase)
        rows.append(f'<row r="{n}" ht="15.75" customHeight="1">{"".join(cells)}</row>')
    return re.sub("(?<=<sheetData>).*(?=</sheetData>)", lambda _: "".join(rows), xml)


@pytest.mark.parametrize(
    ("sheets", "comment"),
    [(20, "Every formula is right"), pytest.param(21, "too large", marks=pytest.mark.release)],
)
def test_the_sheet_may_stand_twenty_times_in_a_workbook(sheets, comment):
    book = filled(ADA)
    for _ in range(sheets - 1):
        book.copy_worksheet(book.active)
    parts = unzipped(saved(book))
    padded = as_google_writes(parts[SHEET])
    assert padded.count("<c ") == 26_000
    parts |= {name: padded for name in parts if name.startswith("xl/worksheets/sheet")}
    assert comment in str(marked(zipped(parts))["comment"])


def test_a_long_lesson_is_told_for_a_lesson_and_not_for_too_large(tmp_path):
    (tmp_path / "lesson.xlsx").write_bytes(write_workbook(first_lesson(), 10_000))
    [only] = json.loads(run_parlour("network", "mark", tmp_path, "--json").stdout)
    assert only["comment"].startswith("This is the lesson’s workbook")


def test_a_late_file_joins_those_that_were_marked_before(files):
    def sent(named, earlier=()):
        contents = json.dumps([[name, len(content)] for name, content in named.items()])
        papers = "\n".join(each["paper"] for each in earlier)
        return jobs.marks(
            jobs.MarkingJob(b"".join([f"{contents}\n".encode(), *named.values(), papers.encode()])),
            "en",
        )

    first = {"work": files["added"], "cut": b"", "pasted": files["pasted"]}
    late = {"copy": files["signed"]}
    assert to_json(sent(late, sent(first)), "pl") == to_json(sent(first | late), "pl")
    mended = sent({"work": files["printed"], "cut": files["Bo"]}, sent(first))
    assert [(each["file"], each["right"]) for each in mended] == [
        ("work", 39),
        ("cut", 39),
        ("pasted", 39),
    ]
    namesakes = sent({"work": files["Bo"]}, sent({"work": files["added"]}))
    assert [each["student"] for each in namesakes] == ["Ada", "Bo"]


def test_too_much_is_refused_before_any_workbook_is_opened(monkeypatch):
    monkeypatch.delattr("parlour.network.assignment.papers.Submission")
    with pytest.raises(TooLarge, match="At most 200 files"):
        mark([Returned("a.zip", zipped({f"{n}.xlsx": b"" for n in range(201)}))])
    half = zipped({f"{n}.xlsx": b"" for n in range(101)})
    with pytest.raises(TooLarge, match="At most 200 files"):
        mark([Returned("a.zip", zipped({"b.zip": half, "c.zip": half}))])
    swollen = zipped({"sheet.xml": bytes(4_000_000)})
    with pytest.raises(TooLarge, match="more than 100 MB"):
        mark([Returned("a.zip", zipped({f"{n}.xlsx": swollen for n in range(26)}))])


@settings(max_examples=30)
@given(st.sampled_from(["sheet1.xml", "workbook.xml", "Strings.xml"]), st.data())
def test_a_spoilt_workbook_never_stops_the_marking(files, part, data):
    parts = unzipped(files["printed"])
    name = next(name for name in parts if name.endswith(part))
    pieces = parts[name].split(b">")
    texts = [n for n, piece in enumerate(pieces) if not piece.startswith(b"<") and b"<" in piece]
    spoilt = st.sampled_from(
        [b"", b"1e999", b"nan", b"-1e308", b"#REF!", b"'a'!ZZZ9", b"D15", b"0"]
    )
    for n in data.draw(st.lists(st.sampled_from(texts), min_size=1, max_size=20)):
        pieces[n] = data.draw(spoilt) + pieces[n][pieces[n].index(b"<") :]
    assert str(marked(zipped(parts | {name: b">".join(pieces)}))["comment"])


def test_the_marks_come_as_one_workbook_with_names_as_text(files):
    papers = papers_of([Returned("=A1.xlsx", files["added"]), Returned("cut.xlsx", b"")])
    marks, whole = marks_of(papers), summary_of(papers, students_of(["Ada", "=Bo"]), "en")
    summary, cells, hardest = openpyxl.load_workbook(
        BytesIO(workbooks.marks(marks, whole, ENGLISH))
    )
    assert hardest["A2"].value == str(whole["hardest"][0])
    ada, cut, bo = summary.iter_rows(min_row=4, values_only=True)
    assert ada == ("Ada", 38, 1, 0, 0, 0, str(marks[0]["comment"]), None, "=A1.xlsx")
    assert (summary["I4"].data_type, cut[1]) == ("s", None)
    assert (bo[0], summary["A6"].data_type, bo[6]) == ("=Bo", "s", "Not handed in")
    symbols, verdicts = cells.iter_rows(min_row=3, values_only=True)
    assert symbols[verdicts.index("wrong")] == "w5′"


def test_the_list_may_have_the_surname_first_and_may_lack_a_student():
    names = ["Jānis Bērziņš", "Ada Oak", "Cy Ash"]
    papers = papers_of(Returned(f"{n}.xlsx", workbooks.exercise(n, SEED, ENGLISH)) for n in names)
    whole = summary_of(papers, students_of(["Bērziņš Jānis", "OAK, Ada", "Oak Ben"]), "en")
    assert (whole["missing"], whole["unlisted"]) == (["Oak Ben"], ["Cy Ash"])
    assert summary_of(papers, [], "en")["unlisted"] == []


def test_the_summary_tells_who_is_missing_and_what_most_got_wrong(files):
    bo = workbooks.exercise("Bo", SEED, ENGLISH)
    slips = {"w2′": "=w2+η*∂E/∂w2", "w3′": "=w3+η*∂E/∂w3", "h1": "=1/(1+exp(net h1))"}
    returned = {"a": files["added"], "b": saved(filled(bo, slips)), "7b/Cy.xlsx": b""}
    students = students_of(["Zofia", "Ada", "Bo", "Cy", "Łucja"])
    whole = summary_of(papers_of(map(Returned._make, returned.items())), students, "en")
    assert whole["missing"] == ["Łucja", "Zofia"]
    assert list(map(str, whole["hardest"])) == [
        "w5′ = w5 − η × ∂E/∂w5, or a cell like it: 2 of 2 students.",
        "h1 = 1 / (1 + exp(−net h1)), or a cell like it: 1 of 2 students.",
    ]


def test_from_names_to_marks_in_a_shell(files, tmp_path):
    names, folder = tmp_path / "names.txt", tmp_path / "7b"
    names.write_text("No.;Name\n1;Ada\n2;Bo\n")
    made = run_parlour("network", "class-set", names, folder, "--seed", SEED)
    assert made.stdout.startswith("Students (2): Ada; Bo\n")
    assert str(tmp_path / "7b-key.xlsx") in made.stdout, made.stderr
    assert sorted(file.name for file in folder.iterdir()) == ["Ada.xlsx", "Bo.xlsx"]
    assert (folder / "Ada.xlsx").read_bytes() == ADA

    (folder / "Ada.xlsx").write_bytes(files["added"])
    again = run_parlour("network", "class-set", names, folder, "--seed", SEED)
    assert (again.returncode, "Ada.xlsx exists already" in again.stderr) == (1, True)
    ada, bo = json.loads(run_parlour("network", "mark", folder, "--seed", SEED, "--json").stdout)
    assert (ada["file"], ada["student"], ada["right"], ada["of"]) == ("Ada.xlsx", "Ada", 38, 39)
    assert (ada["answers"]["error_before"], bo["answers"]["error_before"]) == ("right", "empty")

    (tmp_path / "7b-marks.xlsx").write_text("The teacher's own remarks")
    (folder / "Bo.xlsx").unlink()
    printed = run_parlour("network", "mark", folder, "--names", names).stdout
    assert "Ada (Ada.xlsx): 38/39" in printed
    assert "Not handed in: Bo.\nWrong most often\n  w5′" in printed
    assert (tmp_path / "7b-marks.xlsx").read_text() == "The teacher's own remarks"
    assert openpyxl.load_workbook(tmp_path / "7b-marks-2.xlsx").active["B4"].value == 38


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[[" * 5000,
        b'[["a", "b"]]\n',
        b"[]\n",
        b"[]\n{}",
        b'[]\n{"file": "a", "comment": {}, "verdicts": ["right"]}',
    ],
    ids=range(6),
)
def test_the_route_refuses_what_is_no_bundle_of_files(player, body):
    refusal(player.post("/api/assignment/marks", content=body), 422)

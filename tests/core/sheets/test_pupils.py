"""Class lists, as teachers type them and registers export them."""

import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.sheets.pupils import read_class_list
from parlour.refusal import Refusal
from tests.network.test_table import xlsx

ADA_BEN, OAK_ELM = ["Ada Oak", "Ben Elm"], ["Oak Ada", "Elm Ben"]
THREE = [*ADA_BEN, "Cora Ash"]
FOUR = [*THREE, "Di Fir"]
REGISTER = [
    ["Class 4B"],
    ["Teacher:", "Eva Fir"],
    [],
    ["No.", "Surname", "First name", "Parent's name", "E-mail"],
    [1, "Oak", "Ada", "Ian Oak", "ada@school.example"],
    [2, "Elm", "Ben", "Una Elm", "ben@school.example"],
    ["Total", 2],
]
# " / " parts the lines. Then the names, and a part of the notes.
LISTS = [
    ("Ada Oak / Ben Elm", ADA_BEN, None),
    ('\ufeff  Ada\u00a0Oak \r /  / "Ben Elm";', ADA_BEN, None),
    ("1. Ada Oak / 2) Ben Elm / 3 Cora Ash", THREE, None),
    ("- Ada Oak / • Ben Elm", ADA_BEN, None),
    ("Oak, Ada / Elm, Ben / Cora Ash", ["Oak, Ada", "Elm, Ben", "Cora Ash"], None),
    ("Ada / Ada / Anna 2 / Iris Child", ["Ada", "Ada", "Anna 2", "Iris Child"], None),
    ("7 / 8 / 9", ["7", "8", "9"], None),
    ("Name / Ada Oak / Ben Elm", ADA_BEN, "line 1, which starts with “Name”"),
    ("4B / Girls / Ada Oak / Boys / Ben Elm", ADA_BEN, "lines 1, 2 and 4"),
    ("4A / 4B", ["4A", "4B"], None),
    ("Ada List / Last / Cora", ["Ada List", "Last", "Cora"], None),
    ("Teacher;Eva Fir / Name;Age / Ada Oak;9 / Ben Elm;8", ADA_BEN, "lines 1 and 2"),
    ("Name;Class 4B / Surname;First name / Oak;Ada / Elm;Ben", OAK_ELM, "lines 1 and 2"),
    ("Klasa 4B / Imię i nazwisko / Ada Oak / Ben Elm / Razem: 2", ADA_BEN, "lines 1, 2 and 5"),
    ("4.b klase / Vārds, uzvārds / Ada Oak / Ben Elm", ADA_BEN, "lines 1 and 2"),
    ("Surname;First name / Oak;Ada / Elm;Ben", OAK_ELM, "A (Surname) and B (First name)"),
    ("Name,Surname / Ada,Oak / Name,Surname / Ben,Elm", ADA_BEN, "lines 1 and 3"),
    ("Name,Surname / Ada Oak,Oak / Ben Elm,Elm", ADA_BEN, "column A (Name)"),
    ("Lp.;Nazwisko;Imię;Imię ojca / 1;Oak;Ada;Jan / 2;Elm;Ben;Ian", OAK_ELM, "B (Nazwisko)"),
    ("Nr.\tUzvārds\tVārds\tKlase / 1\tOak\tAda\t4.b / 2\tElm\tBen\t4.b", OAK_ELM, "C (Vārds)"),
    ('Student,ID / "Oak, Ada",17 / "Elm, Ben",4', ["Oak, Ada", "Elm, Ben"], "A (Student)"),
    ("Student,Full name / s17,Ada Oak / s4,Ben Elm", ADA_BEN, "column B"),
    ("Nro;Apellido;Nombre / 1;Oak;Ada / 2;Elm;Ben", OAK_ELM, "starts with “Nro”"),
    ("| Name | Age | / |---|---| / | Ada Oak | 9 | / | Ben Elm | 10 |", ADA_BEN, "(Name)"),
    ("Oak\tAda / Elm\tBen", OAK_ELM, "columns A and B"),
    ("Oak;Ada / Child;Ben", ["Oak Ada", "Child Ben"], "columns A and B"),
    ("1;Oak;Ada;a@b.example / 2;Elm;Ben;b@b.example", OAK_ELM, "columns B and C"),
    ("Ada;F;4B / Ben;M;4B", ["Ada", "Ben"], "column A"),
    ("Ada Oak;Ian Oak / Ben Elm;Una Elm", ADA_BEN, "column A"),
    ("Ada Oak, 9 / Ben Elm, 10", ADA_BEN, "column A"),
    ("Ada Oak, Ben Elm, Cora Ash", THREE, "one after another"),
    ("Ada Oak, Ben Elm and Cora Ash", THREE, "one after another"),
    ("Ada Oak, Ben Elm, / Cora Ash", THREE, "one after another"),
    ("Ada, Ben, Cora / Dan, Eve", ["Ada", "Ben", "Cora", "Dan", "Eve"], "one after another"),
    ("Ada Oak <a@b.example>; Ben Elm <b@b.example>", ADA_BEN, "one after another"),
    ("Ada Oak\tCora Ash / Ben Elm", THREE, "columns A and B"),
    ("Ada Oak,Cora Ash / Ben Elm,Di Fir", FOUR, "columns A and B"),
    ("Ada Oak\tDi Fir / Ben Elm / Cora Ash", FOUR, "columns A and B"),
    ("1\tAda Oak\t3\tCora Ash / 2\tBen Elm\t4\tDi Fir", FOUR, "columns B and D"),
    ("1;Ada;Oak;3;Cora;Ash / 2;Ben;Elm", THREE, "columns B, C, E and F"),
    ("No,Name,No,Name / 1,Ada Oak,3,Cora Ash / 2,Ben Elm,4,Di Fir", FOUR, "B (Name) and D (Name)"),
    ("Name;Surname;Name;Surname / Ada;Oak;Cora;Ash / Ben;Elm", THREE, "D (Surname)"),
    ("Boys\tGirls / Ben\tAda / Cy\tDi", ["Ben", "Cy", "Ada", "Di"], "A (Boys) and B (Girls)"),
    ("Class list / 7a;7b / Ada Oak;Cora Ash / Ben Elm;", THREE, "A (7a) and B (7b)"),
    ("No;Boys;No;Girls / 1;Ben;1;Ada / 2;Cy;2;Di", ["Ben", "Cy", "Ada", "Di"], "D (Girls)"),
    ("Ada Oak    Ben Elm / Cora Ash", THREE, "one after another"),
    ("Ada Oak;Ian Oak / Ben Elm;Una Fir", ADA_BEN, "Column B may hold names too"),
    ("Ada Oak;Mrs Fir / Ben Elm;Mr Yew", ADA_BEN, "Column B may hold names too"),
    ("Pupil;Parent / Ada Oak;Ian Yew / Ben Elm;Una Fir", ADA_BEN, "B (Parent) may hold names"),
    ("7a: Ada Oak, Ben Elm, Cora Ash", THREE, "before a colon is left out: “7a”"),
    ("Group 1: Ada, Ben / Group 2: Di, Ed / Group 3: Cy", ["Ada", "Ben", "Di", "Ed", "Cy"], "3”"),
    ("Boys: Ada Oak, Ben Elm / Girls: Cora Ash and Di Fir", FOUR, "“Boys” and “Girls”"),
    ("Teachers: Eva Fir, Ian Yew / Red: Ada Oak, Ben Elm", ADA_BEN, "line 1"),
    ("7a: Mrs Fir / Ada Oak / Ben Elm", ADA_BEN, "line 1"),
    ("1. Ada Oak 2. Ben Elm 3. Cora Ash", THREE, "one after another"),
    ("7a: 1) Ada Oak 2) Ben Elm / 7b: 1) Cora Ash", THREE, "one after another"),
    (xlsx(REGISTER), OAK_ELM, "lines 1, 2, 4 and 7"),
    (xlsx([["About"]], [["Ada Oak"], ["Ben Elm"], ["Cora Ash"]]), THREE, "the sheet “Sheet1”"),
]


@pytest.mark.parametrize(
    ("listed", "names", "note"), LISTS, ids=lambda v: v[:24] if isinstance(v, str) else ""
)
def test_a_list_gives_its_pupils_and_says_what_it_left_out(listed, names, note):
    found = read_class_list(listed.replace(" / ", "\n") if isinstance(listed, str) else listed)
    assert found.names == names
    assert note in " ".join(map(str, found.notes)) if note else not found.notes
    # So a page may show the names for editing, and have them read again.
    assert read_class_list("\n".join(names)) == (names, [])


@pytest.mark.parametrize(
    ("names", "encoding", "language"),
    [
        (["Jānis Ozols", "Kārlis Egle"], "cp1257", "lv"),
        (["Jānis Ozols", "Kārlis Egle"], "cp1257", "en"),
        (["Łucja Żak", "Ada Nowak"], "cp1250", "pl"),
        (["Łucja Żak", "Ada Nowak"], "cp1250", "en"),
        (["José Muñoz", "Zoë Ash"], "cp1252", "en"),
        (["Иван Петров", "Анна Смирнова"], "cp1251", "lv"),
    ],
)
def test_a_code_page_is_found_and_named(names, encoding, language):
    found = read_class_list("\r\n".join(names).encode(encoding), language)
    assert found.names == names
    assert f"Windows-{encoding[2:]}" in str(found.notes[0])


def test_a_code_page_can_be_chosen_and_unicode_needs_none():
    assert read_class_list("Jānis".encode("cp1257"), encoding="cp1252") == (["Jânis"], [])
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        listed = "Jānis Ozols\nAda".encode(encoding)
        assert read_class_list(listed, encoding="cp1252") == (["Jānis Ozols", "Ada"], [])


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        (b" \n\n", "No names"),
        ("Surname;First name", "No names"),
        (b"PK\x03\x04\x14", "cannot be read"),
        (b"%PDF-1.7\n\xe2\xe3", "cannot be read"),
        ("Ada\n\n" + "Bo " * 30, "Line 3 is longer"),
        ("Ada\n" * 201, "at most 200"),
        ("Ada\n" * 5_000, "at most 200"),
    ],
    ids=range(7),
)
def test_a_bad_list_is_told_why(listed, cause):
    with pytest.raises(Refusal, match=cause):
        read_class_list(listed)


@given(st.lists(st.sampled_from([*',;\t\n\n" 1.:@', "Ada", "Ben Elm", "Name", "Surname", " and "])))
def test_any_text_gives_names_or_a_refusal(pieces):
    with suppress(Refusal):
        assert all(0 < len(name) <= 60 for name in read_class_list("".join(pieces)).names)


def test_text_and_utf_8_need_no_library():
    code = """if True:
        import sys
        before = set(sys.modules)
        from parlour.core.sheets.pupils import read_class_list
        read_class_list("Ada"), read_class_list("Łucja".encode())
        print(*set(sys.modules) - before)
    """
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"parlour"}

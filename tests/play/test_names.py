import pytest

from parlour.play.names import clean_name
from parlour.refusal import Malformed


@pytest.mark.parametrize(
    "name", ["Łucja", "Jānis", "李明", "می‌خواهم", "👨‍👩‍👧", "=1+1", "O'Neil <3"]
)
def test_names_in_any_script_stay_intact(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Anna \t\n Maria ", "Anna Maria"),
        ("Ja\u0304nis", "Jānis"),
        ("A\x00d\u202ea\u200b", "Ada"),
    ],
)
def test_what_cannot_be_seen_is_tidied_away(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", "  ", "\u200d\u200b", "x" * 33])
def test_a_name_is_neither_blank_nor_long(typed):
    with pytest.raises(Malformed):
        clean_name(typed)

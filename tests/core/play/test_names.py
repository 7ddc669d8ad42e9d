import pytest

from parlour.core.play.names import clean_name, likeness
from parlour.refusal import Malformed

FLAG = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "name", ["Łucja", "Jānis", "李明", "می‌خواهم", "👨‍👩‍👧", "=1+1", "O'Neil <3", "❤️", FLAG]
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


@pytest.mark.parametrize(
    "typed", ["", "  ", "\u200d\u200b", "\u2800", "\u3164", "\ufe0f", "\u0301", "x" * 33]
)
def test_a_name_is_neither_blank_nor_long(typed):
    with pytest.raises(Malformed):
        clean_name(typed)


@pytest.mark.parametrize("twin", ["Ola\u200d", "O\u200cla", "OLA\ufe0f", "Ola\u2800", "Ｏｌａ"])
def test_names_that_look_alike_are_known_for_twins(twin):
    assert likeness(clean_name(twin)) == likeness("Ola") != likeness("Óla")

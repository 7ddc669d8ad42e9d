import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import fields
from parlour.fields import names
from parlour.fields.chance import Chance
from parlour.fields.levels import LEVELS
from parlour.languages import language
from parlour.refusal import Refusal


def said(words, code):
    return [word.say(language(code)) for word in words]


@pytest.mark.parametrize(
    ("key", "english", "latvian", "polish"),
    [
        ("journey-40", "The Cherry on Top", "Ķirsītis uz tortes", "Wisienka na torcie"),
        (
            "sleepy-caramel-tower",
            "Sleepy Caramel Tower",
            "Miegainais karameļu tornis",
            "Senna wieża z karmelu",
        ),
        (
            "quiet-wafer-castle",
            "Quiet Wafer Castle",
            "Klusā vafeļu pils",
            "Cichy zamek z wafli",
        ),
        (
            "giant-honey-lake",
            "Giant Honey Lake",
            "Milzīgais medus ezers",
            "Olbrzymie jezioro z miodu",
        ),
    ],
)
def test_a_name_agrees_with_the_gender_that_its_place_has_in_each_language(
    key, english, latvian, polish
):
    name = names.from_key(key)
    assert [name.say(language(code)) for code in ("en", "lv", "pl")] == [english, latvian, polish]


def test_every_latvian_adjective_has_both_definite_forms():
    for forms in said(names.MOODS, "lv"):
        masculine, feminine = forms.split("/")
        assert masculine.endswith("ais")
        assert feminine == masculine[:-3] + "ā"


def test_every_polish_adjective_has_all_three_forms():
    for forms in said(names.MOODS, "pl"):
        masculine, feminine, neuter = forms.split("/")
        stem, ending = masculine[:-1], masculine[-1]
        soft = ("a", "ie") if stem[-1] in "kg" else ("ia", "ie")
        assert (feminine, neuter) == tuple(stem + e for e in {"y": ("a", "e"), "i": soft}[ending])


def test_every_place_has_the_gender_that_its_ending_shows():
    for entry in said(names.PLACES, "pl"):
        place, gender = entry.split("/")
        assert gender == {"a": "f", "o": "n", "e": "n"}.get(place[-1], "m")
    for entry in said(names.PLACES, "lv"):
        place, gender = entry.split("/")
        # "Pils" is of the sixth declension, feminine in spite of its -s.
        assert gender == ("f" if place[-1] in "ae" or place == "pils" else "m")


@pytest.mark.parametrize("words", [names.JOURNEY, names.MOODS, names.SWEETS, names.PLACES])
@pytest.mark.parametrize("code", ["lv", "pl"])
def test_all_words_are_translated_and_differ(words, code):
    translated, english = set(said(words, code)), set(said(words, "en"))
    assert len(translated) == len(english) == len(words)
    assert not translated & english


@given(st.integers(0, 10**9))
def test_a_key_gives_a_made_up_name_back(seed):
    name = names.make_up(Chance(seed))
    assert names.from_key(name.key) == name
    assert not any(set(name.say(language(code))) & set("/{}") for code in ("en", "lv", "pl"))


def test_each_journey_board_has_its_own_name():
    deals = [fields.journey(level) for level in LEVELS]
    assert len({deal.name for deal in deals}) == len(names.JOURNEY) == 40
    assert all(names.from_key(deal.title.key) == deal.title for deal in deals)


@pytest.mark.parametrize("key", ["", "journey-0", "journey-41", "sleepy-tower", "a-b-c"])
def test_an_unknown_key_is_refused(key):
    with pytest.raises(Refusal, match="No board has the name"):
        names.from_key(key)

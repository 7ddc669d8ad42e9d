import re
from string import Formatter

import pytest

from parlour.core.text import t, tn
from parlour.languages import language
from tests.support.servers import ok, refusal
from tools import catalogs

CATALOGS = [(part, code) for part in catalogs.PARTS for code in catalogs.TRANSLATED]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def places(catalog):
    return {(m.context, m.id): {path for path, _ in m.locations} for m in catalog if m.id}


@pytest.mark.parametrize("part", catalogs.PARTS)
def test_a_catalog_has_just_the_texts_of_the_source(part):
    # The places count too: they decide which translations a page's scripts are sent.
    in_source = places(catalogs.extract(part, "en"))
    for code in catalogs.TRANSLATED:
        assert places(catalogs.read(part, code)) == in_source, "run python -m tools.catalogs"


@pytest.mark.parametrize(("part", "code"), CATALOGS)
def test_a_catalog_is_compiled_as_it_stands(part, code):
    shipped = catalogs.compiled_path(part, code).read_text("utf-8")
    assert shipped == catalogs.compiled(catalogs.read(part, code)), "run python -m tools.catalogs"


@pytest.mark.parametrize(("part", "code"), CATALOGS)
def test_every_text_is_translated_with_its_placeholders(part, code):
    faults = []
    for message in list(catalogs.read(part, code))[1:]:
        translations, wanted = forms(message.string), placeholders(forms(message.id)[-1])
        complete = len(translations) == (3 if message.pluralizable else 1) and all(translations)
        # A singular may say "one" in words.
        fitting = all(wanted - {"n"} <= placeholders(form) <= wanted for form in translations)
        if message.fuzzy or not complete or not fitting or wanted != placeholders(translations[-1]):
            faults.append(message.id)
    assert faults == []


@pytest.mark.parametrize("code", catalogs.TRANSLATED)
def test_a_text_in_two_catalogs_has_one_translation(code):
    said = {}
    for part in catalogs.PARTS:
        for message in list(catalogs.read(part, code))[1:]:
            said.setdefault((message.context, message.id), set()).add(message.string)
    assert {text: ways for text, ways in said.items() if len(ways) > 1} == {}


def test_no_template_has_words_outside_gettext():
    bare = {}
    for template in catalogs.PACKAGE.glob("**/web/**/*.html"):
        no_words = r"{{.*?}}|{%.*?%}|{#.*?#}|<code>.*?</code>"
        markup = re.sub(no_words, "", template.read_text("utf-8"), flags=re.S)
        labels = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
        text = " ".join([re.sub(r"<[^>]*>", " ", markup), *labels])
        if words := set(re.findall(r"[A-Za-z]{3,}", text)) - {"Parlour", "AND", "XOR"}:
            bare[template.name] = words
    assert bare.keys() == {"reference.html"}, "only the API's reference is in English alone"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "0 points, 1 point, 2 points, 5 points, 11 points, 21 points, 22 points"),
        ("pl", "0 punktów, 1 punkt, 2 punkty, 5 punktów, 11 punktów, 21 punktów, 22 punkty"),
        ("lv", "0 punktu, 1 punkts, 2 punkti, 5 punkti, 11 punktu, 21 punkts, 22 punkti"),
    ],
)
def test_plurals(code, expected):
    said = [tn("{n} point", "{n} points", n).say(language(code)) for n in (0, 1, 2, 5, 11, 21, 22)]
    assert ", ".join(said) == expected


def test_the_games_have_their_own_names():
    assert t("Ice Cream Code").say(language("lv")) == "Saldējuma kods"
    assert t("Connect the Fields").say(language("pl")) == "Połącz pola"


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("pl-PL,pl;q=0.9,en;q=0.8", "pl"),
        ("de, en;q=0.5, LV;q=0.7", "lv"),
        ("pl;q=0, de", "en"),
        ("pl;q=lots", "en"),
        ("", "en"),
    ],
)
def test_the_language_follows_the_browser(player, accepted, code):
    assert f'<html lang="{code}"' in player.get("/", headers={"Accept-Language": accepted}).text


def test_a_picked_language_wins_for_pages_errors_and_board_names(server):
    player = server.player(headers={"Accept-Language": "lv"})
    view = player.start("fields", seed=1)
    in_latvian = refusal(player.send_move(view, undo=True), 422)
    ok(player.put("/api/me/language", json={"language": "pl"}), 204)
    assert "Połącz pola" in player.get("/").text
    assert player.see(view)["name"] != view["name"]
    in_polish = refusal(player.send_move(view, undo=True), 422)
    assert len({in_latvian, in_polish, "Moves can be taken back only in practice."}) == 3
    assert "en, lv i pl" in refusal(player.put("/api/me/language", json={"language": "x"}), 422)

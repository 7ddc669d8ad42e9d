"""What browsers are sent of the scripts and styles."""

import re

import pytest

from parlour.registry import FEATURES, GAMES
from parlour.shell.assets import assets_of
from tests.support.browsing import PHONE, first_load


def test_scripts_keep_their_lines_and_every_string():
    strings = re.compile(r'\bt[cn]?\("[^"\n]*"')
    assets = assets_of(FEATURES, "parlour.hosts.offline")
    for path in assets.shipped:
        if path.endswith(".js"):
            source, sent = assets.read(path), assets.content(path).decode()
            assert sent.count("\n") == source.count("\n"), path
            assert "@param" not in sent, path
            assert strings.findall(sent) == strings.findall(source), path


def test_a_style_sheet_arrives_whole_with_pictures_that_exist(player):
    sheet = player.get("/static/0/fields/web/playing.css").text
    pictures = re.findall(r'url\("([^"]+)"\)', sheet)
    assert "@import" not in sheet
    assert {player.get(f"/static/0/fields/web/{name}").status_code for name in pictures} == {200}


@pytest.mark.parametrize(
    "path", ["shell", "shell/web/types.d.ts", "shell/web/base.html", "shell/web/%2e%2e/assets.py"]
)
def test_nothing_else_is_served(player, path):
    assert player.get(f"/static/0/{path}").status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_a_first_load_is_under_110_kb(visit, game):
    assert sum(first_load(visit(PHONE, locale="pl"), game).values()) < 110_000

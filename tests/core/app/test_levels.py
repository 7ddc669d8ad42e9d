"""A player's level, the daily puzzles of each level and of earlier days, and their parlour."""

import json
from xml.etree import ElementTree

import pytest

from parlour.core.play.games import DAY
from parlour.registry import FEATURES, GAMES
from parlour.shell.assets import assets_of
from tests.core.links.conftest import site
from tests.core.links.players import Friend

__all__ = ["site"]
TODAY, YESTERDAY = "2027-03-28", "2027-03-27"


def player_of(site, level):
    player = Friend(site)
    player.must("rename", name=str(level))
    if level:
        player.must("choose_level", level=level)
    return player


@pytest.mark.parametrize(
    ("level", "puzzles", "usual", "dailies"),
    [
        (None, [1, 1], ["easy", 1], ["hard", 5]),
        ("beginner", [1, 1], ["junior", 1], ["junior", 1]),
        ("regular", [17, 13], ["easy", 4], ["medium", 5]),
        ("expert", [33, 25], ["hard", 9], ["hard", 17]),
    ],
)
def test_a_level_sets_the_ladders_the_usual_game_and_the_dailies(
    site, level, puzzles, usual, dailies
):
    player = player_of(site, level)
    codes, boards = (player.must("choices", game=game) for game in GAMES)
    assert [codes["next"], boards["puzzle"]] == puzzles
    assert [codes["level"], boards["level"]] == usual
    player.start("fields", level=usual[1])
    site.clock.advance(1)
    assert player("start", game="fields", options={"level": usual[1] + 1})["refused"] == 403
    player.start("fields", puzzle=1)
    site.clock.advance(1)
    assert [player.must("open_daily", game=game, day=TODAY)["level"] for game in GAMES] == dailies
    assert player.must("choices", game="fields")["latest"] == "puzzles"


def test_each_level_has_its_own_leaderboard_and_a_player_one_go(site):
    players = [player_of(site, level) for level in (None, "expert", "beginner")]
    games = [
        player.win(player.must("open_daily", game="icecream", day=TODAY)) for player in players
    ]
    assert games[0]["code"] == games[1]["code"]
    players[2].must("choose_level", level="expert")
    assert players[2].must("open_daily", game="icecream", day=TODAY)["id"] == games[2]["id"]

    def leaders(ending):
        found = players[0].must("leaderboard", name=f"daily.icecream.{TODAY}{ending}")
        return {leader["name"] for leader in found}

    assert [leaders(""), leaders(".beginner")] == [{"None", "expert"}, {"beginner"}]
    # A link uses up its reader's daily puzzle only if it is the same puzzle.
    link = players[2].link(games[2])
    taken = [player_of(site, level).accept(link) for level in ("regular", "beginner")]
    assert [(view["level"], view["day"]) for view in taken] == [("junior", None), ("junior", TODAY)]


def test_an_earlier_day_counts_for_no_streak_and_no_leaderboard_on_any_device(site):
    prompt, late = player_of(site, "beginner"), player_of(site, "beginner")
    first = prompt.win(prompt.must("open_daily", game="icecream", day=TODAY))
    # It is still that day in Honolulu.
    site.clock.advance(0.75 * DAY)
    again = late.win(late.must("open_daily", game="icecream", day=TODAY, late=True))
    assert again["code"] == first["code"]
    elsewhere = Friend(site)
    elsewhere.must("load", data=json.dumps(late.must("export")).encode())
    for player, streak in [(prompt, 1), (late, 0), (elsewhere, 0)]:
        standing = player.must("daily", game="icecream", day=TODAY)
        assert (standing["finished"], standing["streak"]) == (True, streak)
        days = player.must("daily_days", game="icecream")
        assert days == [{"day": TODAY, "finished": True, "late": not streak}]
    assert len(late.must("leaderboard", name=f"daily.icecream.{TODAY}.beginner")) == 1
    assert elsewhere.must("me")["level"] == "beginner"
    for day, is_late in [(YESTERDAY, False), ("2027-04-01", True), ("2025-01-01", True)]:
        assert late("open_daily", game="fields", day=day, late=is_late)["refused"] == 403


def test_a_new_player_has_a_level_of_their_own(site):
    device = player_of(site, "expert")
    device.must("add_profile", picture=2, level="beginner")
    assert device.must("me")["level"] == "beginner"
    device.must("use_profile", id=1)
    assert device.must("me")["level"] == "expert"


@pytest.mark.parametrize(
    ("game", "puzzles"), [("icecream", range(9, 17)), ("fields", range(13, 25))]
)
def test_a_chapters_last_puzzle_puts_its_treat_on_the_shelf(site, game, puzzles):
    player = Friend(site)

    def finished():
        [shelf] = [each for each in player.must("see_parlour") if each["game"] == game]
        return [chapter["number"] for chapter in shelf["chapters"] if chapter["finished"]]

    for puzzle in reversed(puzzles):
        assert finished() == []
        view = player.win(player.start(game, puzzle=puzzle))
        assert ("chapter" in view) == (puzzle == puzzles[0])
    assert finished() == [2]
    drawn = ElementTree.fromstring(assets_of(FEATURES).read(f"{game}/web/treats.svg"))
    numbers = range(1, len(GAMES[game].chapters()) + 1)
    assert [treat.get("id") for treat in drawn[0]] == [f"treat-{number}" for number in numbers]

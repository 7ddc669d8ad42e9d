"""A friend plays what a link brings, and only then sees both games."""

import json

import pytest

from parlour.core.play.runner import Inline
from parlour.hosts.server.wiring import build_services
from tests.core.links.players import NOON, Friend
from tests.support.contract import WITH_NIM

NOTHING = {"name": None, "best": {"fields": 0}, "progress": {}}


@pytest.fixture
def ola(site):
    return Friend(site)


@pytest.fixture
def ben(site):
    return Friend(site)


def test_a_code_goes_to_a_friend_and_back(site, ola, ben):
    hers = ola.crack(ola.start("icecream", level="hard"), "1111", "2222", "3333")
    link = ola.link(hers)
    assert ben("see_challenge", link=link)["words"] == "Ola cracked it in 4. Can you?"
    his = ben.move(ben.accept(link), {"guess": "1111"})
    assert ben("compare_goes", link=link)["refused"] == 409
    assert ben.accept(link) == his
    assert (his["rows"], "code" in his) == (hers["rows"][:1], False)
    ben.crack(his)
    both = ben("compare_goes", link=link)
    assert [(go["name"], len(go["review"]["guesses"])) for go in both["goes"]] == [
        ("Ola", 4),
        (None, 2),
    ]
    assert (both["verdict"], both["answer"]) == ("You have the higher score!", his["id"])

    back = ben.link(his, name="Ben")
    both = ola("compare_goes", link=back)
    assert (both["verdict"], both["answer"]) == ("Ben has the higher score.", None)
    assert Friend(site)("compare_goes", link=back)["refused"] == 409
    assert ben("compare_goes", link=back)["verdict"] == "The same score!"


def test_a_challenge_is_the_last_board_and_its_sender_may_have_played_on(ola, ben):
    first = ola.clear(ola.start("fields", level=1, seed=5))
    second = ola.clear(ola.move(first, {"next": True}))
    points = second["score"] - first["score"]
    assert ola.scores(ola.link(second)) == [second["score"]]
    link = ola.link(second, last=True)
    assert ola.scores(link) == [points]
    ola.move(second, {"next": True})
    words = ben("see_challenge", link=link)["words"]
    assert words == f"Ola cleared this board with {points} points. Can you?"
    his = ben.accept(link)
    assert (his["board"], his["name"], his["seconds"]) == (second["start"], second["name"], 180)
    his = ben.clear(his)
    assert (his["status"], his["ending"]) == ("over", "cleared")
    goes = ola("compare_goes", link=ben.link(his))["goes"]
    assert [go["view"]["score"] for go in goes] == [points, points]


def test_of_a_match_it_is_the_code_that_the_sender_guessed(ola, ben):
    view = ola.must("start", game="icecream", options={"first": 1}, players=[{}, {}])
    view = ola.crack(ola.move(view, {"code": "1234"}), "5678")
    view = ola.crack(ola.move(view, {"next": True}, {"code": "4321"}))
    link = ola.link(view)
    assert ola.scores(link) == [6]
    assert ben.code_of(ben.accept(link)) == "1234"


def test_whoever_hid_a_code_sees_the_answer_without_playing(ola, ben):
    link = ola.offer("icecream", seal="hers", level="medium", aside=["mango", "mint"], code="351")
    his = ben.accept(link)
    assert "mango" not in his["flavours"]
    back = ben.link(ben.move(his, {"guess": "351"}), name="Ben")
    assert ola("compare_goes", link=back, seal="another")["refused"] == 409
    [go] = ola("compare_goes", link=back, seal="hers")["goes"]
    assert (go["name"], go["view"]["cracked"]) == ("Ben", True)
    refused = ola("offer_link", name="Ola", game="icecream", options={"code": "1122"})
    assert refused["detail"] == "Without doubles, a code cannot use a flavour twice."


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("icecream", {"level": "hard"}),
        ("icecream", {"endless": True}),
        ("fields", {"level": 1}),
        ("fields", {"level": 1, "seed": 3}),
    ],
)
def test_neither_reading_nor_winning_a_challenge_earns_anything(ola, ben, game, options):
    link = ola.link(ola.win(ola.start(game, **options)))
    ben.must("rename", name="Ben")
    assert ben.scores(link) > [0]
    begun = ben.accept(link)
    fresh = ben.must("start", game=game, options=options, carry_on=True)
    assert fresh["id"] != begun["id"]
    won = ben.win(begun)
    assert (won["score"] > 0, won["new_best"], won["hinted"]) == (True, False, False)
    if game == "fields":
        ben.win(ben.must("again", id=won["id"]))
    assert ben("me") == NOTHING | {"name": "Ben"}
    assert ben("leaderboard", name="fields.board.1") == []


@pytest.mark.parametrize("game", ["icecream", "fields"])
def test_a_puzzle_of_the_ladder_earns_its_stars(ola, ben, game):
    ben.win(ben.accept(ola.offer(game, puzzle=20)))
    assert ben("me")["progress"] == {f"{game}.puzzle.20": 3}


def test_seeing_a_friends_paths_counts_as_help(ola, ben):
    link = ola.link(ola.clear(ola.start("fields", level=1)))
    ben.move(ben.accept(link), {"give_up": True})
    ben.must("compare_goes", link=link)
    assert ben.start("fields", level=1)["hinted"]


def test_todays_daily_puzzle_is_played_as_that_and_an_old_one_as_a_challenge(site, ola, ben):
    day = str(NOON.date())
    link = ola.link(ola.crack(ola.must("open_daily", game="icecream", day=day)))
    assert ben("see_challenge", link=link)["daily"]
    his = ben.crack(ben.accept(link), "1111")
    assert his["day"] == day
    assert ben("compare_goes", link=link)["verdict"] == "Ola has the higher score."
    site.clock.advance(3 * 24 * 60 * 60)
    assert Friend(site).accept(link)["day"] is None


def test_only_ones_own_ended_games_can_be_sent(site, ola, ben):
    playing, ended = ola.start("icecream"), ola.crack(ola.start("icecream"))
    games, player = site.services.games, ola.run(ola.player())
    stored = ola.run(games.load(ended["id"])).stored
    race = games.lay(games.named("icecream"), stored.setup, stored.seats, site.clock(), sealed=True)
    ola.run(games.add([race]))
    raced = ola.crack(games.show(race, player))
    for sender, name, views, status in [
        (ben, "Ben", [ended], 404),
        (ola, "Ola", [ended, playing], 409),
        (ola, "Ola", [raced], 409),
        (ola, "Ola", [], 422),
        (ola, " ", [ended], 422),
    ]:
        assert sender("make_link", name=name, games=[v["id"] for v in views])["refused"] == status


def test_a_challenge_goes_into_a_progress_file_and_still_earns_nothing(site, ola, ben):
    for game in ("icecream", "fields"):
        ben.win(ben.accept(ola.link(ola.win(ola.start(game)))))
    elsewhere = Friend(site)
    assert elsewhere.must("load", data=json.dumps(ben("export")).encode())["added"] == 2
    assert elsewhere("me") == NOTHING


def test_a_game_that_knows_nothing_of_links_can_be_a_challenge(site, ola, ben):
    site.services = build_services(site.database, site.clock, features=WITH_NIM)
    site.services.app.runner = Inline()

    def win(friend, view):
        while view["status"] != "over":
            view = friend.move(view, {"take": 1})
        return view

    hers = ola.start("nim")
    his = ben.accept(ola.link(win(ola, hers)))
    assert his["wafers"] == hers["wafers"]
    assert (win(ben, his)["score"], ben("me")) == (1, NOTHING)

"""A match round one device: the profiles in its seats, and each at their own level."""

from random import Random

import pytest

from parlour.icecream.even import footings_for
from tests.support.servers import ok, refusal
from tools.even_points import MEAN, SIMULATED, mean_of, simulate

PROFILES = "/api/me/profiles"
BEAR, CAT, GUEST = {"profile": 1, "name": "Bear"}, {"profile": 2}, {"name": "Gran"}
LEVELS = ["expert", "beginner", "regular"]


@pytest.fixture
def server(any_server):
    return any_server


@pytest.fixture
def tablet(player):
    ok(player.post(PROFILES, json={"picture": 1, "nickname": "Cat", "level": "beginner"}))
    return turn_to(player, 1)


def turn_to(device, profile):
    ok(device.post(f"{PROFILES}/{profile}/use"))
    return device


def crack(device, view, misses):
    code = "1234"[: view["length"]]
    view = device.move(view, code=code)
    assert "code" not in view
    for guess in ["1" * len(code)] * misses + [code]:
        view = device.move(view, guess=guess)
    return view


def played_out(device, view, misses):
    """Gives the view at the end of each code."""
    ends = []
    for count in misses:
        ends.append(crack(device, device.move(ends[-1], next=True) if ends else view, count))
    return ends


def scores(device):
    return [line["score"] for line in ok(device.get("/api/me/games"))]


def bests(device):
    return {name: n for name, n in device.me()["best"].items() if name.startswith("icecream")}


def loaded_elsewhere(server, device):
    file = ok(device.get("/api/me/export")) | {"others": []}
    ok((other := server.player()).post("/api/me/load", json=file))
    return other


@pytest.mark.parametrize("level", SIMULATED)
def test_simulated_players_of_each_level_score_alike(level):
    [footing] = footings_for([level])
    shares = simulate(level, SIMULATED[level], 600, Random(1))
    assert mean_of(shares, footing["points"]) == pytest.approx(MEAN, abs=0.7)


def test_a_match_is_each_profiles_own_and_a_guest_sets_nobodys_best(server, tablet):
    levels = [each.get("level") for each in ok(tablet.get(PROFILES, params={"include": "levels"}))]
    assert levels == [None, "beginner"]
    begun = tablet.start("icecream", level="hard", players=[CAT, GUEST, BEAR])
    guests, bears, cats = played_out(tablet, begun, [0, 2, 4])
    assert [end["new_best"] for end in (guests, bears, cats)] == [False, True, True]
    assert (scores(tablet), bests(tablet)) == ([7], {"icecream.hard": 7})
    turn_to(tablet, 2)
    for device in (tablet, loaded_elsewhere(server, tablet)):
        assert (scores(device), bests(device)) == ([5], {"icecream.hard": 5})
    assert ok(tablet.post("/api/me/load", json=ok(tablet.get("/api/me/export"))))["added"] == 0

    again = tablet.start("icecream", level="hard", players_of=begun["id"])
    assert [each["name"] for each in again["players"]] == ["Cat", "Gran", "Bear"]
    played_out(tablet, again, [0, 1, 3])
    assert (bests(tablet), bests(turn_to(tablet, 1))) == (
        {"icecream.hard": 6},
        {"icecream.hard": 8},
    )
    stranger = server.player().post(
        "/api/games", json={"game": "icecream", "players_of": begun["id"]}
    )
    refusal(stranger, 404)


def test_a_match_keeps_its_code_out_of_files_and_outlives_a_player(tablet):
    view = tablet.move(tablet.start("icecream", players=[BEAR, CAT]), random_code=True)
    file = ok(tablet.get("/api/me/export"))
    [exported] = file["games"]
    assert (exported["stays"], "code" in exported["view"]) == (True, False)
    known_as = ok(tablet.post("/api/me/load/preview", json=file))
    assert [each["profile"] for each in known_as] == [1, 2]
    file["others"][0] |= {"nickname": "Somebody else"}
    assert ok(tablet.post("/api/me/load/preview", json=file))[1]["profile"] is None
    ok(tablet.delete("/api/me"), 204)
    view = tablet.move(tablet.move(tablet.see(view), give_up=True), next=True)
    assert crack(tablet, view, 0)["scores"] == [7, 0]
    assert (scores(tablet), bests(tablet)) == ([0], {})


def test_each_guesses_at_their_own_level_and_no_best_is_set(server, tablet):
    options = {"levels": LEVELS, "players": [BEAR, CAT, GUEST]}
    begun = tablet.start("icecream", **options)
    assert tablet.start("icecream", **options, carry_on=True)["id"] == begun["id"]
    ends = played_out(tablet, begun, [1, 2, 3])
    assert [end["level"] for end in ends] == ["junior", "easy", "hard"]
    points = [
        each["points"][row] for each, row in zip(footings_for(LEVELS), (3, 1, 2), strict=True)
    ]
    assert ends[-1]["scores"] == points
    review = tablet.post(f"/api/games/{begun['id']}/advice", json={"topic": "review", "duel": 0})
    assert ok(review)["guesses"][0]["before"] == 24
    link = ok(tablet.post("/api/links", json={"games": [begun["id"]], "name": "Bear"}))["link"]
    dared = ok(server.player().post("/api/links/accept", json={"link": link}))
    assert (dared["level"], dared["levels"], len(dared["players"])) == ("hard", [], 1)
    for profile, score in ((1, points[0]), (2, points[1])):
        for device in (turn_to(tablet, profile), loaded_elsewhere(server, tablet)):
            assert (scores(device), bests(device)) == ([score], {})


def test_an_unfinished_match_of_own_levels_goes_on_from_a_file(server, player):
    view = player.start("icecream", levels=LEVELS[:2], players=[{}, {}])
    view = player.move(player.move(view, random_code=True), give_up=True)
    view = player.move(player.move(view, next=True), random_code=True)
    other = loaded_elsewhere(server, player)
    [line] = ok(other.get("/api/me/games"))
    assert other.move(other.see(line), guess="1111")["level"] == "hard"


def test_seats_and_levels_that_cannot_be_are_refused(tablet):
    for options, status, reason in [
        ({"players": [{}, BEAR]}, 422, "only one seat"),
        ({"players": [CAT, GUEST]}, 422, "needs a seat"),
        ({"players": [BEAR, {"profile": 9}]}, 404, "no longer"),
        ({"levels": ["expert"]}, 422, "two players"),
        ({"levels": LEVELS, "players": [BEAR, CAT]}, 422, "one level for each"),
        ({"levels": LEVELS[:2], "players": [BEAR, CAT], "doubles": True}, 422, "only the rounds"),
    ]:
        answer = tablet.post("/api/games", json={"game": "icecream", **options})
        assert reason in refusal(answer, status)

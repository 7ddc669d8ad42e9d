from tests.support.servers import ok, refusal


def ask(player, view, **question):
    return player.post(f"/api/games/{view['id']}/advice", json=question)


def test_a_game_with_hints_sets_no_record_but_a_review_spoils_none(server, player):
    view = player.start("icecream", level="medium", rounds=2)
    first, second = server.setup_of(view)["codes"]
    view = player.move(view, guess=first)
    ok(ask(player, view, topic="review"))
    assert player.me()["best"]["icecream.medium"] == 9
    view = player.move(view, next=True)
    ok(ask(player, view, topic="hint", step=1))
    view = player.move(view, guess=second)
    assert (view["hinted"], view["score"], player.me()["best"]) == (True, 18, {"fields": 0})


def test_a_computer_plays_its_seat_when_asked_and_a_player_cannot_borrow_it(player):
    view = player.start("icecream", level="medium", players=[{}, {"computer": "perfect"}])
    computer = f"/api/games/{view['id']}/computer"
    assert "not a computer’s turn" in refusal(player.post(computer, json={"turn": 0}), 422)
    view = player.move(view, code="615")
    assert "another player’s turn" in refusal(player.send_move(view, guess="615"), 422)
    while view["phase"] == "guessing":
        view = ok(player.post(computer, json={"turn": view["turn"]}))
    assert view["cracked"]
    assert ok(player.post(computer, json={"turn": 1})) == view
    view = ok(player.post(computer, json={"turn": player.move(view, next=True)["turn"]}))
    assert (view["phase"], view["guesser"], "code" in view) == ("guessing", 0, False)
    assert "Ask for a hint" in refusal(ask(player, view, topic="move", strength="perfect"), 422)


def test_hints_in_practice_lead_to_a_clear_that_keeps_its_stars(player):
    timed = player.start("fields", level=1)
    refusal(ask(player, timed, topic="hint"), 403)
    assert not player.see(timed)["hinted"]
    view = player.start("fields", level=1, practice=True)
    assert ok(ask(player, view, topic="clearable"))["answer"] == "yes"
    while view["status"] == "playing":
        view = player.move(view, path=ok(ask(player, view, topic="hint"))["path"])
    assert player.me()["progress"] == {"fields.stars.1": 3}

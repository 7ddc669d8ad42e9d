"""Par as it follows from a player's games, and who may see the best line."""

import json

from parlour.core.play.games import DAY
from parlour.core.play.recent import Recent
from parlour.fields import pars, progress
from parlour.fields.run import Run

TO_PAR = [{"path": path.split()} for path in pars.of_level(1)["line"]]
GIVE_UP = {"give_up": True}


def mark(player):
    return player("choices", game="fields")["journey"][0]["to_par"]


def best_line(player, view):
    return player("advice", id=view["id"], question={"topic": "best_line"})


def test_seeing_par_is_no_help_but_seeing_the_best_line_is(ada, clock):
    view = ada.play(ada.start("fields"), GIVE_UP)
    assert ada.ask(view, "par")["words"] == "0 of a par of 2,100"
    assert (mark(ada), ada.play(ada.start("fields"), GIVE_UP)["hinted"]) == (None, False)
    seen = best_line(ada, view)["paths"]
    ada.play(ada.start("fields"), *({"path": path} for path in seen))
    assert mark(ada) == "helped"
    clock.advance(DAY)
    ada.play(ada.start("fields"), *TO_PAR)
    assert mark(ada) == "unaided"


def test_the_mark_outlasts_an_undo_the_next_board_and_a_progress_file(ada, new_player):
    cleared = ada.play(ada.start("fields", practice=True), *TO_PAR, {"next": True})
    ada.play(cleared, *ada.solution(cleared), {"retry": True})
    eve = new_player()
    eve("load", data=json.dumps(ada("export")).encode())
    assert (mark(ada), mark(eve)) == ("unaided", "unaided")


def test_games_that_were_stored_before_par_count(ada, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(Run, "_counted", lambda run: run)
        earlier.setattr(progress, "lacks_points", lambda _: False)
        ada.play(ada.start("fields"), *TO_PAR)
        assert mark(ada) is None
    # As after the restart that an upgrade brings.
    monkeypatch.setattr(ada.services.games, "_recent", Recent(10))
    assert mark(ada) == "unaided"


def test_a_dailys_best_line_is_hidden_until_its_day_is_over_everywhere(ada, clock):
    view = ada.play(ada("open_daily", game="fields", day="2027-01-15"), GIVE_UP)
    practised = ada.play(ada("again", id=view["id"]), GIVE_UP)
    clock.advance(DAY)
    assert [best_line(ada, go)["refused"] for go in (view, practised)] == [403, 403]
    clock.advance(DAY / 4)
    assert best_line(ada, view)["points"] == ada.ask(view, "par")["par"]

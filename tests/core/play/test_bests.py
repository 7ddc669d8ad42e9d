"""Whose a best is, and when it is news."""

NEXT, GIVE_UP = {"next": True}, {"give_up": True}


def test_a_guests_points_are_not_the_profiles_best(ada):
    view = ada.start("icecream", level="medium", players=[{"name": "Ada"}, {"name": "Guest"}])
    guests = ada.play(view, {"code": "123"}, {"guess": "123"})
    assert (guests["scores"], guests["new_best"]) == ([0, 9], False)
    assert "icecream.medium" not in ada("me")["best"]
    own = ada.play(guests, NEXT, {"code": "123"}, {"guess": "321"}, {"guess": "123"})
    assert (ada("me")["best"]["icecream.medium"], own["new_best"]) == (8, True)


def test_a_code_is_a_new_best_only_if_it_beats_every_other(ada):
    def crack(view, misses):
        return ada.solve(ada.play(view, *[{"guess": "1111"}] * misses))

    first = crack(ada.start("icecream", rounds=3), misses=2)
    assert first["new_best"]
    assert ada("see", id=first["id"])["new_best"]
    equal = crack(ada.play(first, NEXT), misses=2)
    assert not equal["new_best"]
    assert not ada.play(equal, NEXT, GIVE_UP)["new_best"]
    assert [crack(ada.start("icecream"), n)["new_best"] for n in (3, 2, 1)] == [False, False, True]


def test_a_board_is_a_new_best_only_with_points_a_clock_and_no_help(ada):
    def stop_after(paths, **options):
        view = ada.start("fields", **options)
        return ada.play(view, *ada.solution(view)[:paths], GIVE_UP)

    assert [stop_after(n)["new_best"] for n in (0, 2, 2, 1)] == [False, True, False, False]
    assert not stop_after(3, practice=True)["new_best"]
    best = stop_after(3)
    assert ada("see", id=best["id"])["new_best"]
    ada.ask(best, "review")
    assert not stop_after(4)["new_best"]

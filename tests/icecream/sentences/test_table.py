"""What the table says of its pegs, and of how a code ended."""

from dataclasses import replace

from parlour.core.game import Viewer
from parlour.icecream.flavours import FLAVOURS
from tests.icecream.sentences.played import ENDINGS, GAME, matches, shared
from tests.support.claims import Claims
from tests.support.rules import ask, play, set_up, start

NOT_CRACKED = {"Not cracked this time.": lambda g: g.rows and not g.cracked}


def points(game):
    return game.rules.rows - len(game.rows) if game.cracked else 0


def test_an_ending_is_true(games):
    endings = Claims({**ENDINGS, **NOT_CRACKED})
    for game in games:
        endings.check(game.view["ending"], game)
        assert game.view["points"] == points(game)
    assert endings.never_said() == []


def test_the_companion_ends_a_code_as_the_table_does(games):
    endings = Claims({**ENDINGS, **NOT_CRACKED})
    for game in games[:210]:
        followed = game.companion(given_up=not (game.cracked or game.ran_out))
        endings.check(followed["headline"], game)
        assert (followed["over"], followed["points"]) == (True, points(game))
    assert endings.never_said() == []


def elsewhere(game):
    return shared(game.code, game.guess) - matches(game.code, game.guess)


def scoop_claims(claims):
    """Each is said of the scoop in its `place`, from 0."""
    return {
        pattern: lambda g, digit, check=check: (
            digit == g.guess[g.place] and check(g, digit, g.code[g.place] == digit)
        )
        for pattern, check in claims.items()
    }


MEANINGS = {
    **scoop_claims(
        {
            "<FLAVOUR>: in the right place.": lambda g, digit, here: here,
            "<FLAVOUR>: in the code, but elsewhere.": lambda g, d, here: d in g.code and not here,
            "<FLAVOUR>: not in the code.": lambda g, digit, here: digit not in g.code,
            "<FLAVOUR> again: the code has no more of it, so no peg.": lambda g, digit, here: (
                not here and 0 < g.code.count(digit) < g.guess.count(digit)
            ),
        }
    ),
    "None of these flavours is in the code.": lambda g: not shared(g.code, g.guess),
    "<N> scoops? (?:is|are) in the right place.": lambda g, n: n == matches(g.code, g.guess),
    "<N> scoops? (?:is|are) in the code, but elsewhere.": lambda g, n: n == elsewhere(g),
    "A scoop of the code earns one peg at most.": lambda g: len(set(g.guess)) < len(g.guess),
    "Pegs do not say which scoops.": lambda g: not g.rules.positional and g.guess != g.code,
}


def test_pegs_mean_what_they_are_said_to(games):
    meanings = Claims(MEANINGS)
    for game in games:
        for number, row in enumerate(game.rows, 1):
            rules = {"flavours": list(game.view["flavours"]), "positional": game.rules.positional}
            lines = ask(GAME, {"topic": "pegs", **rules, **row._asdict()})
            for place, line in enumerate(lines):
                meanings.check(line["text"], replace(game, row=number, place=place))
    assert meanings.never_said() == []


def test_a_view_explains_its_pegs_in_the_flavours_in_play_until_the_game_is_over():
    state = start(GAME, set_up(GAME, {"level": "junior", "aside": list(FLAVOURS)[:4]}, seats=2))
    state, viewer = play(GAME, state, {"code": "123"}, {"guess": "142"}), Viewer(frozenset({1}))
    [meaning] = GAME.view(state, viewer, 0)["meanings"]
    assert [(line["peg"], str(line["text"])) for line in meaning] == [
        ("X", "blueberry: in the right place."),
        (".", "mint: not in the code."),
        ("O", "chocolate: in the code, but elsewhere."),
    ]
    assert GAME.view(GAME.stop(state, 2), viewer, 2)["meanings"] == []

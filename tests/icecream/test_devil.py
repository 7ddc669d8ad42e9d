"""The devilish setter, against a count of every code's pegs."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.core.game import Move, Viewer
from parlour.icecream import Rules
from parlour.icecream.game import IceCreamCode
from parlour.icecream.gym import IceCreamCodeEnv
from parlour.refusal import Illegal, Malformed
from tests.support.rules import play, set_up, start

GAME = IceCreamCode()
SIZES = [
    (2, 10, "none"),
    (3, 4, "pair"),
    (4, 5, "none"),
    (4, 4, "any"),
    (5, 4, "pair"),
    (6, 2, "any"),
]


def begin(**options):
    return start(GAME, set_up(GAME, {"devilish": True, **options}))


def guessed(state, *guesses):
    return play(GAME, state, *({"guess": guess} for guess in guesses), at=0)


def view(state):
    return GAME.view(state, Viewer(frozenset({0})), 0)


@given(st.sampled_from(SIZES), st.booleans(), st.integers(0, 2**32))
def test_it_leaves_the_most_codes_and_never_lies(size, positional, seed):
    rules, chance = Rules(*size, positional, rows=8), Random(seed)
    state, fitting = begin(rules=vars(rules)), rules.codes()
    while not state.match.over:
        guess = chance.choice(chance.choice([fitting, rules.guesses()]))
        counts = Counter(rules.pegs(code, guess) for code in fitting)
        state = guessed(state, guess)
        seen = view(state)
        assert ("code" in seen) == state.match.over
        assert seen["rows"][-1]["pegs"] == max(sorted(counts), key=counts.get)
        fitting = [code for code in fitting if rules.pegs(code, guess) == seen["rows"][-1]["pegs"]]
    assert seen["code"] in fitting
    assert not seen["cracked"] or fitting == [guess]
    assert GAME.is_sound(state)


def test_only_a_large_game_asks_for_its_answers_away_from_other_moves():
    largest = begin(rules=vars(Rules(6, 10, "any", False, 20)))
    assert GAME.draws_slowly(largest, {"guess": "111111"})
    assert not GAME.draws_slowly(begin(level="classic"), {"guess": "1111"})
    # 9 ** 6 codes have no 1, and then 8 ** 6 no 0, against 6 * 8 ** 5 with one.
    assert view(guessed(largest, "111111", "000000"))["rows"] == [
        {"guess": "111111", "pegs": "......"},
        {"guess": "000000", "pegs": "......"},
    ]


def test_a_stored_game_in_which_it_lied_or_was_kind_is_found_out():
    state = guessed(begin(level="classic"), "1111")
    with pytest.raises(Illegal, match="do not fit"):
        GAME.apply(state, Move(0, {"guess": "1234"}, 0, {"code": "1234"}))
    kind = GAME.apply(state, Move(0, {"guess": "2345"}, 0, {"code": "2345"}))
    assert view(kind)["cracked"]
    assert not GAME.is_sound(kind)


def test_its_games_have_bests_and_statistics_of_their_own():
    state = guessed(begin(level="junior"), "111", "222", "234")
    state = guessed(state, state.match.duel.code)
    state = state if state.match.over else guessed(state, state.match.duel.code)
    [standing] = GAME.standings(state)
    assert standing.bests == {"icecream.junior.devilish": standing.score}
    sums = GAME.statistics([standing.summary])
    assert (sums["junior"]["cracked"], sums["junior.devilish"]["cracked"]) == (0, 1)


def test_a_hint_helps_the_next_go_but_the_code_at_the_end_does_not():
    ended = play(GAME, begin(level="hard"), {"give_up": True}, at=0)
    assert GAME.puzzle_key(ended) == GAME.puzzle_key(begin(level="hard"))
    assert GAME.puzzle_key(ended) != GAME.puzzle_key(begin(level="classic"))
    assert not GAME.shows_answer(ended)


def test_it_has_no_seat_at_a_match():
    with pytest.raises(Malformed, match="one guesser"):
        set_up(GAME, {"devilish": True}, seats=2)


def test_it_sets_in_gymnasium_too():
    env = IceCreamCodeEnv("classic", devilish=True)
    env.reset(seed=1)
    env.step([0, 0, 0, 0])
    rows = env.step([1, 1, 2, 2])[-1]["rows"]
    assert rows == guessed(begin(level="classic"), "1111", "2233").match.duel.rows
    with pytest.raises(Malformed, match="takes no code"):
        env.reset(options={"code": "1234"})

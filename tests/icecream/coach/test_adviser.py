"""Questions as the server passes them on, with views from real games."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.game import Viewer
from parlour.core.text import Phrase
from parlour.icecream import Rules
from parlour.icecream.coach import weighing
from parlour.icecream.coach.adviser import move, warm_up
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.game import IceCreamCode
from parlour.refusal import Forbidden, Illegal, Malformed, Refusal, TooLarge
from tests.support.rules import ask, play, set_up, start

GAME = IceCreamCode()
SETTER, GUESSER = 0, 1


def view_after(*actions, seat=GUESSER, sealed=False, **options):
    state = start(GAME, set_up(GAME, {"level": "hard", **options}, seats=2))
    viewer = Viewer(frozenset({seat}), sealed)
    return {**GAME.view(play(GAME, state, *actions), viewer, 0), "seat": seat}


def answer(question, view):
    return ask(GAME, question, view, [view["seat"]] if view else [])


def companion(*rows, level="hard", **more):
    listed = [dict(zip(("guess", "pegs"), row.split(":"), strict=True)) for row in rows]
    return answer({"topic": "companion", "level": level, "rows": listed, **more}, None)


PLAYING = ({"code": "1234"}, {"guess": "1156"})
CRACKED = (*PLAYING, {"guess": "1234"})


def test_warming_up_starts_the_kernel():
    weighing._engine.cache_clear()
    grid_for(Rules.for_level("medium")).memory.clear()
    warm_up()
    assert weighing._engine.cache_info().currsize == 1


def test_a_hint_names_the_flavours_in_play():
    view = view_after({"code": "2345"}, {"guess": "1111"}, aside=["strawberry", "mango"])
    text = answer({"topic": "hint", "step": 3}, view)["text"]
    assert str(text) == "Because of row 1, vanilla cannot be in the code."


@pytest.mark.parametrize("step", [1, 2, 3, 4])
def test_a_hint_does_not_depend_on_the_code(step):
    question = {"topic": "hint", "step": step, "draft": "12.."}
    views = [view_after({"code": code}, {"guess": "1156"}) for code in ("1234", "1432")]
    assert answer(question, views[0]) == answer(question, views[1])


def test_only_the_guesser_gets_hints_and_only_while_guessing():
    with pytest.raises(Forbidden):
        answer({"topic": "hint"}, view_after(*PLAYING, seat=SETTER))
    for view in (view_after(), view_after(*CRACKED), None):
        with pytest.raises(Illegal):
            answer({"topic": "hint"}, view)


def test_a_review_is_of_the_latest_revealed_code_unless_another_is_chosen():
    view = view_after(*CRACKED, {"next": True}, {"code": "6543"}, {"give_up": True})
    latest, first = answer({"topic": "review"}, view), answer({"topic": "review", "duel": 0}, view)
    assert (latest["code"], latest["cracked"], latest["guesses"]) == ("6543", False, [])
    assert [row["pegs"] for row in first["guesses"]] == ["X...", "XXXX"]


def test_a_hidden_code_is_not_reviewed():
    with pytest.raises(Illegal):
        answer({"topic": "review"}, view_after(*PLAYING, seat=SETTER))
    with pytest.raises(Forbidden):
        answer({"topic": "review"}, view_after(*CRACKED, sealed=True))
    with pytest.raises(Malformed):
        answer(
            {"topic": "review", "duel": 1}, view_after(*CRACKED, {"next": True}, {"code": "6543"})
        )


@pytest.mark.parametrize("strength", ["easy", "medium", "perfect"])
def test_a_computer_sets_and_guesses(strength):
    assert move(view_after(seat=SETTER), strength) == {"random_code": True}
    assert len(view_after(*PLAYING, move(view_after(*PLAYING), strength))["rows"]) == 2


def test_the_companion_guesses_a_code_in_the_head_and_scores_it():
    rules, rows = Rules.for_level("hard"), []
    while not (standing := companion(*rows))["over"]:
        rows.append(f"{standing['guess']}:{rules.pegs('6152', standing['guess'])}")
    assert rows[-1] == "6152:XXXX"
    assert (standing["cracked"], standing["points"]) == (True, 10 - len(rows))


def test_rows_after_the_winning_one_do_not_count():
    standing = companion("1156:X", "1234:XXXX", "1243:XXOO")
    assert standing["points"] == 8
    assert [row["guess"] for row in standing["review"]["guesses"]] == ["1156", "1234"]


def test_a_full_board_ends_with_no_points():
    standing = companion(*["1234:XO"] * 10)
    assert (standing["over"], standing["cracked"], standing["points"]) == (True, False, 0)
    with pytest.raises(TooLarge):
        companion(*["1234:XO"] * 11)


def test_pegs_that_cannot_be_are_pinned_on_their_row():
    standing = companion("1156:X...", "1234:XXXO")
    assert str(standing["trouble"]).startswith("Row 2 cannot be right")
    [suspect] = standing["suspects"]
    assert suspect["row"] == 2
    assert "XXXX" in suspect["pegs"]
    assert "guess" not in standing


def test_either_of_two_clashing_rows_could_be_wrong():
    suspects = companion("1111:X", "2222:X", "1111:")["suspects"]
    assert suspects == [{"row": 1, "pegs": ["...."]}, {"row": 3, "pegs": ["X..."]}]


def test_two_slips_are_both_found():
    suspects = companion("1234:XXXO", "1111:X", "2345:XXXO")["suspects"]
    assert [suspect["row"] for suspect in suspects] == [1, 3]


def test_the_code_shows_which_row_is_wrong():
    standing = companion("1111:X", "2222:X", "1111:", code="1234")
    assert standing["suspects"] == [{"row": 3, "pegs": ["X..."]}]


def test_a_beige_peg_may_sit_by_either_scoop_of_a_flavour():
    assert companion("5511:...O", level="easy") == companion("5511:..O.", level="easy")


def test_a_worksheet_holds_the_puzzles_of_consecutive_seeds():
    question = {"topic": "puzzles", "level": "medium", "grade": "tricky"}
    sheet = answer({**question, "seed": 7, "count": 3}, None)["puzzles"]
    assert sheet[2] == answer({**question, "seed": 9}, None)["puzzles"][0]


@pytest.mark.parametrize(
    "question",
    [
        {},
        {"topic": ["hint"]},
        {"topic": "hint", "step": 5},
        {"topic": "hint", "step": True},
        {"topic": "hint", "colour": 1},
        {"topic": "move", "strength": "best"},
        {"topic": "companion", "rows": "1234"},
        {"topic": "companion", "rows": [{"guess": "1234"}]},
        {"topic": "companion", "flavours": ["mango"] * 8},
        {"topic": "pegs", "flavours": ["mint"], "positional": True, "guess": "12", "pegs": "X."},
        {"topic": "pegs", "flavours": ["mint"], "positional": True, "guess": "11", "pegs": "X"},
        {"topic": "puzzles", "grade": "gentle", "count": 13},
        {"topic": "puzzles", "grade": "gentle", "seed": -1},
    ],
)
def test_a_malformed_question_is_refused(question):
    with pytest.raises(Malformed):
        answer(question, view_after(*PLAYING))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.floats() | st.text("12XO.é", max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["guess", "pegs"]), inner)
    ),
    max_leaves=5,
)
SOUND_QUESTIONS = [
    {"topic": "hint", "step": 2, "draft": "12"},
    {"topic": "review", "duel": 0},
    {"topic": "move", "strength": "easy"},
    {"topic": "puzzles", "level": "hard", "doubles": True, "grade": "gentle", "seed": 1},
    {"topic": "companion", "rows": [], "step": 3, "draft": "1", "code": "1234"},
    {"topic": "companion", "flavours": None},
]


@settings(max_examples=300)
@given(st.sampled_from(SOUND_QUESTIONS), st.data())
def test_any_value_in_any_field_gets_json_or_a_reason(question, data):
    field = data.draw(st.sampled_from(list(question)))
    view = view_after(*CRACKED, {"next": True}, *PLAYING, seat=SETTER)
    try:
        result = answer({**question, field: data.draw(ANY_JSON)}, view)
    except Refusal as refusal:
        result = {"detail": refusal.reason}
    assert json.loads(json.dumps(result, default=Phrase.__str__, allow_nan=False))


@pytest.mark.parametrize("topic", ["hint", "review"])
def test_a_puzzle_is_pointed_to_its_reasoning(topic):
    view = {**view_after(*PLAYING), "level": "puzzle", "puzzle": {"number": 1}}
    with pytest.raises(Illegal, match="Ask for its reasoning"):
        ask(GAME, {"topic": topic}, view)

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from parlour import fields
from parlour.fields.board import CELLS
from parlour.fields.gym import ConnectTheFieldsEnv
from parlour.fields.scoring import points
from parlour.refusal import Refusal

LET_GO = 64


def action(name):
    x, y = CELLS[name]
    return (7 - y) * 8 + x


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"level": 40},
        {"journey": True, "render_mode": "ansi"},
        {"board": "BC\nAA\nAA"},
        {"size": 5, "colours": 3, "pool": 4, "whole_paths": True},
    ],
)
def test_it_passes_gymnasiums_check(options):
    check_env(gymnasium.make("parlour/ConnectTheFields-v0", **options).unwrapped)


def test_the_dealers_solution_earns_the_games_points():
    env, deal = ConnectTheFieldsEnv(level=5), fields.deal(level=5, seed=7)
    _, info = env.reset(options={"seed": 7})
    for path in deal.solution:
        for name in path:
            assert info["action_mask"][action(name)]
            seen, reward, over, _, info = env.step(action(name))
            assert (reward, over) == (0, False)
        assert [seen["path"].flat[action(name)] for name in path] == list(range(1, len(path) + 1))
        seen, reward, over, _, info = env.step(LET_GO)
        assert reward == points(len(path)) + 500 * over
    assert (over, info["left"], seen["board"].any()) == (True, 0, False)


def test_masked_actions_and_short_paths_change_nothing():
    env = ConnectTheFieldsEnv(journey=True, render_mode="ansi")
    env.reset()
    start = env.render()
    assert start == f"{fields.journey(1).board}\n"
    env.step(action("a8"))
    for ruled_out in (env.action_masks() == 0).nonzero()[0]:
        env.step(ruled_out)
    assert env.render() == start[0].lower() + start[1:]
    assert env.step(LET_GO)[1] == 0
    assert env.render() == start


def test_random_play_within_the_mask_ends_when_no_path_is_left():
    env = ConnectTheFieldsEnv(level=9)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    over = False
    while not over:
        _, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert not env.board.has_move()


def test_misuse_is_refused():
    env = ConnectTheFieldsEnv()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(Refusal, match="action space"):
        env.step(65)
    with pytest.raises(Refusal, match="no level"):
        ConnectTheFieldsEnv(level=41)


def test_a_whole_path_on_a_board_of_ones_own_is_one_action():
    env = ConnectTheFieldsEnv(board=["BC", "AA", "AA"], whole_paths=True, render_mode="ansi")
    seen, _ = env.reset()
    assert seen["board"].tolist() == [[2, 3], [1, 1], [1, 1]]
    for illegal in ([4, 3, 5, 2], [4, 2, 0], []):
        assert env.step(illegal + [6] * (12 - len(illegal)))[1:3] == (0, False)
    (only,) = env.legal_actions()
    assert env.step(only)[1:3] == (40, True)
    assert env.render() == "..\n..\nBC\n"
    env.reset(options={"board": fields.Board.parse("AA\nAA\nAA")})
    assert env.step([0, 1, 3, 2, 4, 5, *[6] * 6])[1:3] == (580, True)


def test_a_pool_is_dealt_once(monkeypatch):
    env = ConnectTheFieldsEnv(level=33, pool=3)
    dealt = {fields.deal(33, seed).board for seed in range(3)}
    monkeypatch.delattr(fields, "deal")
    assert {env.reset(seed=seed) and env.board for seed in range(20)} == dealt


def test_unknown_and_conflicting_options_are_refused():
    with pytest.raises(Refusal, match="“sead” is not known"):
        ConnectTheFieldsEnv().reset(options={"sead": 7})
    with pytest.raises(Refusal, match="do not fit"):
        ConnectTheFieldsEnv().reset(options={"board": "AAAA"})
    with pytest.raises(Refusal, match="one source"):
        ConnectTheFieldsEnv(board="AAAA", pool=5)
    with pytest.raises(Refusal, match="“pool” must be"):
        ConnectTheFieldsEnv(pool=0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"render_mode": "human"}, "“render_mode” must be one of"),
        ({"journey": 3}, "“journey” must be one of"),
        ({"whole_paths": "no"}, "“whole_paths” must be one of"),
        ({"board": 5}, "“board” must be a list"),
        ({"board": [[1, 1], [1, 1]]}, "“board” must be"),
    ],
)
def test_an_option_of_the_wrong_kind_is_named(options, cause):
    with pytest.raises(Refusal, match=cause):
        ConnectTheFieldsEnv(**options)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("a1", "list of cells"),
        (["a1", "a0"], "not a cell"),
        (["m1", "n1"], "n1 is off the board"),
        ([f"{column}1" for column in "abcdefghijklm"], "this has 13"),
    ],
)
def test_what_is_no_path_is_no_action(path, cause):
    with pytest.raises(Refusal, match=cause):
        ConnectTheFieldsEnv(board="A" * 13, whole_paths=True).action_of(path)

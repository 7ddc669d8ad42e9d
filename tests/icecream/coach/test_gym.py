import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from parlour.icecream import LEVELS, Rules
from parlour.icecream.gym import IceCreamCodeEnv
from parlour.refusal import Illegal, Malformed


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("doubles", [False, True])
@pytest.mark.parametrize("level", LEVELS)
def test_gymnasium_accepts_the_environment(level, doubles):
    env = gymnasium.make("parlour/IceCreamCode-v0", level=level, doubles=doubles)
    check_env(env.unwrapped)
    assert env.action_space.shape == (LEVELS[level].length,)


@pytest.mark.filterwarnings("error")
def test_in_bulls_and_cows_a_repeat_changes_nothing():
    env = gymnasium.make("parlour/IceCreamCode-v0", level="bulls").unwrapped
    check_env(env)
    env.reset(options={"code": "1230"})
    assert env.step([9, 0, 1, 2])[0]["guesses"][0].tolist() == [10, 1, 2, 3]
    steps = [env.step([0, 0, 1, 2]) for _ in range(100)]
    assert [step[3] for step in steps] == [False] * 99 + [True]
    assert steps[-1][-1]["rows"] == (("0123", "OOOO"),)


def test_an_episode_pays_the_points_of_the_game():
    env = IceCreamCodeEnv(render_mode="ansi")
    env.reset(options={"code": "1234"})
    board, reward, over, _, info = env.step([1, 1, 0, 3])
    assert board["guesses"][:2].tolist() == [[2, 2, 1, 4], [0, 0, 0, 0]]
    assert board["pegs"][0].tolist() == [0, 2, 1, 2]
    assert (reward, over, "code" in info) == (0, False, False)
    assert env.step([0, 1, 2, 3])[1:3] == (6, True)
    assert env.render() == "2214 .XOX\n1234 XXXX\n"
    with pytest.raises(Illegal):
        env.step([0, 1, 2, 3])


def test_a_full_board_ends_the_episode():
    env = IceCreamCodeEnv()
    env.reset(seed=1)
    steps = [env.step([0, 0, 0, 0])[1:3] for _ in range(8)]
    assert steps == [(0, False)] * 7 + [(0, True)]


@pytest.mark.parametrize("action", [[0, 1, 2], [0, 1, 2, 8], [-1, 0, 1, 2], [0.5, 1, 2, 3], "1234"])
def test_an_action_outside_the_space_is_refused(action):
    env = IceCreamCodeEnv()
    env.reset(seed=1)
    with pytest.raises(Malformed, match="action space"):
        env.step(action)


@pytest.mark.filterwarnings("error")
def test_rules_of_ones_own():
    rules = Rules(length=5, flavours=3, repeats="any", positional=False, rows=4)
    env = gymnasium.make("parlour/IceCreamCode-v0", rules=rules).unwrapped
    check_env(env)
    env.reset(options={"code": "11123"})
    board, reward, over, *_ = env.step([0, 0, 0, 1, 2])
    assert (board["pegs"].shape, reward, over) == ((4, 5), 3, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rules": Rules.for_level("hard"), "level": "easy"}, "not both"),
        ({"rules": Rules.for_level("hard"), "doubles": True}, "not both"),
        ({"rules": "hard"}, "your own Rules"),
        ({"render_mode": "human"}, "“render_mode” must be one of"),
    ],
)
def test_arguments_that_make_no_sense_are_refused(arguments, cause):
    with pytest.raises(Malformed, match=cause):
        IceCreamCodeEnv(**arguments)


def test_an_unknown_option_is_refused():
    with pytest.raises(Malformed, match="“cod” is not known here"):
        IceCreamCodeEnv().reset(options={"cod": "1234"})

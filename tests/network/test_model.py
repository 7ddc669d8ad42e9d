from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.network import first_lesson
from parlour.network.model import Network, Shape, Unit, sigmoid
from parlour.refusal import Malformed, TooLarge


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


def test_the_first_step_gives_the_reference_values():
    step = next(first_lesson().steps())
    assert step.forward.hidden == close([0.593269992, 0.596884378])
    assert step.forward.outputs == close([0.751365070, 0.772928465])
    assert step.error == close(0.298371109)
    assert step.after.weights[:4] == close([0.149780716, 0.199561432, 0.249751144, 0.299502287])
    assert step.after.weights[4:] == close([0.358916480, 0.408666186, 0.511301270, 0.561370121])
    assert step.after.biases == [0.35, 0.35, 0.60, 0.60]


@pytest.mark.parametrize(
    ("steps", "error"), [(0, 0.298371109), (1, 0.291027774), (10_000, 0.0000351019)]
)
def test_the_error_falls_to_the_reference_values(steps, error):
    assert first_lesson().train(steps).error((0.05, 0.10), (0.01, 0.99)) == close(error)


def nudged(network, layer, unit, place, by):
    """The last place of a unit is its bias."""
    units = list(getattr(network, layer))
    numbers = [*units[unit].weights, units[unit].bias]
    numbers[place] += by
    units[unit] = Unit(numbers[:-1], numbers[-1])
    return replace(network, **{layer: units})


@given(st.builds(Shape, st.integers(1, 5), st.integers(1, 5), st.integers(1, 4)), st.integers())
def test_gradients_match_finite_differences_and_the_step_follows_them(shape, seed):
    chance = Random(seed)
    network = Network.random(shape, chance)
    inputs = [chance.uniform(-2, 2) for _ in range(shape.inputs)]
    targets = [chance.random() for _ in range(shape.outputs)]
    weights, biases = [], []
    for layer in "hidden", "output":
        for i, unit in enumerate(getattr(network, layer)):
            for place in range(len(unit.weights) + 1):
                up, down = (nudged(network, layer, i, place, by) for by in (1e-5, -1e-5))
                slope = (up.error(inputs, targets) - down.error(inputs, targets)) / 2e-5
                (weights if place < len(unit.weights) else biases).append(slope)
    step = network.step(inputs, targets, 0.5, train_biases=True)
    assert step.gradients == close(weights)
    assert step.deltas == close(biases)
    before = zip(network.weights + network.biases, weights + biases, strict=True)
    assert step.after.weights + step.after.biases == close([x - 0.5 * g for x, g in before])


def test_the_sigmoid_does_not_overflow():
    assert sigmoid(-1e300) == close(0)
    assert sigmoid(1e300) == 1


@pytest.mark.parametrize("shape", [(65, 1, 1), (1, 17, 1), (1, 1, 11), (1, 10**9, 1)])
def test_a_network_past_the_limits_is_refused(shape):
    with pytest.raises(TooLarge, match="at most 16 hidden units, 64 inputs and 10 outputs"):
        Network.random(Shape(*shape), Random(1))


def test_layers_must_fit_together():
    with pytest.raises(Malformed, match="one weight for each unit"):
        Network([Unit([1, 2], 0)], [Unit([1, 2], 0)])
    with pytest.raises(Malformed, match="at least one"):
        Network([], [])

"""Many steps of gradient descent at once, with the same arithmetic as `Network.step`.

The loop is written out for the network's shape, with a variable for each weight. That is several
times quicker than lists, and needs no library that the static site would have to fetch.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from parlour.network.model import LOWEST_SUM, Network, Numbers, Shape, Unit


def descend(
    network: Network, examples: Iterable[tuple[Numbers, Numbers]], rate: float, train_biases: bool
) -> Network:
    """A step for each pair of inputs and targets."""
    units = [*network.hidden, *network.output]
    givens = [number for weights, bias in units for number in (*weights, bias)]
    after = iter(_loop(network.shape, train_biases)(examples, rate, givens))
    moved = tuple(Unit(tuple(islice(after, len(unit.weights))), next(after)) for unit in units)
    return Network(moved[: len(network.hidden)], moved[len(network.hidden) :])


@lru_cache(maxsize=8)
def _loop(shape: Shape, train_biases: bool) -> Callable[..., Numbers]:
    scope: dict[str, Any] = {"exp": math.exp}
    exec("\n".join(_source(shape, train_biases)), scope)
    loop: Callable[..., Numbers] = scope["loop"]
    return loop


def _source(shape: Shape, train_biases: bool) -> Iterator[str]:
    """Only the shape's numbers go into it, and nothing of a learner's table."""
    inputs, hidden, outputs = (
        [f"{letter}{n}" for n in range(count)] for letter, count in zip("iho", shape, strict=True)
    )
    sources = dict.fromkeys(hidden, inputs) | dict.fromkeys(outputs, hidden)
    givens = ", ".join(f"{unit}_{source}" for unit in sources for source in (*sources[unit], "b"))
    targets = ", ".join(f"t_{unit}" for unit in outputs)
    yield "def loop(examples, rate, givens):"
    yield f"  {givens} = givens"
    yield f"  for [{', '.join(inputs)}], [{targets}] in examples:"
    for unit in sources:
        yield f"    net = {' + '.join(f'{s} * {unit}_{s}' for s in sources[unit])} + {unit}_b"
        yield f"    {unit} = 1 / (1 + exp(-net if net > {LOWEST_SUM} else {-LOWEST_SUM}))"
    for unit in outputs:
        yield f"    d_{unit} = ({unit} - t_{unit}) * ({unit} * (1 - {unit}))"
    for unit in hidden:
        blame = " + ".join(f"d_{output} * {output}_{unit}" for output in outputs)
        yield f"    d_{unit} = ({blame}) * ({unit} * (1 - {unit}))"
    for unit in sources:
        yield from (f"    {unit}_{s} -= rate * (d_{unit} * {s})" for s in sources[unit])
        if train_biases:
            yield f"    {unit}_b -= rate * d_{unit}"
    yield f"  return {givens}"

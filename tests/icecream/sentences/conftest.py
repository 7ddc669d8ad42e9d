import pytest

from tests.icecream.sentences.played import LARGE, LARGEST, seeded_game


@pytest.fixture(scope="session")
def games():
    """Enough for every kind of sentence to come up."""
    return [seeded_game(seed) for seed in range(2100)]


@pytest.fixture(scope="session")
def large_games(request):
    levels = LARGE + LARGEST if request.config.getoption("--release") else LARGE
    kinds = [(level, False) for level in levels]
    return [seeded_game(seed, kinds) for seed in range(2 * len(kinds))]

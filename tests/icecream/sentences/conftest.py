import pytest

from tests.icecream.sentences.played import seeded_game


@pytest.fixture(scope="session")
def games():
    """Enough for every kind of sentence to come up."""
    return [seeded_game(seed) for seed in range(2100)]

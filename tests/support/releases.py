"""Turns of a test that wait for `./test --release`, while its other turns run every day."""

import pytest


def for_a_release(parameter):
    return pytest.param(parameter, marks=pytest.mark.release)


# For a slow test of both databases.
postgresql_for_a_release = pytest.mark.parametrize(
    "database_url", ["sqlite", for_a_release("postgresql")], indirect=True
)

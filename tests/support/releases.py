"""Turns of a test that wait for `./test --release`, while its other turns run every day."""

import pytest


def for_a_release(parameter):
    return pytest.param(parameter, marks=pytest.mark.release)


# As `on_both_hosts`, for a detail of a page whose main journey is on both hosts every day.
static_site_for_a_release = pytest.mark.parametrize(
    "server", ["server", for_a_release("static")], indirect=True
)
# The other way round, for a long journey whose screens have another on a server every day.
server_for_a_release = pytest.mark.parametrize(
    "server", [for_a_release("server"), "static"], indirect=True
)
# For a slow test of both databases.
postgresql_for_a_release = pytest.mark.parametrize(
    "database_kind", ["sqlite", for_a_release("postgresql")], indirect=True
)

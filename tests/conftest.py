import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from parlour.cli.databases import open_database
from parlour.cli.settings import Settings
from tests.support.postgres import Postgres
from tests.support.servers import Server

# Seeded, and with no deadline: speed is for the benchmarks to show.
settings.register_profile(
    "parlour",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("long", settings.get_profile("parlour"), max_examples=1200)
settings.load_profile("parlour")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skipped test is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def player(server):
    return server.player()


@pytest.fixture(scope="session")
def postgres():
    """One for each pytest process, so a test may stop it without disturbing another."""
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres):
    """An empty database. PostgreSQL runs again afterwards, even if the test has stopped it."""
    url = postgres.new_database()
    yield url
    postgres.start()
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Runs a test on both databases. None stands for SQLite, as in the settings."""
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else None


@pytest.fixture
def database(tmp_path, database_url):
    """Each of the two databases in turn, migrated and open."""
    with closing(open_database(Settings(data=tmp_path / "data", database=database_url))) as opened:
        yield opened


@pytest.fixture
def any_server(tmp_path, database_url):
    """Like `server`, on each of the two databases in turn."""
    with Server(tmp_path / "data", database=database_url) as server:
        yield server

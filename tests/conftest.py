import gc
import os
import shutil
from contextlib import closing, suppress

import pytest
from hypothesis import HealthCheck, settings

from parlour.fields.solver import adviser, lines, search
from parlour.hosts.server import pool
from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from tests.support.chance import seed_the_system
from tests.support.databases import emptied
from tests.support.postgres import Postgres
from tests.support.servers import Server
from tests.support.slow_work import SearchClock, WorkerInProcess

pytest_plugins = ["tests.support.chromium"]

# Seeded, and with no deadline: speed is for the benchmarks to show.
settings.register_profile(
    "parlour",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=20,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("release", settings.get_profile("parlour"), max_examples=60)
settings.register_profile("long", settings.get_profile("parlour"), max_examples=1200)
settings.load_profile("parlour")
# With the default of 700, collections go over all that is imported far too often.
gc.set_threshold(20_000)
# A hint to Linux that nobody is waiting for us. It then switches less often between the browser's
# threads, which saves nearly a tenth of their work.
with suppress(AttributeError, OSError):
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def pytest_addoption(parser):
    parser.addoption("--release", action="store_true", help="add the slow checks of a release")


def pytest_configure(config):
    if config.option.release and not config.getoption("hypothesis_profile"):
        settings.load_profile("release")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("release"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("release")])
        items[:] = [item for item in items if not item.get_closest_marker("release")]


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skipped test is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def repeatable(request, monkeypatch):
    """A test is dealt the same games each time, and its searches get equally far."""
    seed_the_system(request.node.name, monkeypatch.setattr)
    clock = SearchClock()
    for module in (search, adviser):
        monkeypatch.setattr(module, "time", clock)
    lines.forget()
    if not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr(pool, "Worker", WorkerInProcess)


@pytest.fixture(scope="session")
def sample(pytestconfig):
    """Chooses how much to try: `sample(100, for_a_release=2000)`."""
    return lambda usual, *, for_a_release: for_a_release if pytestconfig.option.release else usual


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    open_database(Settings(data=folder)).close()
    return folder


@pytest.fixture
def data(tmp_path, sqlite_template):
    """A folder with a SQLite database that is migrated, and has nothing in it."""
    return shutil.copytree(sqlite_template, tmp_path / "data")


@pytest.fixture(scope="session")
def kept_sqlite(tmp_path_factory):
    with closing(open_database(Settings(data=tmp_path_factory.mktemp("kept")))) as database:
        with closing(database.writing.raw_connection()) as only_writer:
            only_writer.execute("PRAGMA synchronous=OFF")
        yield database


@pytest.fixture
def sqlite(kept_sqlite):
    """Open and empty. It does not wait for the disk, and no test may harm it: see `own_server`."""
    return emptied(kept_sqlite)


@pytest.fixture
def server(sqlite, request):
    """For a test that is marked `on_both_hosts`, it is the static site in its turn."""
    if getattr(request, "param", "server") == "static":
        yield request.getfixturevalue("static_site")
    else:
        with Server(sqlite) as server:
            yield server


@pytest.fixture
def own_server(data):
    """With a database that no other test has, opened as in use."""
    with Server(data) as server:
        yield server


@pytest.fixture
def player(server):
    return server.player()


@pytest.fixture(scope="session")
def postgres():
    """One for each pytest process, so a test may stop it without disturbing another."""
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def postgres_template(postgres):
    url = postgres.new_database()
    open_database(Settings(database=url)).close()
    return url


@pytest.fixture
def postgres_url(postgres, postgres_template, request):
    """A new database: migrated if the test has `data`, and otherwise without tables.

    PostgreSQL runs again afterwards, even if the test has stopped it.
    """
    url = postgres.new_database(postgres_template if "data" in request.fixturenames else None)
    yield url
    postgres.start()
    postgres.drop_database(url)


@pytest.fixture(scope="session")
def kept_postgresql(postgres):
    with closing(open_database(Settings(database=postgres.new_database()))) as database:
        yield database


@pytest.fixture(params=["sqlite", "postgresql"])
def database_kind(request):
    """Runs a test on both databases."""
    return request.param


@pytest.fixture
def database_url(database_kind, request):
    """Of the test's own database. None stands for SQLite, as in the settings."""
    return request.getfixturevalue("postgres_url") if database_kind == "postgresql" else None


@pytest.fixture
def database(database_kind, request):
    """Like `sqlite`, for each of the two databases in turn."""
    return emptied(request.getfixturevalue(f"kept_{database_kind}"))


@pytest.fixture
def any_server(database):
    """Like `server`, on each of the two databases in turn."""
    with Server(database) as server:
        yield server

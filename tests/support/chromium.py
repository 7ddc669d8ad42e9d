"""The fixtures of browser tests, which share one Chromium in each process."""

from contextlib import ExitStack, closing
from functools import cache, cached_property, partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import browsing
from tests.support.browsing import DESKTOP, PATIENCE, PHONE, THRIFT, Visits, launch
from tests.support.kept_visits import KeptVisits
from tests.support.runs import run_folder
from tests.support.static_visits import StaticVisits


class Chromium(ExitStack):
    """Each part is started when a test first needs it."""

    @cached_property
    def playwright(self):
        return self.enter_context(sync_playwright())

    @cached_property
    def browser(self):
        return self.enter_context(closing(launch(self.playwright, *THRIFT)))

    @cached_property
    def visits(self):
        """By all that a server writes into its pages: its address, and its public one."""
        return cache(lambda url, _: self.enter_context(closing(KeptVisits(self.browser, url))))

    @cached_property
    def static_site(self):
        return self.enter_context(closing(StaticVisits(self.browser)))


# With "pages" for the rest, these are three groups of browser tests that take about as long.
GROUPS = {"tests/hosts/offline/": "static", "tests/icecream/": "games", "tests/fields/": "games"}
CHROMIUM = pytest.StashKey[Chromium]()
BROWSING = pytest.StashKey[set]()


def pytest_configure(config):
    expect.set_options(timeout=PATIENCE)
    browsing.thorough = config.getoption("release")
    config.stash[CHROMIUM] = Chromium()
    # Before the workers start, so that they share it.
    run_folder()


def pytest_collection_modifyitems(config, items):
    """Files that need Chromium run together, since it has to end before any other file.

    A worker takes a whole group, so that no slow fixture or tab is made twice. What is likely to
    take longest comes first, so workers end together.
    """
    files = config.stash[BROWSING] = {i.path for i in items if "playwright" in i.fixturenames}
    keeps_tabs = not config.getoption("release")

    def group(item):
        if _is_static(item):
            return "static"
        if keeps_tabs and item.path in files:
            return next((to for of, to in GROUPS.items() if item.nodeid.startswith(of)), "pages")
        return item.path

    def weight(item):
        is_long = bool(item.get_closest_marker("long"))
        return _is_static(item), item.path in files, is_long, item.path.stat().st_size

    items.sort(key=weight, reverse=True)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))


def _is_static(item):
    return hasattr(item, "callspec") and item.callspec.params.get("server") == "static"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Playwright keeps an event loop running, and other tests run their own."""
    stash = item.config.stash
    try:
        return (yield)
    finally:
        if nextitem is None or nextitem.path not in stash[BROWSING]:
            with stash[CHROMIUM]:
                stash[CHROMIUM] = Chromium()


@pytest.fixture(scope="module")
def playwright(pytestconfig):
    return pytestconfig.stash[CHROMIUM].playwright


@pytest.fixture(scope="module")
def browser(request, playwright):
    """Its screenshots are blank, unless the file is marked `real_browser`."""
    if request.node.get_closest_marker("real_browser"):
        with closing(launch(playwright)) as browser:
            yield browser
    else:
        yield request.config.stash[CHROMIUM].browser


@pytest.fixture
def static_site(pytestconfig, playwright):
    return pytestconfig.stash[CHROMIUM].static_site


@pytest.fixture
def reduced_motion(request):
    """What devices ask for, unless a test says. Animations are a fifth of a browser's work."""
    moves = request.config.getoption("release") or request.node.get_closest_marker("motion")
    return "no-preference" if moves else "reduce"


@pytest.fixture
def visit(request, browser, server, reduced_motion):
    """Opens a device of its own, with its own cookies: `visit(PHONE, locale="pl")`.

    The test fails if any page throws, breaks the content security policy or asks another host.
    """
    chromium = request.config.stash[CHROMIUM]
    if isinstance(server, StaticVisits):
        visits = server
    elif request.config.getoption("release") or request.node.get_closest_marker("real_browser"):
        visits = Visits(browser, server.url)
    else:
        visits = chromium.visits(server.url, server.settings.public_url)
    yield partial(visits.open, reduced_motion=reduced_motion)
    visits.end_test()
    assert visits.take_faults() == []


@pytest.fixture
def page(visit):
    return visit(DESKTOP)


@pytest.fixture
def phone(visit):
    return visit(PHONE)

"""The fixtures of browser tests, which share one Chromium in each process."""

from contextlib import ExitStack, closing
from functools import cached_property

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import browsing
from tests.support.browsing import DESKTOP, PATIENCE, PHONE, Visits, launch
from tests.support.static_visits import StaticVisits

# A page that lives for seconds gains nothing from V8's optimising compilers, and they double the
# work of starting Python.
NO_OPTIMISING = "--no-wasm-tier-up --no-wasm-dynamic-tiering --disable-optimizing-compilers"
# With no memory for tiles, pages are laid out, animated and tapped as ever, but never painted.
NO_PAINTING = "--force-gpu-mem-available-mb=1"


class Chromium(ExitStack):
    """Each part is started when a test first needs it."""

    @cached_property
    def playwright(self):
        return self.enter_context(sync_playwright())

    @cached_property
    def browser(self):
        browser = launch(self.playwright, f"--js-flags={NO_OPTIMISING}", NO_PAINTING)
        return self.enter_context(closing(browser))

    @cached_property
    def static_site(self):
        return self.enter_context(closing(StaticVisits(self.browser)))


CHROMIUM = pytest.StashKey[Chromium]()
BROWSING = pytest.StashKey[set]()


def pytest_configure(config):
    expect.set_options(timeout=PATIENCE)
    browsing.thorough = config.getoption("release")
    config.stash[CHROMIUM] = Chromium()


def pytest_collection_modifyitems(config, items):
    """Files that need Chromium run together, since it has to end before any other file."""
    files = config.stash[BROWSING] = {i.path for i in items if "playwright" in i.fixturenames}
    items.sort(key=lambda item: item.path not in files)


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
def visit(browser, server):
    """Opens a device of its own, with its own cookies: `visit(PHONE, locale="pl")`.

    The test fails if any page throws, breaks the content security policy or asks another host.
    """
    visits = server if isinstance(server, StaticVisits) else Visits(browser, server.url)
    yield visits.open
    visits.end_test()
    faults, visits.faults = visits.faults, []
    assert faults == []


@pytest.fixture
def page(visit):
    return visit(DESKTOP)


@pytest.fixture
def phone(visit):
    return visit(PHONE)

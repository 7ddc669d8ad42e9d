import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, PATIENCE, Visits, launch
from tests.support.hands import skip_lessons
from tests.support.sites import FileServer

# Python's start is many times slower on a busy machine.
SLOW = 4 * PATIENCE
expect.set_options(timeout=SLOW)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def host():
    with FileServer() as host:
        yield host


@pytest.fixture
def visit(browser, host):
    """Opens a device of its own. The test fails if a page throws, or asks another host."""
    visits = Visits(browser, host.url)

    def open_device(device=DESKTOP, **options):
        page = visits.open(device, **options)
        page.context.set_default_timeout(SLOW)
        skip_lessons(page)
        return page

    yield open_device
    visits.close()
    assert visits.faults == []


@pytest.fixture
def page(visit):
    """Without a service worker, which would copy the whole site for each test."""
    return visit(service_workers="block")

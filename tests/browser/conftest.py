import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, PATIENCE, PHONE, Visits, launch

expect.set_options(timeout=PATIENCE)


# Not for the whole session: Playwright keeps an event loop running, and other tests run their own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a device of its own, with its own cookies: `visit(PHONE, locale="pl")`.

    The test fails if any page throws, breaks the content security policy or asks another host.
    """
    visits = Visits(browser, server.url)
    yield visits.open
    visits.close()
    assert visits.faults == []


@pytest.fixture
def page(visit):
    return visit(DESKTOP)


@pytest.fixture
def phone(visit):
    return visit(PHONE)

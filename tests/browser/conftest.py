import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, PATIENCE, PHONE, Visits, launch
from tests.support.static_visits import StaticVisits

expect.set_options(timeout=PATIENCE)


# Not for the whole session: Playwright keeps an event loop running, and other tests run their own.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def static_site(browser):
    visits = StaticVisits(browser)
    yield visits
    visits.close()


@pytest.fixture
def host():
    """See `on_both_hosts`."""
    return "server"


@pytest.fixture
def server(server, host, request):
    return server if host == "server" else request.getfixturevalue("static_site")


@pytest.fixture
def visit(browser, server, host):
    """Opens a device of its own, with its own cookies: `visit(PHONE, locale="pl")`.

    The test fails if any page throws, breaks the content security policy or asks another host.
    """
    visits = Visits(browser, server.url) if host == "server" else server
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

import pytest

from tests.support.browsing import DESKTOP, Visits
from tests.support.hands import skip_lessons
from tests.support.sites import FileServer


@pytest.fixture
def host():
    with FileServer() as host:
        yield host


@pytest.fixture
def visit(browser, host, reduced_motion):
    """Opens a device of its own. The test fails if a page throws, or asks another host."""
    visits = Visits(browser, host.url)

    def open_device(device=DESKTOP, **options):
        page = visits.open(device, reduced_motion=reduced_motion, **options)
        skip_lessons(page)
        return page

    yield open_device
    visits.close()
    assert visits.faults == []


@pytest.fixture
def page(visit):
    """Without a service worker, which would copy the whole site for each test."""
    return visit(service_workers="block")


@pytest.fixture
def running(static_site):
    """A page whose Python has started already, for a test that is not about its start."""
    page = static_site.open(DESKTOP, reduced_motion="reduce")
    page.goto("/statistics/")
    yield page
    static_site.end_test()
    assert static_site.take_faults() == []

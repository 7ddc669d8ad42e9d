"""The tests use a device again, so nothing of one test may reach the next."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browsing import on_both_hosts, open_game
from tests.support.hands import press, type_row
from tests.support.kept_visits import KeptVisits


@pytest.fixture
def visits(browser, server):
    if isinstance(server, KeptVisits):
        yield server
        server.end_test()
    else:
        with closing(KeptVisits(browser, server.url)) as visits:
            yield visits


@on_both_hosts
def test_the_same_document_has_a_new_player_and_still_tells_of_its_faults(visits):
    page = visits.open(reduced_motion="reduce")
    open_game(page, "icecream", level="easy")
    type_row(page, "1111")
    press(page, "Mute")
    page.evaluate("window.sameDocument = true")
    visits.end_test()

    assert visits.open(reduced_motion="reduce") is page
    page.goto("/statistics/")
    expect(page.get_by_text("Nothing played yet.")).to_have_count(2)
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("[window.sameDocument, history.length]") == [True, 2]
    page.evaluate("reportError(new Error('on purpose'))")
    page.goto("/")
    assert ["on purpose" in fault for fault in visits.take_faults()] == [True]

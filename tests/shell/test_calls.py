"""Requests that are lost, late or stale, and the way from screen to screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import check_screen, on_both_hosts, open_game
from tests.support.hands import press, skip_lessons, type_row
from tests.support.rooms import Guest

LOSSES = {
    "refused": lambda route: route.abort(),
    "silent": lambda route: None,
    "answer lost": lambda route: (route.fetch(), route.abort()),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_request_to_start_can_be_tried_again_and_makes_one_game(page, loss):
    page.clock.install()
    page.goto("/icecream/")
    page.route("**/api/games", LOSSES[loss], times=1)
    with page.expect_request("**/api/games"):
        page.locator("#new-game .primary").click()
    if loss == "silent":
        page.clock.fast_forward(31_000)
    expect(page.get_by_role("dialog")).to_contain_text("The server cannot be reached.")
    check_screen(page)
    press(page, "Try again")
    page.wait_for_selector(".icecream")
    assert len(page.request.get("/api/me/games").json()) == 1


def test_a_screen_that_cannot_be_fetched_leaves_the_last_one_in_use(page):
    page.goto("/")
    page.route("**/statistics/", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="My progress").click()
    press(page, "Cancel")
    page.get_by_role("link", name="My progress").click()
    expect(page.get_by_role("heading", name="My progress")).to_be_visible()


def test_a_browser_without_a_timeout_signal_plays(page):
    page.add_init_script("delete AbortSignal.timeout")
    open_game(page, "icecream", level="easy")
    type_row(page, "1111")


def test_a_stale_tab_catches_up_and_explains_only_what_was_lost(page, server):
    skip_lessons(page)
    view = open_game(page, "icecream", level="easy", rounds=2)
    moves = f"/api/games/{view['id']}/moves"
    page.request.post(moves, data={"turn": 0, "guess": server.setup_of(view)["codes"][0]})
    page.keyboard.type("1111\n")
    expect(page.get_by_role("alert")).to_contain_text("your last move was not played")


def test_two_people_who_tap_next_code_together_both_get_it(page, player):
    skip_lessons(page)
    host = Guest.host(player, "match", level="hard")
    assert page.request.post(f"{host.path}/join", data={"name": "Ola"}).ok
    host.start()
    host.move(code="1234")
    moves = f"/api/games/{host.room()['game_id']}/moves"
    assert page.request.post(moves, data={"turn": 1, "guess": "1234"}).ok
    page.goto(f"/rooms/{host.code}")
    page.route(moves, lambda route: (host.move(next=True), route.continue_()), times=1)
    with page.expect_response(moves) as second, page.expect_response(moves.removesuffix("/moves")):
        press(page, "Next code")
    assert second.value.status == 409
    page.keyboard.type("4321\n")
    expect(page.locator("li.played")).to_have_count(0)
    assert page.get_by_role("alert").count() == 0


def test_the_clock_is_right_when_scripts_load_late(page, server):
    server.clock.stop_at(server.clock())
    page.clock.set_fixed_time(server.clock())

    def late(route):
        server.clock.advance(60)
        route.continue_()

    page.route("**/fields/web/playing.js", late, times=1)
    view = open_game(page, "fields", level=1)
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    assert 60 * int(minutes) + int(seconds) <= view["seconds"] - 60


def test_nothing_shows_until_a_screen_has_its_data(visit):
    page = visit().new_tab()
    held = []
    page.route("**/api/me/statistics", lambda route: held.append(route))
    with page.expect_request("**/api/me/statistics"):
        page.goto("/statistics/")
    expect(page.locator("main")).to_be_hidden()
    page.unroute("**/api/me/statistics")
    expect(page.locator("main")).to_be_visible()


@pytest.mark.parametrize("server", ["static"], indirect=True)
def test_a_game_that_is_not_there_says_so(page):
    page.goto("/fields/play/?id=none")
    expect(page.get_by_role("heading", name="Oh dear")).to_be_visible()
    check_screen(page)


@on_both_hosts
def test_one_document_goes_everywhere_and_back_and_leaves_nothing_behind(page):
    skip_lessons(page)
    page.goto("/")
    page.evaluate("window.sameDocument = true")
    styles = page.locator('link[rel="stylesheet"]').count()
    # The second Play carries on the first game.
    for row in ("1111", "3333"):
        page.get_by_role("link", name="Ice Cream Code", exact=False).first.click()
        page.locator("#new-game .primary").click()
        page.wait_for_selector(".icecream")
        type_row(page, row)
        page.go_back()
        expect(page).to_have_title("Ice Cream Code · Parlour")
        page.wait_for_selector("#new-game")
        page.get_by_role("link", name="Home", exact=True).click()
        page.get_by_role("link", name="Neural network").click()
        expect(page).to_have_url(re.compile("/network/$"))
        page.get_by_role("link", name="Home", exact=True).click()
        page.wait_for_selector(".home")
    expect(page.locator("main")).to_be_focused()
    # A table that still heard keys would make a move, or fail.
    page.keyboard.type("2222\n")
    expect(page.get_by_role("link", name="Continue")).to_have_count(1)
    assert page.locator('link[rel="stylesheet"]').count() == styles
    assert page.evaluate("window.sameDocument")
    page.get_by_role("link", name="Continue").click()
    expect(page.locator("li.played")).to_have_count(2)


def test_a_browser_that_cannot_run_the_scripts_is_told(visit):
    page = visit().new_tab()
    page.route("**/shell/web/navigation.js", lambda route: route.abort())
    page.goto("/fields/")
    expect(page.get_by_text("this browser is too old")).to_be_visible()


def test_a_browser_that_drops_cookies_is_told_that_they_are_needed(page):
    def drop_cookie(route):
        answer = route.fetch()
        page.context.clear_cookies()
        route.fulfill(status=answer.status, json=answer.json())

    page.goto("/")
    page.route("**/api/daily/icecream/*", drop_cookie)
    page.locator('section[data-game="icecream"] .daily').click()
    expect(page.get_by_role("alert")).to_contain_text("Allow cookies")

"""Whole games of Connect the Fields."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from parlour import fields
from parlour.fields import pars
from tests.support.boards import paths_to_a_dead_end
from tests.support.browsing import PHONE, check_screen, on_both_hosts, open_game
from tests.support.hands import (
    by_keys,
    by_mouse,
    by_taps,
    by_touch,
    by_typing,
    drag,
    open_board,
    shown_board,
    skip_lessons,
    tab_to,
)
from tests.support.releases import static_site_for_a_release

FIRST = fields.journey(1)


def test_a_board_is_cleared_by_every_way_of_drawing_and_leads_to_the_next(visit):
    page = visit(PHONE, reduced_motion="reduce")
    open_game(page, "fields", level=1)
    ways = [by_mouse, by_touch, by_taps, by_keys, by_typing]
    assert len(FIRST.solution) >= len(ways)
    for path, draw in zip(FIRST.solution, cycle(ways)):
        draw(page, path)
    expect(page.locator(".ending")).to_contain_text("Board cleared!")
    expect(page.locator(".ending").get_by_label("3 stars")).to_be_visible()
    tab_to(page, ".ending .primary")
    page.keyboard.press("Enter")
    expect(page.locator(".status h2")).to_contain_text(fields.journey(2).name)
    assert shown_board(page) == fields.journey(2).board.lines()


@on_both_hosts
@pytest.mark.motion
def test_the_first_game_teaches_itself_the_map_follows_the_stars_and_practice_helps(phone):
    phone.goto("/fields")
    check_screen(phone)
    phone.locator('.stop[data-level="2"]').click(force=True)
    expect(phone.get_by_role("alert")).to_contain_text("Earn a star")
    phone.locator("#up-next").get_by_role("button", name="Play").click()
    expect(phone.locator(".lesson")).to_contain_text("four hearts")
    check_screen(phone)
    for path in ("a3 d3", "b2 c2 c1 d1 d2 e2 e1", "a3 a1 b1 b2"):
        drag(phone, path.split())
    phone.locator(".lesson").get_by_role("button", name="Play").click()
    phone.wait_for_selector("#table [data-cell]")
    check_screen(phone)
    for path in pars.of_level(1)["line"]:
        drag(phone, path.split())
    expect(phone.locator(".ending .par")).to_contain_text("You played to par!")
    check_screen(phone)
    phone.locator(".bar .logo").click()
    expect(phone.locator('.stop[data-level="1"]').get_by_label("3 stars")).to_be_visible()
    expect(phone.get_by_label("Played to par", exact=True)).to_have_count(1)
    phone.locator('.stop[data-level="2"]').click()
    check_screen(phone)
    phone.locator("#stop").get_by_role("button", name="Play").click()
    expect(phone.locator(".status h2")).to_contain_text(fields.journey(2).name)

    open_game(phone, "fields", level=1, practice=True)
    expect(phone.get_by_role("timer")).to_be_hidden()
    drag(phone, FIRST.solution[0])
    phone.get_by_role("button", name="Undo").click()
    expect(phone.locator("#score")).to_have_text("0")
    assert shown_board(phone) == FIRST.board.lines()
    phone.get_by_role("button", name="Hint").click()
    expect(phone.locator(".advice")).to_contain_text("leads to a clear")
    assert phone.locator(".hinted").get_attribute("d").count("L") >= 3
    check_screen(phone)


@static_site_for_a_release
def test_a_lost_board_says_why_and_can_be_reviewed_retried_and_replayed(page):
    view, deal = open_game(page, "fields", level=4, seed=1), fields.deal(level=4, seed=1)
    paths = paths_to_a_dead_end(deal.board)
    for path in paths:
        drag(page, path)
    expect(page.locator(".ending")).to_contain_text("No paths left")
    expect(page.locator(".ending")).to_contain_text("New best!")
    points = sum(fields.points(len(path)) for path in paths)
    expect(page.locator(".ending .par")).to_contain_text(f"{points:,} of a par of ")
    page.get_by_role("button", name="Review").click()
    review = page.locator(".fields-review")
    expect(review).to_contain_text("lost the clear")
    check_screen(page)
    page.get_by_label("Best line").check()
    expect(review).to_contain_text("This line earns ")
    expect(review.locator('.sweet[data-colour="."]').first).to_be_attached()
    page.get_by_label("Costliest move").check()
    expect(review).to_contain_text("gave up most")
    check_screen(page)
    page.get_by_role("button", name="Practise from here").click()
    page.get_by_role("button", name="Clearable?").click()
    expect(page.locator(".advice")).to_contain_text("Yes")

    page.goto(f"/games/{view['id']}/replay")
    expect(page.locator("#count")).to_have_text(f"0/{len(paths)}")
    page.get_by_label("Next move").click()
    assert shown_board(page) == deal.board.remove(paths[0]).lines()
    check_screen(page)
    page.get_by_label("Previous move").click()
    assert shown_board(page) == deal.board.lines()


def test_the_time_runs_out_even_in_a_hidden_tab(page, server):
    server.clock.stop_at(server.clock())
    page.clock.install()
    open_game(page, "fields", level=1)
    drag(page, FIRST.solution[0])
    expect(page.locator("#score")).not_to_have_text("0")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    # A sleeping device's own clock stands still.
    server.clock.advance(30)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("timer")).to_have_text("2:30")
    server.clock.advance(152)
    page.clock.run_for(153_000)
    expect(page.locator(".ending")).to_contain_text("Time is up")


def test_moves_show_at_once_and_arrive_in_order_when_the_server_is_back(page, server):
    view = open_game(page, "fields", level=1)
    server.stop()
    board = FIRST.board
    for path in FIRST.solution[:3]:
        drag(page, path)
        board = board.remove(path)
        assert shown_board(page) == board.lines()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached. Trying again")
    with page.expect_response(lambda response: response.request.post_data_json["turn"] == 2):
        server.start()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert page.request.get(f"/api/games/{view['id']}").json()["board"] == board.lines()


def test_the_servers_answer_wins_over_a_stale_tab(page, server):
    view = open_board(page, server, "CDCD BBBB AAAA CDCD")
    other_tab = {"turn": 0, "path": ["a3", "b3", "c3", "d3"]}
    assert page.request.post(f"/api/games/{view['id']}/moves", data=other_tab).ok
    with page.expect_response(f"**/api/games/{view['id']}"):
        drag(page, ["a2", "d2"])
    expect(page.get_by_role("alert")).to_contain_text("The game had moved on")
    expect(page.get_by_label("a2, red heart")).to_be_visible()
    assert shown_board(page) == ["....", "CDCD", "AAAA", "CDCD"]


def test_a_link_gives_a_friend_the_same_surprise_board(visit):
    friend = visit()
    skip_lessons(friend)
    friend.goto("/fields/?level=17&seed=123456")
    check_screen(friend)
    friend.locator("#surprise").get_by_role("button", name="Play").click()
    friend.wait_for_selector("#table [data-cell]")
    assert shown_board(friend) == fields.deal(17, 123456).board.lines()


def test_a_screen_reader_hears_cells_paths_falls_and_the_time(page, server):
    open_board(page, server, "CDCD BBBB BCDC AAAA")
    heard = page.locator("#announcements")
    tab_to(page, "[data-cell]")
    expect(page.locator(":focus")).to_have_accessible_name("a1, red heart")
    expect(page.locator(":focus")).to_have_accessible_description("Same colour on the right.")
    for key, words in [
        ("c", "Column a, from the bottom: red heart, yellow star × 2, blue ring."),
        ("r", "Row 1, from the left: red heart × 4."),
        ("g", "Groups: red heart × 4, a1; yellow star × 5, a2."),
        ("t", "Score: 0. 16 cells are left. 1"),
        ("Space", "Path of 1 cell."),
        ("ArrowUp", "a2 is another colour."),
        ("Backspace", ""),
        ("ArrowRight", "Path of 2 cells."),
        ("ArrowRight", ""),
        ("ArrowRight", "Path of 4 cells, 40 points."),
        ("Enter", "Removed, for 40 points. Cells fell to a1, b1, c1 and d1."),
    ]:
        page.keyboard.press(key)
        expect(heard).to_contain_text(words)

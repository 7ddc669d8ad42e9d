"""Whole games of Ice Cream Code."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    PHONE,
    SMALL_PHONE,
    check_screen,
    double_tap,
    game_id,
    on_both_hosts,
    open_game,
    open_played,
    settle,
)
from tests.support.hands import Fingers, press, skip_lessons, type_row

TWO = [{"name": "Łucja"}, {"name": "Jānis"}]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_row(page, row):
    for digit in row:
        page.locator(f'.tub[data-digit="{digit}"]').tap()
    page.locator(".submit").tap()


def draft(page):
    return page.locator(".slot").evaluate_all("slots => slots.map((slot) => slot.dataset.digit)")


def hide_code(page, code):
    page.keyboard.type(code)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start guessing").click()


def test_two_people_play_a_match_to_its_winner_by_touch(visit):
    page = visit(PHONE, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Ice Cream Code").tap()
    page.get_by_label("Medium").check()
    page.get_by_label("mango").check()
    page.locator("#add-person").tap()
    page.get_by_label("Player 1", exact=True).fill("Łucja")
    page.get_by_label("Player 2", exact=True).fill("<Jānis>")
    page.get_by_label("Who last ate ice cream?").select_option("<Jānis>")
    check_screen(page)
    page.get_by_role("button", name="Play", exact=True).tap()

    expect(page.locator(".note")).to_contain_text("<Jānis>, build a code on the stand. Łucja, look")
    expect(page.get_by_label("2: vanilla", exact=True)).to_be_visible()
    check_screen(page)
    tap_row(page, "123")
    expect(page.get_by_role("dialog")).to_contain_text("It is Łucja’s turn")
    check_screen(page)
    page.get_by_role("button", name="Start guessing").tap()
    tap_row(page, "132")
    expect(page.get_by_label("Pegs: 1 brown peg and 2 beige pegs.")).to_be_visible()
    check_screen(page)
    tap_row(page, "123")
    expect(page.locator(".outcome")).to_contain_text("Łucja gets 8 points.")
    check_screen(page)

    page.get_by_role("button", name="Next code").tap()
    tap_row(page, "456")
    page.get_by_role("button", name="Start guessing").tap()
    tap_row(page, "456")
    expect(page.get_by_role("dialog")).to_contain_text("<Jānis> wins!")
    expect(page.locator(".final-scores li")).to_have_text(["<Jānis>9 points", "Łucja8 points"])
    check_screen(page)


@on_both_hosts
@pytest.mark.motion
def test_the_first_game_teaches_itself_and_is_finished_by_keyboard(page, server):
    view = open_game(page, "icecream", level="easy")
    note = page.locator(".note")
    expect(note).to_contain_text("Tap flavours")
    page.keyboard.type("1111")
    expect(note).to_contain_text("press Check")
    page.keyboard.press("Enter")
    expect(note).to_contain_text("Now try another row")
    type_row(page, "2222")
    expect(note).to_contain_text("Tap any pegs")
    type_row(page, server.setup_of(view)["codes"][0])
    expect(page.locator(".outcome")).to_contain_text("Cracked on try 3!5 pointsNew best!")
    expect(page.locator("#announcements")).to_contain_text(re.compile(r"Row 3: .* The code: "))
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("li.building")).to_be_visible()
    expect(note).to_be_hidden()


@on_both_hosts
def test_play_carries_on_until_the_game_is_over_and_a_new_best_outlives_a_reload(page, server):
    skip_lessons(page)
    view = open_game(page, "icecream", level="easy")
    type_row(page, "1111")
    type_row(page, "2222")
    page.keyboard.type("34")
    page.goto("/icecream/")
    press(page, "Play")
    expect(page.locator("li.played")).to_have_count(2)
    assert draft(page) == ["3", "4", "", ""]
    for _ in range(2):
        page.keyboard.press("Backspace")
    type_row(page, server.setup_of(view)["codes"][0])
    page.reload()
    expect(page.locator(".outcome")).to_contain_text("New best!")
    press(page, "Next code")
    expect(page.locator("li.building")).to_be_visible()
    expect(page.locator("li.played")).to_have_count(0)


def test_an_uncracked_code_is_shown_and_the_game_can_be_replayed(page):
    open_played(page, "icecream", [{"guess": digit * 4} for digit in "1234567"], level="easy")
    game = game_id(page)
    type_row(page, "8888")
    expect(page.locator(".outcome")).to_contain_text("Not cracked")
    expect(page.locator(".stand.open .scoop")).to_have_count(4)
    page.get_by_role("button", name="Row 8:").click()
    expect(page.locator(".note .peg-line").first).to_contain_text("Mint")
    page.get_by_label("Replay").click()
    expect(page.locator("#count")).to_have_text("0/8")
    page.get_by_label("Play the moves").click()
    expect(page.locator("li.played").nth(1)).to_be_visible()
    page.get_by_label("Previous move").click()
    check_screen(page)
    assert game in page.url


def test_nothing_in_the_page_depends_on_a_hidden_code(server, visit):
    # A profile's tag holds the time at which it was made.
    server.clock.stop_at(1_800_000_000)

    def after_hiding(code):
        page = visit(reduced_motion="reduce")
        skip_lessons(page)
        # The page notes when a game was opened.
        page.clock.set_fixed_time(1_800_000_000)
        view = open_game(page, "icecream", level="hard", players=TWO)
        for digit in code:
            page.locator(f'.tub[data-digit="{digit}"]').click()
        page.locator(".submit").click()
        page.get_by_role("button", name="Start guessing").click()
        page.wait_for_function("localStorage['parlour.turn']")
        everything = "document.activeElement.className + Object.entries(localStorage).sort()"
        return (page.evaluate(everything) + page.inner_html("main")).replace(view["id"], "")

    assert after_hiding("1234") == after_hiding("6543")


def test_a_forbidden_code_is_refused_with_the_rule(page):
    open_game(page, "icecream", level="hard", doubles=True, players=TWO)
    page.keyboard.type("1122")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("only one pair")
    assert draft(page) == list("1122")
    for _ in range(3):
        page.keyboard.press("Backspace")
    hide_code(page, "233")
    expect(page.get_by_label("The code is hidden.")).to_be_visible()


def test_tapping_pegs_explains_a_repeat_that_earned_none(page):
    skip_lessons(page)
    open_game(page, "icecream", level="easy", players=TWO)
    hide_code(page, "1234")
    type_row(page, "5511")
    page.locator("li.played .peg").last.click()
    expect(page.locator(".note p")).to_have_text(
        [
            "Blueberry: not in the code.",
            "Blueberry: not in the code.",
            "Strawberry: in the code, but elsewhere.",
            "Strawberry again: the code has no more of it, so no peg.",
        ]
    )


def test_keys_typed_ahead_of_the_server_go_into_the_next_rows_and_outlive_a_reload(page, server):
    view = open_game(page, "icecream", level="hard")
    server.stop()
    page.keyboard.type("1111\n\n2222\n34")
    server.start()
    expect(page.locator("li.played")).to_have_count(2)
    assert draft(page) == ["3", "4", "", ""]
    rows = page.request.get(f"/api/games/{view['id']}").json()["rows"]
    assert [row["guess"] for row in rows] == ["1111", "2222"]
    page.reload()
    expect(page.locator("li.played")).to_have_count(2)
    assert draft(page) == ["3", "4", "", ""]


@pytest.mark.motion
def test_a_row_is_built_by_dragging_changed_by_tapping_and_copied(phone):
    skip_lessons(phone)
    open_game(phone, "icecream", level="hard")
    fingers, slots = Fingers(phone), phone.locator(".slot")
    fingers.swipe([centre(phone.get_by_label("5: blueberry")), (180, 400), centre(slots.nth(2))])
    expect(slots.nth(2)).to_have_accessible_name("Place 3: blueberry")
    fingers.swipe([centre(slots.nth(2)), centre(slots.nth(0))])
    expect(slots.nth(0)).to_have_accessible_name("Place 1: blueberry")
    fingers.swipe([centre(slots.nth(0)), (180, 450)])
    expect(slots.nth(0)).to_have_accessible_name("Place 1: empty")
    phone.keyboard.type("1111")
    slots.nth(1).click()
    type_row(phone, "6")
    phone.get_by_label("Copy the previous row").click()
    assert draft(phone) == list("1611")


def test_number_keys_go_by_position_on_any_keyboard_and_enter_checks_after_a_click(page):
    open_game(page, "icecream", level="hard")
    for key, code in [("&", "Digit1"), ("End", "Numpad1"), ("é", "Digit2"), ("7", "Digit7")]:
        page.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    assert draft(page) == ["1", "1", "2", ""]
    page.locator('.tub[data-digit="3"]').click()
    page.keyboard.press("Enter")
    expect(page.locator("li.played")).to_have_count(1)


@on_both_hosts
def test_a_computer_takes_its_turns(page):
    open_game(page, "icecream", level="medium", players=[{}, {"computer": "perfect"}])
    page.keyboard.type("123")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("Computer gets")
    page.get_by_role("button", name="Next code").click()
    expect(page.locator("li.building")).to_be_visible()


def test_players_need_names_of_their_own_and_outlive_a_removal_and_a_reload(page):
    page.goto("/icecream/")
    for _ in range(3):
        page.locator("#add-person").click()
    for seat, name in enumerate(["Ada", "Ben", "Cai", "Dan"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_label("Who last ate ice cream?").select_option("Cai")
    press(page, "Remove player 2")
    page.get_by_label("Player 3", exact=True).fill("Ada")
    page.reload()
    press(page, "Play")
    namesake = page.get_by_label("Player 3", exact=True)
    expect(namesake).to_be_focused()
    namesake.fill("Ada B")
    press(page, "Play")
    expect(page.locator(".seats bdi")).to_have_text(["Ada", "Cai", "Ada B"])
    expect(page.locator(".note")).to_contain_text("Cai, build a code")


@pytest.mark.motion
def test_a_double_tap_on_check_does_not_skip_the_result(phone):
    skip_lessons(phone)
    open_game(phone, "icecream", level="hard", players=TWO)
    hide_code(phone, "1234")
    phone.keyboard.type("1234")
    result = expect(phone.locator(".outcome"))
    double_tap(phone.locator(".submit"), between=result.to_be_visible)
    settle(phone)
    result.to_contain_text("Jānis gets 9 points.")


def test_a_stuck_player_gives_up_a_code_and_then_the_game(phone):
    skip_lessons(phone)
    open_game(phone, "icecream", level="hard", rounds=3)
    press(phone, "Give up")
    press(phone, "Cancel")
    type_row(phone, "1111")
    press(phone, "Give up")
    check_screen(phone)
    press(phone, "Give up this code")
    expect(phone.locator(".stand.open .scoop")).to_have_count(4)
    press(phone, "Next code")
    expect(phone.locator("li.building")).to_be_visible()
    press(phone, "Give up")
    press(phone, "End the game")
    expect(phone.locator(".outcome")).to_contain_text("Total: 0")
    expect(phone.get_by_label("Give up")).to_be_hidden()
    phone.get_by_label("Replay").click()
    expect(phone.locator("#count")).to_have_text("0/4")
    phone.locator("#move").fill("2")
    press(phone, "Review")
    expect(phone.locator(".review-tip")).to_contain_text("Row 1 tested too few.")


def test_a_closed_lesson_can_be_reopened_from_the_help(page):
    open_game(page, "icecream", level="easy")
    note, address = page.locator(".note"), page.url
    press(page, "Close")
    type_row(page, "1111")
    type_row(page, "2222")
    expect(note).to_be_hidden()
    for path in (None, "/icecream/companion/"):
        if path:
            page.goto(path)
        press(page, "How to play")
        page.get_by_role("link", name="Show me how").click()
        expect(note).to_contain_text("Tap flavours")
        assert page.url == address
        press(page, "Close")


def test_a_match_of_six_can_be_read_on_a_small_phone_and_ended_before_its_first_code(visit):
    page = visit(SMALL_PHONE)
    names = ["Łucja", "Jānis", "Marta", "Tomek", "Ieva", "Oskar"]
    open_game(page, "icecream", level="hard", rounds=2, players=[{"name": n} for n in names])
    cut = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".seats bdi").evaluate_all(cut) == 0
    for points in page.locator(".seats b").all():
        expect(points).to_be_in_viewport(ratio=1)
    check_screen(page)
    press(page, "Give up")
    press(page, "End the game")
    expect(page.locator(".outcome h2")).to_have_text("No row was tried.")
    expect(page.locator(".outcome")).not_to_contain_text("The code is shown")


def test_a_hint_on_a_sideways_phone_leaves_the_scores_in_sight(visit):
    page = visit({**PHONE, "viewport": {"width": 640, "height": 360}})
    skip_lessons(page)
    open_game(page, "icecream", level="hard", players=TWO)
    hide_code(page, "1234")
    type_row(page, "1356")
    for name in ("Hint", "Give me a hint", "More"):
        press(page, name)
    expect(page.locator(".note")).to_contain_text("row 1")
    on_top = """seats => seats.map((seat) => {
      const { x, y, width, height } = seat.getBoundingClientRect();
      return seat.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })"""
    assert page.locator(".seats li").evaluate_all(on_top) == [True, True]

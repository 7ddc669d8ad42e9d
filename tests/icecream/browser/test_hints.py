"""Hints, and the review that follows a game."""

import re

import pytest
from playwright.sync_api import expect

from parlour.icecream import Rules
from parlour.icecream.flavours import FLAVOURS
from tests.icecream.browser.table import build, note, play, pointed
from tests.support.browsing import (
    SMALL_PHONE,
    check_screen,
    on_both_hosts,
    open_game,
    open_played,
)
from tests.support.hands import press, skip_lessons

EASY = Rules.for_level("easy")


@on_both_hosts
def test_hints_go_step_by_step_and_the_review_follows(phone, server):
    view = open_game(phone, "icecream", level="easy")
    [code] = server.setup_of(view)["codes"]
    absent = min(set(EASY.digits) - set(code))
    play(phone, absent * 4)
    build(phone, absent)

    press(phone, "Hint")
    expect(note(phone)).to_contain_text("sets no record")
    assert not phone.request.get(f"/api/games/{view['id']}").json()["hinted"]
    press(phone, "Give me a hint")
    expect(phone.get_by_role("button", name="More")).to_be_focused()
    expect(note(phone)).to_contain_text(re.compile("Because of row 1, .* cannot be in the code"))
    expect(pointed(phone)).to_have_text(["1"])
    press(phone, "More")
    press(phone, "Best guess")
    expect(note(phone)).to_contain_text("No guess is better")
    check_screen(phone)
    press(phone, "Use it")
    expect(phone.get_by_role("button", name="Check")).to_be_focused()
    phone.keyboard.press("Enter")
    expect(phone.locator(".played")).to_have_count(2)

    latest = phone.request.get(f"/api/games/{view['id']}").json()
    assert latest["hinted"]
    if latest["status"] != "over":
        play(phone, code)
    press(phone, "Review")
    review = phone.get_by_role("dialog", name="Review")
    review.get_by_text("Details").click()
    expect(review.locator(".badge").nth(0)).to_have_text("Weak")
    expect(review.locator(".badge").nth(1)).to_have_text("Best")
    expect(review.get_by_role("img", name="Codes left: 1,680, 840")).to_be_visible()
    check_screen(phone)


def test_a_hint_leaves_check_and_the_row_in_reach_on_the_smallest_phone(visit):
    page = visit(SMALL_PHONE)
    skip_lessons(page)
    guesses = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344"]
    open_played(page, "icecream", [{"guess": guess} for guess in guesses], level="hard")
    play(page, "5566")
    for name in ("Hint", "Give me a hint"):
        press(page, name)
    expect(note(page)).to_contain_text(re.compile("codes? still fits?"))
    press(page, "More")
    expect(note(page)).to_contain_text("Because of")
    expect(page.locator(".building")).to_be_in_viewport(ratio=0.95)
    play(page, "1133")


# The last place of the row being built that the acting scoop visits.
LANDING = """ghost => {
  const [motion] = ghost.getAnimations();
  motion.pause();
  const { delay, duration } = motion.effect.getTiming();
  motion.currentTime = delay + duration - 1;
  const { x, width } = ghost.getBoundingClientRect();
  return [...document.querySelectorAll(".slot")]
    .findIndex((slot) => slot.getBoundingClientRect().right > x + width / 2);
}"""


@pytest.mark.motion
def test_each_press_of_hint_shows_a_junior_one_step_without_words(visit, server):
    page = visit(SMALL_PHONE)
    skip_lessons(page)
    [(a, b, c)] = server.setup_of(open_game(page, "icecream", level="junior"))["codes"]
    play(page, b + a + c)
    press(page, "Hint")
    found = {}
    for _ in range(3):
        before = note(page).text_content()
        press(page, "Hint")
        expect(note(page)).not_to_have_text(before)
        place = page.locator(".ghost").evaluate(LANDING)
        pictured = page.locator('.act[data-act="at"] .spot').nth(place).locator(".scoop")
        found[place] = pictured.get_attribute("data-flavour")
    assert found == {at: list(FLAVOURS)[int(digit) - 1] for at, digit in enumerate((a, b, c))}
    check_screen(page)

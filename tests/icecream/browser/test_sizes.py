"""Codes of every size, on the smallest phone."""

import re

from playwright.sync_api import expect

from tests.icecream.browser.table import build, play
from tests.support.browsing import SMALL_PHONE, check_screen, game_id
from tests.support.hands import press, skip_lessons, type_row


def choose_the_largest(page):
    page.get_by_text("More", exact=True).click()
    page.get_by_role("radio", name="Own rules").check()
    rules = page.get_by_role("group", name="Own rules")
    for label, value in (("Places", "6"), ("Flavours", "10"), ("Rows", "20")):
        rules.get_by_label(label).select_option(value)
    rules.get_by_label("In the code").select_option(label="any repeats")


def test_the_largest_code_is_played_against_the_devil(visit):
    page = visit(SMALL_PHONE)
    skip_lessons(page)
    page.goto("/icecream/")
    expect(page.get_by_role("radio").first).to_have_accessible_name(re.compile("^Junior"))
    expect(page.get_by_role("radio", name="Classic")).to_be_hidden()
    choose_the_largest(page)
    page.get_by_role("switch", name="Devilish setter").check()
    page.reload()
    check_screen(page)
    press(page, "Play")
    expect(page.locator(".occasion")).to_have_text("Own rules, 6 of 10, devilish")
    for _ in range(6):
        press(page, "0: liquorice")
    check_screen(page)
    press(page, "Check")
    expect(page.locator(".played button")).to_have_accessible_name(re.compile("Pegs: no pegs"))
    for turn in range(1, 18):
        move = {"turn": turn, "guess": f"1290{turn:02}"}
        assert page.request.post(f"/api/games/{game_id(page)}/moves", data=move).ok
    page.reload()
    expect(page.locator(".played")).to_have_count(18)
    type_row(page, "129099")
    for part in (".building", ".supply", ".tools"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
    check_screen(page)
    press(page, "Notes")
    check_screen(page)
    press(page, "Done")
    type_row(page, "999999")
    check_screen(page)
    press(page, "Try again")
    expect(page.locator(".rows .empty")).to_have_count(19)


def test_bulls_and_cows_shows_digits_and_takes_none_twice(visit):
    page = visit(SMALL_PHONE)
    skip_lessons(page)
    page.goto("/icecream/")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("radio", name="Bulls and Cows").check()
    press(page, "Play")
    expect(page.locator(".tub use.emblem").last).to_have_attribute("href", "#emblem-0")
    type_row(page, "90912")
    expect(page.locator(".played button")).to_have_accessible_name(re.compile("1: 2, 0, 9, 1\\."))
    check_screen(page)


def test_own_rules_in_the_companion_for_a_friend_and_in_a_race(visit):
    page = visit(SMALL_PHONE)
    skip_lessons(page)
    page.goto("/icecream/companion/")
    choose_the_largest(page)
    press(page, "Start")
    play(page, "123490")
    page.get_by_role("radiogroup", name="Brown pegs").get_by_label("6").check()
    check_screen(page)
    press(page, "Done")
    expect(page.locator(".seats b")).to_have_text(["0", "19"])

    page.goto("/icecream/")
    choose_the_largest(page)
    page.get_by_role("link", name="Hide a code").click()
    build(page, "000009")
    check_screen(page)
    press(page, "Hide")
    expect(page.get_by_role("dialog")).to_contain_text("has hidden a code for you")

    page.goto("/rooms")
    page.get_by_label("Your name").fill("Ola")
    page.locator('[name="plan"][value="race-icecream"]').check()
    choose_the_largest(page.locator("#race-icecream"))
    press(page, "Make the room")
    expect(page.locator("#headline")).to_have_text("Invite your players")
    press(page, "Start")
    expect(page.locator(".tub")).to_have_count(10)
    expect(page.locator(".slot")).to_have_count(6)
    check_screen(page)

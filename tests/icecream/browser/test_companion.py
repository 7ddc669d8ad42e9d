"""The companion of the boxed game."""

import json
import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from parlour.icecream import Rules
from parlour.icecream.flavours import FLAVOURS
from tests.icecream.browser.table import build, note, play, pointed
from tests.support.browsing import (
    SMALL_PHONE,
    check_screen,
    double_tap,
    settle,
)
from tests.support.hands import press
from tests.support.releases import static_site_for_a_release

EASY = Rules.for_level("easy")


def give_pegs(page, pegs):
    for name, mark in (("Brown pegs", "X"), ("Beige pegs", "O")):
        page.get_by_role("radiogroup", name=name).get_by_label(str(pegs.count(mark))).check()
    press(page, "Done")


def enter(page, guess, pegs):
    play(page, guess)
    give_pegs(page, pegs)


def start_companion(page, *choices, names=()):
    page.goto("/icecream/companion")
    for choice in choices:
        page.get_by_role("radio", name=choice).check()
    if names:
        page.get_by_role("group", name="Rounds").get_by_label("1", exact=True).check()
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}").fill(name)
    press(page, "Start")


def test_the_companion_keeps_score_through_reloads(page):
    start_companion(page, "Hard", names=["Łucja", "<b>Jānis</b>"])
    expect(note(page)).to_contain_text("Łucja sets the code, and <b>Jānis</b> guesses.")
    enter(page, "1234", "OOOO")
    build(page, "21")
    page.reload()
    press(page, "Hint")
    expect(note(page)).to_contain_text("9 codes still fit")
    play(page, "43")
    page.get_by_role("radiogroup", name="Brown pegs").get_by_label("4").check()
    page.reload()
    check_screen(page)
    press(page, "Done")
    expect(page.locator(".outcome")).to_contain_text("<b>Jānis</b> gets 8 points.")
    press(page, "Review")
    page.get_by_text("Details").click()
    expect(page.get_by_role("img", name="Codes left: 360, 9 and 1")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "Next code")

    press(page, "Back to the set-up")
    check_screen(page)
    press(page, "Carry on")
    press(page, "Give up")
    expect(page.locator(".outcome h2")).to_have_text("<b>Jānis</b> wins!")
    expect(page.locator(".seats b")).to_have_text(["0", "8"])


@static_site_for_a_release
def test_a_companion_game_that_the_first_release_stored_goes_on(page):
    rules = {"level": "hard", "doubles": False, "flavours": list(FLAVOURS)[:6], "length": 4}
    card = {
        "rules": {**rules, "positional": False, "max_rows": 10},
        **{"inHead": False, "names": ["Ola", None, "Ieva"], "rounds": 2, "points": [5, 2, 0, 7]},
        **{"rows": [{"guess": "1234", "pegs": "OO.."}], "entry": None, "id": "1798181000000"},
    }
    stored = json.dumps(json.dumps(card))
    page.add_init_script(f"localStorage['parlour.icecream.companion.game'] ??= {stored}")
    page.goto("/icecream/companion/")
    expect(page.locator(".occasion")).to_have_text("Round 2 of 2")
    expect(page.locator(".seats li")).to_have_text(["Ola0", "Player 212", "Ieva2"])
    enter(page, "3156", "XXXX")
    expect(page.locator(".outcome")).to_contain_text("Ieva gets 8 points.")


def test_pegs_that_cannot_be_true_can_be_corrected(visit):
    page = visit(SMALL_PHONE)
    start_companion(page, "Hard")
    enter(page, "1234", "XXXO")
    expect(note(page)).to_contain_text("Row 1 cannot be right")
    check_screen(page)
    press(page, "Correct row 1")
    give_pegs(page, "XXO")

    enter(page, "1234", "XO")
    expect(pointed(page)).to_have_text(["1", "2"])
    press(page, "Tell the code")
    build(page, "1156")
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("cannot use a flavour twice")
    page.locator(".slot").nth(1).click()
    build(page, "3")
    press(page, "Check")
    expect(note(page)).to_contain_text("With that code, the pegs of row 1 are wrong.")
    press(page, "Correct row 1")
    press(page, "Done")
    expect(page.locator(".supply")).to_be_visible()
    first = page.get_by_role("button", name="Row 1:")
    expect(first).to_have_accessible_name(re.compile("1 brown peg and 1 beige peg"))

    first.click()
    press(page, "Change the scoops")
    page.locator(".slot").nth(3).click()
    build(page, "2")
    press(page, "Check")
    press(page, "Done")
    expect(page.locator(".played")).to_have_count(2)
    expect(first).to_have_accessible_name(re.compile("vanilla, mango. Pegs: 1 brown"))
    first.click()
    press(page, "Remove this row")
    expect(page.locator(".played")).to_have_count(1)


@static_site_for_a_release
def test_the_companion_guesses_a_code_in_the_head(phone):
    start_companion(phone, "Guess my code")
    expect(note(phone)).to_contain_text("Think of a code")
    check_screen(phone)
    digits = dict(zip(FLAVOURS, EASY.digits, strict=False))
    for row in range(1, 6):
        expect(phone.locator(".played")).to_have_count(row)
        places = phone.locator(".pad-places button").all()
        guess = "".join(digits[p.locator(".scoop").get_attribute("data-flavour")] for p in places)
        for place, peg in zip(places, EASY.pegs("8152", guess), strict=True):
            for _ in range(".XO".index(peg)):
                place.click()
        press(phone, "Done")
        if guess == "8152":
            break
    expect(phone.locator(".outcome h2")).to_have_text(f"Cracked on try {row}!")


@pytest.mark.motion
def test_double_taps_skip_neither_the_pegs_nor_the_result(phone):
    start_companion(phone, "Hard")
    build(phone, "1234")
    phone.get_by_role("button", name="Check").dblclick()
    expect(note(phone)).to_contain_text("Which pegs does row 1 get?")
    phone.get_by_role("radiogroup", name="Brown pegs").get_by_label("4").check()
    result = expect(phone.locator(".outcome h2"))
    double_tap(phone.get_by_role("button", name="Done"), between=result.to_be_visible)
    settle(phone)
    result.to_have_text("Cracked on try 1!")


@pytest.mark.parametrize("asleep", [False, True])
def test_of_two_companions_the_newer_stands(page, asleep):
    if asleep:
        page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    start_companion(page, "Hard")
    expect(page.locator(".supply")).to_be_visible()
    newer = page.new_tab()
    newer.goto(page.url)
    enter(newer, "1234", "OO")
    enter(newer, "3456", "OO")
    expect(newer.locator(".supply")).to_be_visible()
    if asleep:
        build(page, "6666")
        press(page, "Check")
        expect(page.locator(".toast")).to_contain_text("had moved on")
    expect(page.locator(".played")).to_have_count(2)
    page.reload()
    expect(page.locator(".played")).to_have_count(2)


def test_giving_up_in_the_companion_can_be_undone(page):
    start_companion(page, "Hard")
    enter(page, "1234", "OO")
    play(page, "3456")
    press(page, "Give up")
    expect(page.locator(".outcome h2")).to_have_text("Not cracked this time.")
    page.reload()
    press(page, "Undo")
    expect(note(page)).to_contain_text("Which pegs does row 2 get?")


def test_the_reviews_figures_add_up_as_shown(page):
    start_companion(page, "Hard")
    # Rounded one by one, this game's figures miss the tries by 0.01.
    guesses = ["1123", "1234", "1356"]
    for guess in guesses:
        enter(page, guess, Rules.for_level("hard").pegs(guesses[-1], guess))
    press(page, "Review")
    page.get_by_text("Details").click()
    labels = ["Best play needs", "Choices added", "Good luck saved", "Tries taken"]
    expect(page.locator(".review-sum dt")).to_have_text(labels)
    par, cost, luck, tries = map(Decimal, page.locator(".review-sum dd").all_text_contents())
    assert par + cost - luck == tries == 3


def test_four_browns_by_mistake_can_be_undone_after_the_next_code_and_the_last(phone):
    start_companion(phone, "Hard", names=["Ola", "Ben"])
    scores = expect(phone.locator(".seats b"))
    enter(phone, "1234", "XXXX")
    press(phone, "Next code")
    scores.to_have_text(["0", "9"])
    phone.reload()
    press(phone, "Undo")
    expect(phone.locator(".outcome h2")).to_have_text("Cracked on try 1!")
    press(phone, "Undo")
    give_pegs(phone, "XX")
    enter(phone, "1256", "XXXX")
    press(phone, "Next code")
    scores.to_have_text(["0", "8"])

    for guess, pegs in (("1234", "XX"), ("1243", "XX"), ("1256", "XXXX")):
        enter(phone, guess, pegs)
    expect(phone.locator(".outcome h2")).to_have_text("Ben wins!")
    expect(phone.locator('.seats [aria-current="true"]')).to_have_text(["Ben8"])
    press(phone, "New game")
    phone.reload()
    press(phone, "Back to the last game")
    scores.to_have_text(["7", "8"])


def test_among_three_suspect_rows_the_companion_asks_for_the_code(phone):
    start_companion(phone, "Hard")
    for guess in ("1111", "2222", "3333"):
        enter(phone, guess, "")
    expect(pointed(phone)).to_have_text(["1", "2", "3"])
    expect(phone.locator(".outcome .actions .button")).to_have_text(["Tell the code"])
    phone.locator(".outcome .primary").tap()
    build(phone, "24")
    phone.reload()
    build(phone, "56")
    press(phone, "Check")
    expect(phone.locator(".outcome .primary")).to_have_text("Correct row 2")


def test_the_row_that_the_companion_points_at_takes_taps(phone):
    start_companion(phone, "Easy")
    play(phone, "1234")
    expect(note(phone)).to_contain_text("Tap a scoop")
    for place in (0, 2, 2):
        phone.locator("[data-pointed] .place").nth(place).tap()
    press(phone, "Place 2, mango: no peg")
    expect(phone.locator(".played .row")).to_have_accessible_name(
        re.compile("Pegs: brown peg, brown peg, beige peg, no peg")
    )


def test_the_companions_names_outlive_a_reload_and_must_differ(page):
    page.goto("/icecream/companion/")
    seats = page.get_by_role("group", name="Players")
    seats.get_by_label("3").check()
    for seat, name in enumerate(["Ben", "ben", "Cai"], 1):
        page.get_by_label(f"Player {seat}").fill(name)
    seats.get_by_label("2").check()
    page.reload()
    seats.get_by_label("3").check()
    press(page, "Start")
    expect(page.get_by_label("Player 2")).to_be_focused()
    page.get_by_label("Player 2").fill("Ben K")
    press(page, "Start")
    expect(page.locator(".seats bdi")).to_have_text(["Ben", "Ben K", "Cai"])

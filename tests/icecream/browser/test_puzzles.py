"""Numbered puzzles, on the screen and on worksheets."""

import re

from playwright.sync_api import expect

from tests.icecream.browser.table import build, note
from tests.support.browsing import (
    SMALL_PHONE,
    check_screen,
    printed_pages,
)
from tests.support.hands import press

# Its rows are 5625 XO.. and 1653 XXOO.
PUZZLE, SOLUTION = "/icecream/puzzles?level=hard&grade=tricky&seed=7", "3651"


def test_a_puzzle_is_played_with_help(visit):
    page = visit(SMALL_PHONE)
    page.goto(PUZZLE)
    press(page, "Hint")
    expect(note(page)).to_contain_text("Because of")
    first = note(page).inner_text()
    press(page, "More")
    expect(note(page)).not_to_have_text(first, use_inner_text=True)
    build(page, "1234")
    press(page, "Check")
    expect(note(page)).to_contain_text("Not yet. Row 1 has 2 pegs")
    check_screen(page)

    page.reload()
    expect(note(page)).to_contain_text("Not yet. Row 1 has 2 pegs")
    page.get_by_label("All the puzzles").click()
    press(page, "Play")
    expect(page.get_by_role("button", name="Place 4: pistachio")).to_be_visible()
    for _ in SOLUTION:
        page.keyboard.press("Backspace")
    build(page, SOLUTION)
    page.keyboard.press("Enter")
    expect(page.locator(".outcome h2")).to_have_text("Solved!")
    page.reload()
    press(page, "Try again")
    build(page, SOLUTION)
    press(page, "Check")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator(".occasion")).to_contain_text("Puzzle 8")


def test_a_worksheet_prints_on_one_page_and_its_long_key_is_not_shrunk_to_fit(page):
    page.goto("/icecream/puzzles")
    expect(page.locator(".rung")).to_have_count(72)
    press(page, "Worksheets")
    page.get_by_text("Numbered puzzles").click()
    check_screen(page)
    page.get_by_role("radio", name="Hard").check()
    page.get_by_role("radio", name="Tricky").check()
    page.get_by_label("Puzzle number").fill("7")
    press(page, "Worksheet")
    expect(page.locator("#questions li")).to_have_count(6)
    expect(page.locator("#answers li").first).to_contain_text(" ".join(SOLUTION))
    expect(page.locator("#answers li").first).to_contain_text("vanilla is in place 1")
    check_screen(page)
    assert min(printed_pages(page)) > 2
    page.locator(".paper").last.evaluate("key => key.remove()")
    assert printed_pages(page) == {1}


def test_a_rising_worksheet_has_its_puzzles_on_one_page(page):
    page.goto("/icecream/ladder/")
    page.get_by_role("link", name="Fiendish").click()
    expect(page).to_have_url(re.compile(r"rising=3&seed=\d+$"))
    titles = page.locator("#questions h3")
    expect(titles.first).to_have_text("1. Count the pegs")
    expect(titles.last).to_have_text("6. Fiendish")
    expect(page.locator("#answers > li").last).to_contain_text("Let us suppose that")
    check_screen(page)
    page.locator(".paper").last.evaluate("key => key.remove()")
    assert printed_pages(page) == {1}


def test_a_worksheet_of_a_level_with_repeats_says_so(page):
    page.goto("/icecream/puzzles/?level=classic&grade=tricky&seed=7&sheet=1")
    expect(page.locator("#repeats")).to_have_text("Flavours may repeat.")
    expect(page.locator("#answers ol")).to_have_count(0)


def test_a_mistyped_address_says_what_is_wrong(page):
    page.goto("/icecream/puzzles?level=hard&sheet=13")
    expect(page.get_by_role("alert")).to_contain_text("“sheet” must be a whole number from 1 to 12")
    page.goto("/icecream/puzzles?level=hard&seed=seven")
    expect(page.get_by_role("alert")).to_contain_text("“seed” must be a whole number")
    page.get_by_text("Numbered puzzles").click()
    press(page, "Play")
    expect(page).to_have_url(re.compile(r"level=easy&grade=gentle&seed=\d+$"))

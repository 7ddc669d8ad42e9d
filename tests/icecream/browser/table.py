"""The parts of the table that games, puzzles and the companion share."""

from playwright.sync_api import expect

from tests.support.hands import press


def build(page, row):
    expect(page.locator(".supply")).to_be_visible()
    page.keyboard.type(row)


def play(page, row):
    played = page.locator(".played").count()
    build(page, row)
    press(page, "Check")
    expect(page.locator(".played")).to_have_count(played + 1)


def note(page):
    return page.locator(".note")


def pointed(page):
    return page.locator(".rows [data-pointed] .try")

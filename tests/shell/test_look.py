"""Boards fit every screen, and move only when they may."""

import pytest
from playwright.sync_api import expect

from parlour import fields
from tests.support.browsing import SMALL_CONTROLS, open_game
from tests.support.hands import drag, type_row
from tests.support.releases import for_a_release

SCREENS = [(320, 568), (360, 640), (640, 360), (768, 1024), (1280, 800), (1920, 1080)]

FITS = """([width, height]) => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth === width && scrollHeight === height;
}"""

OVERFLOW = """(scrolling) => [
  ...document.querySelectorAll("header *, #table :is(button, li), [data-board]")]
  .filter((element) => !(scrolling && element.closest(scrolling)))
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const floor = element.closest(".board")?.getBoundingClientRect().bottom ?? innerHeight;
    return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > floor + 0.5;
  })
  .map((element) => element.outerHTML.slice(0, 80))"""

WATCH_FOR_INK = """() => void setInterval(() => {
  const canvas = document.querySelector("canvas");
  if (!canvas || window.inked) return;
  const pen = new OffscreenCanvas(200, 200).getContext("2d");
  pen.drawImage(canvas, 0, 0, 200, 200);
  window.inked = pen.getImageData(0, 0, 200, 200).data.some(Boolean);
}, 30)"""


def check_fit(page, scrolling=None):
    """What is inside `scrolling` may be out of sight, on a phone held upright."""
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        # The layout follows a new size in its own time.
        page.wait_for_function(FITS, arg=[width, height])
        assert page.evaluate(OVERFLOW, scrolling if width < 400 else None) == [], (width, height)
        assert page.evaluate(SMALL_CONTROLS) == [], (width, height)
        yield width


@pytest.mark.parametrize("practice", [True, for_a_release(False)])
@pytest.mark.parametrize("locale", ["pl", for_a_release("lv")])
def test_the_largest_board_fits_every_screen_with_cells_of_24_pixels(visit, practice, locale):
    page = visit(locale=locale, reduced_motion="reduce")
    open_game(page, "fields", level=40, seed=1, practice=practice)
    for _ in check_fit(page):
        box = page.locator('[data-cell="l12"]').bounding_box()
        assert min(box["width"], box["height"]) >= 24, page.viewport_size


@pytest.mark.parametrize(
    ("level", "rows"), [pytest.param("easy", 7, marks=pytest.mark.release), ("hard", 9)]
)
def test_a_full_ice_cream_board_fits_every_screen(visit, server, level, rows):
    page = visit(locale="lv", reduced_motion="reduce")
    view = open_game(page, "icecream", level=level, rounds=5)
    # One flavour of the code, four times over, needs the longest explanation.
    type_row(page, server.setup_of(view)["codes"][0][0] * 4)
    for row in range(1, rows):
        type_row(page, f"11{row // 6 + 1}{row % 6 + 1}")
    for _ in check_fit(page):
        assert page.locator(".slot").first.bounding_box()["height"] >= 24

    # A phone has no room for all the rows and the explanation too, so there the rows scroll.
    page.locator("button.row").first.click()
    expect(page.locator(".note .peg-line").first).to_be_visible()
    for width in check_fit(page, scrolling=".rows"):
        if width < 400:
            page.locator(".rows").hover()
            page.mouse.wheel(0, 500)
        expect(page.locator("li.building")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("seats", [for_a_release(2), 6])
def test_a_match_of_long_names_fits_every_screen(visit, seats):
    page = visit(locale="lv", reduced_motion="reduce")
    players = [{"name": f"Krišjānis Bartłomiej {seat}"} for seat in range(seats)]
    open_game(page, "icecream", level="easy", rounds=10, players=players)
    for _ in check_fit(page):
        assert page.locator(".seats b").last.bounding_box()["width"] > 5


def test_with_reduced_motion_nothing_moves(visit):
    page = visit(reduced_motion="reduce")
    open_game(page, "fields", level=1)
    drag(page, fields.journey(1).solution[0])
    expect(page.locator("#score")).not_to_have_text("0")
    assert page.evaluate("[document.getAnimations(), document.querySelector('canvas')]") == [
        [],
        None,
    ]


@pytest.mark.parametrize("vendor", ["Google Inc.", "Apple Computer, Inc."])
@pytest.mark.motion
def test_a_burst_is_drawn_with_a_worker_or_without_and_then_cleared_away(page, vendor):
    page.add_init_script(f"Object.defineProperty(navigator, 'vendor', {{ value: '{vendor}' }})")
    open_game(page, "fields", level=1)
    page.evaluate(WATCH_FOR_INK)
    for path in fields.journey(1).solution:
        if not page.evaluate("window.inked"):
            drag(page, path)
    page.wait_for_function("() => window.inked")
    expect(page.locator("canvas")).to_have_count(0)

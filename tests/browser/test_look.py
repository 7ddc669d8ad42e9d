"""Boards fit every screen, and nothing is told by colour alone."""

import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from parlour import fields
from tests.support.browsing import SMALL_CONTROLS, open_game
from tests.support.hands import drag, open_board, type_row

SCREENS = [(320, 568), (360, 640), (640, 360), (768, 1024), (1280, 800), (1920, 1080)]
# CIE76 distance. About 2 can just be noticed; above 20, colours get different names.
DISTINCT = 20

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
  const pen = new OffscreenCanvas(200, 200).getContext("2d");
  if (canvas && !window.inked) pen.drawImage(canvas, 0, 0, 200, 200);
  window.inked ||= pen.getImageData(0, 0, 200, 200).data.some(Boolean);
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


@pytest.mark.parametrize(("practice", "locale"), [(False, "pl"), (True, "pl"), (True, "lv")])
def test_the_largest_board_fits_every_screen_with_cells_of_24_pixels(visit, practice, locale):
    page = visit(locale=locale, reduced_motion="reduce")
    open_game(page, "fields", level=40, seed=1, practice=practice)
    for _ in check_fit(page):
        box = page.locator('[data-cell="l12"]').bounding_box()
        assert min(box["width"], box["height"]) >= 24, page.viewport_size


@pytest.mark.parametrize(("level", "rows"), [("easy", 7), ("hard", 9)])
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


@pytest.mark.parametrize("seats", [2, 6])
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
def test_a_burst_is_drawn_with_a_worker_or_without_and_then_cleared_away(page, vendor):
    page.add_init_script(f"Object.defineProperty(navigator, 'vendor', {{ value: '{vendor}' }})")
    open_game(page, "fields", level=1)
    page.evaluate(WATCH_FOR_INK)
    for path in fields.journey(1).solution:
        drag(page, path)
    page.wait_for_function("() => window.inked")
    expect(page.locator("canvas")).to_have_count(0)


def pictures(page, selector, deficiency):
    """Each element as Chromium shows it to someone with that deficiency."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setEmulatedVisionDeficiency", {"type": deficiency})
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    boxes = [element.bounding_box() for element in page.locator(selector).all()]
    crops = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes]
    return [np.array(screen.crop(crop).resize((40, 40), Image.NEAREST)) for crop in crops]


def lab(rgb):
    linear = np.where(rgb <= 10, rgb / 255 / 12.92, ((rgb / 255 + 0.055) / 1.055) ** 2.4)
    to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
    x, y, z = np.cbrt(np.array(to_xyz) @ linear)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.fixture(params=["sweets", "flavours"])
def palette(request, visit, server):
    """A page, a selector for one piece of each colour, and a point that has the plain colour."""
    page = visit(reduced_motion="reduce")
    if request.param == "flavours":
        open_game(page, "icecream", level="easy")
        return page, ".tub .scoop", (17, 34), 8
    open_board(page, server, "ABCDEFG " * 7)
    return page, '#table [data-cell$="1"] .sweet', (25, 26), 7


def test_colours_stay_apart_for_colour_blind_players(palette):
    page, selector, point, count = palette
    for deficiency in ("none", "protanopia", "deuteranopia", "tritanopia"):
        colours = [lab(picture[point]) for picture in pictures(page, selector, deficiency)]
        assert len(colours) == count
        assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > DISTINCT, (
            deficiency
        )


def least_difference_in_shape(page, selector, point):
    """The share of a picture in which the two most alike differ, whatever their greys."""
    greys = [picture[..., 0].astype(int) for picture in pictures(page, selector, "achromatopsia")]
    shapes = [abs(grey - grey[point]) < 12 for grey in greys]
    return min((a != b).mean() for a, b in combinations(shapes, 2))


def test_in_greyscale_every_piece_has_a_shape_of_its_own(palette):
    page, selector, point, _ = palette
    assert least_difference_in_shape(page, selector, point) > 0.015


def test_in_greyscale_the_pegs_differ(visit):
    page = visit(reduced_motion="reduce")
    page.goto("/icecream")
    page.get_by_role("button", name="How to play").click()
    brown, beige = pictures(page, ".peg-key .peg", "achromatopsia")[:2]
    assert beige.mean() - brown.mean() > 40


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_browsers_forced_dark_mode_leaves_the_artwork_alone(visit, theme):
    # As on a phone. A Chromium that forces dark while it prefers light lets no page opt out.
    page = visit(reduced_motion="reduce", color_scheme="dark")
    page.add_init_script(f"localStorage['parlour.theme'] = JSON.stringify('{theme}')")
    open_game(page, "icecream", level="easy")
    type_row(page, "1234")
    type_row(page, "5678")
    artwork = ".tub .scoop, li.played .peg"
    before = pictures(page, artwork, "none")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert len(before) > 8
    assert np.array_equal(pictures(page, artwork, "none"), before)

"""Nothing is told by colour alone."""

import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from tests.support.browsing import open_game
from tests.support.hands import open_board, type_row
from tests.support.releases import for_a_release

pytestmark = pytest.mark.real_browser
# CIE76 distance. About 2 can just be noticed; above 20, colours get different names.
DISTINCT = 20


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
        rules = {"length": 4, "flavours": 10, "repeats": "any", "positional": False, "rows": 10}
        open_game(page, "icecream", rules=rules)
        return page, ".tub .scoop", (17, 34), 10
    open_board(page, server, "ABCDEFG " * 7)
    return page, '#table [data-cell$="1"] .sweet', (25, 26), 7


def least_difference_in_shape(page, selector, point):
    """The share of a picture in which the two most alike differ, whatever their greys."""
    greys = [picture[..., 0].astype(int) for picture in pictures(page, selector, "achromatopsia")]
    shapes = [abs(grey - grey[point]) < 12 for grey in greys]
    return min((a != b).mean() for a, b in combinations(shapes, 2))


def test_for_colour_blind_players_colours_stay_apart_and_each_has_a_shape_of_its_own(palette):
    page, selector, point, count = palette
    for deficiency in ("none", "protanopia", "deuteranopia", "tritanopia"):
        colours = [lab(picture[point]) for picture in pictures(page, selector, deficiency)]
        assert len(colours) == count
        least = min(np.linalg.norm(a - b) for a, b in combinations(colours, 2))
        assert least > DISTINCT, deficiency
    assert least_difference_in_shape(page, selector, point) > 0.015


def test_in_greyscale_the_pegs_differ(visit):
    page = visit(reduced_motion="reduce")
    page.goto("/icecream")
    page.get_by_role("button", name="How to play").click()
    brown, beige = pictures(page, ".peg-key .peg", "achromatopsia")[:2]
    assert beige.mean() - brown.mean() > 40


@pytest.mark.parametrize("theme", ["light", for_a_release("dark")])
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

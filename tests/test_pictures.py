from statistics import StatisticsError, correlation

import pytest
from PIL import Image, ImageOps

from tools import pictures

pytestmark = [pytest.mark.real_browser, pytest.mark.release]
ALIKE = 0.8


def kept(name):
    return Image.open(pictures.FOLDER / f"{name}.png").convert("RGB")


def likeness(one, other):
    """1 if light and dark lie in the same places, in patches too large for fonts to matter."""
    patches = (list(p.convert("L").resize((16, 28), Image.BOX).tobytes()) for p in (one, other))
    try:
        return correlation(*patches)
    except StatisticsError:
        return 0


def test_the_readmes_pictures_show_the_product_as_it_is(browser, server, tmp_path):
    pictures.take(browser, server.url, tmp_path)
    for name in pictures.SCENES:
        fresh = Image.open(tmp_path / f"{name}.png")
        assert likeness(kept(name), fresh) > ALIKE, f"{name}: run python -m tools.pictures"


@pytest.mark.parametrize("name", pictures.SCENES)
def test_no_other_picture_would_pass(name):
    picture = kept(name)
    flat = picture.resize((1, 1), Image.BOX).resize(picture.size)
    others = [kept(other) for other in pictures.SCENES if other != name]
    for impostor in flat, ImageOps.flip(picture), *others:
        assert likeness(picture, impostor) < ALIKE

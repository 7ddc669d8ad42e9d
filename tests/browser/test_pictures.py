import numpy as np
from PIL import Image

from tools import pictures


def thumbnail(file):
    """Small enough that another machine's fonts make no difference."""
    return np.array(Image.open(file).convert("RGB").resize((6, 10), Image.BOX), dtype=int)


def test_the_readmes_pictures_show_the_product_as_it_is(browser, server, tmp_path):
    pictures.take(browser, server.url, tmp_path)
    for name in pictures.SCENES:
        kept, fresh = (thumbnail(folder / f"{name}.png") for folder in (pictures.FOLDER, tmp_path))
        assert abs(kept - fresh).mean() < 15, f"{name}: run python -m tools.pictures"

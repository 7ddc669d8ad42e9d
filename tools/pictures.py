"""Takes the README's screenshots from real games: `python -m tools.pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from parlour import fields
from tests.support.browsing import PHONE, Visits, launch, open_game
from tests.support.hands import drag, skip_lessons, type_row
from tests.support.servers import Server

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SCREEN = {**PHONE, "viewport": {"width": 390, "height": 700}, "device_scale_factor": 2}


def icecream(page: Page) -> None:
    open_game(page, "icecream", level="hard", players=[{"name": "Łucja"}, {"name": "Jānis"}])
    page.keyboard.type("5213\n")
    page.get_by_role("button", name="Start guessing").click()
    for row in ("1234", "4456", "6125", "3251"):
        type_row(page, row)
    page.keyboard.type("52")


def connect_the_fields(page: Page) -> None:
    open_game(page, "fields", level=9, seed=7)
    paths = fields.deal(level=9, seed=7).solution
    longest = max(range(1, 4), key=lambda turn: len(paths[turn]))
    for path in paths[:longest]:
        drag(page, path)
    drag(page, paths[longest], release=False)


def network(page: Page) -> None:
    page.goto("/network")
    page.get_by_role("button", name="Next").click()
    page.locator("#diagram").evaluate("diagram => diagram.closest('.card').scrollIntoView()")


SCENES = {"icecream": icecream, "fields": connect_the_fields, "network": network}


def take(browser: Browser, url: str, folder: Path) -> None:
    visits = Visits(browser, url)
    for name, scene in SCENES.items():
        page = visits.open(SCREEN, reduced_motion="reduce")
        skip_lessons(page)
        scene(page)
        # Until the points of the last move have floated away.
        page.wait_for_timeout(1200)
        page.evaluate("document.activeElement.blur()")
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(
            folder / f"{name}.png", optimize=True
        )
    visits.close()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        take(launch(playwright), server.url, FOLDER)

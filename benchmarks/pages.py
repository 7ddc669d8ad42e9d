"""The weight of a game's first load, and frames during drags and falls on a slow device.

    python -m benchmarks.pages

Frames are counted on a 12×12 board in a phone's window with the CPU throttled 4×, beside the same
page left idle, which shows what the machine itself drops.
"""

import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from parlour import fields
from parlour.registry import GAMES
from tests.support.browsing import PHONE, Visits, first_load, launch, open_game
from tests.support.hands import Fingers, centres
from tests.support.servers import Server

LEVEL, SEED = 40, 1
THROTTLE = 4
RUNS = 5
FRAME_MS = 1000 / 60
# A finger crosses a cell in about four frames, and rests while the cells fall.
TOUCHES_A_CELL = 4
FALL_SECONDS = 0.7

RECORD = """() => {
  window.frameTimes = [];
  window.ribbonLags = [];
  const ribbon = document.querySelector(".ribbon-band");
  let touchedIn = 0;
  addEventListener("pointermove", () => { touchedIn = frameTimes.length; }, true);
  new MutationObserver(() => {
    const since = touchedIn;
    if (ribbon.getAttribute("d").includes("L")) {
      requestAnimationFrame(() => ribbonLags.push(frameTimes.length - since));
    }
  }).observe(ribbon, { attributes: true });
  requestAnimationFrame(function frame(now) {
    frameTimes.push(now);
    requestAnimationFrame(frame);
  });
}"""


def on_time(times: list[float]) -> float:
    """Of the frames that a 60 Hz screen showed, the share that were new."""
    due = sum(max(1, round((later - earlier) / FRAME_MS)) for earlier, later in pairwise(times))
    return (len(times) - 1) / due


def draw_slowly(fingers: Fingers, points: list[list[float]]) -> None:
    fingers.press(points[0])
    for (x, y), (to_x, to_y) in pairwise(points):
        for touch in range(1, TOUCHES_A_CELL + 1):
            share = touch / TOUCHES_A_CELL
            fingers.move((x + (to_x - x) * share, y + (to_y - y) * share))
    fingers.lift()


def frames(page: Page) -> str:
    open_game(page, "fields", level=LEVEL, seed=SEED)
    paths = [centres(page, path) for path in fields.deal(level=LEVEL, seed=SEED).solution[:-1]]
    fingers = Fingers(page)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    time.sleep(2)
    page.evaluate(RECORD)
    time.sleep(5)
    idle = on_time(page.evaluate("frameTimes.splice(0)"))
    for points in paths:
        draw_slowly(fingers, points)
        time.sleep(FALL_SECONDS)
    times, lags = page.evaluate("[frameTimes, ribbonLags]")
    return (
        f"{on_time(times):.1%} on time over {len(paths)} drags and falls, "
        f"{on_time(times) / idle:.3f} of the idle page's {idle:.1%}; "
        f"ribbon: drawn {statistics.median(lags):.0f} frame after a touch, {max(lags)} at worst"
    )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        visits = Visits(launch(playwright), server.url)
        for game in GAMES:
            page = visits.open(PHONE, locale="pl")
            sizes = first_load(page, game)
            print(
                f"{game} first loads {sum(sizes.values()) / 1000:.0f} KB in {len(sizes)} requests"
            )
            page.close()
        for _ in range(RUNS):
            page = visits.open(PHONE)
            print("frames:", frames(page), flush=True)
            page.close()


if __name__ == "__main__":
    main()

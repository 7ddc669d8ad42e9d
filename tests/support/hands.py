"""A mouse and real fingers on the pages of both games."""

from itertools import pairwise

from playwright.sync_api import expect
from sqlalchemy import update

from parlour.fields.board import CELLS
from parlour.hosts.server.storage.tables import games

CENTRES = """names => names.map((name) => {
  const onTop = document.querySelector("dialog[open]:has([data-cell])") ?? document;
  const { x, y, width, height } = onTop.querySelector(`[data-cell="${name}"]`)
    .getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""

BOARD = """() => [...document.querySelectorAll("#table [role=row]")]
  .map((row) => [...row.querySelectorAll(".sweet")].map((s) => s.dataset.colour).join(""))"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def share_link(page):
    """From the dialog of a challenge. Gives the lines that were copied, of which the last is it."""
    press(page, "Share the link")
    expect(page.get_by_role("alert")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()").splitlines()


def centres(page, cells):
    expect(page.locator(".shield")).to_have_count(0)
    return page.evaluate(CENTRES, list(cells))


def shown_board(page):
    return page.evaluate(BOARD)


def drag(page, cells, release=True):
    first, *rest = centres(page, cells)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    if release:
        page.mouse.up()


class Fingers:
    """Touches that the browser cannot tell from real ones, so they can scroll and zoom too."""

    def __init__(self, page):
        self.page = page
        self._devtools = page.devtools
        self._down = {}

    def press(self, point, finger=0):
        self._down[finger] = point
        self._send("touchStart", self._down)

    def move(self, point, finger=0):
        self._down[finger] = point
        self._send("touchMove", self._down)

    def lift(self, finger=0):
        self._send("touchEnd", {finger: self._down.pop(finger)})

    def cancel(self):
        self._down.clear()
        self._send("touchCancel", {})

    def swipe(self, points, lift=True):
        self.press(points[0])
        for point in points[1:]:
            self.move(point)
        if lift:
            self.lift()

    def _send(self, kind, fingers):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in fingers.items()]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def by_mouse(page, path):
    drag(page, path)


def by_touch(page, path):
    Fingers(page).swipe(centres(page, path))


def by_taps(page, path):
    for point in centres(page, [*path, path[-1]]):
        page.touchscreen.tap(*point)


def tab_to(page, selector):
    for _ in range(12):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def by_keys(page, path):
    def walk(start, end):
        (x, y), (to_x, to_y) = CELLS[start], CELLS[end]
        steps = {"Right": to_x - x, "Left": x - to_x, "Up": to_y - y, "Down": y - to_y}
        for arrow, count in steps.items():
            for _ in range(count):
                page.keyboard.press(f"Arrow{arrow}")

    tab_to(page, "[data-cell]")
    walk(page.locator(":focus").get_attribute("data-cell"), path[0])
    page.keyboard.press("Space")
    for start, end in pairwise(path):
        walk(start, end)
    page.keyboard.press("Enter")


def by_typing(page, path):
    tab_to(page, ".typed-path input")
    page.keyboard.insert_text(", ".join(path).upper())
    page.keyboard.press("Enter")


def open_board(page, server, lines, **options):
    """A game of Connect the Fields on a board of the test's own."""
    view = page.request.post("/api/games", data={"game": "fields", **options}).json()
    setup = server.setup_of(view)
    setup["deal"]["board"] = lines.split()
    with server.database.writing.begin() as db:
        db.execute(update(games).where(games.c.id == view["id"]).values(setup=setup))
    server.restart()
    page.goto(f"/games/{view['id']}")
    page.wait_for_selector("[data-cell]")
    return view


def type_row(page, row):
    played = page.locator("li.played").count()
    page.keyboard.type(row)
    page.keyboard.press("Enter")
    expect(page.locator("li.played")).to_have_count(played + 1)


def skip_lessons(page):
    """Where storage is denied, as it may be in another site's frame, the lessons are shown."""
    script = """try {
      for (const game of ["icecream", "fields"]) localStorage[`parlour.${game}.taught`] = true;
    } catch {}"""
    (page.add_init_script if page.url == "about:blank" else page.evaluate)(script)

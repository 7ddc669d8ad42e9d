"""One tap, one action: on every screen, a double tap does what a single tap does."""

import pytest
from playwright.sync_api import expect

from parlour import fields
from tests.support.browsing import DESKTOP, PHONE, double_tap, open_game, settle
from tests.support.hands import drag, skip_lessons
from tests.support.releases import for_a_release

# Notes each control that a click reaches.
WITNESS = """
  window.reached = [];
  document.addEventListener("click", ({ target, isTrusted }) => {
    if (isTrusted && !target.closest(".shield")) reached.push(target.outerHTML.slice(0, 80));
  }, true);
"""
MAIN_BUTTONS = (
    ":is(.button, .tile, .daily, .played-game, .animals > :last-child)"
    ":not([data-repeats], [data-repeats] *)"
)
# Null for one that cannot be tapped. Buttons that differ only by a number count as one.
LABELS = """controls => controls.map((control) => {
  if (control.matches(":disabled, [aria-disabled=true], header *, .visually-hidden *")) return null;
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const onTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return onTop ? (control.ariaLabel ?? control.innerText).replace(/\\d+/g, "N") : null;
})"""


def a_row_to_check(page):
    open_game(page, "icecream", level="easy")
    page.keyboard.type("1111")


def a_cleared_board(page):
    open_game(page, "fields", level=1, practice=True)
    for path in fields.journey(1).solution:
        drag(page, path)
    page.wait_for_selector(".ending")


def a_finished_code(page):
    view = open_game(page, "icecream", level="easy")
    page.request.post(f"/api/games/{view['id']}/moves", data={"turn": 0, "stop": True})
    page.reload()


def a_room(page):
    plan = {"kind": "race", "game": "fields", "name": "Mum"}
    page.goto(f"/rooms/{page.request.post('/api/rooms', data=plan).json()['code']}")


def at(path):
    return lambda page: page.goto(path)


def a_dialog(screen, *buttons):
    def open_it(page):
        screen(page)
        for name in buttons:
            page.get_by_role("button", name=name).first.press("Enter")
        page.wait_for_selector("dialog[open]")

    return open_it


def a_list_of_games(page):
    page.request.post("/api/games", data={"game": "icecream"})
    page.goto("/statistics/")


def a_lost_start(page):
    page.goto("/icecream/")
    page.route("**/api/games", lambda route: route.abort(), times=1)
    page.locator("#new-game .primary").press("Enter")


SCREENS = {
    "home": at("/"),
    "statistics": at("/statistics/"),
    "leaderboards": at("/leaderboards/"),
    "icecream": at("/icecream/"),
    "puzzles": at("/icecream/puzzles/"),
    "companion": at("/icecream/companion/"),
    "fields": at("/fields/"),
    "fields ladder": at("/fields/ladder/"),
    "editor": at("/fields/editor/"),
    "network": at("/network/"),
    "entrance": at("/rooms"),
    "room": a_room,
    "row": a_row_to_check,
    "code": a_finished_code,
    "board": a_cleared_board,
    "players": a_dialog(at("/"), "Change player"),
    "pictures": a_dialog(at("/"), "Change player", "New player"),
    "giving up": a_dialog(a_row_to_check, "Give up"),
    "ending": a_dialog(a_list_of_games, "End this game"),
    "deleting": a_dialog(a_list_of_games, "Delete my data"),
    "no answer": a_dialog(a_lost_start),
}

# A table and a dialog. The games' own tests tap twice on their endings.
EVERYDAY = ("row", "giving up")


@pytest.mark.parametrize(
    "screen", [name if name in EVERYDAY else for_a_release(name) for name in SCREENS]
)
def test_a_double_tap_on_any_main_button_has_one_effect(visit, screen, sample):
    page = visit(PHONE, reduced_motion="reduce")
    skip_lessons(page)
    page.add_init_script(WITNESS)
    changes = []
    page.on("request", lambda r: r.method == "GET" or changes.append((r.url, r.post_data_buffer)))
    SCREENS[screen](page)
    settle(page)
    labels = page.locator(MAIN_BUTTONS).evaluate_all(LABELS)
    main = {label: labels.index(label) for label in labels if label}
    assert main
    for count, label in enumerate(list(main)[: sample(1, for_a_release=None)]):
        if count:
            page.evaluate("localStorage.clear()")
            skip_lessons(page)
            SCREENS[screen](page)
            settle(page)
        shown = page.locator(MAIN_BUTTONS).evaluate_all(LABELS)
        page.evaluate("reached = []")
        changes.clear()
        # An earlier tap may have changed a label, as a first game changes what Play offers.
        control = page.locator(MAIN_BUTTONS).nth(
            shown.index(label) if label in shown else main[label]
        )
        double_tap(control, between=lambda: settle(page))
        settle(page)
        assert len(page.evaluate("reached")) == 1, label
        assert len(changes) == len(set(changes)), label


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["finger", "mouse"])
@pytest.mark.motion
def test_a_dialog_that_opens_under_a_double_tap_stays_open(visit, device):
    page = visit(device)
    page.goto("/")
    double_tap(page.get_by_role("button", name="Settings"))
    page.get_by_label("Dark").check()


def test_the_shield_outlasts_a_slow_double_tap_and_then_goes(page):
    page.goto("/")
    page.evaluate("""addEventListener("click", () => {
      const [life] = document.querySelector(".shield").getAnimations();
      window.lasts = life.effect.getTiming().duration;
    }, { once: true })""")
    page.get_by_role("button", name="Settings").click()
    assert 300 < page.evaluate("lasts") < 600
    expect(page.locator(".shield")).to_have_count(0)


def test_flavours_take_quick_taps(phone):
    open_game(phone, "icecream", level="easy")
    double_tap(phone.locator(".tub").first)
    expect(phone.locator('.slot[data-digit="1"]')).to_have_count(2)


def test_a_button_whose_request_is_on_its_way_does_not_fire_again(page):
    page.goto("/")
    for _ in range(31):
        page.request.post("/api/games", data={"game": "icecream"})
    page.goto("/statistics/")
    held = []
    page.route("**/api/me/games?before=*", lambda route: held.append(route))
    more = page.get_by_role("button", name="Show earlier games")
    for _ in range(3):
        more.press("Enter")
    page.unroute("**/api/me/games?before=*", None)
    expect(page.locator("#history li")).to_have_count(31)
    assert len(held) == 1

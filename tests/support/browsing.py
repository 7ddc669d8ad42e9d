"""Chromium as players use it, and the checks that every screen has to pass."""

import re
from functools import cache, cached_property
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from tools.programs import CHROMIUM

# In milliseconds. Long enough for Python to start on a busy machine.
PATIENCE = 60_000
DOUBLE_TAP_GAP = 150
# A control that has asked a question is busy until the player answers.
WAITING = '[data-loading], [data-leaving], body:not(:has(dialog[open])) [aria-busy="true"]'
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# A name for loopback that Chromium does not take for a secure context.
LAN_NAME = "parlour.test"
# What makes Chromium cheaper to run, and changes nothing that a page can see.
THRIFT = [
    # V8's optimising compiler for WebAssembly doubles the work of starting Python.
    "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering",
    # With no memory for tiles, pages are laid out, animated and tapped as ever, but never painted.
    "--force-gpu-mem-available-mb=0",
    "--disable-gpu",
    "--disable-audio-output",
    # A page's fifty requests then cross one process boundary fewer.
    "--enable-features=NetworkServiceInProcess2",
]
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

# For a test of one device. On the static site its `server` has only `setup_of`.
on_both_hosts = pytest.mark.parametrize("server", ["server", "static"], indirect=True)
# Whether `check_screen` runs axe-core, as it does for a release.
thorough = False


def launch(playwright, *flags):
    rules = f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=CHROMIUM.path(), args=[f"--host-resolver-rules={rules}", *flags]
    )


class PatientPage(Page):
    """Its `goto` and `reload` wait until the screen has its data and is on show."""

    @cached_property
    def devtools(self):
        return super().context.new_cdp_session(self)

    def new_tab(self):
        """Of the same device. It does not wait for its screens."""
        return super().context.new_page()

    def goto(self, address, **options):
        return self._on_show(super().goto(address, **options))

    def reload(self, **options):
        return self._on_show(super().reload(**options))

    def _on_show(self, response):
        self.wait_for_selector("html:not([data-loading], [data-leaving])", state="attached")
        return response


class Visits:
    page_class = PatientPage

    def __init__(self, browser, url):
        self.browser = browser
        self.url = url
        self.faults = []
        self._contexts = []

    def open(self, device=DESKTOP, **options):
        options = {"base_url": self.url, "locale": "en-GB", **device, **options}
        context = self.browser.new_context(**options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._on_console)
        self._contexts.append(context)
        page = context.new_page()
        page.__class__ = self.page_class
        return page

    def take_faults(self):
        faults, self.faults = self.faults, []
        return faults

    def end_test(self):
        self.close()

    def close(self):
        for context in self._contexts:
            context.close()

    def _on_console(self, message):
        # The policy forbids other hosts too, so this catches any request to one.
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
        # Chromium reports each refused request here, which is cheaper than hearing every answer.
        if refused := re.search(r"responded with a status of (\d+)", message.text):
            status, url = refused[1], message.location["url"]
            if status == "500" or "/static/" in url:
                self.faults.append(f"{status} for {url}")


def game_id(page):
    """Of the game on show, on either host."""
    return re.split("[/=]", page.url)[-1]


def settle(page):
    """Waits until no screen and no control's answer is on its way."""
    expect(page.locator(WAITING)).to_have_count(0)


HOLD_SHIELD = """() => {
  const lives = () => document.querySelector(".shield")?.getAnimations() ?? [];
  const changes = new MutationObserver(() => lives().forEach((life) => life.pause()));
  changes.observe(document, { subtree: true, childList: true });
  window.releaseShield = () => {
    changes.disconnect();
    lives().forEach((life) => life.play());
  };
}"""


def double_tap(control, between=lambda: None):
    """Two taps on one spot. The shield's time stands still, so a busy machine cannot part the two.

    `between` waits for whatever the first tap should have brought about by the second.
    """
    page = control.page
    # An answer that is still on its way could move the control from under the finger.
    settle(page)
    expect(page.locator(".shield")).to_have_count(0)
    control.click(trial=True)
    box = control.bounding_box()
    point = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tap = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    page.evaluate(HOLD_SHIELD)
    tap(*point)
    page.wait_for_timeout(DOUBLE_TAP_GAP)
    between()
    tap(*point)
    page.evaluate("window.releaseShield?.()")


def open_game(page, game, **options):
    """Start a game as this page's player, go to it, and return its first view."""
    response = page.request.post("/api/games", data={"game": game, **options})
    assert response.status == 201, response.text()
    page.goto(f"/games/{response.json()['id']}")
    page.wait_for_selector("#table > *")
    return response.json()


def open_played(page, game, actions, **options):
    """As `open_game`, after moves that are made without the page, which is much quicker."""
    view = page.request.post("/api/games", data={"game": game, **options}).json()
    for turn, action in enumerate(actions):
        moved = page.request.post(f"/api/games/{view['id']}/moves", data={"turn": turn, **action})
        assert moved.ok, moved.text()
    page.goto(f"/games/{view['id']}")
    page.wait_for_selector("#table > *")


def first_load(page, game):
    """The bytes by address, headers included, of a game's start page and then its table."""
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/{game}/", wait_until="networkidle")
    open_game(page, game)
    page.wait_for_load_state("networkidle")
    sizes = {request.url: request.sizes() for request in reversed(requests)}
    return {url: s["responseBodySize"] + s["responseHeadersSize"] for url, s in sizes.items()}


def printed_pages(page, papers=("A4", "Letter"), **options):
    files = (page.pdf(format=paper, **options) for paper in papers)
    return {len(re.findall(rb"/Type\s*/Page\b", file)) for file in files}


@cache
def _axe():
    return AXE.read_text(encoding="utf-8")


SETTLE = """() => {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  }
}"""

VIOLATIONS = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"],
    rules: { "target-size": { enabled: true } } });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""

SMALL_CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
  .filter((control) => control.checkVisibility() && !control.closest(".visually-hidden, p a"))
  .filter((control) => {
    const { offsetWidth, offsetHeight } = control;
    return Math.min(offsetWidth, offsetHeight) < (control.closest("[data-board]") ? 24 : 44);
  })
  .map((c) => `${c.offsetWidth}x${c.offsetHeight} ${c.outerHTML.slice(0, 120)}`)"""

SPILLING = """() => [...document.querySelectorAll(".button, .choice, .badge")]
  .filter((box) => box.id !== "profiles") // It cuts a long name short.
  .filter((box) => box.checkVisibility() && !box.closest(".visually-hidden"))
  .filter((box) => {
    const range = new Range();
    range.selectNodeContents(box);
    const [inner, outer] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    return inner.width > outer.width + 1 || outer.right > innerWidth + 1;
  })
  .map((box) => box.textContent || box.outerHTML)"""


def _check_with_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    theme = page.evaluate("document.documentElement.dataset.theme")
    for tried in ("dark" if theme == "light" else "light", theme):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", tried)
        page.evaluate(SETTLE)
        violations = page.evaluate(VIOLATIONS)
        assert not violations, (tried, violations)


def check_screen(page, always_axe=False):
    """No sideways scrolling, controls that fit fingers and words, and for a release axe-core.

    Links inside a paragraph may be smaller, and what is part of a `data-board` may be 24 px.
    """
    if thorough or always_axe:
        _check_with_axe(page)
    page.evaluate(SETTLE)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    small = page.evaluate(SMALL_CONTROLS)
    assert not small, small
    assert page.evaluate(SPILLING) == []

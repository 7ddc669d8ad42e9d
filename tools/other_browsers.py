"""Plays both games on the static site in Firefox or WebKit, with its host stopped.

python -m tools.other_browsers firefox            # needs Firefox and geckodriver
xvfb-run python -m tools.other_browsers webkit    # needs Debian's webkit2gtk-driver
"""

import argparse
import socket
import subprocess
import time
from base64 import b64decode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx

from parlour import fields
from parlour.core.game import Json
from parlour.icecream import Rules
from tests.support.hands import CENTRES
from tests.support.servers import PATIENCE
from tests.support.sites import CALL, OFFLINE, SUB_PATH, FileServer

DRIVERS: dict[str, tuple[str, Json]] = {
    "firefox": ("geckodriver", {"moz:firefoxOptions": {"args": ["-headless"]}}),
    "webkit": ("WebKitWebDriver", {}),
}
TAUGHT = "() => ['icecream', 'fields'].map((game) => localStorage[`parlour.${game}.taught`] = true)"
WORKBOOK = f"""async () => {{
  // Firefox gives its driver modules of their own, so the page's operations are not declared yet.
  const {{ version, script }} = {{ ...document.documentElement.dataset, ...document.body.dataset }};
  await import(`{SUB_PATH}/static/${{version}}/${{script}}`);
  const {{ lesson }} = await ({CALL})(["network_preset", {{ name: "xor" }}]);
  const data = new Blob([JSON.stringify(lesson)]);
  const workbook = await ({CALL})(["network_workbook", {{ data }}]);
  return workbook.detail ?? workbook.slice(0, 2);
}}"""


class Driven:
    """A browser under W3C WebDriver, as Playwright drives only its own builds of these two."""

    def __init__(self, client: httpx.Client, capabilities: Json) -> None:
        self._client, self._session = client, "/session"
        wanted = {**capabilities, "timeouts": {"script": PATIENCE * 1000}}
        made = self.send("", capabilities={"alwaysMatch": wanted})
        self._session += f"/{made['sessionId']}"
        self.name = "{browserName} {browserVersion}".format_map(made["capabilities"])

    def send(self, command: str, method: str = "POST", **body: object) -> Any:
        given = body if method == "POST" else None
        answer = self._client.request(method, self._session + command, json=given)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, function: str, *given: object) -> Any:
        return self.send("/execute/sync", script=f"return ({function})(...arguments)", args=given)

    def call(self, operation: str, **given: object) -> Any:
        answer = self.run(CALL, [operation, given])
        assert "refused" not in answer, answer
        return answer

    def wait_for(self, selector: str, count: int = 1) -> None:
        _until(lambda: self.run("(s) => document.querySelectorAll(s).length", selector) >= count)

    def click(self, selector: str) -> None:
        # A button that has just been tapped is covered for a moment.
        _until(lambda: self.run("() => !document.querySelector('.shield')"))
        [element] = self.send("/element", using="css selector", value=selector).values()
        self.send(f"/element/{element}/click")

    def drag(self, cells: Sequence[str]) -> None:
        points = self.run(CENTRES, cells)
        first, *rest = [{"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points]
        steps = [first, {"type": "pointerDown", "button": 0}, *rest]
        steps.append({"type": "pointerUp", "button": 0})
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


def _until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(httpx.ConnectError):
            if holds():
                return
        time.sleep(0.1)
    raise TimeoutError


@contextmanager
def driving(name: str) -> Iterator[Driven]:
    program, capabilities = DRIVERS[name]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = subprocess.Popen([program, f"--port={port}"], stdout=subprocess.DEVNULL)
    address = f"http://127.0.0.1:{port}"
    try:
        with httpx.Client(base_url=address, timeout=2 * PATIENCE, trust_env=False) as client:
            _until(lambda: client.get("/status"))
            browser = Driven(client, capabilities)
            try:
                yield browser
            finally:
                browser.send("", "DELETE")
    finally:
        driver.terminate()


def play_icecream(browser: Driven, site: str) -> str:
    view, rules = browser.call("start", game="icecream"), Rules.for_level("easy")
    browser.send("/url", url=f"{site}/icecream/play/?id={view['id']}")
    browser.wait_for(".tub")
    hint = browser.call("advice", id=view["id"], question={"topic": "hint", "step": 4})
    assert hint["exact"], hint
    fitting = list(rules.codes())
    while view["status"] == "playing":
        for digit in (guess := fitting[0]):
            browser.click(f'.tub[data-digit="{digit}"]')
        browser.click(".submit")
        browser.wait_for("li.played", view["turn"] + 1)
        view = browser.call("see", id=view["id"])
        fitting = [code for code in fitting if rules.pegs(code, guess) == view["rows"][-1]["pegs"]]
    assert fitting == [view["code"]]
    return f"cracked the code in {view['turn']} tries"


def play_fields(browser: Driven, site: str) -> str:
    game = browser.call("start", game="fields", options={"practice": True})["id"]
    browser.send("/url", url=f"{site}/fields/play/?id={game}")
    browser.wait_for("#table [data-cell]")
    solution, removed = fields.journey(1).solution, 0
    for path in solution:
        browser.drag(path)
        browser.wait_for('.sweet[data-colour="."]', removed := removed + len(path))
    _until(lambda: browser.call("see", id=game)["status"] == "cleared")
    dealt = browser.call("start", game="fields", options={"level": 9, "seed": 7, "practice": True})
    assert dealt["board"] == fields.deal(level=9, seed=7).board.lines()
    assert browser.call("advice", id=dealt["id"], question={"topic": "hint"})["clears"]
    return f"cleared the board in {len(solution)} paths"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=DRIVERS)
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each game")
    given = parser.parse_args()
    with FileServer() as host, driving(given.browser) as browser:
        browser.send("/url", url=f"{host.url}/network/")
        browser.wait_for(OFFLINE)
        browser.run(TAUGHT)
        host.stop()
        begins = browser.run(WORKBOOK)
        assert begins == "PK", begins
        print(f"{browser.name}: ready offline, and wrote a workbook", flush=True)
        for play in (play_icecream, play_fields):
            try:
                print(f"{browser.name}: {play(browser, host.url)}", flush=True)
            finally:
                if given.pictures:
                    picture = b64decode(browser.send("/screenshot", "GET"))
                    (given.pictures / f"{given.browser}-{play.__name__}.png").write_bytes(picture)


if __name__ == "__main__":
    main()

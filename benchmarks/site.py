"""The static site: its weight, its start beside a bare Pyodide, its answers, memory and frames.

    python -m benchmarks.site [weight] [start] [suspending] [play] [frames]

Each start is in a new browser process, on a profile that has the files already. Frames are
counted as in `benchmarks.pages`, whose throttle slows the page but not its workers.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from playwright.sync_api import Playwright, sync_playwright

from benchmarks import pages
from parlour import fields
from parlour.hosts.offline.builder.node import NodeJs
from parlour.icecream import Rules
from tests.support.browsing import PHONE, Visits, launch
from tests.support.sites import (
    CALL,
    OFFLINE,
    FileServer,
    before_the_worker,
    build,
    call,
    open_profile,
    processes_of,
)
from tests.support.static_visits import StaticVisits

STARTS = 5
GAMES = 20
LEVELS = [("easy", False), ("easy", True), ("medium", False), ("hard", False), ("hard", True)]
BARE = """<script type="module">
  const began = performance.now();
  await (await import("./pyodide.mjs")).loadPyodide();
  window.took = performance.now() - began;
</script>"""
# From the navigation to the frame after the board is drawn.
WATCH = """new MutationObserver((_, watcher) => {
  if (!document.querySelector("#table [data-cell]")) return;
  watcher.disconnect();
  requestAnimationFrame(() => { window.took = performance.now(); });
}).observe(document, { childList: true, subtree: true })"""
TIMED = f"""async (asked) => {{
  const [call, began] = [{CALL}, performance.now()];
  return [await call(asked), performance.now() - began];
}}"""


class Start(NamedTuple):
    seconds: float
    # Of all the browser's processes.
    cpu_seconds: float


def compressed(file: Path) -> int:
    content = (file / "index.html" if file.is_dir() else file).read_bytes()
    return min(len(content), len(gzip.compress(content, 6)))


def weight(playwright: Playwright, host: FileServer, profile: Path) -> None:
    visits = Visits(launch(playwright), host.url)
    for locale in ("en-GB", "pl"):
        page = visits.open(PHONE, locale=locale)
        page.add_init_script("window.Worker = class { postMessage() {} }")
        host.sent.clear()
        page.goto(f"{host.url}/", wait_until="networkidle")
        page.locator('[data-opens="settings"]').tap()
        page.wait_for_selector("#settings[open]")
        size = sum(compressed(host.folder / path) for path in set(host.sent))
        print(f"home page without Python, {locale}: {size / 1e3:.0f} KB gzipped")
    visits.close()
    whole = sum(compressed(file) for file in host.folder.rglob("*.*"))
    print(f"whole site: {whole / 1e6:.2f} MB gzipped")


def install(playwright: Playwright, host: FileServer, profile: Path) -> str:
    """Returns the address of a game that has been begun."""
    with open_profile(playwright, profile) as browser:
        page = browser.new_page()
        page.goto(f"{host.url}/")
        page.wait_for_selector(OFFLINE, state="attached", timeout=0)
        game = call(page, "start", game="fields", options={"level": 1, "practice": True})
    return f"{host.url}/fields/play/?id={game['id']}"


def start(playwright: Playwright, host: FileServer, profile: Path) -> None:
    with NodeJs() as node:
        shutil.copytree(node.packages / "pyodide", host.folder / "bare")
    (host.folder / "bare/index.html").write_text(BARE, encoding="utf-8")

    def timed(address: str) -> Start:
        with open_profile(playwright, profile, **PHONE) as browser:
            browser.add_init_script(WATCH)
            page, before = browser.new_page(), cpu_seconds(profile)
            page.goto(address, wait_until="commit")
            while not (took := page.evaluate("window.took")):
                page.wait_for_timeout(50)
            return Start(took / 1000, cpu_seconds(profile) - before)

    ours = install(playwright, host, profile)
    # Another origin, which the service worker does not slow down.
    bare = f"{host.url.replace('127.0.0.1', 'localhost')}/bare/"
    # Two rounds fill the caches, as Chromium keeps machine code only for a file seen before.
    (first, _), _, *rounds = [(timed(bare), timed(ours)) for _ in range(2 + STARTS)]
    theirs, own = (
        Start(*map(statistics.median, zip(*runs, strict=True)))
        for runs in zip(*rounds, strict=True)
    )
    print(f"the installed app to a board: {own.seconds:.2f} s, CPU {own.cpu_seconds:.2f} s")
    for name, other in (("warm", theirs), ("for the first time", first)):
        print(
            f"  {own.seconds / other.seconds:.2f}× a bare loadPyodide(), {name}: "
            f"{other.seconds:.2f} s, CPU {other.cpu_seconds:.2f} s"
        )
    shutil.rmtree(host.folder / "bare")


def suspending(playwright: Playwright, host: FileServer, profile: Path) -> None:
    """The first hint of a visit, in turns with JSPI and in a browser that lacks it."""
    scripts = {"with JSPI": "", "without": "delete WebAssembly.Suspending;"}

    def first_hint(script: str) -> tuple[float, float, float]:
        with open_profile(playwright, profile, service_workers="block") as browser:
            page = browser.new_page()
            before_the_worker(page, script)
            page.goto(f"{host.url}/")
            game = call(page, "start", game="icecream", options={"level": "medium"})
            asked = {"id": game["id"], "question": {"topic": "hint", "step": 4}}
            before = cpu_seconds(profile)
            hint, took = page.evaluate(TIMED, ["advice", asked])
            assert hint["exact"], hint
            return took / 1000, cpu_seconds(profile) - before, tab_mebibytes(profile)

    rounds = [list(map(first_hint, scripts.values())) for _ in range(STARTS)]
    for name, runs in zip(scripts, zip(*rounds, strict=True), strict=True):
        seconds, cpu, memory = map(statistics.median, zip(*runs, strict=True))
        print(f"the first hint, {name}: {seconds:.2f} s, CPU {cpu:.2f} s, {memory:.0f} MiB")


def play(playwright: Playwright, host: FileServer, profile: Path) -> None:
    times: dict[str, list[float]] = {"move": [], "hint": []}
    chance = Random(1)

    def ask(kind: str, operation: str, **given: object) -> dict[str, object]:
        answer, took = page.evaluate(TIMED, [operation, given])
        assert "refused" not in answer, answer
        times.setdefault(kind, []).append(took)
        return dict(answer)

    def memory(when: str) -> None:
        print(f"memory of the tab's process (USS), {when}: {tab_mebibytes(profile):.0f} MiB")

    board = install(playwright, host, profile)
    with open_profile(playwright, profile, **PHONE) as browser:
        page = browser.new_page()
        page.goto(board)
        page.wait_for_selector("#table [data-cell]", timeout=0)
        memory("with a board open")
        call(page, "advice", id=board.rpartition("=")[2], question={"topic": "hint"})
        memory("after a hint")
        for number in range(len(LEVELS) + GAMES):
            level, doubles = LEVELS[number % len(LEVELS)]
            view = call(
                page, "start", game="icecream", options={"level": level, "doubles": doubles}
            )
            while view["status"] == "playing" and view["turn"] < 4:
                kind = "hint" if number >= len(LEVELS) else "hint in a level's first game"
                hint = ask(kind, "advice", id=view["id"], question={"topic": "hint", "step": 4})
                assert hint["exact"], hint
                guess = {"guess": chance.choice(Rules.for_level(level, doubles).codes())}
                view = ask("move", "move", id=view["id"], turn=view["turn"], action=guess)
        for seed in range(3):
            options = {"level": 40, "seed": seed, "practice": True}
            view = call(page, "start", game="fields", options=options)
            call(page, "advice", id=view["id"], question={"topic": "hint"})
            for path in fields.deal(level=40, seed=seed).solution:
                view = ask("move", "move", id=view["id"], turn=view["turn"], action={"path": path})
        for kind, taken in times.items():
            p99 = statistics.quantiles(taken, n=100, method="inclusive")[-1]
            print(
                f"{kind}: median {statistics.median(taken):.0f} ms, p99 {p99:.0f} of {len(taken)}"
            )
        memory("after hints at every level of both games")


def frames(playwright: Playwright, host: FileServer, profile: Path) -> None:
    visits = StaticVisits(launch(playwright), hushed=False)
    for _ in range(pages.RUNS):
        print("frames:", pages.frames(visits.open(PHONE)), flush=True)
        visits.end_test()
    visits.close()


def tab_mebibytes(profile: Path) -> float:
    tabs = [each for each in processes_of(profile) if "--type=renderer" in str(each.cmdline())]
    return float(max(tab.memory_full_info().uss for tab in tabs) / 2**20)


def cpu_seconds(profile: Path) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes_of(profile)))


def main() -> None:
    parts = {part.__name__: part for part in (weight, start, suspending, play, frames)}
    with (
        tempfile.TemporaryDirectory() as scratch,
        FileServer(build(Path(scratch, "site"))) as host,
        sync_playwright() as playwright,
    ):
        for name in sys.argv[1:] or parts:
            parts[name](playwright, host, Path(scratch, name))


if __name__ == "__main__":
    main()

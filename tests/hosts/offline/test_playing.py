"""Python in the browser: starting it, keeping it, and saying so where it cannot run."""

import pytest
import wasmtime
from playwright.sync_api import expect

from parlour.fields import Board
from parlour.icecream import Rules
from parlour.icecream.coach import advise
from tests.support.boards import paths_of_four
from tests.support.browsing import LAN_NAME, PHONE, check_screen, game_id
from tests.support.hands import by_touch, shown_board, type_row
from tests.support.sites import CALL, before_the_worker, call

# As in Safari 18. It notes each small module that the browser is given to compile.
OLD_SAFARI = """delete WebAssembly.Suspending;
self.compiled = [];
{
  const note = (bytes) => bytes.byteLength < 1e5 && compiled.push([...bytes]);
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => (note(bytes), compile(bytes));
  const construct = (_, [bytes]) => (note(bytes), new Module(bytes));
  WebAssembly.Module = new Proxy(Module, { construct });
}"""


def check_no_garbage_collection(worker):
    """It crashes iOS 18."""
    config = wasmtime.Config()
    config.wasm_gc = False
    engine, modules = wasmtime.Engine(config), worker.evaluate("compiled")
    assert modules
    for module in modules:
        wasmtime.Module.validate(engine, bytes(module))


def test_both_dailies_play_on_plain_http_and_no_screen_starts_python_again(visit, host):
    page = visit(PHONE)
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    page.goto(f"{host.url.replace('127.0.0.1', LAN_NAME)}/")
    assert not page.evaluate("isSecureContext")
    page.get_by_role("link", name="My progress").click()
    expect(page.get_by_role("heading", name="Your data")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Neural network").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("neural network")
    page.get_by_role("link", name="Home", exact=True).click()

    page.locator('[data-game="fields"] .daily').tap()
    page.wait_for_selector("#table [data-cell]")
    board = call(page, "see", id=game_id(page))
    by_touch(page, paths_of_four(Board.parse("\n".join(shown_board(page))))[0])
    expect(page.locator("#score")).to_have_text("40")
    page.get_by_role("link", name="Home", exact=True).tap()
    page.locator('[data-game="icecream"] .daily').tap()
    page.wait_for_selector("#table .controls")
    type_row(page, "1122")
    assert [line["day"] for line in call(page, "history")] == [board["day"]] * 2 != [None] * 2

    page.get_by_role("link", name="Home", exact=True).tap()
    page.get_by_role("link", name="Ice Cream Code").first.tap()
    page.get_by_role("button", name="Play", exact=True).tap()
    page.wait_for_selector("#table > *")
    type_row(page, "1122")
    assert sum(url.endswith("hosts/offline/web/worker.js") for url in workers) == 1
    assert page.evaluate("document.documentElement.dataset.offline") is None
    assert [path for path in host.sent if path.endswith(".zip")] == []


@pytest.mark.parametrize("searcher", ["kernel-worker.js", "worker.js"])
def test_searches_are_exact_and_a_stuck_one_holds_up_no_move(page, host, searcher):
    # A browser that cannot suspend Python searches in a second one.
    if searcher == "worker.js":
        before_the_worker(page, OLD_SAFARI)
    page.clock.install()
    page.goto(f"{host.url}/")
    code = call(page, "start", game="icecream", options={"level": "hard"})
    board = call(page, "start", game="fields", options={"level": 9, "seed": 7, "practice": True})

    def hint(game, **more):
        return {"id": game["id"], "question": {"topic": "hint", **more}}

    # Each game's kernel takes the place of the other's, and the coach's is set up again.
    for turn, guess in enumerate(["1111", "2222"]):
        rows = call(page, "move", id=code["id"], turn=turn, action={"guess": guess})["rows"]
        best = advise(Rules.for_level("hard"), [(row["guess"], row["pegs"]) for row in rows])
        assert call(page, "advice", **hint(code, step=4))["guess"] == best.guess
        question = {"topic": "clearable", "board": ["AB", "AB", "AB", "AB"]}
        assert call(page, "coach", game="fields", question=question)["answer"] == "yes"
    first, second = [worker for worker in page.workers if "/offline/" in worker.url]
    assert second.url.endswith(f"/{searcher}")
    if searcher == "worker.js":
        check_no_garbage_collection(first)

    second.evaluate("() => { self.onmessage = () => { for (;;); }; }")
    page.evaluate(f"(asked) => {{ window.stuck = ({CALL})(asked); }}", ["advice", hint(board)])
    assert call(page, "move", id=code["id"], turn=2, action={"guess": "1122"})["turn"] == 3
    assert call(page, "start", game="fields", options={"level": 40, "seed": 1})["turn"] == 0
    page.clock.fast_forward(61_000)
    assert page.evaluate("stuck")["detail"] == "This is taking too long."
    assert call(page, "advice", **hint(board))["clears"]


def test_downloads_that_break_off_are_seen_to_stop_and_go_on(visit, host):
    page = visit(PHONE, service_workers="block")
    host.breaks = lambda path: path.endswith(".bin") and pieces_sent(host)[10:] != []
    page.goto(f"{host.url}/")
    expect(page.locator("#starting")).to_be_hidden()
    page.get_by_role("link", name="My progress").tap()
    expect(page.locator("#starting .stalled")).to_be_visible()
    assert 0.3 < page.locator("#starting progress").evaluate("bar => bar.value") < 0.8
    check_screen(page)
    host.breaks = lambda path: False
    expect(page.get_by_role("heading", name="My progress")).to_be_visible()
    expect(page.locator("#starting")).to_be_hidden()
    assert len(pieces_sent(host)) == len(list(host.folder.glob("python/*.bin")))

    # A search has a script of its own, which is fetched when it is first needed.
    question = {"topic": "clearable", "board": ["AAAA"]}
    host.breaks = lambda path: path.endswith("kernel-worker.js")
    assert call(page, "coach", game="fields", question=question)["refused"] == 503
    host.breaks = lambda path: False
    assert call(page, "coach", game="fields", question=question)["answer"] == "yes"


def pieces_sent(host):
    return [path for path in host.sent if path.endswith(".bin")]


def test_the_language_is_the_browsers_until_one_is_chosen(visit, host):
    page = visit(locale="pl", service_workers="block")
    page.goto(f"{host.url}/statistics/?any=query")
    expect(page.get_by_role("heading", name="Moje postępy")).to_be_visible()
    assert page.url == f"{host.url}/statistics/?any=query"
    assert "Nie ma" in call(page, "see", id="none")["detail"]
    page.locator('[data-opens="settings"]').click()
    page.get_by_role("button", name="Latviešu").click()
    expect(page.get_by_role("heading", name="Mani panākumi")).to_be_visible()


@pytest.mark.parametrize("lacking", ["WebAssembly", "DecompressionStream"])
def test_a_browser_that_cannot_run_it_is_told_so_before_the_download(page, host, lacking):
    page.add_init_script(f"delete window.{lacking}")
    page.goto(f"{host.url}/")
    expect(page.get_by_role("alert")).to_contain_text("cannot run the games", use_inner_text=True)
    check_screen(page)
    assert [path for path in host.sent if path.startswith("python/")] == []


def test_a_browser_that_fails_to_start_python_is_told_so(page, host):
    failing = """const { instantiate } = WebAssembly;
      WebAssembly.instantiate = (module, imports) => instantiate(module, imports && {});"""
    before_the_worker(page, failing)
    page.goto(f"{host.url}/")
    expect(page.get_by_role("alert")).to_contain_text("cannot run the games", use_inner_text=True)


def test_a_page_opened_as_a_file_says_what_to_do(browser, host):
    with browser.new_page() as page:
        page.goto((host.folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("on a web host", use_inner_text=True)


def test_the_install_button_passes_on_the_browsers_offer(visit, host):
    page = visit(PHONE, service_workers="block")
    page.add_init_script("window.Worker = class { postMessage() {} }")
    page.goto(f"{host.url}/", wait_until="networkidle")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], f"{host.url}/")
    expect(page.locator("#install")).to_be_hidden()
    page.evaluate("""dispatchEvent(Object.assign(new Event("beforeinstallprompt"),
      { prompt: () => { window.prompted = true; } }))""")
    check_screen(page)
    page.get_by_role("button", name="Install").tap()
    assert page.evaluate("window.prompted")
    expect(page.locator("#install")).to_be_hidden()

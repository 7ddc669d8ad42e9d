"""The service worker: the site with no network, a broken first download, and updates."""

import io
import shutil

import openpyxl
import pytest
from playwright.sync_api import expect

from parlour import fields
from tests.support.hands import shown_board, type_row
from tests.support.sites import OFFLINE, SUB_PATH, build, call

REGISTRATION = "(await navigator.serviceWorker.getRegistration())"
LOOK_FOR_UPDATE = f"""async () => {{
  const registration = {REGISTRATION};
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((go) => {{ worker.onstatechange = go; }});
  return worker.state;
}}"""


def test_a_copy_that_breaks_off_goes_on_and_then_what_was_never_opened_works_offline(visit, host):
    page, broken = visit(), []
    page.goto(f"{host.url}/licences.txt")
    page.evaluate("(name) => caches.open(name)", f"parlour snapshot {SUB_PATH}/")
    host.breaks = lambda path: path.endswith(".zip") and not broken.append(path)
    page.goto(f"{host.url}/")
    # Each attempt asks for it once or twice.
    while len(broken) < 3:
        page.wait_for_timeout(100)
    expect(page.locator(OFFLINE)).to_have_count(0)
    host.breaks = lambda path: False
    expect(page.locator(OFFLINE)).to_be_attached()
    large = [path for path in host.sent if path.startswith("python/")]
    assert sorted(large) == sorted(f"python/{file.name}" for file in host.folder.glob("python/*"))

    host.stop()
    # What earlier builds kept for a quicker start is cleared away.
    assert page.evaluate("caches.keys()") == [f"parlour {SUB_PATH}/"]
    expect(page.get_by_text("Ready to play offline")).to_be_visible()
    question = {"topic": "clearable", "board": ["AAAA"]}
    assert call(page, "coach", game="fields", question=question)["answer"] == "yes"
    page.get_by_role("link", name="Neural network").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the workbook").click()
    book = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()), data_only=True)
    [(sheet, cell)] = book.defined_names["error_before"].destinations
    assert round(book[sheet][cell].value, 9) == 0.298371109

    page.goto(f"{host.url}/fields?level=9&seed=7")
    page.get_by_role("dialog").get_by_role("button", name="Practice").click()
    page.wait_for_selector("#table [data-cell]")
    assert shown_board(page) == list(fields.deal(level=9, seed=7).board.lines())
    expect(page.locator(OFFLINE)).to_be_attached()


@pytest.mark.release
def test_an_update_comes_whole_and_waits_for_the_home_page(visit, host, tmp_path):
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    page = visit()
    page.goto(f"{host.url}/")
    expect(page.locator(OFFLINE)).to_be_attached()
    page.get_by_role("link", name="Ice Cream Code").click()
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_selector("#table > *")
    type_row(page, "1122")
    game, stale = page.url, (host.folder / "network/pl.html").read_bytes()

    build(host.folder, server="https://rooms.example")
    fresh = (host.folder / "network/pl.html").read_bytes()
    (host.folder / "network/pl.html").write_bytes(stale)
    host.sent.clear()
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    (host.folder / "network/pl.html").write_bytes(fresh)
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert [path for path in host.sent if path.endswith((".bin", ".css"))] == []
    host.stop()

    type_row(page, "3344")
    assert page.url == game
    other = page.new_tab()
    other.goto(f"{host.url}/")
    assert len(call(other, "history")) == 1
    expect(other.get_by_role("link", name="Leaderboards")).to_have_count(0)
    other.close()
    type_row(page, "5566")

    page.get_by_role("link", name="Home", exact=True).click()
    expect(page.get_by_role("link", name="Leaderboards")).to_be_visible()
    page.goto(game)
    expect(page.locator("li.played")).to_have_count(3)
    expect(page.locator(OFFLINE)).to_be_attached()

"""Nothing lost and nothing doubled: crashes, two tabs, a store that fails, and older stores."""

import json
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import indexeddb
from tests.support.browsing import PHONE, Visits, check_screen, open_game
from tests.support.hands import drag, press
from tests.support.sites import CALL, before_the_worker, call
from tools.crashes import play_and_crash

SAMPLES = sorted(indexeddb.SAMPLES.glob("*.json"))
FIRST_RELEASE = Path(__file__).parents[2] / "core/app/exports/1-alone.json"
BLOCK = """indexedDB.open = () => { throw new DOMException("", "SecurityError"); };"""
# Chromium's denial and Safari's lost connection differ only in their words.
DENY = """indexedDB.open = () => {
  throw new DOMException("The user denied permission to access the database.", "UnknownError");
};"""
LOSE = """self.losses = Infinity;
indexedDB.open = (...given) => {
  if (self.losses-- <= 0) return IDBFactory.prototype.open.apply(indexedDB, given);
  throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
};"""
# Both tabs try every turn, each with a guess of its own.
RACE = f"""([id, guess]) => {{ window.race = (async () => {{
  const won = [];
  for (let turn = 0; turn < 10; turn++) {{
    const answer = await ({CALL})(["move", {{ id, turn, action: {{ guess }} }}]);
    if (!answer.refused) won.push(turn);
  }}
  return won;
}})(); }}"""


def essence(export):
    games = [(g["game"], g["started_at"], g["score"], g["moves"]) for g in export["games"]]
    return export["best"], export["progress"], sorted(games, key=json.dumps)


def test_no_move_shown_as_saved_is_lost_in_a_crash(playwright, sample):
    child, wrong = play_and_crash(playwright, sample(1, for_a_release=2), seed=1)
    assert (wrong, sum(map(len, child.saved.values())) > 0) == ([], True)


def test_two_tabs_never_both_play_one_turn(running):
    tabs = {"111": running, "222": running.new_tab()}
    tabs["222"].goto(running.url)
    game = call(running, "start", game="icecream", options={"level": "medium"})
    call(tabs["222"], "see", id=game["id"])
    for guess, tab in tabs.items():
        tab.evaluate(RACE, [game["id"], guess])
    won = sorted((turn, guess) for guess, tab in tabs.items() for turn in tab.evaluate("race"))
    for tab in tabs.values():
        rows = call(tab, "see", id=game["id"])["rows"]
        assert (list(enumerate(row["guess"] for row in rows)), len(rows)) == (won, 10)


def test_a_full_store_is_said_in_words_and_loses_nothing(page, host):
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    page.goto(f"{host.url}/icecream/")
    devtools = page.context.new_cdp_session(page)
    origin = {"origin": page.evaluate("location.origin")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_text("This device has no room left")).to_be_visible()
    assert call(page, "history") == []
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_selector("#table > *")
    assert page.evaluate("window.asked")

    # The disk fills up as a move is committed.
    page.workers[0].evaluate("""() => {
      const { add } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
      self.makeRoom = () => { IDBObjectStore.prototype.add = add; };
    }""")
    [game] = call(page, "history")
    move = {"id": game["id"], "turn": 0, "action": {"guess": "1122"}}
    assert call(page, "move", **move)["refused"] == 507
    assert call(page, "see", id=game["id"])["revision"] == 0
    page.workers[0].evaluate("makeRoom()")
    assert call(page, "move", **move)["turn"] == 1


def test_with_a_blocked_store_it_plays_and_says_that_nothing_is_saved(visit, host):
    page = visit(PHONE, service_workers="block")
    before_the_worker(page, DENY)
    page.goto(f"{host.url}/fields/?board=AA-AA")
    expect(page.get_by_text("does not let Parlour save")).to_be_visible()
    drag(page, ["a1", "a2", "b2", "b1"])
    expect(page.get_by_role("heading", name="Board cleared!")).to_be_visible()
    check_screen(page)
    assert len(json.loads(call(page, "export"))["games"]) == 1


def test_a_store_that_is_lost_taken_away_or_newer_is_said_in_words(page, host):
    sample = json.loads(SAMPLES[-1].read_bytes())
    page.goto(f"{host.url}/licences.txt")
    indexeddb.restore(page, sample)
    before_the_worker(page, LOSE)
    page.goto(f"{host.url}/")
    # A lost connection must not be taken for a blocked store.
    assert "reload the page" in call(page, "history")["detail"]
    expect(page.locator("#unsaved")).to_be_hidden()
    page.workers[0].evaluate("self.losses = 3")
    assert len(call(page, "history")) == len(sample["export"]["games"])
    expect(page.locator("#unsaved")).to_be_hidden()

    page.evaluate(indexeddb.DELETE, indexeddb.NAME)
    page.workers[0].evaluate(f"() => {{ {BLOCK} }}")
    assert "does not let Parlour save" in call(page, "history")["detail"]
    page.workers[0].evaluate("delete indexedDB.open")
    indexeddb.restore(page, {"version": 99, "format": {}, "rows": {}})
    assert "saved by a newer Parlour" in call(page, "history")["detail"]


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.stem)
def test_a_store_of_each_format_opens_whole_and_plays_on(page, host, file):
    sample = json.loads(file.read_bytes())
    page.goto(f"{host.url}/licences.txt")
    indexeddb.restore(page, sample)
    page.goto(f"{host.url}/")
    assert essence(json.loads(call(page, "export"))) == essence(sample["export"])
    unfinished = sample["export"]["games"][0]["view"]
    move = {"id": unfinished["id"], "turn": unfinished["turn"], "action": {"guess": "1133"}}
    assert call(page, "move", **move)["hinted"]
    assert len(call(page, "profiles")) == 2


def load(page, file):
    page.locator("#file").set_input_files(file)
    page.get_by_role("combobox").select_option(index=1)
    press(page, "Load")
    news = page.get_by_role("dialog", name="is loaded").get_by_role("paragraph").inner_text()
    press(page, "Close")
    return news


def save(page):
    with page.expect_download() as download:
        press(page, "Save to a file")
    return download.value.path()


def test_the_first_releases_file_goes_here_to_a_server_and_back(running, server, browser):
    page = running
    assert load(page, FIRST_RELEASE) == "15 games were added."
    with closing(Visits(browser, server.url)) as visits:
        served = visits.open()
        open_game(served, "fields", level=9, seed=7, practice=True)
        served.goto("/statistics/")
        # Two are matches in which somebody has hidden a code.
        assert load(served, save(page)).startswith("13 games were added. 2 unfinished games")
        there = save(served)
        assert load(page, there) == "1 game was added. 13 were here already."
        then, there, here = (json.loads(f.read_bytes()) for f in (FIRST_RELEASE, there, save(page)))
    assert essence(here)[:2] == essence(there)[:2]
    assert [game for game in essence(there)[2] if game not in essence(here)[2]] == []
    assert here["best"] == then["best"]
    assert here["progress"].items() >= then["progress"].items()

    # The present format has its sample.
    store = indexeddb.dump(page)
    sample = json.loads((indexeddb.SAMPLES / f"{store['version']}.json").read_bytes())
    assert store["format"] == sample["format"], "add a step, and run python -m tools.sample_store"


def test_a_browser_that_promises_nothing_is_told_once_there_is_something_to_lose(page, host):
    page.goto(f"{host.url}/")
    for _ in range(3):
        expect(page.locator("#at-risk")).to_have_count(0)
        call(
            page, "move", id=call(page, "start", game="fields")["id"], turn=0, action={"stop": True}
        )
    call(page, "start", game="icecream")
    page.get_by_role("link", name="My progress").click()
    page.get_by_role("link", name="Home", exact=True).click()
    expect(page.locator("#at-risk")).to_contain_text("may delete your games")
    assert len(json.loads(save(page).read_bytes())["games"]) == 4
    page.get_by_role("link", name="My progress").click()
    page.get_by_role("link", name="Home", exact=True).click()
    expect(page.get_by_role("link", name="Continue")).to_be_visible()
    expect(page.locator("#at-risk")).to_have_count(0)

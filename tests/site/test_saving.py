"""Nothing lost and nothing doubled: crashes, two tabs, a store that fails, and older stores."""

import json

import pytest
from playwright.sync_api import expect

from parlour import fields
from tests.support import indexeddb
from tests.support.servers import ok
from tests.support.sites import CALL, call
from tools.crashes import play_and_crash

SAMPLES = sorted(indexeddb.SAMPLES.glob("*.json"))
LOAD = f"(text) => ({CALL})(['load', {{ data: new Blob([text]) }}])"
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
    return export["best"], export["progress"], games


def test_no_move_shown_as_saved_is_lost_in_a_crash(playwright):
    child, wrong = play_and_crash(playwright, crashes=2, seed=1)
    assert (wrong, sum(map(len, child.saved.values())) > 0) == ([], True)


def test_two_tabs_never_both_play_one_turn(page, host):
    tabs = {"111": page, "222": page.context.new_page()}
    for tab in tabs.values():
        tab.goto(f"{host.url}/")
    game = call(page, "start", game="icecream", options={"level": "medium"})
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


def test_a_blocked_store_and_a_newer_one_are_said_in_words(page, host):
    page.goto(f"{host.url}/network/")
    page.workers[0].evaluate("""() => {
      indexedDB.open = () => { throw new DOMException("", "SecurityError"); };
    }""")
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_text("does not let Parlour save games")).to_be_visible()
    page.workers[0].evaluate("delete indexedDB.open")
    assert call(page, "history") == []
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


def test_progress_goes_to_a_server_and_back_and_this_format_has_a_sample(page, host, player):
    view = player.start("fields", level=9, seed=7)
    player.move(view, path=fields.deal(level=9, seed=7).solution[0])
    page.goto(f"{host.url}/")
    game = call(page, "start", game="icecream")
    call(page, "move", id=game["id"], turn=0, action={"give_up": True})
    assert page.evaluate(LOAD, player.get("/api/me/export").text)["added"] == 1
    assert page.evaluate(LOAD, "{")["refused"] == 422
    file = call(page, "export")
    headers = {"Content-Type": "application/octet-stream"}
    loaded = ok(player.post("/api/me/load", content=file, headers=headers))
    assert (loaded["added"], loaded["known"]) == (1, 1)
    assert essence(ok(player.get("/api/me/export")))[1:] == essence(json.loads(file))[1:]

    store = indexeddb.dump(page)
    sample = json.loads((indexeddb.SAMPLES / f"{store['version']}.json").read_bytes())
    assert store["format"] == sample["format"], "add a step, and run python -m tools.sample_store"

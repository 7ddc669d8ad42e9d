"""Saves a sample of what the static site keeps in a browser: `python -m tools.sample_store`.

Run it when the store's format rises. The samples of released formats stay as they are, and the
tests open every one.
"""

import json
from datetime import date

from playwright.sync_api import Page, sync_playwright

from parlour import fields
from parlour.core.game import Json
from tests.support.browsing import launch
from tests.support.indexeddb import SAMPLES, dump
from tests.support.sites import FileServer, call


def play(page: Page, view: Json, *actions: Json) -> Json:
    for action in actions:
        view = call(page, "move", id=view["id"], turn=view["turn"], action=action)
    assert "refused" not in view, view
    return view


def fill(page: Page) -> None:
    paths = [{"path": list(path)} for path in fields.journey(1).solution]
    # Another profile's game, which the sample's own player must not be shown.
    play(page, call(page, "start", game="fields"), paths[0], {"stop": True})
    call(page, "add_profile", picture=2)
    play(page, call(page, "start", game="fields"), *paths, {"stop": True})
    pair = [{"name": "Łucja"}, {"name": "Jānis"}]
    match = call(page, "start", game="icecream", options={"level": "medium"}, players=pair)
    play(page, match, {"code": "123"}, {"guess": "132"}, {"guess": "123"})
    daily = call(page, "open_daily", game="icecream", day=str(date.today()))
    play(page, daily, {"guess": "1" * daily["length"]}, {"give_up": True})
    hinted = play(page, call(page, "start", game="icecream"), {"guess": "1122"})
    call(page, "advice", id=hinted["id"], question={"topic": "hint"})


def main() -> None:
    with FileServer() as host, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.goto(f"{host.url}/")
        fill(page)
        sample = dump(page) | {"export": json.loads(call(page, "export"))}
    file = SAMPLES / f"{sample['version']}.json"
    file.write_text(json.dumps(sample, ensure_ascii=False) + "\n", encoding="utf-8")
    print("Wrote", file)


if __name__ == "__main__":
    main()

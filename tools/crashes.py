"""Kills the browser at random moments of play on the static site, and checks what it had saved.

`python -m tools.crashes --crashes 50`. The site's host is stopped, so each life starts offline.
"""

import argparse
import json
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from threading import Timer

import psutil
from playwright.sync_api import Error, Page, Playwright, sync_playwright

from parlour import fields
from parlour.core.game import Json
from parlour.icecream import Rules
from tests.support.browsing import THRIFT
from tests.support.sites import FileServer, call, go_offline, open_profile, processes_of

# A browser lives for up to so many answers, and then for up to so many seconds more.
LONGEST_LIFE, LAST_MOMENT = 40, 0.1
# One life in so many ends within so many seconds, while the site is starting.
EARLY, START_SECONDS = 5, 2.0
OPTIONS: dict[str, Json] = {
    "icecream": {"level": "medium", "rounds": 3},
    "fields": {"level": 1, "practice": True},
}
CODES = Rules.for_level("medium").codes()


@dataclass
class Child:
    """Plays on from what the page last showed as saved, and remembers all of that."""

    chance: Random
    saved: dict[str, list[Json]] = field(default_factory=dict)
    view: Json | None = None
    unanswered: Json | None = None
    resent: int = 0

    def step(self, page: Page) -> None:
        if self.view is None:
            game = self.chance.choice(list(OPTIONS))
            view = _answer(call(page, "start", game=game, options=OPTIONS[game]))
            self.saved[view["id"]] = []
        else:
            self.resent += self.unanswered is not None
            action = self.unanswered = self.unanswered or self._choose(self.view)
            move = {"id": self.view["id"], "turn": self.view["turn"], "action": action}
            view = _answer(call(page, "move", **move))
            self.saved[view["id"]].append(action)
        self.unanswered, self.view = None, None if view["status"] == "over" else view

    def _choose(self, view: Json) -> Json:
        if view["status"] == "cleared":
            return {"next": True} if view["game"] == "icecream" else {"stop": True}
        if view["game"] == "icecream":
            return {"guess": self.chance.choice(CODES)}
        return {"path": list(fields.journey(1).solution[len(view["paths"])])}


def _answer(answer: Json) -> Json:
    # A lost move shows here first, as a refusal of the next.
    assert "refused" not in answer, answer
    return answer


def _live(playwright: Playwright, profile: Path, address: str, child: Child, early: bool) -> None:
    page, chance = open_profile(playwright, profile, args=THRIFT).new_page(), child.chance

    def kill() -> None:
        for process in (processes := processes_of(profile)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(processes[:1])

    killer = Timer(chance.uniform(0, START_SECONDS if early else LAST_MOMENT), kill)
    if not early:
        page.goto(address)
        for _ in range(chance.randint(1, LONGEST_LIFE)):
            child.step(page)
    killer.start()
    with suppress(Error):
        if early:
            page.goto(address)
        while True:
            child.step(page)
    killer.join()


def play_and_crash(playwright: Playwright, crashes: int, seed: int) -> tuple[Child, list[str]]:
    """Also returns the games that are not stored as they were acknowledged."""
    child = Child(Random(seed))
    with tempfile.TemporaryDirectory() as folder, FileServer() as host:
        profile, address = Path(folder), f"{host.url}/"
        with open_profile(playwright, profile, args=THRIFT) as browser:
            go_offline(browser.new_page(), host)
        for life in range(1, crashes + 1):
            _live(playwright, profile, address, child, early=life % EARLY == 0)
        with open_profile(playwright, profile, args=THRIFT) as browser:
            page = browser.new_page()
            page.goto(address)
            child.step(page)
            games = json.loads(call(page, "export"))["games"]
    stored = {game["id"]: [_action(move) for move in game["moves"]] for game in games}
    return child, [game for game, actions in child.saved.items() if stored.get(game) != actions]


def _action(move: Json) -> Json:
    return {key: value for key, value in move.items() if key not in ("turn", "at")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crashes", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with sync_playwright() as playwright:
        child, wrong = play_and_crash(playwright, given.crashes, given.seed)
    moves = sum(map(len, child.saved.values()))
    print(f"{given.crashes} crashes, {len(child.saved)} games, {moves} moves shown as saved.")
    print(f"Moves sent again: {child.resent}. Games with one lost or doubled: {len(wrong)}.")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()

"""Hints at the largest rules on both hosts, and the static site's first hint of a box level.

    python -m benchmarks.hints [python] [first] [browser] [--games N]

Half of the games follow the hints, and half guess at random for five rows first. Each position gets
a hint of every step. Python is timed by CPU time, and the browser by the clock.
"""

import argparse
import resource
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from typing import Any

from parlour.core.adviser import Asker
from parlour.icecream import LEVELS, Row, Rules
from parlour.icecream.coach.adviser import COACH

LARGE = {"master": Rules.for_level("master"), "6 of 10": Rules(6, 10, "any", False, 14)}
BY_PLACE = {"6 of 10, by place": Rules(6, 10, "any", True, 14)}
VISITS = 3

# Answers a question of the companion's, and says how many milliseconds that took.
Ask = Callable[[dict[str, Any]], tuple[Any, float]]


def play(name: str, rules: Rules, games: int, ask: Ask) -> None:
    chance, times, exact, tries = Random(1), defaultdict(list), [], []
    for game in range(games):
        code, rows = rules.random_code(chance), list[Row]()
        while len(rows) < rules.rows and not (rows and rows[-1].guess == code):
            asked = {"topic": "companion", "rules": asdict(rules), "rows": list(map(list, rows))}
            # The companion works out its own guess for each, so step 4 pays for the search.
            for step in (4, 3, 2, 1):
                answer, took = ask({**asked, "step": step, "draft": rules.random_code(chance)[:2]})
                times[step].append(took)
            exact.append(answer["exact"])
            guess = rules.random_code(chance) if game % 2 and len(rows) < 5 else answer["guess"]
            rows.append(Row(guess, rules.pegs(code, guess)))
        tries += [] if game % 2 else [len(rows)]
    print(f"{name}: {len(exact)} positions, {fmean(exact):.0%} exact, {fmean(tries):.2f} tries")
    for step, taken in sorted(times.items()):
        p99 = quantiles(taken, n=100, method="inclusive")[-1]
        print(f"  step {step}: median {median(taken):.0f} ms, p99 {p99:.0f}, most {max(taken):.0f}")


def python(games: int) -> None:
    def ask(question: dict[str, Any]) -> tuple[Any, float]:
        started = time.process_time()
        answer = COACH.read(question).answer(Asker(), 1)
        return answer, (time.process_time() - started) * 1e3

    COACH.warm_up()
    for name, rules in (LARGE | BY_PLACE).items():
        play(name, rules, games, ask)
        print(f"  peak so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")


def in_browser(parts: list[str], games: int) -> None:
    from playwright.sync_api import Page, sync_playwright

    from benchmarks.site import TIMED, install, tab_mebibytes
    from tests.support.sites import FileServer, build, call, open_profile

    def ask(page: Page, question: dict[str, Any]) -> tuple[Any, float]:
        if question.get("step") == 4 and not question["rows"]:
            # Playwright leaves garbage in the page with each call. The workers' is left alone.
            page.request_gc()
        answer, took = page.evaluate(TIMED, ["coach", {"game": "icecream", "question": question}])
        return answer, took

    def first_hint(options: dict[str, object], guesses: list[str]) -> float:
        with open_profile(playwright, profile) as browser:
            page = browser.new_page()
            page.goto(f"{host.url}/")
            view = call(page, "start", game="icecream", options=options, players=[{}, {}])
            code = "2345"[: view["length"]]
            for action in [{"code": code}, *({"guess": row[: len(code)]} for row in guesses)]:
                view = call(page, "move", id=view["id"], turn=view["turn"], action=action)
            asked = {"id": view["id"], "question": {"topic": "hint", "step": 4}}
            hint, took = page.evaluate(TIMED, ["advice", asked])
            assert hint["exact"], hint
            return float(took)

    with (
        tempfile.TemporaryDirectory() as scratch,
        FileServer(build(Path(scratch, "site"))) as host,
        sync_playwright() as playwright,
    ):
        install(playwright, host, profile := Path(scratch, "profile"))
        if "first" in parts:
            print("a visit's first hint, in ms: on the empty board, after 1356, and after 1111")
            for level in LEVELS:
                options = {"level": level, "doubles": True}
                medians = (
                    median(first_hint(options, guesses) for _ in range(VISITS))
                    for guesses in ([], ["1356"], ["1111"])
                )
                print(f"  {level}, doubles:", *(f"{took:.0f}" for took in medians))
        for name, rules in LARGE.items() if "browser" in parts else ():
            with open_profile(playwright, profile) as browser:
                page = browser.new_page()
                page.goto(f"{host.url}/")
                ask(page, {"topic": "terms"})
                play(f"{name}, in the browser", rules, games, partial(ask, page))
                print(f"  the tab's own memory (USS): {tab_mebibytes(profile):.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["python", "first", "browser"])
    parser.add_argument("--games", type=int, default=200, help="for each set of rules")
    options = parser.parse_args()
    if "python" in options.parts:
        python(options.games)
    if {"first", "browser"} & set(options.parts):
        in_browser(options.parts, options.games)


if __name__ == "__main__":
    main()

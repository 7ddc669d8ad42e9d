"""Thirty hand-ins of a ready-made week, pasted into the static site and taken in by CPython.

`python -m benchmarks.hand_ins`. Each pupil misses three times at each code. The class is then given
39 more such weeks.
"""

import asyncio
import json
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from parlour.hosts.server.databases import open_database
from parlour.hosts.server.settings import Settings
from tests.classroom.by_link.people import Pupil, Teacher
from tests.core.app.households import Site
from tests.support.browsing import Visits, launch
from tests.support.servers import Clock
from tests.support.sites import FileServer
from tests.support.two_pythons import InPyodide

NAMES, WEEKS = [f"Pupil {n:02}" for n in range(30)], 40


def do_week(pupil: Any, tasks: int) -> str:
    for task in range(1, tasks + 1):
        view = pupil.task(task)
        if view["game"] == "icecream" and not view["puzzle"]:
            view = pupil.move(view, *({"guess": digit * view["length"]} for digit in "123"))
        pupil.win(view)
    return str(pupil.hand_in())


def seconds(call: Callable[..., Any], operation: str, **given: object) -> float:
    began = time.perf_counter()
    answer = call(operation, given)
    assert not (isinstance(answer, dict) and answer.get("refused")), answer
    return time.perf_counter() - began


def year_from(file: Any, code: str) -> str:
    """The week's papers, copied. They are not loaded as a file, which would work them out again."""
    papers = dict(file["papers"])
    for week in range(1, WEEKS):
        copy = f"{code[:-2]}{int(code[-2:], 16) ^ week:02x}"
        for name, (text, at) in file["papers"].items():
            if code in name or code in text:
                own = name.replace(code, copy) if code in name else f"{name[:-2]}{week:02x}"
                papers[own] = text.replace(code, copy), at
    return json.dumps(["first", papers, len(papers)])


def main() -> None:
    with ExitStack() as stack, asyncio.Runner() as runner:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Site(
            stack.enter_context(closing(open_database(Settings(data=data)))), Clock(), runner
        )
        teacher = Teacher(site, *NAMES)
        *_, week = teacher.must("see_syllabus")["weeks"]
        homework = teacher.set(*(each["task"] for each in week["tasks"]))
        links = [do_week(Pupil(site, homework, name), len(week["tasks"])) for name in NAMES]
        before, chat = teacher.must("export"), "\n".join(links)
        here = seconds(lambda name, given: teacher(name, **given), "take_hand_ins", text=chat)
        year = year_from(teacher.must("export"), homework["code"])
    print(f"“{week['title']}”: the homework's link has {len(homework['link'])} characters")
    print(f"and a hand-in's {min(map(len, links))} to {max(map(len, links))}")
    with sync_playwright() as playwright, FileServer() as host:
        page = Visits(launch(playwright), host.url).open(service_workers="block")
        page.goto(f"{host.url}/")
        timed = partial(seconds, InPyodide(page).call)
        timed("load", data=json.dumps(before).encode())
        there = timed("take_hand_ins", text=chat)
        print(
            f"taking them in: {there:.2f} s, and {here:.2f} s in CPython: {there / here:.1f} times"
        )
        for name in ("see_class", "what_to_teach", "see_term"):
            code = teacher.code if name == "see_term" else homework["code"]
            print(f"{name}: {timed(name, code=code):.2f} s")
        store = "(given) => import('./storage.js').then((m) => m.storage('keepPapers', given))"
        page.workers[0].evaluate(store, year)
        print(f"see_term after {WEEKS} weeks: {timed('see_term', code=teacher.code):.2f} s")


if __name__ == "__main__":
    main()

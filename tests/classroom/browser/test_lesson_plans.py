"""The lesson plans: their examples are true, their links lead somewhere, and each prints alone."""

import re

import pytest
from playwright.sync_api import expect

from parlour import fields, icecream, network
from tests.support.browsing import PHONE, check_screen, printed_pages
from tests.support.releases import for_a_release


@pytest.mark.parametrize("locale", [*map(for_a_release, ("en", "lv")), "pl"])
def test_each_plan_prints_on_one_sheet(visit, locale):
    page = visit(PHONE, locale=locale)
    page.goto("/lesson-plans/")
    check_screen(page)
    assert printed_pages(page) == {3}
    page.evaluate("window.print = () => {}")
    page.locator("#planning [data-prints]").click()
    assert printed_pages(page, ["A4"]) == {1}


def test_the_plans_take_45_minutes_and_say_what_is_so(page):
    page.goto("/lesson-plans/")
    for plan in page.locator(".lesson-plan").all():
        minutes = plan.locator("li").evaluate_all("all => all.map((li) => +li.dataset.minutes)")
        assert sum(minutes) == 45
        assert "language model, and has not been tried" in plan.inner_text()
    for link in page.locator(".lesson-plan a").evaluate_all("all => all.map((a) => a.href)"):
        assert page.request.get(link).ok, link

    junior = icecream.Rules.for_level("junior")
    rows = page.locator("li:has([data-guess])").all()
    assert len(rows) == 2
    for row in rows:
        guess, pegs = (row.locator("table").get_attribute(f"data-{a}") for a in ("guess", "pegs"))
        said = re.findall(r"\d{3}", row.locator(".answer").inner_text())
        fitting = [code for code in junior.codes() if junior.pegs(code, guess) == pegs]
        assert said == fitting

    cells = "".join(page.locator("[data-letter]").all_inner_texts())
    board = fields.Board.parse("\n".join(re.findall("....", cells)))
    longest = max(board.moves(), key=len)
    assert len(longest) == 7
    assert "d1" in board.remove(longest).stranded()
    for move in page.locator(".answer", has_text="→").inner_text().split("→"):
        board = board.remove(re.findall(r"\b[a-d]\d", move))
    assert not board.left

    step = next(network.first_lesson().steps())
    after = step.after.forward(step.inputs).outputs
    errors = [sum(network.model.errors(step.targets, o)) for o in (step.forward.outputs, after)]
    assert "from {:.3f} to {:.3f}".format(*errors) in page.locator("#learning").inner_text()

    for plan, exercises in (("#deduction", "#questions > li"), ("#planning", ".sheet:visible")):
        page.goto("/lesson-plans/")
        page.locator(plan).get_by_role("link", name="Worksheet").click()
        expect(page.locator(exercises).first).to_be_visible()

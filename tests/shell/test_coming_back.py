"""A second week: a level, the calendar of daily puzzles, and a finished chapter."""

from playwright.sync_api import expect

from parlour.icecream.deduction.ladder import ladder
from tests.support.browsing import SMALL_PHONE, check_screen, game_id, on_both_hosts, open_game
from tests.support.hands import press, share_link, skip_lessons, type_row


def answer(page, code):
    page.keyboard.type(code)
    page.keyboard.press("Enter")


@on_both_hosts
def test_a_beginner_comes_back(visit, server):
    page = visit(SMALL_PHONE, permissions=["clipboard-read", "clipboard-write"])
    skip_lessons(page)
    page.goto("/")
    expect(page.get_by_role("button", name="Daily puzzle")).to_have_count(2)
    expect(page.locator("#level")).to_be_hidden()
    for number in range(1, 8):
        view = page.request.post("/api/games", data={"game": "icecream", "puzzle": number}).json()
        move = {"turn": 0, "guess": ladder()[number - 1].code}
        assert page.request.post(f"/api/games/{view['id']}/moves", data=move).ok
    open_game(page, "icecream", puzzle=8)
    answer(page, ladder()[7].code)
    occasion = page.get_by_role("dialog", name="Chapter finished: Brown stays")
    expect(occasion).to_contain_text("New in your parlour: a cone")
    check_screen(page)
    occasion.get_by_role("link", name="See my parlour").click()
    expect(page.locator("#parlour [data-finished]")).to_have_accessible_name("Brown stays: a cone")
    expect(page.locator("dd").get_by_text("0", exact=True)).to_have_count(0)
    check_screen(page)

    page.goto("/")
    expect(page.locator("#level")).to_be_visible()
    check_screen(page)
    press(page, "Beginner")
    expect(page.locator("#level")).to_be_hidden()
    page.locator("#profiles").click()
    expect(page.get_by_role("button", name="Beginner", pressed=True)).to_be_visible()
    check_screen(page)
    page.keyboard.press("Escape")

    def open_an_earlier_day():
        page.get_by_role("button", name="Earlier days").first.click()
        press(page, "Earlier month")
        return page.locator(".month button").first

    open_an_earlier_day().click()
    page.wait_for_selector("#table .controls")
    code = server.setup_of({"id": game_id(page)})["codes"][0]
    type_row(page, "111")
    type_row(page, code)
    press(page, "Challenge a friend")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("cracked it in 2")
    heading, *lines = share_link(page)
    assert heading.endswith("-01 Junior 2/6")
    said = [line.partition(":")[0] for line in lines[2:6]]
    assert said == ["Best play needs", "Choices added", "Good luck saved", "Tries taken"]
    page.goto("/")
    expect(open_an_earlier_day()).to_have_attribute("data-go", "late")
    expect(page.locator(".daily-standing .badge")).to_have_count(0)
    check_screen(page)

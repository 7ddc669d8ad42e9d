"""A challenge from one end-of-game card to the other."""

from playwright.sync_api import expect

from parlour import fields
from tests.support.browsing import PHONE, check_screen, game_id, on_both_hosts, open_played
from tests.support.hands import by_touch, press, share_link, type_row

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def send(page, name):
    """The words and the link."""
    page.get_by_label("Your name").fill(name)
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text(name)
    check_screen(page)
    return share_link(page)


@on_both_hosts
def test_a_friend_plays_compares_and_answers(visit, server):
    page = visit(PHONE, permissions=CLIPBOARD)
    page.goto("/icecream/hide/")
    page.keyboard.type("8642")
    page.keyboard.press("Enter")
    words, link = send(page, "<i>Ola</i>")
    assert words == "<i>Ola</i> has hidden a code for you. Can you crack it?"
    open_played(page, "fields", [{"give_up": True}], level=1)
    press(page, "Challenge a friend")
    _, board_link = send(page, "Ola")

    page.goto(link[:-2])
    expect(page.locator("main")).to_contain_text("This link is damaged or cut short.")
    page.goto(link)
    expect(page.locator("main h1")).to_have_text(words)
    check_screen(page)
    press(page, "Play")
    expect(page.locator(".icecream")).to_contain_text("A secret code is under the cover.")
    assert server.setup_of({"id": game_id(page)})["codes"] == ["8642"]
    type_row(page, "1234")
    type_row(page, "8642")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".side-by-side")).to_contain_text("Good luck saved")
    check_screen(page)
    press(page, "Send yours back")
    assert send(page, "Ben")[0] == "Ben cracked it in 2. Can you?"

    page.goto(board_link)
    expect(page.locator(".side-by-side h2")).to_have_text(["Ola", "You"])
    page.goto("/fields/ladder/")
    press(page, "Challenge a friend")
    page.get_by_role("combobox").select_option("Puzzle 2")
    page.goto(send(page, "Cora")[1])
    press(page, "Play")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    press(page, "Skip")
    page.wait_for_selector("#table [data-cell]")
    for path in fields.ladder()[1].solution:
        by_touch(page, path)
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".side-by-side dl")).to_contain_text("Sweets left0")
    check_screen(page)

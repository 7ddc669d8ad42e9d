"""The start page seats the device's profiles."""

from playwright.sync_api import expect

from parlour.icecream.even import footings_for
from tests.icecream.browser.table import build, play
from tests.support.browsing import SMALL_PHONE, check_screen, on_both_hosts
from tests.support.hands import press, skip_lessons


@on_both_hosts
def test_two_profiles_play_a_match_each_at_their_own_level(visit, server):
    page = visit(SMALL_PHONE)
    skip_lessons(page)
    assert page.request.post("/api/me/profiles", data={"picture": 1, "level": "beginner"}).ok
    page.goto("/")
    expect(page.get_by_label("Cat is playing")).to_be_visible()
    page.goto("/icecream/")
    press(page, "+ Bear")
    page.get_by_role("switch", name="Each at their own level").check()
    expect(page.get_by_label("Level of player 1")).to_have_value("beginner")
    page.get_by_label("Level of player 2").select_option("Expert")
    expect(page.get_by_role("radio", name="Hard")).to_have_count(0)
    check_screen(page)
    press(page, "Play")
    [expert, beginner] = (each["points"][0] for each in footings_for(["expert", "beginner"]))
    for level, code, points in (("Hard", "1256", expert), ("Junior", "124", beginner)):
        expect(page.locator(".occasion")).to_have_text(level)
        build(page, code)
        page.keyboard.press("Enter")
        press(page, "Start guessing")
        expect(page.locator(".building .worth")).to_have_text(f"+{points}")
        check_screen(page)
        play(page, code)
        if level == "Hard":
            press(page, "Next code")
    expect(page.locator(".seats li")).to_have_text([f"Cat{beginner}", f"Bear{expert}"])
    page.locator(".podium").get_by_role("button", name="Play again").click()
    expect(page.locator(".seats li")).to_have_text(["Cat0", "Bear0"])
    expect(page.locator(".occasion")).to_have_text("Junior")

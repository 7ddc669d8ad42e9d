"""Connect the Fields when it is left, tapped twice, linked to wrongly, or given a small screen."""

from playwright.sync_api import expect

from parlour import fields
from tests.support.boards import paths_to_a_dead_end
from tests.support.browsing import SMALL_PHONE, double_tap, game_id, open_game, open_played, settle
from tests.support.hands import drag, press, shown_board, skip_lessons

FIRST = fields.journey(1)
SIDEWAYS = {**SMALL_PHONE, "viewport": {"width": 568, "height": 320}}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def view_of(page):
    return page.request.get(f"/api/games/{game_id(page)}").json()


def games_of(page):
    return len(page.request.get("/api/me/games").json())


def open_drawn(page, paths, **options):
    open_played(page, "fields", [{"path": path} for path in paths], **options)


def check_cards(page):
    """A chapter's numbered puzzles are a list, and no choice of actions."""
    cards = page.locator(".card:visible, dialog[open] > .stack").all()
    assert cards
    for card in cards:
        assert card.locator(".button:not(.rung):visible").count() <= 3, card.inner_text()


def open_lost(page, **options):
    paths = paths_to_a_dead_end(fields.deal(level=4, seed=1).board)
    open_drawn(page, paths, level=4, seed=1, **options)


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    sides = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[long] - 1 and b[at] < a[at] + a[long] - 1 for at, long in sides)


def test_a_cleared_board_shows_a_record_and_can_be_replayed(phone):
    open_drawn(phone, FIRST.solution[:-1])
    drag(phone, FIRST.solution[-1])
    expect(phone.locator(".ending")).to_contain_text("New best!")
    phone.reload()
    expect(phone.locator(".ending")).to_contain_text("New best!")
    phone.goto(f"/games/{game_id(phone)}/replay")
    expect(phone.locator("#count")).to_have_text(f"0/{len(FIRST.solution)}")


def test_giving_up_asks_first(phone):
    open_game(phone, "fields", practice=True)
    press(phone, "Give up")
    press(phone, "Cancel")
    assert view_of(phone)["status"] == "playing"
    press(phone, "Give up")
    double_tap(phone.locator("dialog").get_by_role("button", name="Give up"))
    expect(phone.locator(".ending")).to_contain_text("The game has ended")
    press(phone, "Try again")
    expect(phone.locator(".ending")).to_have_count(0)


def test_a_time_out_ends_the_question_of_giving_up_and_then_the_replay(page, server):
    open_drawn(page, FIRST.solution[:1])
    press(page, "Give up")
    server.clock.advance(999)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".ending")).to_contain_text("Time is up")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.goto(f"/games/{game_id(page)}/replay")
    for _ in range(2):
        press(page, "Next move")
    expect(page.get_by_role("heading", name="Time is up")).to_be_visible()
    page.get_by_role("slider").press("Home")
    expect(page.locator(".ending")).to_have_count(0)
    page.get_by_role("slider").press("End")
    expect(page.locator(".ending")).to_contain_text("Time is up")


def test_play_on_the_map_carries_on_the_run(phone):
    skip_lessons(phone)
    open_drawn(phone, FIRST.solution)
    run = game_id(phone)
    phone.locator(".bar .logo").click()
    press(phone.locator("#up-next"), "Play")
    expect(phone.locator(".status h2")).to_contain_text("Board 2")
    assert (game_id(phone), games_of(phone)) == (run, 1)


def test_a_double_tap_is_one_action(phone):
    def taps_start_one_game(control):
        games, before = games_of(phone), phone.url
        double_tap(control)
        expect(phone).not_to_have_url(before)
        settle(phone)
        assert games_of(phone) == games + 1

    skip_lessons(phone)
    phone.goto("/fields/")
    taps_start_one_game(phone.locator("#up-next").get_by_role("button", name="Play"))
    double_tap(button(phone, "Pause"))
    expect(button(phone, "Resume")).to_be_visible()
    double_tap(button(phone, "Resume"))
    expect(button(phone, "Pause")).to_be_visible()
    assert view_of(phone)["turn"] == 2

    open_drawn(phone, FIRST.solution)
    double_tap(button(phone, "Next board"))
    expect(phone.locator(".status h2")).to_contain_text(fields.journey(2).name)
    assert view_of(phone)["turn"] == len(FIRST.solution) + 1

    open_lost(phone)
    taps_start_one_game(button(phone, "Try again"))
    phone.go_back()
    double_tap(button(phone, "Review"))
    expect(phone.locator(".fields-review")).to_have_count(1)
    taps_start_one_game(button(phone, "Practise from here"))

    open_drawn(phone, fields.ladder()[1].solution, puzzle=2)
    taps_start_one_game(button(phone, "Next puzzle"))
    for address, control in ("ladder", "#endless"), ("editor", "#play"):
        phone.goto(f"/fields/{address}/")
        taps_start_one_game(phone.locator(control))


def test_a_newcomers_daily_waits_for_the_lesson_which_the_help_shows_again(phone):
    phone.goto("/")
    phone.locator('[data-game="fields"] .daily').click()
    expect(phone.locator(".lesson")).to_be_visible()
    assert games_of(phone) == 0
    press(phone, "Skip")
    expect(phone.locator(".status h2")).to_contain_text("Daily puzzle")
    expect(button(phone, "Pause")).to_be_hidden()
    press(phone, "How to play")
    press(phone, "Show me how")
    expect(phone.locator(".lesson")).to_contain_text("the four hearts")


def test_an_arrow_key_goes_to_the_board_which_then_shows_its_coordinates(page):
    name = "cell => getComputedStyle(cell, '::before').content"
    open_game(page, "fields")
    assert page.locator('[data-cell="c4"]').evaluate(name) == "none"
    page.keyboard.press("ArrowUp")
    expect(page.locator('[data-cell="a1"]')).to_be_focused()
    assert "c4" in page.locator('[data-cell="c4"]').evaluate(name)


def test_a_bad_link_is_told_what_is_wrong_with_it(page):
    for query, words in [
        ("level=99&seed=5", "asks for level “99”. The levels are 1 to 40."),
        ("level=9&seed=<b>x", "“<b>x”, which is no board number"),
        ("board=AAAA-AXAA", "Row 2 from the top has “X”"),
    ]:
        page.goto(f"/fields/?{query}")
        expect(page.locator("main")).to_contain_text(words)
        expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_surprise_board_shows_its_number(page):
    open_game(page, "fields", level=33, seed=123456)
    expect(page.locator(".advice")).to_have_text("Board number 123456")


def test_a_review_that_cannot_prove_the_losing_move_still_plays_it(page):
    unproven = {"lost_at": None, "clearable_until": 1, "solution": [["a1", "a2", "a3", "a4"]]}
    unproven["words"] = "Before move 2"
    open_lost(page)
    expect(page.locator(".par")).to_contain_text("of a par of")
    page.route("**/advice", lambda route: route.fulfill(json=unproven))
    press(page, "Review")
    expect(page.locator(".fields-review")).to_contain_text("Before move 2")
    expect(page.locator(".fields-review .ribbon")).to_have_attribute("data-state", "ready")


def test_no_card_has_more_than_three_buttons_and_the_first_is_the_main_one(visit):
    page = visit(SMALL_PHONE)

    def check(*names):
        expect(page.locator(".ending .actions .button")).to_have_text(list(names))
        expect(page.locator(".ending .primary")).to_have_text([names[0]])
        check_cards(page)

    skip_lessons(page)
    nearly = [{"path": path} for path in FIRST.solution[:-1]]
    open_played(page, "fields", [*nearly, {"give_up": True}])
    check("Try again", "Next board", "Review")
    press(page, "Review")
    expect(button(page, "Practise from here")).to_be_visible()
    check_cards(page)
    open_played(page, "fields", [{"give_up": True}], level=4, seed=1)
    check("Try again", "Review", "Challenge a friend")
    open_lost(page, practice=True)
    check("Try again", "Undo", "Review")
    open_drawn(page, FIRST.solution)
    check("Next board", "Review", "Challenge a friend")
    open_played(page, "fields", [{"give_up": True}], puzzle=2)
    check("Try again", "Next puzzle", "Review")
    open_drawn(page, fields.ladder()[2].solution, puzzle=3)
    check("Next puzzle", "Challenge a friend")
    for address in ("/fields/", "/fields/ladder/"):
        page.goto(address)
        check_cards(page)


def test_a_stuck_board_can_be_seen_beside_its_card_on_the_smallest_phone(visit):
    page = visit(SMALL_PHONE, locale="pl", reduced_motion="reduce")
    open_lost(page)
    card, cells = page.locator(".ending"), page.locator(".cells")
    expect(cells).to_be_in_viewport(ratio=1)
    assert not overlap(card, cells)
    assert cells.bounding_box()["width"] > 150
    assert card.evaluate("card => card.scrollHeight <= card.clientHeight")


def test_a_hint_on_a_sideways_phone_hides_nothing(visit):
    page = visit(SIDEWAYS, locale="pl", reduced_motion="reduce")
    open_game(page, "fields", practice=True)
    press(page, "Podpowiedź")
    advice = page.locator(".advice")
    expect(advice).to_contain_text("Ta ścieżka")
    for part in map(page.locator, ("#score", ".meter", ".cells", ".practice")):
        expect(part).to_be_in_viewport(ratio=0.99)
        assert not overlap(advice, part)


def test_a_pause_hides_the_board_and_holds_the_clock_through_a_reload(phone, server):
    server.clock.stop_at(server.clock())
    open_drawn(phone, FIRST.solution[:1])
    server.clock.advance(30)
    press(phone, "Pause")
    expect(button(phone, "Resume")).to_be_focused()
    assert shown_board(phone) == ["."]
    server.clock.advance(999)
    phone.reload()
    expect(phone.get_by_role("timer")).to_have_text("2:30")
    expect(phone.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "7")
    press(phone, "Resume")
    expect(phone.locator("[data-cell]")).to_have_count(64)
    expect(phone.locator("#score")).to_have_text("55")
    drag(phone, FIRST.solution[1])
    expect(phone.locator("#score")).not_to_have_text("55")

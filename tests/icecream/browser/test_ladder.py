"""Learning Ice Cream Code: the ladder, the junior level and notes."""

import re

import pytest
from playwright.sync_api import expect

from parlour import icecream
from tests.support.browsing import (
    PHONE,
    SMALL_PHONE,
    check_screen,
    double_tap,
    on_both_hosts,
    open_game,
    settle,
)
from tests.support.hands import press, skip_lessons, type_row
from tests.support.releases import static_site_for_a_release

LADDER = icecream.ladder()
FIRST_CHAPTER = [puzzle for puzzle in LADDER if puzzle.chapter == 1]
# A style element would break the content security policy.
NO_TEXT = """
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { -webkit-text-fill-color: transparent !important }");
  document.adoptedStyleSheets = [sheet];
"""
# Where each scoop that acts its peg out comes to rest, as the number of a place on the stand.
# They are listed in the order in which they act.
RESTS = """ghosts => ghosts.sort((...both) => {
  const [a, b] = both.map((ghost) => ghost.getAnimations()[0].effect.getTiming().delay);
  return a - b;
}).map((ghost) => {
  const [animation] = ghost.getAnimations();
  const { delay, duration } = animation.effect.getTiming();
  animation.pause();
  animation.currentTime = delay + duration * 0.99;
  const { x, y, width, height } = ghost.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2).closest(".slot")?.dataset.place;
})"""
KEEP_GHOSTS = """
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const animation = animate.apply(this, given);
    if (this.matches(".ghost")) animation.pause();
    return animation;
  };
"""


def wait_for_puzzle(page, number):
    expect(page.locator(".occasion")).to_contain_text(f"Puzzle {number}")


def stand(page):
    return page.locator(".stand .scoop").evaluate_all("all => all.map((s) => s.dataset.flavour)")


def test_a_child_who_cannot_read_finishes_the_first_chapter_by_touch(visit):
    page = visit(PHONE, reduced_motion="reduce")
    page.add_init_script(NO_TEXT)
    page.goto("/")
    page.locator('[data-game="icecream"] .primary:has([href="#icon-play"])').tap()
    for number in range(1, len(FIRST_CHAPTER) + 1):
        wait_for_puzzle(page, number)
        # All that the child knows: a scoop with a brown peg goes on the stand above it.
        for place in range(page.locator(".slot").count()):
            brown = f'.played .place:nth-child({place + 1}):has(> .peg[data-peg="X"]) > .scoop'
            flavour = page.locator(brown).first.get_attribute("data-flavour")
            page.locator(f'[data-guide="fill"] .tub:has([data-flavour="{flavour}"])').tap()
        page.locator('[data-guide="check"] .primary:has([href="#icon-check"]):visible').tap()
        expect(page.locator(".outcome .earned")).to_have_count(3)
        if number == len(FIRST_CHAPTER):
            page.locator('.new-treat ~ .primary:has([href="#icon-play"])').tap()
        page.locator('.primary:has([href="#icon-play"]):visible').tap()
    wait_for_puzzle(page, len(FIRST_CHAPTER) + 1)
    page.goto("/icecream/ladder/")
    expect(page.locator(".chapter[data-done] .earned")).to_have_count(24)
    check_screen(page)
    page.goto("/")
    expect(page.get_by_role("img", name="Puzzles solved: 8 of 72")).to_be_visible()
    expect(page.locator('[data-game="icecream"] .standing')).to_have_text("Puzzle 9")


@on_both_hosts
def test_the_first_chapter_is_finished_by_keyboard(visit, sample):
    page, first = visit(reduced_motion="reduce"), sample(6, for_a_release=1)
    open_game(page, "icecream", puzzle=first)
    for number, puzzle in enumerate(FIRST_CHAPTER[first - 1 :], first):
        wait_for_puzzle(page, number)
        page.keyboard.type(puzzle.code + "\n")
        expect(page.locator("#announcements")).to_contain_text("Solved! 3 stars The code: ")
        expect(page.locator(".outcome")).to_be_visible()
        if number - first + 1 == len(FIRST_CHAPTER):
            expect(page.get_by_role("button", name="Hooray!")).to_be_focused()
            page.keyboard.press("Enter")
        for key in ("Tab", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
    expect(page.locator(".occasion")).to_contain_text("Beige moves")


@pytest.mark.motion
def test_pegs_act_out_what_they_mean(phone):
    phone.add_init_script(KEEP_GHOSTS)
    open_game(phone, "icecream", puzzle=1)
    assert [row.pegs for row in LADDER[0].rows] == [".X", "X."]
    assert phone.locator(".ghost").evaluate_all(RESTS) == [None, "0", "1", None]
    open_game(phone, "icecream", puzzle=13)
    phone.get_by_role("button", name="Row 2:").tap()
    assert LADDER[12].rows[1].pegs == ".OX"
    assert phone.locator(".ghost").evaluate_all(RESTS) == [None, "0", "2"]


def test_a_wrong_answer_shows_the_row_that_it_breaks(phone):
    open_game(phone, "icecream", puzzle=1)
    for _ in range(2):
        phone.keyboard.type("23\n")
        expect(phone.locator(".note")).to_contain_text("row 1 would get other pegs")
        expect(phone.locator('[data-pointed="broken"] .try')).to_have_text(["1"])
    phone.reload()
    expect(phone.locator(".note")).to_contain_text("Not yet.")
    expect(phone.locator(".would-be")).to_have_accessible_name("brown peg, brown peg")
    check_screen(phone)
    phone.keyboard.type("13\n")
    expect(phone.locator(".outcome .stars")).to_have_accessible_name("2 stars")
    phone.goto("/statistics/")
    expect(phone.locator("main")).to_contain_text(
        re.compile(r"Solved on the ladder\s*1\s*Stars\s*2")
    )
    expect(phone.locator("#history .stars")).to_have_accessible_name("2 stars")
    # A go with help adds a star, and takes none of those earned without.
    open_game(phone, "icecream", puzzle=1)
    phone.keyboard.type("13\n")
    phone.get_by_label("All the puzzles").click()
    rung = phone.get_by_label("Puzzle 1: 3 stars, with help")
    expect(rung.locator(".earned:not([data-aided])")).to_have_count(2)


@static_site_for_a_release
def test_a_stuck_player_watches_the_reasoning_step_by_step(visit):
    page = visit(SMALL_PHONE)
    open_game(page, "icecream", puzzle=57)
    note = page.locator(".note")
    press(page, "Hint")
    expect(note).to_contain_text("Let us suppose that strawberry is in place 1.")
    assert stand(page) == ["strawberry"]
    check_screen(page)
    for words in ("Row 2 has 2 brown pegs", "But then row 1 would have other pegs!"):
        page.keyboard.press("Enter")
        expect(note).to_contain_text(words)
    assert stand(page) == []
    expect(page.locator(".reasoning [data-crossed]")).to_have_count(1)
    page.keyboard.press("Enter")
    press(page, "Stop watching")
    assert stand(page) == ["blueberry", "vanilla"]
    page.keyboard.type("4\n")
    expect(page.locator(".outcome .stars")).to_have_accessible_name("3 stars, with help")
    check_screen(page)
    page.get_by_label("All the puzzles").click()
    expect(page.get_by_label("Puzzle 57: 3 stars, with help")).to_be_visible()
    expect(page.locator("#next")).to_have_text("Puzzle 58")


@static_site_for_a_release
def test_an_endless_puzzle_waits_to_be_finished_and_leads_to_another(page):
    page.goto("/icecream/ladder/")
    addresses = []
    for _ in range(2):
        page.locator("#endless").click()
        expect(page.locator(".occasion")).to_contain_text("of 18")
        addresses.append(page.url)
        page.go_back()
    assert addresses[0] == addresses[1]
    page.locator("#endless").click()
    press(page, "Give up")
    press(page, "Give up this code")
    press(page, "Watch the reasoning")
    expect(page.locator(".note")).to_contain_text("has a brown peg")
    press(page, "Stop watching")
    press(page, "Next puzzle")
    expect(page.locator(".supply")).to_be_visible()
    assert page.url != addresses[0]


@static_site_for_a_release
def test_a_puzzle_is_carried_on_and_its_seen_answer_counts_as_help(phone):
    phone.goto("/icecream/ladder/")
    phone.get_by_label("Puzzle 5:").tap()
    phone.locator(".tub").nth(2).tap()
    address = phone.url
    phone.go_back()
    phone.get_by_label("Puzzle 5:").tap()
    expect(phone.get_by_role("button", name="Place 1: vanilla")).to_be_visible()
    assert phone.url == address
    for name in ("Give up", "Give up this code", "Try again"):
        press(phone, name)
    expect(phone.locator(".supply")).to_be_visible()
    wait_for_puzzle(phone, 5)
    phone.keyboard.type(LADDER[4].code + "\n")
    expect(phone.locator(".outcome .stars")).to_have_accessible_name("3 stars, with help")
    expect(phone.locator(".outcome [data-aided]")).to_have_count(3)
    phone.get_by_label("All the puzzles").click()
    expect(phone.get_by_label("Puzzle 5: 3 stars, with help")).to_be_visible()


def test_a_double_tap_in_and_after_a_puzzle_has_one_effect(phone):
    def has_one_effect(name, effect):
        shown = expect(phone.locator("#table"))
        button = phone.get_by_role("button", name=name)
        double_tap(button, between=lambda: shown.to_contain_text(effect))
        settle(phone)
        shown.to_contain_text(effect)
        expect(phone.locator(".toast")).to_have_count(0)

    open_game(phone, "icecream", puzzle=1)
    double_tap(phone.locator(".tub").first)
    phone.locator(".tub").last.tap()
    assert stand(phone) == ["strawberry", "vanilla"]
    double_tap(phone.locator(".submit"), between=expect(phone.locator(".outcome")).to_be_visible)
    has_one_effect("Watch the reasoning", "1/2")
    press(phone, "Stop watching")
    has_one_effect("Next puzzle", "Puzzle 2")


def test_the_junior_level_says_that_it_is_not_from_the_box(phone):
    phone.goto("/icecream/")
    phone.get_by_role("switch", name="Doubles").check()
    phone.get_by_role("radio", name=re.compile("Junior.*not from the box")).check()
    expect(phone.get_by_role("switch", name="Doubles")).to_be_hidden()
    check_screen(phone)
    press(phone, "Play")
    expect(phone.locator(".tub")).to_have_count(4)
    expect(phone.locator(".rows li")).to_have_count(6)
    press(phone, "Give up")
    press(phone, "Give up this code")
    press(phone, "Next code")
    expect(phone.locator(".tub")).to_have_count(4)


def test_notes_survive_a_reload_and_belong_to_one_code(visit):
    page = visit(SMALL_PHONE)
    skip_lessons(page)
    open_game(page, "icecream", level="easy", rounds=2)
    crossed = expect(page.locator(".tub[data-crossed] .key"))
    press(page, "Notes")
    for key in ("ArrowRight", "Space"):
        page.keyboard.press(key)
    press(page, "Cross out for place 2: mint")
    expect(page.locator('.crosses [aria-pressed="true"]')).to_have_count(6)
    check_screen(page)
    page.reload()
    crossed.to_have_text(["2"])
    page.keyboard.type("1")
    crossed.to_have_text(["2", "8"])
    for name in ("Give up", "Give up this code", "Next code"):
        press(page, name)
    expect(page.locator(".supply")).to_be_visible()
    crossed.to_have_count(0)


def test_a_repeated_guess_asks_first_and_leads_the_review(page):
    open_game(page, "icecream", level="hard")
    type_row(page, "1123")
    page.keyboard.type("1123\n")
    expect(page.get_by_role("dialog")).to_contain_text("the same as row 1")
    press(page, "Cancel")
    expect(page.locator("li.played")).to_have_count(1)
    press(page, "Check")
    press(page, "Check it anyway")
    expect(page.locator("li.played")).to_have_count(2)
    for name in ("Give up", "Give up this code", "Review"):
        press(page, name)
    review = page.get_by_role("dialog")
    expect(review).to_contain_text("Row 2 was a repeat.")
    assert not re.search(r"\d\.\d", review.inner_text())
    review.get_by_text("Details").click()
    assert re.search(r"Choices added 1", review.inner_text())

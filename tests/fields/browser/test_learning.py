"""How Connect the Fields teaches: stranded sweets, the ladder, and boards of one's own."""

import pytest
from playwright.sync_api import expect

from parlour import fields
from parlour.fields import challenges
from tests.support.browsing import PHONE, check_screen, open_game, open_played, printed_pages
from tests.support.hands import (
    by_keys,
    by_touch,
    drag,
    press,
    share_link,
    shown_board,
    skip_lessons,
    tab_to,
)
from tests.support.releases import static_site_for_a_release

FIRST_CHAPTER = [puzzle for puzzle in fields.ladder() if puzzle.chapter == 1]
NO_TEXT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { -webkit-text-fill-color: transparent !important }");
  document.adoptedStyleSheets = [sheet];
}"""

FOLLOW_HAND = """(hand) => {
  const [acting] = hand.getAnimations();
  const cells = [...hand.closest(".tray").querySelectorAll("[data-cell]")];
  const stops = new Set();
  for (let time = 0; time < acting.effect.getTiming().duration; time += 50) {
    acting.currentTime = time;
    const { e: x, f: y } = hand.getScreenCTM();
    const under = cells.find((cell) => {
      const { left, right, top, bottom } = cell.getBoundingClientRect();
      return left < x && x < right && top < y && y < bottom;
    });
    stops.add(under.dataset.cell);
  }
  return [...stops];
}"""


def marked(page, mark, within="#table"):
    cells = page.locator(f'{within} [data-mark="{mark}"]')
    return sorted(cells.evaluate_all("cells => cells.map((cell) => cell.dataset.cell)"))


def acted_out(page, within="#table"):
    """The cells at which the hand of a hint stops, as one who cannot read would see them."""
    expect(page.locator(f"{within} .hint-hand")).to_be_visible()
    return page.locator(f"{within} .hint-hand").evaluate(FOLLOW_HAND)


def expect_board(page, board):
    expect(page.locator('#table .sweet:not([data-colour="."])')).to_have_count(board.left)
    assert shown_board(page) == board.lines()


@static_site_for_a_release
def test_a_newcomer_finishes_the_first_chapter_by_touch_and_pictures_alone(visit, sample):
    count = sample(4, for_a_release=len(FIRST_CHAPTER))
    page = visit(PHONE, reduced_motion="reduce")
    page.goto("/")
    page.evaluate(NO_TEXT)
    page.locator('[data-game="fields"] .play').tap()
    expect(page.locator(".lesson")).to_contain_text("Draw a line through the four hearts.")
    for _ in range(3):
        by_touch(page, acted_out(page, ".lesson"))
    page.locator('.lesson .primary:has([href="#icon-play"])').tap()
    expect(page.locator('.idea [data-mark="shown"]').first).to_be_visible()
    page.locator('.idea .primary:has([href="#icon-play"])').tap()
    for puzzle in FIRST_CHAPTER[:count]:
        expect_board(page, puzzle.board)
        for path in puzzle.solution:
            by_touch(page, path)
        if puzzle is FIRST_CHAPTER[-1]:
            page.locator('.new-treat ~ .primary:has([href="#icon-play"])').tap()
        page.locator('.ending .primary:has([href="#icon-forward"])').tap()
    expect_board(page, fields.ladder()[count].board)
    if count == len(FIRST_CHAPTER):
        expect(page.locator(".idea")).to_contain_text("What falls where")


@pytest.mark.motion
def test_hints_alone_lead_one_who_cannot_read_out_of_a_lost_puzzle(phone):
    board = fields.ladder()[40].board
    slips = (path for path in board.moves() if board.remove(path).stranded())
    slip = next(path for path in slips if board.remove(path).has_move())
    skip_lessons(phone)
    open_played(phone, "fields", [{"path": slip}], puzzle=41)
    hint = phone.locator('.practice .button:has([href="#icon-hint"])')
    hint.tap()
    phone.locator('.advised:has([href="#icon-undo"])').tap()
    while board.left:
        expect_board(phone, board)
        hint.tap()
        by_touch(phone, path := acted_out(phone))
        board = board.remove(path)
    expect(phone.locator(".ending")).to_contain_text("Board cleared!")


def test_the_first_chapter_is_played_by_keyboard(visit, sample):
    count = sample(3, for_a_release=len(FIRST_CHAPTER))
    page = visit(reduced_motion="reduce")
    skip_lessons(page)
    page.goto("/fields/ladder/")
    tab_to(page, "#next-puzzle")
    page.keyboard.press("Enter")
    expect(page.locator(".idea .primary")).to_be_focused()
    page.keyboard.press("Enter")
    for puzzle in FIRST_CHAPTER[:count]:
        expect_board(page, puzzle.board)
        for path in puzzle.solution:
            by_keys(page, path)
        if puzzle is FIRST_CHAPTER[-1]:
            expect(page.get_by_role("button", name="Hooray!")).to_be_focused()
            page.keyboard.press("Enter")
        expect(page.locator(".ending")).to_be_focused()
        tab_to(page, ".ending .primary")
        page.keyboard.press("Enter")
    expect_board(page, fields.ladder()[count].board)
    expect(page.locator(".idea")).to_have_count(int(count == len(FIRST_CHAPTER)))
    page.goto("/fields/ladder/")
    expect(page.get_by_label("3 stars", exact=True)).to_have_count(count)
    expect(page.locator("#next-puzzle")).to_have_text(f"Puzzle {count + 1}")
    check_screen(page)


@pytest.mark.motion
def test_a_chapter_opens_with_the_tempting_play_its_harm_and_the_right_one(phone):
    skip_lessons(phone)
    open_game(phone, "fields", puzzle=37)
    expect(phone.locator('.idea [data-verdict="wrong"]')).to_be_visible()
    assert marked(phone, "stranded", ".idea")
    expect(phone.locator('.idea [data-verdict="right"]')).to_be_visible()
    expect(phone.locator('.idea .sweet:not([data-colour="."])')).to_have_count(0)
    check_screen(phone)


@static_site_for_a_release
def test_stranding_shows_before_the_finger_lifts_and_the_review_says_why(phone):
    skip_lessons(phone)
    phone.goto("/fields/?board=BBBB....-AAAAAAAA")
    drag(phone, ["c1", "f1"], release=False)
    assert marked(phone, "at-risk") == ["a1", "b1", "g1", "h1"]
    expect(phone.locator(".advice")).to_have_text("This would strand 4 sweets.")
    phone.mouse.up()
    assert (marked(phone, "at-risk"), marked(phone, "stranded")) == ([], ["a1", "b1", "g1", "h1"])
    expect(phone.get_by_label("g1, red heart, stranded")).to_be_visible()
    press(phone, "Review")
    expect(phone.locator(".fields-review")).to_contain_text("breaks the bridge")
    expect(phone.locator('.fields-review [data-verdict="wrong"]')).to_be_visible()
    assert marked(phone, "stranded", ".fields-review") == ["a1", "b1", "g1", "h1"]
    check_screen(phone)
    press(phone, "Learn: Keep the bridge")
    expect(phone.locator(".idea h2")).to_have_text("Keep the bridge")


def test_against_the_clock_stranding_shows_only_after_the_move(phone):
    board = fields.journey(1).board
    path = next(path for path in board.moves() if board.remove(path).stranded())
    open_game(phone, "fields")
    drag(phone, path, release=False)
    assert marked(phone, "at-risk") == []
    phone.mouse.up()
    assert marked(phone, "stranded") == sorted(board.remove(path).stranded())
    press(phone, "Give up")
    phone.locator("dialog").get_by_role("button", name="Give up").click()
    press(phone, "Review")
    expect(phone.locator(".fields-review")).to_contain_text("Learn: ")


def test_the_map_tells_hinted_stars_from_others_and_shows_a_challenge_met(visit):
    page = visit(reduced_motion="reduce")
    *most, last = (path.split() for path in challenges.stored()[0]["solution"])
    open_played(page, "fields", [{"path": path} for path in most], practice=True)
    drag(page, last)
    expect(page.locator(".ending")).to_contain_text("Challenge: clear it in 8 paths.")
    press(page, "Next board")
    expect(page.locator(".status h2")).to_contain_text("Board 2")
    press(page, "Hint")
    expect(page.locator(".advice")).to_contain_text("leads to a clear. ")
    for path in fields.journey(2).solution:
        drag(page, path)
    expect(page.locator(".ending .hinted-star")).to_have_count(3)
    press(page, "Next board")
    expect(page.locator(".status h2")).to_contain_text("Board 3")
    for path in fields.journey(3).solution:
        drag(page, path)
    page.locator(".bar .logo").click()
    expect(page.locator('.stop[data-level="2"]').get_by_label("3 stars, with help")).to_be_visible()
    expect(page.locator(".stop .hinted-star")).to_have_count(3)
    expect(page.locator('.stop[data-level="1"]')).to_contain_text("Challenge met")


@static_site_for_a_release
def test_a_linked_board_opens_at_once_and_a_reload_resumes_it(page):
    page.goto("/fields/?board=BC-AA-AA")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect_board(page, fields.Board.parse("BC\nAA\nAA"))
    drag(page, ["a1", "a2", "b2", "b1"])
    expect(page.locator(".ending")).to_contain_text("No paths left")
    page.reload()
    assert shown_board(page) == ["..", "..", "BC"]


@static_site_for_a_release
def test_a_board_is_typed_painted_judged_and_played(phone):
    phone.goto("/fields/editor/")
    verdict, typed = phone.locator("#verdict"), phone.locator("#lines")
    typed.fill("aaaa\nb b b")
    expect(verdict).to_contain_text("has length 3")
    typed.fill("aaaa\nb b b a")
    expect(verdict).to_have_text("This board cannot be cleared.")
    phone.get_by_role("radio", name="blue ring").check()
    phone.locator("#easel").scroll_into_view_if_needed()
    by_touch(phone, ["a1", "b1", "c1"])
    phone.locator('[data-cell="a1"]').press("ArrowRight")
    for key in ("ArrowRight", "ArrowRight", "c"):
        phone.keyboard.press(key)
    expect(verdict).to_have_text("This board can be cleared.")
    check_screen(phone)
    phone.get_by_label("Height").select_option("3")
    phone.reload()
    expect(typed).to_have_value("....\nAAAA\nCCCC")
    press(phone, "Play")
    expect_board(phone, fields.Board.parse("....\nAAAA\nCCCC"))


@static_site_for_a_release
def test_the_editor_throws_nothing_away(visit):
    page = visit(PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/fields/editor/")
    typed = page.locator("#lines")
    typed.fill("BBBBC\nAAAA.")
    page.get_by_label("Width").select_option("2")
    page.reload()
    page.get_by_label("Width").select_option("5")
    expect(typed).to_have_value("BBBBC\nAAAA.")
    press(page, "Clear")
    expect(typed).to_have_value(".....\n.....")
    press(page, "Challenge a friend")
    expect(page.get_by_role("alert")).to_contain_text("Pick a sweet")
    press(page, "Undo")

    page.goto("/fields/?board=AAAA-BBBB-CC")
    expect(typed).to_have_value("AAAA\nBBBB\nCC")
    press(page, "Challenge a friend")
    expect(page.get_by_role("alert")).to_contain_text("has length 2")
    page.goto("/fields/editor/")
    expect(typed).to_have_value("BBBBC\nAAAA.")
    press(page, "Challenge a friend")
    view = page.request.post("/api/links/accept", data={"link": share_link(page)[-1]}).json()
    assert view["board"] == ["BBBBC", "AAAA."]
    page.goto("/fields/?board=BBBBC-AAAAx")
    expect_board(page, fields.Board.parse("BBBBC\nAAAA."))


@static_site_for_a_release
def test_an_endless_board_stays_one_when_it_is_tried_again_or_practised(phone):
    def give_up():
        press(phone, "Give up")
        phone.locator("dialog").get_by_role("button", name="Give up").click()
        expect(phone.locator(".ending").get_by_role("button", name="Next puzzle")).to_be_visible()

    skip_lessons(phone)
    view = open_game(phone, "fields", endless=True)
    give_up()
    press(phone, "Try again")
    expect(phone.locator(".ending")).to_have_count(0)
    expect(phone.locator(".meter")).not_to_contain_class("hinted-stars")
    give_up()
    press(phone, "Review")
    press(phone, "Practise from here")
    expect(phone.locator(".advice")).to_contain_text("You have had help with this board")
    expect(phone.locator(".status h2")).to_have_text("Step 1 of 16 Endless puzzles")
    assert shown_board(phone) == view["board"]


def test_a_worksheet_prints_on_one_page_and_its_key_on_another(visit):
    page = visit(locale="pl")
    page.goto("/fields/worksheets/?sheet=3")
    expect(page.locator(".exercises table:visible")).to_have_count(6)
    expect(page.locator(".key:visible")).to_contain_text("musi poczekać")
    check_screen(page)
    margin = dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
    assert printed_pages(page, margin=margin) == {2}
    page.goto("/fields/worksheets/?sheet=13")
    expect(page.get_by_role("alert")).to_contain_text("od 1 do 3")

"""How a path is drawn: touch that forgives."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.hands import Fingers, centres, drag, open_board, shown_board

BOARD = "CDDDDA CBCDCA DBDCDA CBBBCA AAAAAB BCDCDC"
FIVE = ["a2", "b2", "c2", "d2", "e2"]


@pytest.fixture
def moves(phone, server):
    """The paths that the page sends, on a fresh board."""
    open_board(phone, server, BOARD)
    sent = []
    phone.on(
        "request", lambda r: r.url.endswith("/moves") and sent.append(r.post_data_json["path"])
    )
    return sent


def expect_selected(page, count):
    expect(page.locator('[aria-selected="true"]')).to_have_count(count)


def expect_moves(page, moves, expected):
    """One more move, known to be sent, shows that no other was sent before it."""
    with page.expect_response(lambda r: '"a1"' in (r.request.post_data or "")):
        drag(page, ["a1", "b1"])
    assert moves == [*expected, ["a1", "b1"]]


def test_a_fast_drag_skips_no_cell(phone, moves):
    fingers = Fingers(phone)
    fingers.swipe(centres(phone, ["a2", "e2"]), lift=False)
    expect_selected(phone, 5)
    expect(phone.locator(".running-points")).to_have_text("+55")
    fingers.lift()
    expect_moves(phone, moves, [FIVE])


def test_cells_are_never_joined_by_a_corner(phone, moves):
    drag(phone, ["b3", "c3", "d3"], release=False)
    phone.mouse.move(*centres(phone, ["c3"])[0])
    phone.mouse.move(*centres(phone, ["b4"])[0])
    expect_selected(phone, 2)


def test_a_drag_straight_down_is_a_move_and_not_a_scroll(phone, moves):
    phone.evaluate("window.sameLoad = true")
    Fingers(phone).swipe(centres(phone, ["f6", "f5", "f4", "f3"]))
    expect_moves(phone, moves, [["f6", "f5", "f4", "f3"]])
    assert phone.evaluate("[scrollY, visualViewport.scale, window.sameLoad]") == [0, 1, True]


def test_a_second_finger_does_not_steal_the_drag(phone, moves):
    fingers, points = Fingers(phone), centres(phone, FIVE)
    fingers.swipe(points[:3], lift=False)
    fingers.press(centres(phone, ["c3"])[0], finger=1)
    fingers.move(centres(phone, ["d4"])[0], finger=1)
    fingers.lift(finger=1)
    fingers.move(points[-1])
    fingers.lift()
    expect_moves(phone, moves, [FIVE])


def test_a_path_survives_leaving_the_board(phone, moves):
    points = centres(phone, FIVE[::-1])
    Fingers(phone).swipe([*points, (1, points[-1][1]), (1, 630)])
    expect_moves(phone, moves, [FIVE[::-1]])


def test_a_cancelled_touch_makes_no_move(phone, moves):
    fingers = Fingers(phone)
    fingers.swipe(centres(phone, [*FIVE, "f2"]), lift=False)
    fingers.cancel()
    expect_selected(phone, 0)
    expect_moves(phone, moves, [])


def test_grazing_another_colour_is_no_foul(phone, moves):
    *points, (x, y) = centres(phone, [*FIVE, "f2"])
    side = x - points[-1][0]
    Fingers(phone).swipe([*points, (x - 0.38 * side, y)])
    expect_moves(phone, moves, [FIVE])


def test_ending_in_another_colour_is_a_foul_and_backing_off_is_free(phone, moves):
    drag(phone, ["f6", "f5", "f4", "f3", "f2"], release=False)
    expect(phone.locator(".running-points")).to_have_text("−25")
    phone.mouse.move(*centres(phone, ["f3"])[0])
    phone.mouse.up()
    expect(phone.locator("#score")).to_have_text("40")
    drag(phone, ["a2", "a3", "a4"])
    expect(phone.locator("#score")).to_have_text("15")
    expect_moves(phone, moves, [["f6", "f5", "f4", "f3"], ["a2", "a3"]])


def test_stepping_back_shortens_a_path_and_a_short_one_is_free(phone, moves):
    drag(phone, [*FIVE, "d2", "c2"], release=False)
    expect_selected(phone, 3)
    phone.mouse.up()
    expect_moves(phone, moves, [])


def test_a_path_stops_at_twelve_cells(phone, server):
    open_board(phone, server, "AAAA AAAA AAAA AAAA")
    drag(phone, ["a1", "d1", "d2", "a2", "a3", "d3", "d4", "a4"])
    expect(phone.locator("#score")).to_have_text("440")
    assert shown_board(phone) == ["....", "....", "....", "AAAA"]


def test_a_click_without_a_pointer_counts_as_a_tap(phone, moves):
    for cell in ["a2", "d2", "d2"]:
        phone.locator(f'[data-cell="{cell}"]').dispatch_event("click")
    expect_moves(phone, moves, [FIVE[:4]])


PLAY_CASES = """async (cases) => {
  const rules = await import(document.querySelector('link[href$="/fields/web/rules.js"]').href);
  const verdict = ({ board, path }) => {
    const [lines, drawn] = [board.split(" "), []];
    for (const cell of path.split(" ")) {
      const step = rules.reach(lines, drawn, cell);
      if (step !== "join") return step === "flag" ? "foul" : "illegal";
      drawn.push(cell);
    }
    return drawn.length < rules.SHORTEST ? "illegal" : rules.remove(lines, drawn).board.join(" ");
  };
  return {
    after: cases.paths.map(verdict),
    points: Object.fromEntries(Object.keys(cases.points).map((n) => [n, rules.points(+n)])),
    stranded: cases.stranded.map(({ board }) => rules.stranded(board.split(" ")).sort().join(" ")),
    foul_penalty: rules.FOUL_PENALTY,
  };
}"""


def test_the_browsers_rules_pass_the_cases_shared_with_python(page):
    cases = json.loads((Path(__file__).parents[1] / "cases.json").read_text("utf-8"))
    page.goto("/fields")
    assert page.evaluate(PLAY_CASES, cases) == {
        "after": [case["after"] for case in cases["paths"]],
        "points": cases["points"],
        "stranded": [case["cells"] for case in cases["stranded"]],
        "foul_penalty": cases["foul_penalty"],
    }

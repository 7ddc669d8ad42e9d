"""How a path is drawn: touch that forgives."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.hands import Fingers, centres, drag, open_board, shown_board

# Paths are taken from the top down, so nothing falls.
ROWS = "AAAAABE CCCCCDE AAAAABE CCCCCDE AAAAABF BCDCDCG"
BOARD = "CDDDDA CBCDCA DBDCDA CBBBCA AAAAAB BCDCDC"


def row(number, columns="abcde"):
    return [f"{column}{number}" for column in columns]


def paths_sent(page):
    sent = []
    page.on("request", lambda r: r.url.endswith("/moves") and sent.append(r.post_data_json["path"]))
    return sent


def expect_selected(page, count):
    expect(page.locator('[aria-selected="true"]')).to_have_count(count)


def expect_moves(page, moves, expected):
    """One more move, known to be sent, shows that no other was sent before it."""
    with page.expect_response(lambda r: '"a1"' in (r.request.post_data or "")):
        drag(page, ["a1", "b1"])
    assert moves == [*expected, ["a1", "b1"]]


@pytest.mark.motion
def test_a_finger_is_forgiven(phone, server):
    open_board(phone, server, ROWS)
    moves, fingers = paths_sent(phone), Fingers(phone)

    # A fast drag skips no cell.
    fingers.swipe(centres(phone, ["a6", "e6"]), lift=False)
    expect_selected(phone, 5)
    expect(phone.locator(".running-points")).to_have_text("+55")
    fingers.lift()

    # A second finger does not steal the drag.
    points = centres(phone, row(5))
    fingers.swipe(points[:3], lift=False)
    fingers.press(centres(phone, ["c4"])[0], finger=1)
    fingers.move(centres(phone, ["d3"])[0], finger=1)
    fingers.lift(finger=1)
    fingers.move(points[-1])
    fingers.lift()

    # A path survives leaving the board.
    points = centres(phone, row(4, "edcba"))
    fingers.swipe([*points, (1, points[-1][1]), (1, 630)])

    # Grazing another colour is no foul.
    *points, (x, y) = centres(phone, row(3, "abcdef"))
    side = x - points[-1][0]
    fingers.swipe([*points, (x - 0.38 * side, y)])

    # A cancelled touch makes no move.
    fingers.swipe(centres(phone, row(2, "abcdef")), lift=False)
    fingers.cancel()
    expect_selected(phone, 0)

    # A drag straight down is a move, and not a scroll.
    down = ["g6", "g5", "g4", "g3"]
    phone.evaluate("window.sameLoad = true")
    fingers.swipe(centres(phone, down))
    expect_moves(phone, moves, [row(6), row(5), row(4, "edcba"), row(3), down])
    assert phone.evaluate("[scrollY, visualViewport.scale, window.sameLoad]") == [0, 1, True]


def test_a_click_without_a_pointer_counts_as_a_tap_and_a_short_path_is_free(phone, server):
    open_board(phone, server, BOARD)
    moves = paths_sent(phone)

    for cell in ["f6", "f3", "f3"]:
        phone.locator(f'[data-cell="{cell}"]').dispatch_event("click")

    # Cells are never joined by a corner.
    drag(phone, ["b3", "c3", "d3"], release=False)
    phone.mouse.move(*centres(phone, ["c3"])[0])
    phone.mouse.move(*centres(phone, ["b4"])[0])
    expect_selected(phone, 2)
    phone.mouse.up()

    # Stepping back shortens a path.
    drag(phone, row(2, "abcdedc"), release=False)
    expect_selected(phone, 3)
    phone.mouse.up()

    expect_moves(phone, moves, [["f6", "f5", "f4", "f3"]])


def test_ending_in_another_colour_is_a_foul_and_backing_off_is_free(phone, server):
    open_board(phone, server, BOARD)
    moves = paths_sent(phone)
    drag(phone, ["f6", "f5", "f4", "f3", "f2"], release=False)
    expect(phone.locator(".running-points")).to_have_text("−25")
    phone.mouse.move(*centres(phone, ["f3"])[0])
    phone.mouse.up()
    expect(phone.locator("#score")).to_have_text("40")
    drag(phone, ["a2", "a3", "a4"])
    expect(phone.locator("#score")).to_have_text("15")
    expect_moves(phone, moves, [["f6", "f5", "f4", "f3"], ["a2", "a3"]])


def test_a_path_stops_at_twelve_cells(phone, server):
    open_board(phone, server, "AAAA AAAA AAAA AAAA")
    drag(phone, ["a1", "d1", "d2", "a2", "a3", "d3", "d4", "a4"])
    expect(phone.locator("#score")).to_have_text("440")
    assert shown_board(phone) == ["....", "....", "....", "AAAA"]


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

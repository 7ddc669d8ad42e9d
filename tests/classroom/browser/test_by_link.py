"""A week of homework that goes out and comes back by link."""

import io
from base64 import b64decode

import openpyxl
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.classroom.browser.test_rooms import play_row
from tests.support.browsing import DESKTOP, SMALL_PHONE, check_screen, game_id
from tests.support.hands import press, share_link, skip_lessons
from tests.support.releases import server_for_a_release

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
# As large as it is on the screen, whose pixels are twice as fine as CSS's on any phone.
DRAWN = "svg => [new XMLSerializer().serializeToString(svg), 2 * svg.clientWidth]"
PICTURE = """async ([svg, side]) => {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${escape(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d").drawImage(image, 0, 0, side, side);
  return canvas.toDataURL().split(",")[1];
}"""
REDRAW = """async (frame, link) => {
  const icon = document.querySelector('link[rel="icon"]').href;
  const { qrOf } = await import(new URL("../../classroom/web/by-link/links.js", icon));
  frame.replaceWith(qrOf(link, ""));
}"""


def scan(page):
    drawn = page.locator(".link-qr svg").evaluate(DRAWN)
    # Parlour's own pages show no picture that comes in an address.
    with page.new_tab() as blank:
        picture = Image.open(io.BytesIO(b64decode(blank.evaluate(PICTURE, drawn))))
    return zxingcpp.read_barcode(picture.convert("L")).text


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your name").press("Enter")
    expect(page.locator("#headway")).to_contain_text(f"{name}: ")


def crack_the_first_task(server, page):
    press(page, "Start")
    page.wait_for_url("**id=*")
    play_row(page, "111")
    play_row(page, server.setup_of({"id": game_id(page)})["codes"][0])
    expect(page.locator("#next")).to_be_visible()


def hand_in(page):
    press(page, "Hand in")
    scanned = scan(page)
    check_screen(page)
    assert share_link(page)[-1] == scanned
    longest = (scanned * 20)[:1500]
    page.locator(".link-qr").evaluate(REDRAW, longest)
    assert scan(page) == longest
    page.keyboard.press("Escape")
    return scanned


@server_for_a_release
def test_a_week_by_link(visit, server):
    phone, teacher = visit(SMALL_PHONE, **CLIPBOARD), visit(DESKTOP, **CLIPBOARD)
    skip_lessons(phone)
    teacher.goto("/class/new/")
    expect(teacher.locator("main")).to_contain_text("a determined pupil can read the answers")
    teacher.get_by_label("The class’s name").fill("4<B>")
    teacher.get_by_label("Pupils’ names").fill("Ada\nBenedict")
    check_screen(teacher)
    press(teacher, "Make the class")
    teacher.get_by_role("link", name="Set homework").click()
    press(teacher, "Set the homework")
    homework = scan(teacher)
    check_screen(teacher)
    assert share_link(teacher)[-1] == homework

    phone.goto(homework)
    check_screen(phone)
    give_name(phone, "ada")
    crack_the_first_task(server, phone)
    phone.goto("/")
    check_screen(phone)
    phone.get_by_role("link", name="Week 1").click()
    expect(phone.locator("#headway")).to_have_text("ada: 1 of 8 done")
    check_screen(phone)
    adas = hand_in(phone)
    press(phone, "I am somebody else")
    phone.get_by_label("Your name").fill("Ada")
    press(phone, "Start")
    expect(phone.get_by_role("dialog")).to_contain_text("ada has begun on this device already")
    press(phone, "Cancel")
    give_name(phone, "Benedikt")
    crack_the_first_task(server, phone)
    phone.get_by_role("link", name="All tasks").click()
    bens = hand_in(phone)
    phone.goto(bens)
    expect(phone.locator("main")).to_contain_text("a class that this player does not teach")

    press(teacher, "Add hand-ins")
    teacher.get_by_label("Paste the pupils’ links").fill(f"[18:02] Mum: {adas}!\nDad: {bens[:-3]}")
    press(teacher, "Add")
    expect(teacher.get_by_role("dialog")).to_contain_text("Added: Ada.“Dad:”: This link is damaged")
    check_screen(teacher)
    teacher.goto(bens)
    expect(teacher.get_by_label("Handed in as “Benedikt”")).to_have_value("3")
    check_screen(teacher)
    press(teacher, "Save")
    expect(teacher.locator("#grid tbody td:last-child")).to_have_text(["1/8", "1/8"])
    with teacher.expect_download() as saved:
        press(teacher, "Results (Excel)")
    rows = list(openpyxl.load_workbook(io.BytesIO(saved.value.path().read_bytes())).active.values)
    assert [row[:2] for row in rows[1:]] == [("Ada", 1), ("Benedict", 1)]
    teacher.locator("#grid a").first.click()
    expect(teacher.locator("main h1")).to_have_text("Replay: Ada")
    expect(teacher.locator("#count")).to_have_text("0/2")
    teacher.get_by_role("link", name="The class at a glance").click()
    press(teacher, "Benedict")
    expect(teacher.locator("main h1")).to_have_text("Benedict")
    expect(teacher.locator("#senders")).to_contain_text("Handed in as “Benedikt”")
    check_screen(teacher)
    teacher.get_by_role("link", name="The class", exact=True).click()
    expect(teacher.locator("#grid td")).to_have_text(["1/8", "1/8"])
    check_screen(teacher)

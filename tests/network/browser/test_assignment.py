"""A class set, from a pasted list of names to its marks."""

import zipfile

import openpyxl
from playwright.sync_api import expect

from parlour.core.text import ENGLISH, t
from parlour.network.assignment import workbooks
from parlour.network.assignment.marking import in_order
from parlour.network.assignment.papers import Paper
from tests.support.browsing import check_screen, on_both_hosts
from tests.support.hands import press
from tests.support.students import filled, saved

DROP = """(target, { name, bytes }) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def download(page, button, folder):
    with page.expect_download() as started:
        press(page, button)
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


@on_both_hosts
def test_from_names_to_marks(phone, tmp_path):
    page = phone
    page.goto("/network/")
    page.get_by_role("link", name="For teachers").click()
    page.get_by_label("Your class").fill("Łucja\n<b>Bo</b>\n" + "x" * 61)
    expect(page.locator("#list-problem")).to_contain_text("Line 3 is longer")
    register = "Nr;Imię\n1;Łucja\n2;<b>Bo</b>\n3;Żaneta".encode("cp1250")
    page.locator("#list-file").set_input_files({"name": "a", "mimeType": "", "buffer": register})
    page.get_by_role("dialog").get_by_role("button", name="Replace").click()
    expect(page.locator("#class-names li")).to_have_text(["Łucja", "<b>Bo</b>", "Żaneta"])
    for code_page, first in ("cp1252", "£ucja"), ("cp1250", "Łucja"):
        page.get_by_label("Letters").select_option(code_page)
        expect(page.locator("#class-names li").first).to_have_text(first)
    page.get_by_label("Set number").fill("7")
    check_screen(page)
    with zipfile.ZipFile(download(page, "The students’ workbooks", tmp_path)) as handed_out:
        lucja, bo, _ = (handed_out.read(name) for name in handed_out.namelist())
    key = openpyxl.load_workbook(download(page, "Your key", tmp_path)).active
    assert (key["C3"].value, "set 7" in key["A2"].value) == ("Łucja", True)

    books = {"Łucja": filled(lucja), "homework": filled(bo, {"w5′": "=w5+η*∂E/∂w5", "w6′": None})}
    done = {name: saved(book) for name, book in books.items()} | {"cut": lucja[:900]}
    files = [{"name": f"{n}.xlsx", "mimeType": "text/plain", "buffer": f} for n, f in done.items()]
    page.locator("#files").set_input_files(files)
    rows = page.locator("#students > li")
    expect(rows.locator("h3")).to_have_text(["cut.xlsx", "<b>Bo</b>", "Łucja"])
    expect(rows.locator(".score")).to_have_text(["Not marked", "37 / 39", "39 / 39"])
    expect(rows.nth(1)).to_contain_text("the step is added")
    expect(page.locator("#missing")).to_have_text("Not handed in: Żaneta.")
    expect(page.locator("#hardest li")).to_contain_text(["w5′ = w5 − η"])
    check_screen(page)
    marks = openpyxl.load_workbook(download(page, "The marks as a workbook", tmp_path)).active
    assert [row[:2] for row in marks.values][3:5] == [("<b>Bo</b>", 37), ("Łucja", 39)]

    # Nothing is lost to a link, Back or a reload.
    page.get_by_role("link", name="Lesson plans").first.click()
    page.wait_for_url("**/lesson-plans/**")
    page.go_back()
    expect(rows).to_have_count(3)
    page.reload()
    expect(page.get_by_label("Your class")).to_have_value("Łucja\n<b>Bo</b>\nŻaneta")
    expect(page.get_by_label("Set number")).to_have_value("7")
    expect(rows.locator(".score")).to_have_text(["Not marked", "37 / 39", "39 / 39"])

    late = saved(filled(bo, {"E": "=SUBTOTAL(9,E1:E2)"}))
    page.locator("#files").set_input_files(
        {"name": "late.xlsx", "mimeType": "text/plain", "buffer": late}
    )
    with_late = ["Not marked", "37 / 39", "38 / 39", "39 / 39"]
    expect(rows.locator(".score")).to_have_text(with_late)
    expect(rows.nth(1)).to_contain_text("came in as late.xlsx")
    expect(rows.nth(2)).to_contain_text("Not judged, and not counted")
    expect(rows.nth(2).locator("[data-verdict=unjudged]")).to_have_count(1)
    marks = openpyxl.load_workbook(download(page, "The marks as a workbook", tmp_path)).active
    assert [row[1] for row in marks.values][3:] == [37, 38, 39, None, None]
    press(page, "Undo the last files")
    expect(rows).to_have_count(3)
    press(page, "Bring them back")
    expect(rows.locator(".score")).to_have_text(with_late)

    blank = {"name": "late.xlsx", "mimeType": "text/plain", "buffer": bo}
    page.locator("#files").set_input_files(blank)
    expect(rows.nth(2)).to_contain_text("replaces an earlier file, whose mark was 38")

    press(page, "Clear names and marks")
    page.get_by_role("dialog").get_by_role("button", name="Clear").click()
    expect(page.locator("#marks")).to_be_hidden()
    expect(page.get_by_label("Your class")).to_have_value("")
    assert "Łucja" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")

    dropped = {"name": "all.zip", "bytes": list((tmp_path / "class-set-7.zip").read_bytes())}
    page.locator("#names").evaluate(DROP, dropped)
    expect(rows.locator(".score")).to_have_text(["0 / 39"] * 3)


def test_marks_are_in_the_order_of_a_browsers_alphabet(phone):
    names = ["Zofia", "Łucja", "Ben", "Ārija", "Azra", "Lucy", "Luty", "Žanis", "Żak", "ada"]
    names += ["Čarlzs", "Cyryl", "Ćma", "Śliwa", "Sven", "Yuri", "Īva", "Jan", "Al 10", "Al 9"]
    for code in "en", "lv", "pl":
        script = "([names, code]) => names.sort(new Intl.Collator(code, { numeric: true }).compare)"
        papers = in_order((Paper("", t(""), student=name) for name in names), code)
        assert [paper.student for paper in papers] == phone.evaluate(script, [names, code])


def test_marks_follow_the_language_and_reach_nobody_else(phone):
    page = phone
    page.goto("/assignment/")
    page.get_by_label("Your class").fill("Ada")
    work = saved(filled(workbooks.exercise("Ada", 1, ENGLISH)))
    page.locator("#files").set_input_files(
        {"name": "a.xlsx", "mimeType": "text/plain", "buffer": work}
    )
    expect(page.locator("#students")).to_contain_text("Every formula is right.")

    other_tab = page.new_tab()
    other_tab.goto("/assignment/")
    other_tab.wait_for_selector("html:not([data-loading])")
    expect(other_tab.locator("#names")).to_have_value("")

    press(page, "Settings")
    page.get_by_text("Polski").click()
    expect(page.locator("#students")).to_contain_text("Wszystkie formuły są poprawne.")
    check_screen(page)

    page.goto("/statistics/")
    page.click("#delete")
    page.get_by_role("dialog").get_by_role("button", name="Usuń").click()
    page.wait_for_function("() => !localStorage['parlour.desk.drawer']")
    page.goto("/assignment/")
    expect(page.locator("#marks")).to_be_hidden()
    expect(page.locator("#names")).to_have_value("")
    assert "Ada" not in page.evaluate("JSON.stringify(sessionStorage)")

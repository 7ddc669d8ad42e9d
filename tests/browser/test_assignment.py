"""A class set, from a pasted list of names to its marks."""

import zipfile

import openpyxl
from playwright.sync_api import expect

from tests.support.browsing import check_screen, on_both_hosts
from tests.support.hands import press
from tests.support.students import by_libreoffice, filled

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
    press(page, "The students’ workbooks")
    expect(page.locator("#hand-out-problem")).to_contain_text("Line 3 is longer")
    page.get_by_label("Your class").fill("Łucja\n<b>Bo</b>\n")
    page.get_by_label("Set number").fill("7")
    check_screen(page)
    with zipfile.ZipFile(download(page, "The students’ workbooks", tmp_path)) as handed_out:
        lucja, bo = (handed_out.read(name) for name in handed_out.namelist())
    key = openpyxl.load_workbook(download(page, "Your key", tmp_path)).active
    assert (key["C3"].value, "set 7" in key["A2"].value) == ("Łucja", True)

    books = {"Łucja": filled(lucja), "homework": filled(bo, {"w5′": "=w5+η*∂E/∂w5", "w6′": None})}
    (tmp_path / "class").mkdir()
    done = by_libreoffice(books, tmp_path / "class") | {"cut": lucja[:900]}
    files = [{"name": f"{n}.xlsx", "mimeType": "text/plain", "buffer": f} for n, f in done.items()]
    page.locator("#files").set_input_files(files)
    rows = page.locator("#students > li")
    expect(rows.locator("h3")).to_have_text(["cut.xlsx", "<b>Bo</b>", "Łucja"])
    expect(rows.locator(".score")).to_have_text(["Not marked", "37 / 39", "39 / 39"])
    expect(rows.nth(1)).to_contain_text("the step is added")
    check_screen(page)
    marks = openpyxl.load_workbook(download(page, "The marks as a workbook", tmp_path)).active
    assert [row[:2] for row in marks.values][3:5] == [("<b>Bo</b>", 37), ("Łucja", 39)]

    dropped = {"name": "all.zip", "bytes": list((tmp_path / "class-set-7.zip").read_bytes())}
    page.locator("#names").evaluate(DROP, dropped)
    expect(rows.locator(".score")).to_have_text(["0 / 39", "0 / 39"])

import openpyxl
import pytest
from playwright.sync_api import expect

from parlour.network import first_lesson, from_table, read_table
from parlour.network.working import Working
from tests.support.browsing import DESKTOP, PHONE, check_screen

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}
TABLE = "<b>a</b>;b;y;z\n" + "\n".join(f"{i % 5},5;{i};{i * i};{i % 3}" for i in range(30))

WALK = """count => Array.from({ length: count }, () => {
  const seen = [".arithmetic b", "#result"].map((part) => document.querySelector(part).textContent);
  document.querySelector("#next").click();
  return seen;
})"""


def arrive(visit, device=DESKTOP, **options):
    page = visit(device, **{"reduced_motion": "reduce", **options})
    page.goto("/network")
    page.wait_for_selector("#runs button")
    return page


def field(page, symbol):
    return page.locator(f"label[data-symbol={symbol}] input")


def figure(text):
    return float(text.replace("−", "-").replace(",", "."))


def pick(page, preset):
    page.click(f"[data-preset={preset}]")
    page.wait_for_selector(f"[data-preset={preset}][aria-pressed=true]")


def run(page, button, done):
    page.locator("#runs button").nth(button).click()
    expect(page.locator("#done")).to_have_text(done)


def upload(page, text):
    with page.expect_file_chooser() as chooser:
        page.click("#choose")
    chooser.value.set_files({"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode()})


def download(page, steps):
    page.fill("#steps", str(steps))
    with page.expect_download() as started:
        page.click("#download button")
    assert started.value.suggested_filename.endswith(".xlsx")
    with started.value.path().open("rb") as file:
        book = openpyxl.load_workbook(file, data_only=True)
    places = {name: next(found.destinations) for name, found in book.defined_names.items()}
    return {
        name: book[sheet][cell.replace("$", "")].value for name, (sheet, cell) in places.items()
    }


def test_each_line_agrees_with_python_forwards_and_back(visit):
    page = arrive(visit)
    lesson = first_lesson()
    working = Working(lesson.network.shape)
    values = working.values(next(lesson.steps()), 0.5, train_biases=False)
    symbols = [line.symbol for line in working.lines if not line.for_biases]
    seen = page.evaluate(WALK, len(symbols))
    assert [symbol for symbol, _ in seen] == symbols
    assert [figure(text) for _, text in seen] == pytest.approx(
        [values[s] for s in symbols], abs=1e-9
    )
    expect(field(page, "w5")).to_have_value("0.3589")
    page.click("#back")
    expect(field(page, "w5")).to_have_value("0.4")
    expect(page.locator("#result")).to_have_text("0.291027774")

    page.get_by_role("button", name="Gradients").focus()
    page.keyboard.press("Enter")
    page.focus("#place")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#announcements")).to_contain_text("∂E/∂w5 = 0.1385 × 0.5933 = 0.082167041")
    expect(page.locator("path[data-lit]")).to_have_attribute("data-symbol", "w5")
    check_screen(page)

    run(page, 3, "10,000")
    expect(page.locator("#error")).to_have_text("0.000035102")
    expect(page.locator("#chart svg")).to_have_accessible_name(
        "Chart of the error: 0.298 at the start, 0.0000351 now."
    )
    page.click("#again")
    expect(page.locator("#error")).to_have_text("0.298371109")


def test_a_pole_types_decimal_commas_and_downloads_what_is_on_screen(visit):
    page = arrive(visit, NARROW, locale="pl")
    field(page, "i1").fill("0,8")
    field(page, "w3").fill("-0.7")
    page.fill("#rate", "1,5")
    page.check("[name=biases]")
    field(page, "w1").fill("dużo")
    page.keyboard.press("Tab")
    expect(page.locator(".toast")).to_have_text("Wpisz liczbę, na przykład −0,25.")
    expect(field(page, "w1")).to_have_value("0,15")
    page.reload()
    expect(field(page, "w3")).to_have_value("−0,7")
    check_screen(page)

    names = download(page, 100)
    givens = "input_1", "weight_1", "weight_3", "learning_rate", "train_biases"
    assert [names[name] for name in givens] == [0.8, 0.15, -0.7, 1.5, 1]
    run(page, 1, "100")
    assert figure(page.inner_text("#error")) == pytest.approx(names["final_error"], abs=1e-9)


def test_on_a_phone_what_is_lit_is_never_under_the_arithmetic(visit):
    page = arrive(visit, PHONE | {"viewport": {"width": 360, "height": 570}})
    for place in 1, 9, 30:
        page.fill("#place", str(place))
        lit = page.locator(".drawing > [data-lit=main]").bounding_box()
        walk = page.locator("#walk").bounding_box()
        assert 0 <= lit["y"] < lit["y"] + lit["height"] <= walk["y"]
        assert walk["y"] + walk["height"] <= 571


def test_the_presets_learn(visit):
    page = arrive(visit, NARROW, reduced_motion="no-preference")
    pick(page, "xor")
    run(page, 2, "1,000")
    expect(page.get_by_role("row", name="Accuracy")).to_contain_text("100%")
    check_screen(page)

    pick(page, "patch")
    run(page, 2, "1,000")
    expect(page.get_by_role("row", name="Examples")).to_have_text("Examples384128")
    expect(page.locator("#verdicts")).to_contain_text("The rules say yes.")
    page.get_by_role("button", name="b2").click()
    expect(page.locator("#verdicts")).to_contain_text("The rules say no.")
    check_screen(page)


def test_a_learners_own_table(visit):
    page = arrive(visit)
    page.click("[data-preset=table]")
    page.select_option("#targets", "2")
    upload(page, TABLE.replace(";49;", ";many;"))
    expect(page.locator("#file-problem")).to_have_text(
        "Row 9, column C (y): “many” is not a number."
    )
    check_screen(page)
    upload(page, TABLE)
    expect(page.get_by_role("columnheader", name="<b>a</b>")).to_be_visible()

    page.reload()
    expect(page.locator(".unit.inner")).to_have_count(8)
    page.select_option("#hidden", "5")
    expect(page.locator(".unit.inner")).to_have_count(5)
    run(page, 1, "100")
    lesson = from_table(read_table(TABLE.encode()), hidden=5, targets=2)
    score, _ = lesson.scores(lesson.answers(lesson.train(100)))
    assert figure(page.inner_text("#error")) == pytest.approx(score.error, abs=1e-9)
    # The workbook carries on from the step on screen.
    assert download(page, 7)["final_weight_1"] == pytest.approx(lesson.train(107).weights[0])
    page.click("summary")
    check_screen(page)

import re

import openpyxl
import pytest
from playwright.sync_api import expect

from parlour.network import Choices, first_lesson, from_table, read_table
from parlour.network.classes import confusions
from parlour.network.guessing import guessing
from parlour.network.working import Working
from tests.support.browsing import DESKTOP, PHONE, check_screen
from tests.support.releases import server_for_a_release
from tests.support.tables import FRUIT

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}
TABLE = "<b>a</b>;b;y;z\n" + "\n".join(f"{i % 5},5;{i};{i * i};{i % 3}" for i in range(30))

WALK = """count => Array.from({ length: count }, () => {
  const seen = [".arithmetic b", "#result"].map((part) => document.querySelector(part).textContent);
  document.querySelector("#next").click();
  return seen;
})"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 23; size > 100; size /= 2) {
    try { sessionStorage.setItem(size, "x".repeat(size)); } catch {}
  }
}"""


def arrive(visit, device=DESKTOP, **options):
    page = visit(device, **{"reduced_motion": "reduce", **options})
    page.goto("/network/")
    page.wait_for_selector("#runs button", state="attached")
    return page


def field(page, symbol):
    return page.locator(f"label[data-symbol={symbol}] input")


def figure(text):
    return float(text.replace("−", "-").replace(",", "."))


def pick(page, preset):
    page.click(f"[data-preset={preset}]")
    page.wait_for_selector(f"[data-preset={preset}][aria-pressed=true]")


def unfold(page, *folds):
    for fold in folds:
        if page.get_attribute(f"#{fold}", "open") is None:
            page.click(f"#{fold} > summary")


def run(page, button, done):
    unfold(page, "tuning")
    page.locator("#runs button").nth(button).click()
    expect(page.locator("#done")).to_have_text(done)


def upload(page, text):
    with page.expect_file_chooser() as chooser:
        page.click("#choose")
    chooser.value.set_files({"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode()})


def give_role(page, letter, role):
    page.select_option(f"[name=role-{letter}]", role)
    page.wait_for_selector(f"[data-role={role.replace('also', 'target')}] [name=role-{letter}]")


def use_table(page):
    page.click("#use-table")
    expect(page.locator("#own")).to_be_hidden()


def tint(page, x, y):
    """Which of red, green and blue is strongest at this share across and down the picture."""
    dot = page.locator("#plot canvas").evaluate(
        "(c, [x, y]) => [...c.getContext('2d').getImageData(x * c.width, y * c.height, 1, 1).data]",
        [x, y],
    )
    return "rgb"[dot.index(max(dot[:3]))]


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
    # The parts that are loaded later speak Polish too.
    pick(page, "ring")
    expect(page.locator("#scores")).to_contain_text("Trafność")
    check_screen(page)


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
    unfold(page, "results")
    expect(page.get_by_role("row", name="Accuracy")).to_contain_text("100%")
    check_screen(page)

    pick(page, "patch")
    run(page, 2, "1,000")
    unfold(page, "results")
    expect(page.get_by_role("row", name="Examples")).to_have_text("Examples384128")
    expect(page.locator("#verdicts")).to_contain_text("The rules say yes.")
    page.get_by_role("button", name="b2").click()
    expect(page.locator("#verdicts")).to_contain_text("The rules say no.")
    check_screen(page)


def test_a_learners_own_table(visit):
    page = arrive(visit)
    page.click("[data-preset=table]")
    upload(page, TABLE.replace(";49;", ";many;"))
    expect(page.locator("#file-problem")).to_contain_text(
        "Row 9, column C (y): “many” is not a number."
    )
    check_screen(page)
    upload(page, TABLE)
    expect(page.locator("#table-count")).to_have_text("30 examples")
    give_role(page, "C", "also")
    use_table(page)
    unfold(page, "results")
    expect(page.get_by_role("columnheader", name="<b>a</b>")).to_be_visible()

    page.reload()
    expect(page.locator(".unit.inner")).to_have_count(8)
    unfold(page, "tuning", "lesson")
    page.select_option("#hidden", "5")
    expect(page.locator(".unit.inner")).to_have_count(5)
    run(page, 1, "100")
    rate = from_table(table := read_table(TABLE.encode()), targets=2).learning_rate
    lesson = from_table(table, hidden=5, targets=2, rate=rate)
    score, _ = lesson.scores(lesson.answers(lesson.train(100)))
    assert figure(page.inner_text("#error")) == pytest.approx(score.error, abs=1e-9)
    expect(page.locator("#verdict")).to_contain_text(f"mean misses by {guessing(lesson).miss:.3g}")
    # The workbook carries on from the step on screen.
    assert download(page, 7)["final_weight_1"] == pytest.approx(lesson.train(107).weights[0])
    page.click("#all-weights summary")
    check_screen(page)


@server_for_a_release
def test_a_table_of_classes_words_and_gaps_from_upload_to_workbook(visit):
    page = arrive(visit, PHONE)
    page.click("[data-preset=table]")
    upload(page, FRUIT.decode())
    expect(page.locator("#roles [data-role=ignored]")).to_contain_text("only numbers the rows")
    page.uncheck("[name=fill]")
    expect(page.locator("#table-notes")).to_contain_text("gap in column B (size): row 9")
    expect(page.locator("#table-count")).to_have_text("40 examples")
    page.check("[name=fill]")
    expect(page.locator("#table-count")).to_have_text("41 examples")
    give_role(page, "D", "ignored")
    check_screen(page)
    use_table(page)
    expect(page.locator(".fed[data-symbol=i2]")).to_contain_text("skin: green")

    lesson = from_table(read_table(FRUIT, Choices(ignore=("ripe",))))
    expect(page.locator("#verdict")).to_contain_text(str(lesson.notes[0]))
    assert page.evaluate("document.documentElement.scrollHeight") < 1_900
    expect(page.get_by_role("button", name=re.compile("Train|Run"))).to_have_count(1)
    page.click("#train")
    expect(page.locator("#done")).to_have_text(f"{lesson.enough:,}")
    expect(page.locator("#verdict")).to_contain_text("It gets 100% right.Always guessing plum")
    unfold(page, "tuning", "results", "trial")
    network = lesson.train()
    answers = lesson.answers(network)
    assert figure(page.inner_text("#error")) == pytest.approx(
        lesson.scores(answers)[0].error, abs=1e-9
    )
    counts = [str(count) for row in confusions(lesson, answers) for count in row]
    expect(page.locator("#confusions td")).to_have_text(counts)
    expect(page.get_by_role("row", name="Always guessing plum")).to_be_visible()
    expect(page.locator("#chart polyline")).to_have_count(2)
    # Melons are large, and orange in the picture. Small purple fruit are plums, and green.
    assert (tint(page, 0.85, 0.9), tint(page, 0.25, 0.5)) == ("r", "g")
    page.locator("#trial").get_by_label("skin").select_option("green")
    for size in 21, 6:
        page.locator("#trial").get_by_label("size").fill(str(size))
        expect(page.locator("#prediction b")).to_have_text(lesson.predict(network, [size, "green"]))
    check_screen(page)

    # The new example, the file and the choices all outlive a reload.
    page.reload()
    expect(page.locator("#trial").get_by_label("size")).to_have_value("6")
    names = download(page, 3)
    assert names["final_weight_1"] == pytest.approx(lesson.train(lesson.enough + 3).weights[0])
    assert (names["try_1"], names["try_2"]) == (6, "green")
    page.click("#change-table")
    expect(page.locator("#table-count")).to_have_text("41 examples")
    expect(page.locator("[name=role-D]")).to_have_value("ignored")
    # And a wrong file, chosen by mistake.
    upload(page, "PK\x03\x04")
    expect(page.locator("#file-problem")).to_contain_text("cannot be read")
    expect(page.locator("[name=fill]")).to_be_checked()
    use_table(page)
    expect(page.locator("#done")).to_have_text(f"{lesson.enough:,}")


def test_the_dialog_opens_on_the_table_in_use(visit):
    page = arrive(visit, PHONE)
    page.click("[data-preset=table]")
    upload(page, "x,y\n1,5\n4,2\n3,3")
    expect(page.locator("#table-count")).to_have_text("3 examples")
    use_table(page)

    def change(count):
        page.click("#change-table")
        expect(page.locator("#table-count")).to_have_text(f"{count} examples")

    change(3)
    upload(page, "height,weight\ncm,kg\n150,50\n153,55\n156,52\n151,49")
    expect(page.locator("[name=header]")).to_have_value("")
    page.keyboard.press("Escape")
    change(3)
    upload(page, "a,b\n1,5\n4,2\n3,3\n7,1")
    expect(page.locator("#table-count")).to_have_text("4 examples")
    use_table(page)
    page.click("#undo")
    expect(page.locator("#redo")).to_be_enabled()
    change(3)
    page.reload()
    page.click("#redo")
    expect(page.locator("#undo")).to_be_enabled()
    change(4)


def test_the_picture_follows_training_and_points_that_are_drawn(visit):
    page = arrive(visit)
    pick(page, "ring")
    run(page, 0, "1")
    expect(page.locator("#verdict")).to_contain_text("The network does no better.")
    guesses = "Always guessing Orange gets 43.3%. Always guessing Blue gets 56.7%."
    expect(page.locator("#verdict")).to_contain_text(guesses)
    page.click("#train")
    expect(page.locator("#done")).to_have_text("2,000")
    expect(page.locator("#verdict")).not_to_contain_text("no better")
    expect(page.locator("#verdict")).to_contain_text(guesses)
    unfold(page, "results")
    for names in "#pen .choice:has(.mark)", "#confusions .named":
        expect(page.locator(names)).to_have_text(["Blue", "Orange"])
    assert (tint(page, 0.5, 0.33), tint(page, 0.02, 0.02)) == ("r", "b")
    expect(page.locator("#units canvas")).to_have_count(6)
    check_screen(page)

    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Orange").click()
    for x, y in (30, 30), (60, 40), (40, 70):
        page.locator("#plot canvas").click(position={"x": x, "y": y})
    expect(page.get_by_role("row", name="Examples")).to_have_text("Examples5")
    page.click("#train")
    expect(page.locator("#done")).to_have_text("2,000")
    assert (tint(page, 0.02, 0.2), tint(page, 0.02, 0.98)) == ("r", "b")
    assert download(page, 1)["final_error"] < 0.001
    page.click("#undo")
    expect(page.get_by_role("row", name="Examples")).to_have_text("Examples12030")


def test_a_preset_and_its_settings_have_an_address(visit):
    teacher, pupil = arrive(visit), arrive(visit)
    pick(teacher, "ring")
    unfold(teacher, "tuning")
    teacher.select_option("#hidden", "2")
    teacher.wait_for_url("**hidden=2*")
    teacher.click("#shuffle")
    teacher.wait_for_url(re.compile(r"seed=\d\d"))
    teacher.fill("#rate", "1.5")
    teacher.wait_for_url("**rate=1.5*")
    run(teacher, 1, "100")

    pick(pupil, "ring")
    run(pupil, 0, "1")
    pupil.goto(teacher.url)
    run(pupil, 1, "100")
    assert pupil.inner_text("#error") == teacher.inner_text("#error")
    # A reload is no fresh start, and the work that the link replaced can be brought back.
    pupil.reload()
    expect(pupil.locator("#done")).to_have_text("100")
    pupil.click("#undo")
    expect(pupil.locator("#done")).to_have_text("1")

    pupil.goto("/network/?preset=xor&hidden=99&rate=0,5")
    expect(pupil.locator(".toast")).to_contain_text("could not be read")
    assert (pupil.input_value("#hidden"), pupil.input_value("#rate")) == ("3", "0.5")


def test_a_number_that_is_refused_leaves_the_old_one(visit):
    page = arrive(visit)
    for control, typed, old in (
        (page.locator("#rate"), "150", "0.5"),
        (field(page, "w1"), "1/4", "0.15"),
    ):
        control.select_text()
        control.press_sequentially(typed)
        page.keyboard.press("Tab")
        expect(control).to_have_value(old)
    run(page, 0, "1")
    expect(page.locator("#error")).to_have_text("0.291027774")


def test_no_work_is_dropped_in_silence(visit):
    page = arrive(visit)
    field(page, "w1").fill("0.9")
    run(page, 1, "100")
    error = page.inner_text("#error")
    pick(page, "xor")
    page.reload()
    pick(page, "lesson")
    expect(page.locator("#error")).to_have_text(error)
    for replace in (
        lambda: page.click("#again"),
        lambda: page.select_option("#hidden", "3"),
        lambda: page.click("#shuffle"),
        lambda: page.click("[data-preset=lesson]"),
    ):
        replace()
        expect(page.locator("#done")).to_have_text("0")
        page.reload()
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#error")).to_have_text(error)


def test_an_edit_outlives_going_back(visit):
    page = arrive(visit)
    run(page, 0, "1")
    field(page, "w1").fill("0.9")
    error = page.inner_text("#error")
    page.get_by_role("link", name="For teachers").click()
    page.wait_for_url("**/assignment/")
    page.go_back()
    expect(field(page, "w1")).to_have_value("0.9")
    page.click("#back")
    expect(page.locator("#done")).to_have_text("0")
    page.reload()
    page.click("#next")
    expect(field(page, "w1")).to_have_value("0.9")
    expect(page.locator("#error")).to_have_text(error)


def test_drawing_changes_no_answer_and_rubbing_out_can_be_undone(visit):
    page = arrive(visit)
    pick(page, "moons")
    unfold(page, "results", "trial")
    run(page, 2, "1,000")
    answer, weight = page.inner_text("#prediction"), download(page, 1)["weight_1"]
    examples = page.get_by_role("row", name="Examples")
    page.get_by_role("button", name="Orange").click()
    page.locator("#plot canvas").click(position={"x": 4, "y": 4})
    expect(examples).to_have_text("Examples12130")
    assert page.inner_text("#prediction") == answer
    names = download(page, 100)
    assert names["weight_1"] == weight
    run(page, 1, "1,100")
    assert names["final_weight_1"] == pytest.approx(download(page, 1)["weight_1"])

    page.get_by_role("button", name="Rubber").click()
    page.locator("#plot canvas").click(position={"x": 4, "y": 4})
    expect(examples).to_have_text("Examples12030")
    page.get_by_role("button", name="Clear").click()
    for button, count in ("#undo", "12030"), ("#undo", "12130"), ("#redo", "12030"):
        page.click(button)
        expect(examples).to_have_text(f"Examples{count}")
    check_screen(page)


def test_work_that_is_too_large_to_keep_is_not_left_without_a_question(visit):
    page = arrive(visit)
    page.evaluate(FILL_STORAGE)
    run(page, 2, "1,000")
    page.get_by_role("link", name="For teachers").click()
    page.wait_for_url("**/assignment/")
    page.go_back()
    expect(page.locator("#done")).to_have_text("1,000")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_every_line_of_xor_can_be_shown_on_a_phone(visit):
    page = arrive(visit, PHONE)
    pick(page, "xor")
    seen = page.evaluate(WALK, 70)
    assert {"∂E/∂b1", "b4′", "E′"} <= {symbol for symbol, _ in seen}

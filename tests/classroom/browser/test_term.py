"""Three weeks of a class, with a shared computer, a late arrival, a lost card and a restart."""

import openpyxl
from playwright.sync_api import expect

from parlour.core.play.games import DAY
from tests.classroom.browser.test_homework import setup_of
from tests.classroom.browser.test_rooms import play_row
from tests.support.browsing import DESKTOP, SMALL_PHONE, check_screen, double_tap
from tests.support.classes import Teacher
from tests.support.hands import press


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def choose_tasks(server, teacher):
    """An easy code, and board puzzles 26 to 28."""
    titles, picker = teacher.locator(".chosen-tasks p b"), teacher.get_by_role("dialog")

    def tap(within, task, action):
        within.get_by_role("group", name=task).first.get_by_role("button", name=action).press(
            "Enter"
        )

    for task in ("Junior code", *["puzzle"] * 6):
        tap(teacher, task, "Remove")
    press(teacher, "Add tasks")
    picker.get_by_label("Chapter").select_option("Order")
    expect(picker.get_by_role("img", name="Board")).to_have_count(12)
    tap(picker, "Board puzzle 26", "Try it")
    teacher.wait_for_url("**#try-*")
    assert server.setup_of({"id": teacher.url.rpartition("-")[2]})["puzzle"] == 26
    press(teacher, "Skip")
    expect(teacher.get_by_role("grid", name="Board")).to_be_visible()
    press(teacher, "Back to the tasks")
    for number in (26, 27, 28):
        tap(picker, f"Board puzzle {number}", "Add")
    press(teacher, "Done")
    # Neither a mistaken tap, nor a reload, nor a look at another page loses the list.
    teacher.get_by_role("button", name="Deduction").click()
    expect(teacher.locator("#count")).to_have_text("8 tasks")
    teacher.reload()
    press(teacher, "Undo")
    teacher.goto("/rooms")
    teacher.go_back()
    expect(titles).to_have_text(["Easy code", *(f"Board puzzle {n}: Order" for n in (26, 27, 28))])
    teacher.get_by_text("A code with your own rules").click()
    press(teacher, "Add")
    expect(titles.last).to_have_text("Own rules, 5 of 7")
    check_screen(teacher)
    press(teacher, "Undo")


def crack_the_first_task(server, page, week):
    follow(page, week)
    press(page, "Start")
    secret = setup_of(server, page)["codes"][0]
    play_row(page, "1111")
    play_row(page, secret)
    expect(page.locator("#next")).to_be_visible()
    page.goto("/")


def test_a_term_of_three_weeks(server, visit):
    teacher, computer, tablet = visit(DESKTOP), visit(DESKTOP), visit(SMALL_PHONE)

    def a_week_passes():
        server.clock.advance(8 * DAY)
        teacher.clock.set_system_time(server.clock())

    teacher.goto("/rooms")
    follow(teacher, "Set homework for a class")
    teacher.get_by_label("The class’s name").fill("4<B>")
    teacher.get_by_label("Pupils’ names").fill("First name;Surname\nAda;Oak\nBen;Elm")
    expect(teacher.locator("#names .badge")).to_have_text(["Ada Oak", "Ben Elm"])
    check_screen(teacher)
    double_tap(teacher.get_by_role("button", name="Make the class"))
    expect(teacher.get_by_role("heading", name="4<B>")).to_be_visible()
    check_screen(teacher)
    [code] = [each["code"] for each in teacher.request.get("/api/classes").json()]
    follow(teacher, "Pupils’ cards")
    expect(teacher.locator(".key-card")).to_have_count(2)
    check_screen(teacher)
    typed = teacher.locator(".key-card", has_text="Ben").locator("dd").all_inner_texts()
    adas_card = teacher.request.get(f"/api/classes/{code}/cards").json()[0]["link"]
    teacher_key = teacher.request.get(f"/api/classes/{code}/key").json()["link"]
    follow(teacher, "The class")
    follow(teacher, "Set homework")
    choose_tasks(server, teacher)
    check_screen(teacher)
    double_tap(teacher.get_by_role("button", name="Set the homework"))
    expect(teacher.locator("#open-now .badge")).to_have_text(["Ada Oak", "Ben Elm"])

    # Ada scans her card, and Ben types his at the same computer.
    computer.goto(adas_card)
    expect(computer.locator("#profiles")).to_have_text("Ada Oak")
    crack_the_first_task(server, computer, "Week 1")
    expect(computer.get_by_role("link", name="Week 1")).to_contain_text("1/4")
    press(computer, "Sign out")
    expect(computer.get_by_role("button", name="Bear is playing")).to_be_visible()
    assert computer.evaluate("Object.keys(localStorage)") == computer.context.cookies() == []
    follow(computer, "Play together")
    computer.get_by_label("Room code or class code").fill(typed[1].lower())
    computer.keyboard.press("Enter")
    computer.get_by_label("Key", exact=True).fill(typed[2])
    check_screen(computer)
    press(computer, "Come in")
    expect(computer.get_by_role("link", name="Week 1")).to_contain_text("0/4")

    a_week_passes()
    server.restart()
    teacher.reload()
    press(teacher, "Add pupils")
    teacher.get_by_label("Pupils’ names").fill("ben elm\nCy")
    expect(teacher.locator("#names")).to_contain_text("already, and left out: ben elm.")
    press(teacher, "Add")
    expect(teacher.locator("#pupils")).to_have_text("3 pupils")
    follow(teacher, "Set next week’s")
    expect(teacher.locator(".chosen-tasks small").first).not_to_be_empty()
    teacher.get_by_role("button", name="Deduction").click()
    press(teacher, "Set the homework")
    expect(teacher.locator("#open-now h2")).to_have_text("Week 2")

    # Ada has lost her card, and whoever has found it is shut out.
    tablet.goto(adas_card)
    expect(tablet.locator("#profiles")).to_have_text("Ada Oak")
    follow(teacher, "Ada Oak")
    press(teacher, "New card")
    teacher.get_by_role("dialog").get_by_role("button", name="New card").click()
    expect(teacher.locator(".key-card")).to_have_count(1)
    tablet.goto(adas_card)
    expect(tablet.locator("#enter .error")).to_contain_text("No card of this class")
    tablet.get_by_label("Key", exact=True).fill(teacher.locator(".key-card dd").last.inner_text())
    press(tablet, "Come in")
    expect(tablet.get_by_role("link", name="Week 2")).to_be_visible()
    check_screen(tablet)
    crack_the_first_task(server, tablet, "Week 2")

    # The teacher's browser is gone, and the printed key brings the class to a phone.
    a_week_passes()
    teacher.context.clear_cookies()
    phone = visit(SMALL_PHONE)
    phone.goto(teacher_key)
    expect(phone.locator("#pupils")).to_have_text("3 pupils")
    Teacher(
        server, server.player(cookies={"parlour": phone.context.cookies()[0]["value"]}), code
    ).set([{"game": "icecream"}], title="Week 3")
    follow(phone, "Race")
    press(phone, "Make the room")
    follow(computer, "Race")
    press(phone, "Start")
    expect(computer.locator("#table > *").first).to_be_visible()
    expect(phone.locator("#subline")).to_have_text("Finished: 0 of 1")
    check_screen(phone)
    follow(phone, "The class")
    cells = phone.locator("#grid td > *")
    expect(cells).to_have_count(9)
    assert [cell.get_attribute("data-week") for cell in cells.all()] == [
        *("not_begun", "begun", "begun"),
        *("not_begun", "not_begun", "not_begun"),
        *("not_begun", "not_begun", "before"),
    ]
    check_screen(phone)
    with phone.expect_download() as download:
        press(phone, "Results (Excel)")
    with download.value.path().open("rb") as file:
        assert list(openpyxl.load_workbook(file).active.values)[1] == ("Ada Oak", 2, 13, 1, 1, 0)
    follow(phone, "Ada Oak")
    expect(phone.locator("#trends")).to_contain_text("too few games yet")
    expect(phone.locator(".trend circle")).to_have_count(2)
    check_screen(phone)


def test_a_pupil_adds_themselves_and_comes_to_the_homework_that_they_were_sent(server, phone):
    teacher = Teacher.of_new_class(server)
    week = teacher.set([{"game": "icecream"}])
    phone.goto(week.do("GET", "/invitation")["link"])
    phone.get_by_label("Your name").fill("=Zosia")
    double_tap(phone.get_by_role("button", name="Join"))
    expect(phone.locator(".key-card h2")).to_have_text("=Zosia")
    check_screen(phone)
    press(phone, "Done")
    expect(phone.locator("#headway")).to_have_text("=Zosia: 0 of 1 done")
    assert list(teacher.weeks()) == ["=Zosia"]
    press(phone, "Sign out of this device")
    expect(phone.get_by_label("Key", exact=True)).to_be_visible()

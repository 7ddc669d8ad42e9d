"""Homework from setting to export, across a restart and changes of device."""

import openpyxl
import pytest
from playwright.sync_api import expect

from parlour import fields
from tests.browser.test_rooms import make_room, play_row
from tests.support.browsing import DESKTOP, PHONE, check_screen, double_tap
from tests.support.hands import drag, press
from tests.support.rooms import Guest
from tests.support.servers import Server, wait_until


@pytest.fixture
def server(tmp_path, database_url):
    with Server(tmp_path / "data", database=database_url) as server:
        yield server


def setup_of(server, page):
    expect(page.locator("#table > *").first).to_be_visible()
    return server.setup_of({"id": page.url.rpartition("=")[2]})


def carry_on(page, code, personal_code):
    page.goto(f"/rooms/{code}")
    page.get_by_role("textbox", name="Personal code").fill(personal_code)
    press(page, "Carry on")
    return page


def test_homework_from_setting_to_export(server, visit):
    def device(kind):
        return visit(kind, reduced_motion="reduce")

    teacher = device(DESKTOP)
    teacher.goto("/rooms")
    teacher.get_by_role("link", name="Set homework").click()
    teacher.get_by_label("Title").fill("Week <1>")
    teacher.get_by_label("Your name").fill("Ms Ozola")
    teacher.get_by_label("Planning ahead").check()
    expect(teacher.locator("#count")).to_have_text("8 tasks")
    teacher.get_by_label("Kind of task").first.select_option("Easy codes")
    teacher.get_by_label("How many").first.fill("1")
    teacher.get_by_label("From number").first.fill("26")
    teacher.get_by_role("button", name="Remove").last.click()
    check_screen(teacher)
    double_tap(teacher.get_by_role("button", name="Set the homework"))
    expect(teacher.get_by_role("heading", name="Week <1>")).to_be_visible()
    (code,) = (room["code"] for room in teacher.request.get("/api/rooms").json())

    school = device(PHONE)
    school.goto(teacher.locator("#share").get_attribute("data-link"))
    check_screen(school)
    school.get_by_label("Your name").fill("=Zosia")
    press(school, "Join")
    press(school, "Start")
    secret = setup_of(server, school)["codes"][0]
    play_row(school, "1111")
    expect(school.locator("#announcements")).to_contain_text("Row 1")
    ben = Guest(None, code).invite(server.player(), "Ben")
    view = ben.next_task()
    for action in ({"guess": "2222"}, {"guess": "2222"}, {"give_up": True}):
        view = ben.device.move(view, **action)
    server.restart()

    # She has not written her code down, so the teacher looks it up.
    press(teacher, "=Zosia")
    home = carry_on(device(PHONE), code, teacher.locator("dialog .personal-code").inner_text())
    teacher.keyboard.press("Escape")
    expect(home.locator("#headway")).to_have_text("=Zosia: 0 of 4 done")
    press(home, "Carry on")
    play_row(home, secret)
    expect(home.locator("#next")).to_be_visible()
    press(home, "Next task")
    expect(home.locator("#task")).to_contain_text("Task 2 of 4")
    for path in setup_of(server, home)["deal"]["solution"]:
        drag(home, path.split())
    expect(home.locator("#next")).to_be_visible()
    home.get_by_role("link", name="All tasks").click()
    expect(home.locator("#headway")).to_have_text("=Zosia: 2 of 4 done")
    check_screen(home)

    teacher.get_by_text("Open this on another device").click()
    laptop = carry_on(device(DESKTOP), code, teacher.locator("#personal-code").inner_text())
    expect(laptop.locator("#teaching bdi")).to_have_text(["Ben"])
    check_screen(laptop)
    laptop.get_by_role("link", name="Show an example").click()
    press(laptop, "Show the move")
    expect(laptop.locator("#question")).to_contain_text("What went wrong?")
    expect(laptop.locator("main")).not_to_contain_text("Ben")
    laptop.go_back()
    laptop.get_by_role("link", name="stuck, 2 tries, 0 hints").click()
    laptop.get_by_role("slider").press("End")
    press(laptop, "Review")
    expect(laptop.get_by_role("dialog")).to_be_visible()

    laptop.goto(f"/rooms/{code}")
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Results (Excel)").click()
    with download.value.path().open("rb") as file:
        _, zosia, bens = openpyxl.load_workbook(file).active.values
    assert (zosia[:2], zosia[3:7]) == (("=Zosia", 2), ("done", 2, 0, "done"))
    assert bens[:7] == ("Ben", 0, 0, "stuck", 2, 0, "not begun")


@pytest.mark.parametrize("database_url", [None])
def test_a_pupil_has_another_go_and_the_teacher_can_replay_both(server, visit):
    teacher, pupil = (visit(PHONE, reduced_motion="reduce") for _ in range(2))
    plan = {"kind": "homework", "name": "Ms Ozola", "tasks": [{"game": "icecream"}]}
    code = teacher.request.post("/api/rooms", data=plan).json()["code"]
    assert pupil.request.post(f"/api/rooms/{code}/join", data={"name": "Zosia"}).ok
    pupil.goto(f"/rooms/{code}")
    press(pupil, "Start")
    play_row(pupil, "1111")
    press(pupil, "Give up")
    press(pupil, "Give up this code")
    expect(pupil.locator("#again")).to_be_visible()
    check_screen(pupil)
    double_tap(pupil.locator("#again"))
    expect(pupil.locator("li.played")).to_have_count(0)
    play_row(pupil, setup_of(server, pupil)["codes"][0])
    expect(pupil.locator("#next")).to_be_visible()
    expect(pupil.locator("#again")).to_be_hidden()

    teacher.goto(f"/rooms/{code}")
    press(teacher, "done, go 2, 2 tries, 0 hints")
    check_screen(teacher)
    teacher.get_by_role("link", name="Replay go 1").click()
    teacher.get_by_role("slider").press("End")
    expect(teacher.locator("li.played")).to_have_count(1)


@pytest.mark.parametrize("database_url", [None])
def test_a_raced_puzzle_has_its_class_view_and_example_on_a_phone(server, visit):
    teacher = visit(PHONE, reduced_motion="reduce")
    teacher.goto("/rooms")
    teacher.get_by_label("I only watch").check()
    teacher.locator('[value="race-fields"]').check()
    teacher.locator("#race-fields").get_by_label("Or race a puzzle").fill("40")
    anna = Guest(None, make_room(teacher, "Ms Ozola", "race-fields")).invite(
        server.player(), "Anna"
    )
    press(teacher, "Start")
    view = wait_until(lambda: anna.room()["game_id"] and anna.game())
    board = fields.Board.parse("\n".join(view["board"]))
    left = {tuple(path): board.remove(path) for path in board.moves()}
    anna.move(
        path=next(path for path, after in left.items() if after.stranded() and after.has_move())
    )
    press(teacher, "End the round")
    press(teacher, "End it")
    expect(teacher.locator("#headline")).to_have_text("After round 1 of 3")
    teacher.get_by_role("link", name="The class at a glance").click()
    expect(teacher.get_by_role("link", name="stuck, 1 try, 0 hints")).to_be_visible()
    expect(teacher.locator("#teaching")).to_contain_text("Stranding colours")
    check_screen(teacher)
    teacher.get_by_role("link", name="Show an example").click()
    sweets = teacher.locator('#table [data-colour]:not([data-colour="."])')
    expect(sweets).to_have_count(board.left)
    press(teacher, "Show the move")
    expect(sweets).to_have_count(anna.game()["left"])

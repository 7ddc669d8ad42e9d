"""One week's homework, across a restart and changes of device."""

from datetime import UTC, datetime

import openpyxl
import pytest
from playwright.sync_api import expect

from parlour.core.play.games import DAY
from tests.classroom.browser.test_rooms import make_room, play_row
from tests.support.browsing import DESKTOP, PHONE, SMALL_PHONE, check_screen, double_tap
from tests.support.hands import drag, press
from tests.support.rooms import Guest


@pytest.fixture
def server(any_server):
    return any_server


def setup_of(server, page):
    expect(page.locator("#table > *").first).to_be_visible()
    return server.setup_of({"id": page.url.rpartition("=")[2]})


def carry_on(page, code, personal_code):
    page.goto(f"/rooms/{code}")
    page.get_by_role("textbox", name="Personal key").fill(personal_code)
    press(page, "Carry on")
    return page


def test_homework_of_no_class_from_joining_to_export(server, visit):
    def device(kind):
        return visit(kind, reduced_motion="reduce")

    teacher = device(DESKTOP)
    boards = [{"game": "fields", "puzzle": number} for number in (26, 27, 28)]
    plan = {"kind": "homework", "name": "Ms Ozola", "plays": False, "title": "Week <1>"}
    made = teacher.request.post(
        "/api/rooms", data=plan | {"tasks": [{"game": "icecream"}, *boards]}
    )
    code = made.json()["code"]
    teacher.goto(f"/rooms/{code}")
    expect(teacher.get_by_role("heading", name="Week <1>")).to_be_visible()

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
    for action in [{"guess": "2222"}] * 4 + [{"give_up": True}]:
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
    press(home.locator(".lesson"), "Skip")
    for path in setup_of(server, home)["deal"]["solution"]:
        drag(home, path.split())
    expect(home.locator("#next")).to_be_visible()
    home.get_by_role("link", name="All tasks").click()
    expect(home.locator("#headway")).to_have_text("=Zosia: 2 of 4 done")
    check_screen(home)
    other_tab = home.new_tab()
    other_tab.goto(home.url)
    expect(other_tab.locator("#personal-code")).to_be_visible()
    press(home, "Sign out of this device")
    press(home, "Sign out")
    expect(other_tab.get_by_label("Your name")).to_be_visible()

    teacher.get_by_text("Open this on another device").click()
    laptop = carry_on(device(DESKTOP), code, teacher.locator("#personal-code").inner_text())
    expect(laptop.locator("#teaching bdi")).to_have_text(["Ben"])
    check_screen(laptop)
    laptop.get_by_role("link", name="Show an example").click()
    press(laptop, "Show the move")
    expect(laptop.locator("#question")).to_contain_text("What went wrong?")
    expect(laptop.locator(".shield")).to_have_count(0)
    press(laptop, "Show the answer")
    expect(laptop.locator("#answer")).to_contain_text("Row 2 cannot be the code.")
    expect(laptop.get_by_text("is guessing…").locator("visible=true")).to_have_count(0)
    expect(laptop.locator("main")).not_to_contain_text("Ben")
    laptop.go_back()
    laptop.get_by_role("link", name="stuck, 4 tries, 0 hints").click()
    expect(laptop.get_by_role("heading", name="Replay: Ben")).to_be_visible()
    laptop.get_by_role("slider").press("End")
    press(laptop, "Review")
    expect(laptop.get_by_role("dialog")).to_be_visible()

    laptop.goto(f"/rooms/{code}")
    with laptop.expect_download() as download:
        laptop.get_by_role("button", name="Results (Excel)").click()
    with download.value.path().open("rb") as file:
        _, zosia, bens = openpyxl.load_workbook(file).active.values
    assert zosia[:9] == ("=Zosia", 2, 2, 0, "done", 1, 2, 0, "done")
    assert bens[:9] == ("Ben", 0, 1, 0, "stuck", 1, 4, 0, "not begun")


@pytest.mark.parametrize("database_kind", ["sqlite"])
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
    press(teacher, "done, 2 goes, 2 tries, 0 hints")
    check_screen(teacher)
    teacher.get_by_role("link", name="Replay go 1").click()
    teacher.get_by_role("slider").press("End")
    expect(teacher.locator("li.played")).to_have_count(1)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_raced_puzzle_has_its_class_view_and_example_on_a_phone(server, visit):
    teacher = visit(PHONE, reduced_motion="reduce")
    teacher.goto("/rooms")
    teacher.get_by_label("I only watch").check()
    teacher.locator('[value="race-fields"]').check()
    teacher.locator("#race-fields").get_by_label("Surprise board").uncheck()
    teacher.reload()
    expect(teacher.get_by_label("I only watch")).to_be_checked()
    expect(teacher.locator("#race-fields").get_by_label("Surprise board")).not_to_be_checked()
    press(teacher, "Or race a puzzle of the ladder")
    teacher.get_by_label("Chapter").select_option("Leave four")
    teacher.get_by_role("group", name="Board puzzle 40").get_by_role("button").click()
    teacher.reload()
    expect(teacher.get_by_text("Board puzzle 40: Leave four")).to_be_visible()
    anna = Guest(None, make_room(teacher, "Ms Ozola", "race-fields")).invite(
        server.player(), "Anna"
    )
    assert teacher.request.get(anna.path).json()["hosting"]["options"] == {"puzzle": 40}
    # Four of the left column strand the other two.
    known = {"kind": "race", "game": "fields", "board": ["AB"] * 6, "rounds": 3}
    assert teacher.request.put(f"{anna.path}/game", data=known).ok
    for number, start in enumerate(("Start", "Next round"), 1):
        press(teacher, start)
        expect(teacher.locator("#headline")).to_have_text(f"Round {number} of 3")
        anna.move(path=["a1", "a2", "a3", "a4"])
        teacher.request.post(f"{anna.path}/end")
        expect(teacher.locator("#headline")).to_have_text(f"After round {number} of 3")
    teacher.get_by_role("link", name="The class at a glance").click()
    teacher.get_by_role("link", name="stuck, 1 try, 0 hints").first.click()
    expect(teacher.get_by_role("heading", name="Replay: Anna")).to_be_visible()
    check_screen(teacher)
    teacher.get_by_role("link", name="The class at a glance").click()
    expect(teacher.locator("#teaching")).to_contain_text("Stranding colours")
    check_screen(teacher)
    teacher.get_by_role("link", name="Show an example").click()
    sweets = teacher.locator('#table [data-colour]:not([data-colour="."])')
    expect(sweets).to_have_count(12)
    press(teacher, "Show the move")
    expect(sweets).to_have_count(8)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_homework_set_in_warsaw_has_the_same_last_day_in_riga(server, visit):
    server.clock.stop_at(datetime(2027, 3, 20, tzinfo=UTC).timestamp())
    teacher, pupil = (visit(PHONE, timezone_id=f"Europe/{city}") for city in ("Warsaw", "Riga"))
    teacher.clock.set_system_time(server.clock())
    group = teacher.request.post("/api/classes", data={"name": "4B", "pupils": ["Ola"]}).json()
    teacher.goto(f"/classes/{group['code']}/homework")
    teacher.get_by_label("Last day").fill("2027-03-28")
    press(teacher, "Set the homework")
    teacher.get_by_role("link", name="Task by task").click()
    expect(teacher.locator("p#due")).to_have_text("Last day: Sunday 28 March")
    day = teacher.get_by_label("Last day")
    day.fill("2027-04-02")
    teacher.reload()
    expect(day).to_have_value("2027-03-28")
    day.fill("2029-01-01")
    press(teacher, "Change")
    expect(teacher.get_by_text("at most a year away").first).to_be_visible()
    expect(day).to_have_value("2027-03-28")
    pupil.request.post(
        f"/api/classes/{group['code']}/enter", data={"code": group["pupils"][0]["code"]}
    )
    pupil.goto(teacher.locator("#share").get_attribute("data-link"))
    expect(pupil.locator("#due")).to_have_text(
        "Last day: Sunday 28 March. By your clock it closes at 00:59 (Monday 29 March)."
    )
    server.clock.advance(9 * DAY)
    pupil.reload()
    expect(pupil.locator("#due")).to_have_text("Closed. The last day was: Sunday 28 March")
    expect(pupil.locator("#next")).to_be_hidden()


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_a_lost_board_has_one_way_to_try_again(server, visit):
    # Four of the left column strand the other two.
    host = Guest.set_homework(server.player(), [{"game": "fields", "board": ["AB"] * 6}])
    pupil = visit(SMALL_PHONE, reduced_motion="reduce")
    assert pupil.request.post(f"{host.path}/join", data={"name": "Zosia"}).ok
    pupil.goto(f"/rooms/{host.code}")
    press(pupil, "Start")
    sweets = pupil.locator('#table [data-colour]:not([data-colour="."])')
    expect(sweets).to_have_count(12)
    drag(pupil, ["a1", "a2", "a3", "a4"])
    expect(sweets).to_have_count(8)
    drag(pupil, ["b1", "b2", "b3", "b4"])
    expect(pupil.locator("#next")).to_be_visible()
    press(pupil, "Try again")
    expect(pupil.locator("#next")).to_be_hidden()
    expect(pupil.locator("#again")).to_be_hidden()
    press(pupil, "Give up")
    pupil.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(pupil.locator(".ending h2")).to_have_text("The game has ended")
    expect(pupil.locator("#again")).to_be_visible()
    expect(pupil.get_by_role("button", name="Try again")).to_have_count(0)
    assert pupil.locator("#task").evaluate("p => p.scrollHeight <= p.clientHeight + 1")
    check_screen(pupil)
    # Held sideways, the strip moves into the bar, and must not cover whose turn it is.
    pupil.set_viewport_size({"width": 568, "height": 320})
    face, strip = (pupil.locator(part).bounding_box() for part in ("#profiles", ".room-strip"))
    assert face["x"] + face["width"] <= strip["x"]

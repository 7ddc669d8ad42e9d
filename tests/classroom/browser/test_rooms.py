"""Rooms, played as on a home network: over plain HTTP, from an origin that is not secure."""

import csv
import io
import json
import re

import pytest
import segno
from playwright.sync_api import expect

from tests.support.browsing import (
    DESKTOP,
    LAN_NAME,
    PHONE,
    SETTLE,
    SMALL_PHONE,
    check_screen,
    double_tap,
)
from tests.support.hands import drag, press
from tests.support.rooms import Guest
from tests.support.servers import Server, ok


@pytest.fixture
def server(sqlite):
    with Server(sqlite, public_url=f"http://{LAN_NAME}:{{port}}") as server:
        yield server


@pytest.fixture
def device(visit, server):
    def open_device(kind, path):
        page = visit(kind, base_url=server.settings.origin, reduced_motion="reduce")
        page.goto(path)
        assert page.evaluate("isSecureContext") is False
        return page

    return open_device


def make_room(page, name, plan):
    page.get_by_label("Your name").fill(name)
    page.locator(f'[name="plan"][value="{plan}"]').check()
    press(page, "Make the room")
    expect(page.locator("#headline")).to_have_text("Invite your players")
    return page.url.rpartition("/")[2]


def come_in(page, name):
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.insert_text(name)
    page.keyboard.press("Enter")
    expect(page.locator("#door")).to_be_hidden()
    return page


def play_row(page, digits):
    expect(page.locator("#table .controls")).to_be_visible()
    for digit in digits:
        page.keyboard.press(f"Digit{digit}")
    page.keyboard.press("Enter")


def row_of(page, name):
    return page.locator("#roster > li").filter(has=page.get_by_text(name, exact=True))


def test_a_match_on_three_devices_through_a_restart_and_a_reload(server, device):
    host = device(DESKTOP, "/rooms")
    code = make_room(host, "Łucja", "match-icecream")
    link = ok(server.player().get(f"/api/rooms/{code}/invitation"))["link"]
    assert link.startswith(f"{server.settings.origin}/rooms/{code}?key=")
    qr = io.BytesIO()
    segno.make_qr(link, error="m").save(qr, "svg", light="#fff", omitsize=True)
    assert server.player().get(f"/rooms/{code}/qr.svg").content == qr.getvalue()
    assert host.locator(".qr").evaluate("qr => qr.decode().then(() => qr.naturalWidth > 0)")
    press(host, "Share the link")
    expect(host.get_by_role("textbox")).to_have_value(link)
    host.keyboard.press("Escape")

    janis = come_in(device(PHONE, link), "Jānis")
    ming = device(SMALL_PHONE, "/rooms")
    ming.get_by_label("Room code").fill(f"{code[:3]} {code[3:]}".lower())
    press(ming, "Join")
    come_in(ming, "李明")
    expect(host.locator("#roster bdi")).to_have_text(["Łucja", "Jānis", "李明"])
    press(host, "Start")

    play_row(host, "1234")
    play_row(janis, "5678")
    expect(ming.locator("#announcements")).to_contain_text("Row 1")
    check_screen(ming)
    server.stop()
    expect(ming.get_by_role("alert")).to_contain_text("The connection is lost")
    server.start()
    play_row(janis, "1234")
    expect(ming.get_by_role("heading", name="Cracked on try 2!")).to_be_visible()
    expect(ming.get_by_role("alert")).to_have_count(0)

    press(ming, "Next code")
    play_row(janis, "8765")
    host.reload()
    play_row(ming, "8765")
    press(host, "Next code")
    play_row(ming, "2468")
    for guess in ("1111", "2222", "2468"):
        play_row(host, guess)
    for page in (host, janis, ming):
        expect(page.get_by_role("heading", name="李明 wins!").first).to_be_visible()
    expect(ming.locator("#podium")).to_be_visible()
    expect(ming.locator("#podium bdi")).to_have_text(["李明", "Jānis", "Łucja"])
    check_screen(ming)
    press(host, "Play again")
    expect(janis.locator("#strip-news")).to_have_text("Now playing: Łucja")


def test_a_class_races_with_a_projector_and_a_lost_connection(server, device):
    teacher = device(DESKTOP, "/rooms")
    check_screen(teacher)
    teacher.get_by_label("I only watch").check()
    code = make_room(teacher, "Ms Ozola", "race-fields")
    pupil = device(PHONE, f"/rooms/{code}")
    check_screen(pupil)
    come_in(pupil, "<b>Zosia</b>")
    others = [Guest(None, code).invite(server.player(), f"Pupil {n}") for n in range(29)]
    expect(teacher.locator("#roster-title")).to_have_text("30 players")
    check_screen(teacher)

    row_of(teacher, "<b>Zosia</b>").click()
    teacher.get_by_role("dialog").get_by_label("No clock").check()
    check_screen(teacher)
    teacher.get_by_label("Name", exact=True).fill("Zosia")
    teacher.keyboard.press("Escape")
    row_of(teacher, "<b>Zosia</b>").click()
    press(teacher, "Rename")
    expect(row_of(pupil, "Zosia")).to_be_visible()
    press(teacher, "Projector view")
    press(teacher, "Start")
    expect(teacher.locator("#headline")).to_have_text("Round 1 of 3")
    expect(teacher.locator("#roster > li").last).to_be_in_viewport(ratio=1)

    first, second, *_ = server.setup_of(others[0].game())["deal"]["solution"]
    points = others[0].move(path=first.split())["score"]
    drag(pupil, first.split())
    expect(row_of(teacher, "Zosia")).to_contain_text(f"{points} points")
    pupil.context.set_offline(True)
    server.restart()
    others[1].move(give_up=True)
    expect(pupil.get_by_role("alert")).to_contain_text("The connection is lost")
    pupil.context.set_offline(False)
    expect(pupil.locator("#strip-news")).to_contain_text("Finished: 1 of 30")
    drag(pupil, second.split())
    expect(row_of(teacher, "Zosia")).not_to_contain_text(f"{points} points")
    check_screen(pupil)

    server.clock.advance(200)
    expect(teacher.locator("#subline")).to_have_text("Finished: 29 of 30")
    expect(teacher.locator("[data-cell]")).to_have_count(0)
    check_screen(teacher)
    press(teacher, "End the round")
    press(teacher, "End it")
    expect(teacher.locator("#podium bdi")).to_have_text(["Zosia", "Pupil 0"])
    check_screen(teacher)
    expect(pupil.locator("#subline")).to_contain_text("Your place: 1")
    press(teacher, "Next round")
    expect(pupil.locator("#strip-news")).to_contain_text("Round 2 of 3")
    expect(pupil.locator('[data-cell="a1"]')).to_be_visible()

    press(teacher, "Leave the projector view")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Results (CSV)").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[1][:2]) == (31, ["1", "Zosia"])


def test_the_host_skips_replaces_locks_removes_and_moves_on(server, device):
    host = device(SMALL_PHONE, "/rooms?code=cccccc")
    expect(host.get_by_label("Room code")).to_have_accessible_description(
        "There is no room with that code. Check it, or ask the host for a new one."
    )
    check_screen(host)
    code = make_room(host, "Mum", "match-icecream")
    Guest(None, code).invite(server.player(), "Dad")
    check_screen(host)
    gran = device(PHONE, f"/rooms/{code}")
    gran.get_by_label("Your name").fill("Gran")
    press(gran, "Just watch")
    expect(host.locator("#spectators")).to_contain_text("Gran")
    press(host, "Start")
    play_row(host, "1234")
    expect(gran.get_by_text("Dad is guessing…", exact=True).first).to_be_visible()

    server.clock.advance(30)
    expect(host.locator("#strip-news")).to_have_text("Dad is away.")
    press(host, "Skip")
    press(host, "Next code")
    press(host, "Players")
    host.get_by_label("Lock the room").check()
    row_of(host, "Dad").click()
    check_screen(host)
    host.get_by_role("dialog").get_by_role("button", name="Gran").click()
    expect(gran.locator("#strip-news")).to_have_text("Your turn!")
    play_row(gran, "4321")
    expect(host.locator("#subline")).to_have_text("Your turn!")

    # A projector does not show the table of somebody who sits at it.
    host.evaluate("location.hash = '#projector'")
    expect(host.locator("#to-table")).to_be_hidden()
    press(host, "Leave the projector view")

    press(host, "End the match")
    press(host, "End it")
    host.get_by_role("link", name="Another game").click()
    host.locator('[value="race-fields"]').check()
    press(host, "Play this")
    expect(gran).to_have_title(f"Room {code} · Connect the Fields · Parlour")
    row_of(host, "Gran").click()
    press(host, "Remove")
    expect(gran.get_by_role("heading", name="The host has removed you")).to_be_visible()
    gran.goto("/")
    gran.context.clear_cookies()
    gran.goto(f"/rooms/{code}")
    gran.get_by_label("Your name").fill("Gran")
    press(gran, "Join")
    expect(gran.locator("#refusal")).to_contain_text("This room is locked")
    press(gran, "Just watch")
    press(host, "Close the room")
    host.get_by_role("dialog").get_by_role("button", name="Close the room").click()
    expect(gran.get_by_role("heading", name="This room is closed.")).to_be_visible()


def test_a_room_works_where_sockets_are_blocked(server, visit):
    host = Guest.host(server.player(), "race")
    page = visit(PHONE)
    page.route_web_socket("**/live", lambda blocked: blocked.close())
    page.goto(f"/rooms/{host.code}")
    come_in(page, "Anna")
    host.start()
    play_row(page, server.setup_of(host.game())["codes"][0])
    expect(page.get_by_text("The code is shown once all have finished.")).to_be_visible()
    host.move(give_up=True)
    expect(page.get_by_role("heading", name="Anna wins!")).to_be_visible()
    press(page, "See the board")
    expect(page.get_by_role("button", name="Review")).to_be_visible()


WALL = """() => {
  const names = [...document.querySelectorAll("#roster bdi")];
  const { scrollWidth, scrollHeight } = document.documentElement;
  return {
    size: [scrollWidth, scrollHeight],
    bottom: document.querySelector("#roster > :last-child").getBoundingClientRect().bottom,
    letters: Math.min(...names.map((name) => parseFloat(getComputedStyle(name).fontSize))),
  };
}"""


def test_a_round_fills_the_projector_with_few_racers_or_many(server, visit):
    server.clock.stop_at(server.clock())
    host, page = Guest.host(server.player(), "race", "fields", plays=False), visit(DESKTOP)
    anna = host.invite(server.player(), "Anna")
    host.invite(server.player(), "Ben")
    host.start()
    anna.solve(server, anna.game())
    room = host.room()

    # The page gets a crowd with no 200 devices: its socket tells of Ben's like, and of absentees.
    sockets = []
    page.route_web_socket("**/live", lambda socket: sockets.append(socket))
    page.goto(f"/rooms/{host.code}#projector")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"Time left(3:00|2:\d\d)"))
    expect(page.get_by_role("list", name="In the lead")).to_contain_text("Anna")
    expect(page.locator("#roster .points:visible")).to_have_count(0)
    first, ben = room["players"]
    away = [ben | {"number": 500 + n, "here": False, "round": None} for n in range(5)]
    for racers, least_letters in ((3, 1 / 16), (30, 1 / 22), (200, 1 / 48)):
        players = [first, *(ben | {"number": 3 + n} for n in range(racers - 1)), *away]
        sockets[-1].send(json.dumps({**room, "type": "room", "players": players}))
        expect(page.locator("#subline")).to_have_text(f"Finished: 1 of {racers}")
        expect(page.locator("#roster > li")).to_have_count(racers)
        for width, height in ((1280, 720), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(SETTLE)
            wall = page.evaluate(WALL)
            assert wall["size"] == [width, height]
            assert 0.95 * height < wall["bottom"] <= height
            assert wall["letters"] >= least_letters * height
            expect(page.locator(".qr")).to_be_in_viewport(ratio=1)


def test_a_class_of_32_fits_an_old_projector_and_its_results_last(server, visit):
    teacher = visit({"viewport": {"width": 1024, "height": 768}}, reduced_motion="reduce")
    teacher.goto("/rooms")
    teacher.get_by_label("I only watch").check()
    teacher.locator("#race-icecream").get_by_role("radio", name="1", exact=True).check()
    code = make_room(teacher, "Ms Ozola", "race-icecream")
    pupils = [Guest(None, code).invite(server.player(), f"Pupil {n}") for n in range(32)]
    press(teacher, "Projector view")
    last = teacher.locator("#roster > li").nth(31)
    expect(last).to_be_in_viewport(ratio=1)

    # The round starts, but the answer is lost.
    teacher.route("**/start", lambda route: route.fetch() and route.abort(), times=1)
    with teacher.expect_request("**/start"):
        press(teacher, "Start")
    expect(teacher.locator("#headline")).to_have_text("The race is on")
    press(teacher, "Try again")
    expect(last).to_be_in_viewport(ratio=1)

    winner = pupils[0]
    for pupil, misses in zip(pupils, (0, 1, 1, 1, 2), strict=False):
        for _ in range(misses):
            pupil.move(guess="1111")
        pupil.solve(server, pupil.game())
    press(teacher, "End the round")
    press(teacher, "End it")
    expect(teacher.locator("#headline")).to_have_text("Pupil 0 wins!")
    winner.do("DELETE", "/players/2")
    expect(teacher.locator("#roster-title")).to_have_text("32 players")
    expect(teacher.locator("#roster > li")).to_have_count(32)
    expect(teacher.locator("#podium bdi")).to_have_text([f"Pupil {n}" for n in range(4)])
    expect(teacher.locator("#podium .step b")).to_have_text(["1", "2"])
    expect(teacher.locator("#roster > li").first).to_contain_text("Pupil 0 has left")
    pupils[1].do("DELETE", "/players/3")
    expect(row_of(teacher, "Pupil 1")).to_contain_text("has left")
    row_of(teacher, "Pupil 1").click()
    press(teacher, "Remove")
    expect(teacher.locator("#podium .step b")).to_have_text(["1", "2"])
    expect(teacher.locator("#podium bdi")).to_have_text(["Pupil 0", "Pupil 2", "Pupil 3"])

    press(teacher, "Play again")
    expect(teacher.locator("#headline")).to_have_text("The race is on")
    teacher.goto("/rooms")
    teacher.get_by_role("link", name=f"Race {code}").click()
    teacher.get_by_text("Game 1").click()
    expect(teacher.locator("#earlier tbody tr").first).to_have_text("1Pupil 07")
    check_screen(teacher)


def test_a_double_tap_skips_one_turn_and_a_lost_start_can_be_sent_again(server, device):
    host = device(PHONE, "/rooms")
    code = make_room(host, "Mum", "match-icecream")
    dad = Guest(None, code).invite(server.player(), "Dad")
    host.route("**/start", lambda route: route.abort(), times=1)
    press(host, "Start")
    press(host, "Try again")
    press(host, "Players")
    expect(host.locator(".shield")).to_have_count(0)
    skipped = expect(host.locator("#subline"))
    double_tap(host.locator("#skip"), between=lambda: skipped.to_contain_text("Dad"))
    assert dad.move(guess="1111")["turn"] == 2


def test_a_browser_that_blocks_cookies_is_told_so(server, visit):
    host, page = Guest.host(server.player(), "race"), visit(PHONE)
    devtools = page.context.new_cdp_session(page)
    devtools.send(
        "Fetch.enable", {"patterns": [{"urlPattern": "*cookies=check", "requestStage": "Response"}]}
    )

    def without_cookie(paused):
        page.context.clear_cookies()
        headers = [h for h in paused["responseHeaders"] if h["name"].lower() != "set-cookie"]
        answer = {"responseCode": paused["responseStatusCode"], "responseHeaders": headers}
        devtools.send("Fetch.fulfillRequest", {"requestId": paused["requestId"], **answer})

    devtools.on("Fetch.requestPaused", without_cookie)
    page.goto(f"/rooms/{host.code}")
    page.get_by_label("Your name").fill("Anna")
    for _ in range(3):
        with page.expect_response("**/join?cookies=sent"):
            press(page, "Join")
        expect(page.locator("#refusal")).to_contain_text("needs cookies")
    assert len(host.room()["players"]) == 1


def test_a_racer_practises_only_after_the_race_and_comes_back_as_herself(server, device):
    host = Guest.host(server.player(), "race", "fields", board=["AB"] * 6, rounds=2, plays=False)
    ada = come_in(device(SMALL_PHONE, f"/rooms/{host.code}"), "Ada")
    practise = ada.get_by_role("button", name="Practise from here")
    for offers in (0, 1):
        host.start()
        expect(ada.locator("#strip-news")).to_contain_text(f"Round {offers + 1} of 2")
        expect(ada.locator("#table [data-colour]").first).to_be_visible()
        host.do("POST", "/end")
        press(ada, "Results")
        press(ada, "See the board")
        press(ada, "Review")
        expect(ada.locator(".fields-review")).to_contain_text("could still be cleared")
        expect(practise).to_have_count(offers)
        if not offers:
            ada.keyboard.press("Escape")
    practise.click()
    ada.get_by_role("link", name=f"Room {host.code}").click()
    expect(ada.locator("#hall")).to_be_visible()

    ada.evaluate("path => fetch(path, {method: 'DELETE'}).then(() => {})", f"{host.path}/players/2")
    expect(ada.locator("#door")).to_contain_text("this player is Ada")
    expect(ada.get_by_label("Your name")).to_be_hidden()
    check_screen(ada)
    press(ada, "Join")
    expect(row_of(ada, "Ada")).to_be_visible()

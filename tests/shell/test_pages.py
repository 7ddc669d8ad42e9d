"""The pages around the games."""

import json
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from parlour import fields, icecream
from parlour.registry import FEATURES
from parlour.shell.assets import assets_of
from tests.support.browsing import (
    DESKTOP,
    PHONE,
    SMALL_PHONE,
    SPILLING,
    check_screen,
    game_id,
    on_both_hosts,
    open_game,
    open_played,
)
from tests.support.hands import press, share_link, type_row
from tests.support.releases import for_a_release, static_site_for_a_release


def crack_daily(page, server):
    page.goto("/")
    page.locator('[data-game="icecream"] .daily').click()
    page.wait_for_selector(".icecream")
    view = {"id": game_id(page)}
    type_row(page, "1111")
    type_row(page, server.setup_of(view)["codes"][0])
    return page.request.get(f"/api/games/{view['id']}").json()


@pytest.mark.parametrize("device", [PHONE, for_a_release(DESKTOP)], ids=["phone", "desktop"])
def test_every_page_passes_the_checks(visit, server, device):
    page = visit(device)
    crack_daily(page, server)
    for _ in range(2):
        open_game(page, "fields", level=1)
    assert page.request.put("/api/me/name", data={"name": "李明"}).ok
    for path, loaded in [
        ("/", ".played-game"),
        ("/statistics", '[data-game="icecream"] dl'),
        ("/leaderboards", "table"),
        ("/nowhere", "h1"),
    ]:
        page.goto(path)
        page.wait_for_selector(loaded)
        check_screen(page, always_axe=device is PHONE)
    page.goto("/icecream")
    for dialog in ("How to play", "Settings"):
        page.get_by_role("button", name=dialog).click()
        check_screen(page, always_axe=device is PHONE)
        page.keyboard.press("Escape")


@pytest.mark.parametrize("locale", [for_a_release("lv"), "pl"])
def test_long_words_and_names_fit_the_smallest_phone(visit, server, locale):
    page = visit(SMALL_PHONE, locale=locale, reduced_motion="reduce")
    crack_daily(page, server)
    assert page.request.put("/api/me/name", data={"name": "W" * 27}).ok
    spilling = page.evaluate(SPILLING)
    open_game(page, "icecream", level="easy")
    page.locator(".tools .button").first.click()
    page.wait_for_selector(".hint .button")
    spilling += page.evaluate(SPILLING)
    games = "/icecream /icecream/puzzles /icecream/companion /fields"
    for path in f"/ {games} /rooms /network /statistics /leaderboards".split():
        page.goto(path)
        spilling += page.evaluate(SPILLING)
    assert spilling == []
    points = page.locator("tr.mine .number").bounding_box()
    assert points["x"] + points["width"] <= SMALL_PHONE["viewport"]["width"]


def test_the_apis_reference_needs_no_other_host(page):
    page.goto("/api/docs")
    expect(page.get_by_role("heading", name="POST /api/games/{id}/moves")).to_be_visible()
    check_screen(page)


def test_the_daily_puzzle_follows_rigas_calendar_through_a_clock_change(visit, server):
    page = visit(timezone_id="Europe/Riga", permissions=["clipboard-read", "clipboard-write"])
    days = []
    # Half past midnight on both days, though only 23 hours lie between.
    for moment in (datetime(2027, 3, 27, 22, 30), datetime(2027, 3, 28, 21, 30)):
        server.clock.stop_at(moment.replace(tzinfo=UTC).timestamp())
        page.clock.set_fixed_time(server.clock())
        days.append(crack_daily(page, server)["day"])
    assert days == ["2027-03-28", "2027-03-29"]
    page.get_by_role("button", name="Challenge a friend").click()
    title, first, last, *_, dare, _ = share_link(page)
    assert dare == "A friend cracked it in 2. Can you?"
    assert (title, last) == ("🍦 Ice Cream Code 2027-03-29 Hard 2/10", "🟤🟤🟤🟤")
    assert first in ("🟤▫️▫️▫️", "▫️▫️▫️▫️")
    page.goto("/")
    expect(page.locator('[data-game="icecream"] .daily')).to_contain_text("2 days")
    expect(page.locator(".daily .done")).to_have_count(1)
    page.clock.set_fixed_time(server.clock() + 24 * 60 * 60)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".daily .done")).to_have_count(0)


def test_a_player_joins_the_leaderboard_moves_to_another_device_and_leaves(visit, server):
    old, new = visit(), visit(PHONE)
    crack_daily(old, server)
    old.goto("/leaderboards")
    old.get_by_label("Your name here").fill("<i>Łucja")
    old.keyboard.press("Enter")
    expect(old.locator("tr.mine td")).to_have_text(["1", "<i>Łucja", "8"])

    old.goto("/statistics")
    old.get_by_role("button", name="Play on another device").click()
    code = old.locator(".shown-key").inner_text()
    check_screen(old)
    new.goto("/statistics")
    new.get_by_role("button", name="Enter a key").click()
    new.get_by_label("Key from the other device").fill(code.lower())
    check_screen(new)
    new.keyboard.press("Enter")
    press(new, "Play as Bear here")
    new.get_by_role("link", name="My progress").click()
    expect(new.locator("#history")).to_contain_text("8 points")

    with new.expect_download() as download:
        press(new, "Save to a file")
    assert json.loads(download.value.path().read_text())["name"] == "<i>Łucja"
    new.get_by_role("button", name="Delete my data").click()
    new.get_by_role("button", name="Delete", exact=True).click()
    expect(new.get_by_text("Nothing played yet.")).to_have_count(2)
    assert old.request.get("/api/me/games").json() == []


COUNT_NOTES = """
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...times) { notes++; start.apply(this, times); };
"""


@static_site_for_a_release
def test_preferences_are_kept_and_mute_silences(page):
    page.add_init_script(COUNT_NOTES)
    open_game(page, "icecream", level="hard")
    page.locator(".tub").first.click()
    assert page.evaluate("notes") == 1
    expect(page.locator(".tub .emblem").first).to_be_visible()
    page.get_by_label("Mute").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Dark").check()
    page.get_by_label("Shapes").uncheck()
    page.reload()
    page.locator(".tub").first.click()
    assert page.evaluate("[notes, document.documentElement.dataset.theme]") == [0, "dark"]
    expect(page.locator(".tub .emblem").first).to_be_hidden()


@on_both_hosts
def test_a_game_can_be_played_where_storage_is_blocked(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    open_game(page, "icecream", level="hard")
    type_row(page, "1111")
    expect(page.locator(".note")).to_contain_text("Now try another row")


def test_sound_returns_after_an_interruption(page):
    page.add_init_script("""
      Object.defineProperty(BaseAudioContext.prototype, "state", { value: "interrupted" });
      AudioContext.prototype.resume = async () => { window.resumed = true; };
    """)
    open_game(page, "icecream", level="hard")
    page.locator(".tub").first.click()
    assert page.evaluate("window.resumed")


def test_safari_is_told_too_what_cannot_be_selected():
    for sheet in (file for file in assets_of(FEATURES).files.values() if file.suffix == ".css"):
        rules = sheet.read_text("utf-8")
        assert rules.count(" user-select:") == rules.count("-webkit-user-select:"), sheet


@static_site_for_a_release
def test_a_run_left_between_boards_can_be_ended_from_the_list_of_games(phone):
    open_played(phone, "fields", [{"path": path} for path in fields.journey(1).solution], level=1)
    expect(phone.get_by_role("heading", name="Board cleared!")).to_be_visible()
    phone.get_by_role("link", name="Home", exact=True).click()
    phone.get_by_role("link", name="My progress").click()
    press(phone, "End this game")
    check_screen(phone)
    press(phone, "End it")
    phone.wait_for_selector("#table > *")
    phone.goto("/statistics/")
    expect(phone.locator("#history")).to_contain_text("points")
    phone.get_by_role("link", name="Replay").click()
    phone.wait_for_selector(".replay")


def test_the_home_page_offers_the_game_that_was_played_last(page):
    older = open_game(page, "icecream")
    open_game(page, "icecream", puzzle=1)
    page.goto(f"/games/{older['id']}")
    page.goto("/")
    expect(page.locator('[data-game="icecream"] .standing')).to_contain_text("Easy")
    expect(page.locator("#unfinished")).to_contain_text("Puzzle 1")


def test_the_history_gives_a_puzzle_its_stars(page):
    code = page.request.post("/api/games", data={"game": "icecream", "puzzle": 1}).json()
    guess = {"turn": 0, "guess": icecream.ladder()[0].code}
    assert page.request.post(f"/api/games/{code['id']}/moves", data=guess).ok
    board = page.request.post("/api/games", data={"game": "fields", "puzzle": 1}).json()
    for turn, path in enumerate(fields.ladder()[0].solution):
        move = {"turn": turn, "path": path}
        assert page.request.post(f"/api/games/{board['id']}/moves", data=move).ok
    page.goto("/statistics/")
    expect(page.locator("#history").get_by_role("img", name="3 stars")).to_have_count(2)
    expect(page.locator("#history")).not_to_contain_text("points")
    expect(page.locator('dt:text-is("Stars") + dd')).to_have_text(["3", "3"])


def test_a_host_who_only_watches_finds_their_room_from_the_home_page(page):
    plan = {"kind": "race", "game": "fields", "name": "Miss", "plays": False}
    code = page.request.post("/api/rooms", data=plan).json()["code"]
    page.goto("/")
    page.get_by_role("link", name=code).click()
    expect(page.locator("#headline")).to_have_text("Invite your players")

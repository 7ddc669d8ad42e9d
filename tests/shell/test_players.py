"""What the home page offers a player, profiles on one device, and progress in a file."""

from datetime import date

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    PHONE,
    SMALL_PHONE,
    check_screen,
    game_id,
    on_both_hosts,
    open_game,
)
from tests.support.hands import press, type_row
from tests.support.releases import static_site_for_a_release


def be(page, *choices):
    page.goto("/")
    page.get_by_role("button", name="Change player").click()
    for choice in choices:
        check_screen(page)
        press(page, choice)
    expect(page.get_by_role("button", name=f"{choices[-1]} is playing")).to_be_visible()


def play_a_row(page):
    open_game(page, "icecream", level="hard")
    type_row(page, "1111")


@static_site_for_a_release
@pytest.mark.parametrize("game", ["icecream", "fields"])
def test_a_newcomers_play_starts_a_game_and_then_continues_it(phone, game):
    card = phone.locator(f'section[data-game="{game}"]')
    phone.goto("/")
    card.get_by_role("link", name="Play").tap()
    phone.wait_for_selector("#table > *")
    first = game_id(phone)
    # The first puzzle of the Fields opens the lesson, a moment later.
    expect(phone.get_by_role("dialog")).to_have_count(int(game == "fields"))
    phone.keyboard.press("Escape")
    phone.get_by_role("link", name="Home", exact=True).tap()
    expect(card.get_by_role("link", name="Continue")).to_be_visible()
    check_screen(phone)
    card.get_by_role("link", name="Continue").tap()
    phone.wait_for_selector("#table > *")
    assert game_id(phone) == first


@on_both_hosts
def test_each_profile_has_its_own_games_and_lessons(phone):
    play_a_row(phone)
    type_row(phone, "2222")
    be(phone, "New player", "Frog")
    phone.goto("/statistics/")
    expect(phone.get_by_text("Nothing played yet.")).to_have_count(2)
    open_game(phone, "icecream", level="hard")
    expect(phone.locator(".note")).to_be_visible()
    phone.keyboard.type("12")

    game = phone.url
    be(phone, "My name and picture", "Owl")
    phone.goto(game)
    expect(phone.locator('.slot[data-digit="2"]')).to_be_visible()

    phone.goto("/statistics/")
    press(phone, "Delete my data")
    press(phone, "Delete")
    expect(phone.get_by_role("button", name="Bear is playing")).to_be_visible()
    phone.get_by_role("link", name="Continue").click()
    expect(phone.locator("li.played")).to_have_count(2)
    expect(phone.locator(".note")).to_be_hidden()


@on_both_hosts
def test_another_tab_leaves_the_game_of_a_player_who_has_gone(page):
    play_a_row(page)
    other = page.new_tab()
    other.goto(page.url)
    other.wait_for_selector("li.played")
    be(page, "New player", "Cat")
    expect(other.get_by_role("button", name="Cat is playing")).to_be_visible()


@on_both_hosts
def test_progress_is_saved_to_a_file_and_loaded_elsewhere_once(visit, tmp_path):
    old, new = visit(), visit(PHONE)
    play_a_row(old)
    old.goto("/statistics/")
    press(old, "End this game")
    press(old, "End it")
    old.wait_for_selector(".outcome")
    old.goto("/statistics/")
    with old.expect_download() as download:
        press(old, "Save to a file")
    saved = tmp_path / download.value.suggested_filename
    assert saved.name == f"parlour-{date.today()}.json"
    download.value.save_as(saved)
    press(old, "Delete my data")
    expect(old.get_by_role("dialog")).to_contain_text("1 game, with its stars")
    press(old, "Delete")
    expect(old.get_by_text("Nothing played yet.")).to_have_count(2)

    new.goto("/statistics/")
    damaged = {"name": "a.json", "mimeType": "application/json", "buffer": saved.read_bytes()[:99]}
    new.locator("#file").set_input_files(damaged)
    expect(new.locator("#file-problem")).to_contain_text("damaged")
    for news in ("1 game was added.", "1 was here already."):
        new.locator("#file").set_input_files(saved)
        expect(new.get_by_role("dialog")).to_contain_text("Bear (1 game)")
        press(new, "Load")
        expect(new.get_by_role("dialog")).to_contain_text(news)
        press(new, "Close")
        expect(new.locator("#history li")).to_have_count(1)


def test_a_key_brings_a_player_to_a_siblings_device_until_it_is_signed_out(visit):
    ola, tablet = visit(SMALL_PHONE), visit()
    for device in (ola, tablet):
        play_a_row(device)
    ola.get_by_role("button", name="Bear is playing").click()
    press(ola, "My name and picture")
    ola.get_by_label("Name, if you like").fill("<b>Elizabete Bērziņa")
    press(ola, "Owl")
    expect(ola.locator("#profiles")).to_have_text("<b>Elizabete Bērziņa")
    game = ola.url
    ola.goto("/statistics/")
    press(ola, "Play on another device")
    key = ola.locator(".shown-key").inner_text().replace(" ", "")
    check_screen(ola)

    tablet.goto(f"/statistics/#key={key}")
    press(tablet, "We are the same person")
    expect(
        tablet.get_by_text("Bear (1 game) here and <b>Elizabete Bērziņa (1 game)")
    ).to_be_visible()
    press(tablet, "Cancel")
    press(tablet, "Play as <b>Elizabete Bērziņa here")
    expect(tablet.locator("#profiles")).to_have_text("<b>Elizabete Bērziņa")
    tablet.goto(game)
    expect(tablet.locator("li.played")).to_have_count(1)
    tablet.goto("/statistics/")
    press(tablet, "Delete my data")
    expect(tablet.get_by_role("heading", name="Delete <b>Elizabete Bērziņa?")).to_be_visible()

    ola.reload()
    ola.locator("#devices li", has_text="Last seen").get_by_role("button").click()
    ola.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(ola.locator("#devices")).to_be_hidden()
    # The question was about her, and must not now be carried out on her brother.
    press(tablet, "Delete")
    expect(
        tablet.get_by_text("<b>Elizabete Bērziņa has been signed out of this device.")
    ).to_be_visible()
    expect(tablet.locator("#history li")).to_have_count(1)
    expect(tablet.get_by_role("button", name="Bear is playing")).to_be_visible()

"""What the home page offers a player, profiles on one device, and progress in a file."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import check_screen, game_id, on_both_hosts, open_game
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
    phone.keyboard.press("Escape")
    phone.get_by_role("link", name="Home").tap()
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
    be(phone, "Change my picture", "Owl")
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
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("li.played")
    be(page, "New player", "Cat")
    expect(other.get_by_role("button", name="Cat is playing")).to_be_visible()


@on_both_hosts
def test_progress_is_saved_to_a_file_and_loaded_elsewhere_once(visit, tmp_path):
    old, new = visit(), visit()
    play_a_row(old)
    old.goto("/statistics/")
    press(old, "End this game")
    press(old, "End it")
    old.wait_for_selector(".outcome")
    old.goto("/statistics/")
    with old.expect_download() as download:
        press(old, "Save to a file")
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    press(old, "Delete my data")
    press(old, "Delete")
    expect(old.get_by_text("Nothing played yet.")).to_have_count(2)

    new.goto("/statistics/")
    damaged = {"name": "a.json", "mimeType": "application/json", "buffer": saved.read_bytes()[:99]}
    new.locator("#file").set_input_files(damaged)
    expect(new.locator("#file-problem")).to_contain_text("damaged")
    for news in ("1 game was added.", "1 was here already."):
        new.locator("#file").set_input_files(saved)
        expect(new.get_by_role("dialog")).to_contain_text(news)
        press(new, "Close")
        expect(new.locator("#history li")).to_have_count(1)

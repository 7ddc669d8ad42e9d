"""Reading aloud. The tests' Chromium has no voices, so the page is given a stand-in."""

from playwright.sync_api import expect

from tests.support.browsing import SMALL_PHONE, check_screen, open_game
from tests.support.hands import press
from tests.support.releases import static_site_for_a_release

STAND_IN = """
const speech = Object.assign(new EventTarget(), {
  voices: JSON.parse(sessionStorage.voices ?? "[]"),
  saying: null,
  getVoices: () => speech.voices,
  speak: (words) => { speech.saying = words; },
  cancel: () => { speech.saying = null; },
});
Object.defineProperty(window, "speechSynthesis", { value: speech });
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
"""
INSTALL = """async (voices) => {
  sessionStorage.voices = JSON.stringify(speechSynthesis.voices = voices);
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
}"""
ONLINE = {"name": "online", "lang": "en-GB", "localService": False, "default": True}
POLISH = {"name": "polish", "lang": "pl-PL", "localService": True}
LOCAL = {"name": "local", "lang": "en_US", "localService": True}


def saying(page):
    return page.evaluate("speechSynthesis.saying")


def heard(page, within):
    page.locator(within).get_by_role("button", name="Read aloud").click()
    assert saying(page)["voice"] == LOCAL
    check_screen(page)
    return saying(page)["text"]


@static_site_for_a_release
def test_a_local_voice_of_the_language_reads_until_the_words_go(visit, server):
    page = visit(SMALL_PHONE)
    page.add_init_script(STAND_IN)
    open_game(page, "icecream", level="junior")
    button = page.get_by_role("button", name="Read aloud")
    expect(page.locator(".note")).to_be_visible()
    expect(button).to_have_count(0)
    page.evaluate(INSTALL, [ONLINE, POLISH, LOCAL])
    assert heard(page, ".note").startswith("A secret code is under the cover.")
    button.click()
    assert saying(page) is None
    button.click()
    page.keyboard.type("123")
    expect(page.locator(".note")).to_contain_text("press Check")
    assert saying(page) is None
    button.click()
    page.evaluate("speechSynthesis.saying.onend()")
    expect(button).to_have_attribute("aria-pressed", "false")
    page.evaluate(INSTALL, [ONLINE, POLISH])
    expect(button).to_have_count(0)

    page.evaluate(INSTALL, [ONLINE, LOCAL])
    press(page, "Give up")
    page.get_by_role("dialog").locator(".primary").click()
    assert heard(page, ".outcome").startswith(page.locator(".outcome h2").text_content())
    page.get_by_role("link", name="Home", exact=True).click()
    expect(page.locator(".outcome")).to_have_count(0)
    assert saying(page) is None


def test_connect_the_fields_reads_its_lesson_idea_hint_and_ending(visit):
    page = visit(SMALL_PHONE)
    page.add_init_script(STAND_IN)
    page.goto("/fields/")
    page.evaluate(INSTALL, [LOCAL])
    open_game(page, "fields", puzzle=37)
    assert heard(page, ".lesson").strip() == "Draw a line through the four hearts."
    press(page, "Skip")
    assert heard(page, ".idea") == page.locator(".idea .lesson-words").text_content()
    page.keyboard.press("Escape")
    expect(page.locator(".idea")).to_have_count(0)
    assert saying(page) is None
    press(page, "Hint")
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)
    assert heard(page, ".prompt") == page.locator(".advice").text_content()
    press(page, "Give up")
    page.get_by_role("dialog").locator(".primary").click()
    assert heard(page, ".ending") == "The game has ended"

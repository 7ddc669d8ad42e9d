"""Parlour under a path of a school's site, through a real nginx; and in another site's frame."""

import io
from contextlib import closing, contextmanager

import pytest
import segno
from playwright.sync_api import expect

from tests.support.browsing import DESKTOP, PHONE, Visits
from tests.support.hands import press, skip_lessons, type_row
from tests.support.nginx import PROXIES, behind_nginx
from tests.support.releases import for_a_release

PLATFORM = """location = /platform {
    default_type text/html;
    return 200 '<iframe width=900 height=700 src="https://parlour.test:$server_port/parlour/icecream/">';
}"""
# As a browser that blocks third-party cookies does. Chromium's headless shell does not.
DENY_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  const get = () => { throw new DOMException("Access is denied", "SecurityError"); };
  if (window !== top) Object.defineProperty(window, name, { get });
}"""


@contextmanager
def devices(browser, server):
    """Any request that leaves the site's path is a fault."""
    root = server.settings.site.public_url

    def check(request):
        if f"{request.url}/".split("/")[3] not in ("parlour", "platform", "favicon.ico"):
            visits.faults.append(request.url)

    def open_device(kind):
        page = visits.open(kind, ignore_https_errors=True, reduced_motion="reduce")
        page.on("request", check)
        skip_lessons(page)
        return page

    with closing(Visits(browser, root)) as visits:
        yield open_device
    assert visits.faults == []


@pytest.mark.parametrize("proxy", [for_a_release("keeps the path"), "strips the path and Host"])
def test_a_game_and_a_room_work_under_a_path(browser, tmp_path, proxy):
    with behind_nginx(tmp_path, PROXIES[proxy]) as server, devices(browser, server) as device:
        root, host = server.settings.site.public_url, device(DESKTOP)
        host.goto(root)
        expect(host).to_have_url(f"{root}/")
        host.goto(f"{root}/icecream")
        press(host, "Play")
        expect(host.locator("#table .controls")).to_be_visible()
        type_row(host, "1111")
        host.reload()
        expect(host.locator("li.played")).to_have_count(1)
        assert [cookie["path"] for cookie in host.context.cookies()] == ["/parlour"]

        host.goto(f"{root}/rooms")
        host.get_by_label("Your name").fill("Ada")
        press(host, "Make the room")
        expect(host.locator("#roster bdi")).to_have_text(["Ada"])
        link, qr = host.locator("[data-link]").first.get_attribute("data-link"), io.BytesIO()
        assert link.startswith(host.url)
        assert link.startswith(f"{root}/rooms/")
        segno.make_qr(link, error="m").save(qr, "svg", light="#fff", omitsize=True)
        shown = host.locator(".qr").first.evaluate("qr => fetch(qr.src).then((got) => got.text())")
        assert shown.encode() == qr.getvalue()

        pupil = device(PHONE)
        pupil.goto(link)
        pupil.get_by_label("Your name").fill("Bo")
        pupil.keyboard.press("Enter")
        # Only the socket can tell the host.
        expect(host.locator("#roster bdi")).to_have_text(["Ada", "Bo"])


def test_a_pupil_plays_in_the_frame_of_a_named_site(browser, tmp_path):
    named = {"more": PLATFORM, "framed_by": "https://127.0.0.1:{port}"}
    with behind_nginx(tmp_path, **named) as server, devices(browser, server) as device:
        page = device(DESKTOP)
        page.add_init_script(DENY_STORAGE)
        page.goto(f"{server.proxy_url}/platform")
        frame = page.frame_locator("iframe")
        press(frame, "Play")
        expect(frame.locator("#table .controls")).to_be_visible()
        page.keyboard.type("1111")
        page.keyboard.press("Enter")
        expect(frame.locator("li.played")).to_have_count(1)

        # Outside the frame it is another player.
        page.goto(server.settings.site.public_url)
        assert page.evaluate("fetch('api/me/games').then((got) => got.json())") == []


def test_no_other_site_may_frame_it(browser, tmp_path):
    named = {"more": PLATFORM, "framed_by": "https://moodle.example"}
    with (
        behind_nginx(tmp_path, **named) as server,
        browser.new_context(ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        with page.expect_console_message(lambda said: "frame-ancestors" in said.text):
            page.goto(f"{server.proxy_url}/platform")

"""A new game needs its folder and its line among the features, and nothing else."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from parlour.hosts.offline.builder.folder import SiteFolder
from parlour.hosts.offline.builder.site import site_files
from tests.support.browsing import Visits
from tests.support.contract import WITH_NIM
from tests.support.hands import press
from tests.support.releases import for_a_release
from tests.support.servers import Server
from tests.support.sites import FileServer


def static_site(folder):
    SiteFolder(folder).write(site_files("any", features=WITH_NIM), "any")
    return FileServer(folder)


@pytest.mark.parametrize(
    "hosted", [lambda folder: Server(folder, WITH_NIM), for_a_release(static_site)]
)
def test_the_third_game_is_played_from_the_home_page(browser, tmp_path, hosted):
    with ExitStack() as stack:
        url = stack.enter_context(hosted(tmp_path / "site")).url
        visits = stack.enter_context(closing(Visits(browser, url)))
        page = visits.open(service_workers="block")
        page.goto(f"{url}/")
        page.locator('[data-game="nim"] .play').click()
        press(page, "Play")
        left = int(page.locator(".wafers").inner_text().split()[0])
        while left:
            press(page, f"Take {min(left, 3)}")
            left -= min(left, 3)
            expect(page.locator(".wafers")).to_have_text(f"{left} left")
        page.get_by_role("link", name="Home", exact=True).click()
        page.get_by_role("link", name="My progress").click()
        expect(page.locator('[data-game="nim"] dd')).to_have_text("1")
    assert visits.faults == []

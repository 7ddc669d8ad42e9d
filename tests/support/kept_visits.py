"""Devices that are wiped after a test and used again, with Parlour still open in their tab.

Loading a document is a third of a browser test's work, and on the static site it starts Python.
So `goto` mostly follows an address as Parlour follows its own links. `reload` always loads anew.
"""

from contextlib import suppress
from functools import cached_property
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import Error, Page

from tests.support.browsing import DESKTOP, PatientPage, Visits

# What these do to a tab cannot be undone, so a test that uses one is the last in its tab.
LASTING = {"clock", "context", "on", "once", "route_web_socket"}

# Runs a script with a way to import the shell's modules. Null where there is no such shell.
WITH_MODULES = """([root, given]) => {
  const { version, begun } = document.documentElement.dataset;
  const module = (name) => import(`${root}static/${version}/shell/web/${name}.js`);
  return begun === undefined ? null : (SCRIPT)(module, given);
}"""

GO = """async (module, [address, isAnother]) => {
  const [{ go }, { changePlayer }] = await Promise.all(["navigation", "whose-turn"].map(module));
  return (isAnother ? changePlayer : go)(address).then(() => true, () => false);
}"""

# Moves outlast their screen, and one that is still on its way must not reach the next test.
# False if the test has chosen a language, which is the document's for good.
LEAVE = """async (module) => {
  const [{ leaveScreen }, { Session }] = await Promise.all(["screen", "session"].map(module));
  const [{ close }, open] = [Session.prototype, []];
  Session.prototype.close = function () { open.push(this); close.call(this); };
  leaveScreen();
  Session.prototype.close = close;
  await Promise.all(open.map((session) => session.settled()));
  return navigator.language.startsWith(document.documentElement.lang);
}"""

# Notes are made as ever, but a tab that has played one would go on mixing silence all day.
HUSH = """window.AudioContext &&= class extends AudioContext {
  constructor() { super(); this.suspend(); }
  async resume() {}
}"""

FORGET = """() => {
  localStorage.clear();
  sessionStorage.clear();
  dispatchEvent(new Event("preference"));
}"""


class KeptPage(PatientPage):
    root = ""
    is_spent = False
    # Whether the document still takes the last test's player for its own.
    is_anothers = False

    def __getattribute__(self, name):
        if name in LASTING:
            self.is_spent = True
        return super().__getattribute__(name)

    @cached_property
    def alterations(self):
        """The test's scripts and routes. Each is undone by leaving it."""
        return []

    def add_init_script(self, script):
        self.alterations.append(super().add_init_script(script))

    def route(self, *given, **options):
        self.alterations.append(super().route(*given, **options))

    def goto(self, address, **options):
        address = urljoin(self.root, address)
        stays = address.startswith(self.root) and not options and self.keeps_document(address)
        is_anothers, self.is_anothers = self.is_anothers, False
        if not (stays and self.run(GO, [address, is_anothers])):
            super().goto(address, **options)

    def keeps_document(self, address):
        """Not for what no link of Parlour's does, nor in a test that watches or alters a page."""
        to, here = urlsplit(address), urlsplit(self.url)
        is_same = to.path == here.path and not self.is_anothers
        return not (self.is_spent or self.alterations or to.fragment or is_same)

    def run(self, script, given=None):
        return self.evaluate(WITH_MODULES.replace("SCRIPT", script), [self.root, given])


class KeptVisits(Visits):
    page_class = KeptPage
    # A document of the site's origin that is no page of Parlour's.
    blank = "healthz"

    def __init__(self, browser, url, *, hushed=True):
        super().__init__(browser, url)
        self._hushed = hushed
        self._idle, self._used = [], []

    def open(self, device=DESKTOP, *, reduced_motion=None, permissions=(), **options):
        kind = {"base_url": self.url, **device, **options}
        viewport = kind.pop("viewport")
        page = next((page for made, page in reversed(self._idle) if made == kind), None)
        if page:
            self._idle.remove((kind, page))
            page.set_viewport_size(viewport)
            self._forget(page)
        else:
            page = self._new(viewport=viewport, **kind)
        page.emulate_media(reduced_motion=reduced_motion)
        # With no motion, all that is left to hurry is the wait for the shield of `taps.js`.
        rate = 10 if reduced_motion == "reduce" else 1
        page.devtools.send("Animation.setPlaybackRate", {"playbackRate": rate})
        page.context.clear_permissions()
        if permissions:
            page.context.grant_permissions(permissions)
        page.is_spent = False
        self._used.append((kind, page))
        return page

    def end_test(self):
        used, self._used = self._used, []
        # The next test's first device is then this one's first, which has seen the most.
        for kind, page in reversed(used):
            if self._put_aside(page):
                self._idle.append((kind, page))
            else:
                self._replace(kind, page)

    def _new(self, **options):
        page = super().open(**options)
        page.root = f"{options['base_url']}/"
        if self._hushed:
            page.context.add_init_script(HUSH)
        Page.goto(page, page.root + self.blank)
        return page

    def _put_aside(self, page):
        """False if the tab is unfit for another test, or its test has closed it or its server."""
        with suppress(Error):
            if page.is_spent or not self._is_served(page):
                return False
            for other in page.context.pages[1:]:
                other.close()
            if page.alterations or not page.run(LEAVE):
                while page.alterations:
                    page.alterations.pop().close()
                Page.goto(page, page.root + self.blank)
            page.mouse.up()
            page.mouse.move(0, 0)
            page.devtools.send("Page.resetNavigationHistory")
            return True
        return False

    def _is_served(self, page):
        return page.url.startswith(page.root) and page.request.get("/healthz").ok

    def _replace(self, kind, page):
        page.context.close()

    def _forget(self, page):
        page.context.clear_cookies()
        page.evaluate(FORGET)
        page.is_anothers = True

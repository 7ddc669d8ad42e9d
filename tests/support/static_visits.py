"""Runs a browser test that was written for a server on the static site, with its host stopped."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import Page

from tests.support import indexeddb
from tests.support.kept_visits import KeptPage, KeptVisits
from tests.support.sites import FileServer

# What the server's route would do, asked of the page's own Python.
REQUEST = """async (module, [method, path, body]) => {
  const [{ call }, { OPERATIONS }] = await Promise.all([module("call"), module("operations")]);
  const url = new URL(path, location.href);
  for (const [name, { route, spread }] of Object.entries(OPERATIONS)) {
    const pattern = route.replace(" ", " /api/").replace(/\\{(\\w+)\\}/g, "(?<$1>[^/]+)");
    const found = new RegExp(`^${pattern}$`).exec(`${method} ${url.pathname}`);
    if (!found) continue;
    const { game, players, turn, ...beside } = body;
    const shaped = spread ? { game, players, turn, [spread]: beside } : body;
    return call(name, { ...shaped, ...found.groups }, { once: true, outlasts: true }).then(
      (answer) => [name === "start" ? 201 : 200, answer],
      ({ status, message }) => [status, { detail: message }]);
  }
}"""

SETUP = """async (module, id) => {
  const { transact } = await module("../../hosts/offline/web/database");
  return (await transact("readonly", ({ games }) => games.get(id))).answer.setup;
}"""

# As the site does once Python has started, but without that start.
KEEP_OFFLINE = """async () => {
  const { installing: worker } = await navigator.serviceWorker.register("service-worker.js");
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => { worker.onstatechange = changed; });
  }
  return worker.state;
}"""


class Answer:
    def __init__(self, status, body):
        self.status, self.ok, self._body = status, status < 300, body

    def json(self):
        return self._body

    def text(self):
        return json.dumps(self._body)


class StaticPage(KeptPage):
    """Takes a server's addresses. Its Python lives on until a `reload`, or a new script."""

    @property
    def request(self):
        return self

    def get(self, path):
        return Answer(*self.ask(REQUEST, ["GET", path, {}]))

    def post(self, path, data=None):
        return Answer(*self.ask(REQUEST, ["POST", path, data or {}]))

    def ask(self, script, given):
        """As `run`, once there is a page."""
        if not self.run("() => true"):
            self.goto("/")
        return self.run(script, given)

    def add_init_script(self, script):
        Page.goto(self, self.root + StaticVisits.blank)
        super().add_init_script(script)

    def goto(self, address, **options):
        if game := re.fullmatch(r"/games/(\w+)(/replay)?", address):
            name = self.get(f"/api/games/{game[1]}").json()["game"]
            address = f"/{name}/{'replay' if game[2] else 'play'}/?id={game[1]}"
        if address.startswith("/"):
            _, _, path, query, _ = urlsplit(address)
            address = self.root + f"{path.strip('/')}/".lstrip("/") + (query and f"?{query}")
        super().goto(address, **options)

    def keeps_document(self, address):
        return True


class StaticVisits(KeptVisits):
    """Keeping the site offline is slow, so a device outlives even a tab that is spent."""

    page_class = StaticPage
    blank = "licences.txt"

    def __init__(self, browser, **options):
        self._host = FileServer()
        super().__init__(browser, self._host.url, **options)

    def setup_of(self, view):
        """As `Server.setup_of`, for a game of the first device."""
        return json.loads(self._used[0][1].ask(SETUP, view["id"]))

    def close(self):
        super().close()
        self._host.close()

    def _new(self, **options):
        self._host.start()
        page = super()._new(**options)
        assert page.evaluate(KEEP_OFFLINE) == "activated"
        self._host.stop()
        return page

    def _is_served(self, page):
        return page.url.startswith(page.root)

    def _replace(self, kind, spent):
        context = spent.context
        for page in context.pages:
            page.close()
        page = context.new_page()
        page.__class__, page.root = StaticPage, spent.root
        Page.goto(page, page.root + self.blank)
        self._idle.append((kind, page))

    def _forget(self, page):
        page.evaluate(indexeddb.DELETE, indexeddb.NAME)
        super()._forget(page)

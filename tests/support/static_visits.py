"""Runs a browser test that was written for a server on the static site, with its host stopped."""

import json
import re
from urllib.parse import urlsplit

from tests.support.browsing import DESKTOP, PatientPage, Visits
from tests.support.sites import FileServer

# One of the page's own modules.
MODULE = """(name) => import(document.querySelector('script[src$="/shell/web/frame.js"]')
  .getAttribute("src").replace(/^[./]*/, ROOT).replace("frame", name))"""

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


class StaticPage(PatientPage):
    """Takes a server's addresses. It starts Python again only for `reload`, as that is slow."""

    root = ""

    @property
    def request(self):
        return self

    def get(self, path):
        return Answer(*self.run(REQUEST, ["GET", path, {}]))

    def post(self, path, data=None):
        return Answer(*self.run(REQUEST, ["POST", path, data or {}]))

    def goto(self, address, **options):
        if game := re.fullmatch(r"/games/(\w+)(/replay)?", address):
            name = self.get(f"/api/games/{game[1]}").json()["game"]
            address = f"/{name}/{'replay' if game[2] else 'play'}/?id={game[1]}"
        if address.startswith("/"):
            _, _, path, query, _ = urlsplit(address)
            address = self.root + f"{path.strip('/')}/".lstrip("/") + (query and f"?{query}")
        if not self.url.startswith(self.root):
            return super().goto(address, **options)
        return self.run("async (module, to) => (await module('navigation')).go(to)", address)

    def run(self, script, given):
        if not self.url.startswith(self.root):
            super().goto(self.root)
        module = MODULE.replace("ROOT", json.dumps(self.root))
        return self.evaluate(f"given => ({script})({module}, given)", given)


class StaticVisits(Visits):
    """Keeping the site offline is slow, so a device that has it is wiped and used again."""

    def __init__(self, browser):
        self._host = FileServer()
        super().__init__(browser, self._host.url)
        self._idle, self._used = [], []

    def open(self, device=DESKTOP, reduced_motion=None, **options):
        kind = {**device, **options}
        context = next((context for made, context in self._idle if made == kind), None)
        if context:
            self._idle.remove((kind, context))
        else:
            context = self._keep_offline(super().open(device, **options))
        self._used.append((kind, context))
        page = context.new_page()
        page.emulate_media(reduced_motion=reduced_motion)
        page.__class__, page.root = StaticPage, f"{self.url}/"
        return page

    def setup_of(self, view):
        """As `Server.setup_of`, for a game of the first device."""
        return json.loads(self._used[0][1].pages[0].run(SETUP, view["id"]))

    def end_test(self):
        for _, context in self._used:
            self._wipe(context)
        self._idle, self._used = self._idle + self._used, []

    def close(self):
        super().close()
        self._host.close()

    def _keep_offline(self, page):
        self._host.start()
        page.goto(f"{self.url}/licences.txt")
        assert page.evaluate(KEEP_OFFLINE) == "activated"
        self._host.stop()
        page.close()
        return page.context

    def _wipe(self, context):
        for page in context.pages:
            page.close()
        blank = context.new_page()
        origin = f"http://{urlsplit(self.url).netloc}"
        kept = {"origin": origin, "storageTypes": "indexeddb,local_storage"}
        context.new_cdp_session(blank).send("Storage.clearDataForOrigin", kept)
        blank.close()

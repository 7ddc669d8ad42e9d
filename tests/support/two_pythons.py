"""One device on each host: CPython over SQLite, and the static site's Pyodide in Chromium."""

import json
import re
from base64 import b64decode, b64encode
from io import BytesIO
from math import isclose
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import openpyxl

from parlour.core import app
from parlour.core.play.players import Players, device_of
from parlour.core.play.runner import Inline
from parlour.hosts.server.storage.games import SqlGames
from parlour.hosts.server.storage.players import SqlPlayers
from parlour.hosts.server.storage.records import SqlRecords
from parlour.languages import to_json
from parlour.refusal import Refusal
from parlour.registry import FEATURES
from tests.support import indexeddb
from tests.support.devices import OPERATIONS
from tests.support.sites import DAILY_SEED, SUB_PATH

# Past 2038, when seconds no longer fit into 31 bits.
NOW, TODAY = 2_222_222_222, "2040-06-02"
SHARED = (
    "support/boards",
    "support/chance",
    "support/contract",
    "support/rules",
    "nim/feature",
    "nim/game",
)

SEND = """async ([operation, given, file]) => {
  const { version } = document.documentElement.dataset;
  const { send } = await import(`SUB_PATH/static/${version}/hosts/offline/web/transport.js`);
  if (file !== null) given.data = new Blob([Uint8Array.fromBase64(file)]);
  return send(operation, given, new AbortController().signal).then(
    async (answer) => answer instanceof Blob && operation !== "export"
      ? { file: (await answer.bytes()).toBase64() }
      : { json: answer instanceof Blob ? await answer.text() : JSON.stringify(answer) },
    ({ status, message }) => ({ json: JSON.stringify({ refused: status, detail: message }) }));
}""".replace("SUB_PATH", SUB_PATH)

# A site is told its features, and has no registry. The contract needs one, for the games.
REGISTRY = f"""from parlour.core.feature import load_features
FEATURES = load_features(*{[feature.package for feature in FEATURES if feature.game]})"""

INSTALL = """([sources, registry]) => {
  for (const name of ["support", "nim"]) pyodide.FS.mkdirTree(`/own/tests/${name}`);
  for (const [name, text] of sources) pyodide.FS.writeFile(`/own/tests/${name}.py`, text);
  pyodide.runPython("import json, sys; sys.path.append('/own')");
  pyodide.FS.writeFile("/own/registry.py", registry);
  pyodide.runPython("import parlour; parlour.__path__.append('/own')");
  pyodide.runPython("from tests.support import chance, contract");
}"""


class InPyodide:
    """The page's own worker, with the real store and the real second Python."""

    def __init__(self, page):
        self._page = page
        self.call("me", {})
        self._worker = page.workers[0]
        files = {name: Path(__file__).parents[1] / f"{name}.py" for name in SHARED}
        sources = [[name, file.read_text("utf-8")] for name, file in files.items()]
        self._worker.evaluate(INSTALL, [sources, REGISTRY])

    def evaluate(self, expression):
        """Python, which may use the modules `chance` and `contract`."""
        script = "(expression) => pyodide.runPython(`json.dumps(${expression})`)"
        return json.loads(self._worker.evaluate(script, expression))

    def wipe(self):
        self._page.evaluate(indexeddb.DELETE, indexeddb.NAME)

    def set_clock(self, now):
        self._worker.evaluate("(now) => { Date.now = () => now * 1000; }", now)

    def call(self, operation, given):
        plain = {name: value for name, value in given.items() if name != "data"}
        file = b64encode(given["data"]).decode() if "data" in given else None
        answer = self._page.evaluate(SEND, [operation, plain, file])
        return b64decode(answer["file"]) if "file" in answer else json.loads(answer["json"])


class InCPython:
    """It is its own `Caller`. Playwright has this thread's event loop, so `portal` lends one."""

    language = "en"

    def __init__(self, database, portal):
        async def seed():
            return DAILY_SEED.encode()

        stores = app.Stores(SqlGames(database), SqlPlayers(database), SqlRecords(database))
        self._app = app.App(FEATURES, stores, lambda: self._now, seed, Inline(), limited=False)
        parts = self._app.profiles, self._app.merging
        self._players, self._portal = Players(stores.players, *parts, lambda: self._now), portal
        # A browser's first profile has always been there.
        self.set_clock(0)
        _, self._token = portal.call(self._players.welcome)
        self.set_clock(NOW)

    async def known(self):
        found = await self._players.identify(self._token)
        return found and found.player

    player = known

    async def device(self):
        return device_of(self._token)

    async def leave(self):
        pass

    def set_clock(self, now):
        self._now = float(now)

    def call(self, operation, given):
        try:
            answer = self._portal.call(OPERATIONS[operation].perform, self._app, self, given)
        except Refusal as refusal:
            answer = {"refused": refusal.status, "detail": refusal.reason}
        return answer if isinstance(answer, bytes) else json.loads(to_json(answer, self.language))


class Both:
    """Makes each call on both hosts, and gives the answer once it has found them the same."""

    def __init__(self, cpython, pyodide):
        self._hosts = cpython, pyodide
        self._now = NOW

    def __call__(self, operation, **given):
        expected, got = self.apart(operation, **given)
        ours, theirs = _facts(expected), _facts(got)
        unlike = {
            path: pair
            for path in ours | theirs
            if not _alike(*(pair := (ours.get(path, "absent"), theirs.get(path, "absent"))))
        }
        assert not unlike, f"{operation} {given!r:.300}: {unlike!r:.1000}"
        return expected

    def apart(self, operation, **given):
        """Both answers, for a search that gets as far as its time allows."""
        return self.each(operation, [given, given])

    def each(self, operation, given):
        """With arguments of its own for each host."""
        self._now += 1
        for host in self._hosts:
            host.set_clock(self._now)
        return [host.call(operation, own) for host, own in zip(self._hosts, given, strict=True)]


def is_refusal(answer):
    return isinstance(answer, dict) and isinstance(answer.get("refused"), int)


def _alike(one, other):
    """Each Python has a library of mathematics of its own, and may round otherwise."""
    inexact = isinstance(one, float) and isinstance(other, int | float)
    return isclose(one, other, rel_tol=1e-9, abs_tol=1e-12) if inexact else one == other


def _facts(answer, path=""):
    """Each plain value by its path."""
    if isinstance(answer, bytes):
        answer = _opened(answer)
    if isinstance(answer, dict | list) and answer:
        parts = answer.items() if isinstance(answer, dict) else enumerate(answer)
        return {at: v for key, part in parts for at, v in _facts(part, f"{path}/{key}").items()}
    # An id may be made from the player's, which each host chooses for itself.
    is_id = path.endswith(("/id", "/game_id")) and re.fullmatch("[0-9a-f]{20}", str(answer))
    return {path: "an id" if is_id else answer}


def _opened(file):
    """A workbook's formulas and values, or the workbooks in a zip."""
    if not is_zipfile(BytesIO(file)):
        return file.decode()
    archive = ZipFile(BytesIO(file))
    if "xl/workbook.xml" not in archive.namelist():
        return {name: archive.read(name) for name in archive.namelist()}
    books = [openpyxl.load_workbook(BytesIO(file), True, data_only=only) for only in (False, True)]
    return [{sheet.title: list(map(list, sheet.values)) for sheet in book} for book in books]

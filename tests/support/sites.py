"""The static site, built once, and a host of plain files for it."""

import threading
from contextlib import suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil

from parlour.hosts.offline.builder.folder import SiteFolder
from parlour.hosts.offline.builder.site import site_files
from tests.support.ports import port_of, reserve_port
from tests.support.runs import shared_folder
from tools.programs import CHROMIUM

SUB_PATH = "/some/where"
DAILY_SEED = "the tests' own"
OFFLINE = 'html[data-offline="ready"]'


def build(folder, server=""):
    SiteFolder(folder).write(site_files(DAILY_SEED, server), DAILY_SEED)
    return folder


@cache
def built_site():
    """The folder of a site that no test changes. The first worker to need it builds it for all."""
    with shared_folder("site") as folder:
        return folder if (folder / "service-worker.js").exists() else build(folder)


class FileServer:
    """Python's own `http.server`, under a sub-path. `url` has no slash at its end."""

    def __init__(self, folder=None):
        self.folder = folder or built_site()
        # The paths of the files that were sent, from the site's root.
        self.sent = []
        # Says of a path whether to hang up halfway through it.
        self.breaks = lambda path: False
        self._reserved = reserve_port()
        self.port = port_of(self._reserved)
        self._server = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def start(self):
        self._server = _Server(("127.0.0.1", self.port), partial(_Handler, self))
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def close(self):
        self.stop()
        self._reserved.close()

    __enter__ = start

    def __exit__(self, *_):
        self.close()


class _Server(ThreadingHTTPServer):
    allow_reuse_port = True
    request_queue_size = 64

    def handle_error(self, request, client_address):
        """A browser hangs up when it likes."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *connection):
        self.host = host
        super().__init__(*connection, directory=host.folder)

    def send_head(self):
        if self.path.startswith(f"{SUB_PATH}/"):
            return super().send_head()
        return self.send_error(404)

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH))

    def copyfile(self, source, outputfile):
        path, content = self.path.removeprefix(f"{SUB_PATH}/").partition("?")[0], source.read()
        if self.host.breaks(path):
            content = content[: len(content) // 2]
        else:
            self.host.sent.append(path)
        outputfile.write(content)

    def log_message(self, *_):
        pass


def go_offline(page, host):
    """Keeps the site in the page's browser, and then stops its host."""
    page.goto(f"{host.url}/")
    page.wait_for_selector(OFFLINE, state="attached")
    host.stop()


CALL = """async ([operation, given]) => {
  const { version } = document.documentElement.dataset;
  const { call } = await import(`SUB_PATH/static/${version}/shell/web/call.js`);
  return call(operation, given, { once: true, outlasts: true }).then(
    async (answer) => (answer instanceof Blob ? answer.text() : answer),
    ({ status, message }) => ({ refused: status, detail: message }),
  );
}""".replace("SUB_PATH", SUB_PATH)


def call(page, operation, **given):
    """As the page's own scripts would. A refusal is `{"refused": status, "detail": words}`."""
    return page.evaluate(CALL, [operation, given])


def before_the_worker(page, script):
    """Runs the script in each Python's worker before it starts."""

    def changed(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=script + answer.text())

    page.route("**/hosts/offline/web/worker.js", changed)


def open_profile(playwright, folder, **options):
    """A browser that keeps its storage in that folder, so that it can be opened again."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=CHROMIUM.path(), locale="en-GB", **options
    )


def processes_of(folder):
    """The browser that `open_profile` started on that folder, with all its helpers."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={folder}" in process.cmdline():
                return [process, *process.children(recursive=True)]
    raise LookupError(f"No browser has {folder} open")

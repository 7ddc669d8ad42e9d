"""The site's pages. They hold no player's data, so each is rendered once a language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from parlour.core.game import AnyGame
from parlour.shell.markup import templates

Registry = Mapping[str, AnyGame]

# The templates of the pages that belong to no game, by path.
SHARED = {
    "": "shell/web/pages/home.html",
    "statistics/": "shell/web/pages/statistics.html",
    "network/": "network/web/page.html",
    "assignment/": "network/web/assignment/page.html",
    "lesson-plans/": "classroom/web/lesson-plans/page.html",
}


@dataclass(frozen=True)
class Host:
    """What the pages need to know of whatever serves them."""

    # The address at which other devices reach the site, with no slash at the end.
    public_url: str = ""
    # The script, under `static/`, that carries operations where there is no server.
    transport: str = ""
    # Where there is no server: the address of one that has rooms and leaderboards, if any.
    server: str = ""
    # Names one build of the static site.
    build: str = ""

    @property
    def served(self) -> bool:
        return not self.transport


@dataclass(frozen=True)
class Page:
    template: str
    context: Mapping[str, object] = field(default_factory=dict)


class Pages:
    def __init__(self, games: Registry, host: Host) -> None:
        self._games = games
        self._host = host
        # Each is a folder under the site's root: "", "network/", "icecream/puzzles/"…
        self.by_path = _list_pages(games, host)
        self._rendered = lru_cache(maxsize=256)(self._render_page)

    def html(self, path: str, code: str, root: str | None = None) -> str:
        """`root` is the way back to the site's root, if the page is not shown at its own path."""
        return self._rendered(path, code, root or root_from(path))

    def render(self, template: str, code: str, root: str, context: Mapping[str, object]) -> str:
        """For a page that depends on its request, such as an error's."""
        page = templates(code).get_template(template)
        return page.render(context, games=self._games, host=self._host, root=root)

    def _render_page(self, path: str, code: str, root: str) -> str:
        page = self.by_path[path]
        return self.render(page.template, code, root, page.context)


def root_from(path: str) -> str:
    """The relative address of the site's root, from a path under it."""
    return "../" * path.count("/") or "./"


def own_pages(game: AnyGame) -> dict[str, Page]:
    """A game's `start.html` is at its name, and each other of its templates one folder down."""
    pages = {"play/": "shell/web/pages/game.html", "replay/": "shell/web/pages/replay.html"}
    for template in templates("en").list_templates():
        folder, _, name = template.removesuffix(".html").partition("/")
        # Templates that start with an underscore are parts of pages.
        if folder == game.name and not name.startswith("_"):
            pages["" if name == "start" else f"{name}/"] = template
    return {f"{game.name}/{path}": Page(page, {"game": game}) for path, page in pages.items()}


def _list_pages(games: Registry, host: Host) -> dict[str, Page]:
    pages = {path: Page(template) for path, template in SHARED.items()}
    if host.served:
        pages["leaderboards/"] = Page("shell/web/pages/leaderboards.html")
    for game in games.values():
        pages |= own_pages(game)
    return pages

"""The site's pages. They hold no player's data, so each is rendered once a language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from parlour.core.feature import Feature, games_of
from parlour.core.game import AnyGame
from parlour.core.links.tokens import PAGE
from parlour.core.operation import Operation, Route
from parlour.shell.assets import Assets, assets_of, web_folder
from parlour.shell.markup import templates

SHARED = "shell/web/pages"


@dataclass(frozen=True)
class Hosting:
    """What the pages need to know of whatever serves them."""

    # The address at which other devices reach the site, with no slash at the end.
    public_url: str = ""
    # Where there is no server: the package whose `web/transport.js` carries the operations.
    package: str = ""
    # Where there is no server: the address of one that has rooms and leaderboards, if any.
    server: str = ""
    # Names one build of the static site.
    build: str = ""

    @property
    def served(self) -> bool:
        return not self.package

    @property
    def web(self) -> str:
        return self.package and web_folder(self.package)


@dataclass(frozen=True)
class Page:
    template: str
    context: Mapping[str, object] = field(default_factory=dict)


class Pages:
    def __init__(
        self, features: Sequence[Feature], operations: Mapping[str, Operation], hosting: Hosting
    ) -> None:
        self.assets = assets_of(features, hosting.package)
        # Each is a folder under the site's root, such as "" or "statistics/".
        self.by_path = list_pages(features, served=hosting.served)
        self._context = {
            **{name: value for each in features for name, value in each.constants.items()},
            "features": [feature.name for feature in features],
            "games": games_of(features),
            "hosting": hosting,
            "operations": {name: _for_scripts(each) for name, each in operations.items()},
        }
        self._rendered = lru_cache(maxsize=256)(self._render_page)

    def html(self, path: str, lang: str, root: str | None = None) -> str:
        """`root` is the way back to the site's root, if the page is not shown at its own path."""
        return self._rendered(path, lang, root or root_from(path))

    def render(self, template: str, lang: str, root: str, context: Mapping[str, object]) -> str:
        """For a page that depends on its request, such as an error's."""
        page = templates(self.assets, lang).get_template(template)
        return page.render(context, **self._context, root=root)

    def _render_page(self, path: str, lang: str, root: str) -> str:
        page = self.by_path[path]
        return self.render(page.template, lang, root, page.context)


def root_from(path: str) -> str:
    """The relative address of the site's root, from a path under it."""
    return "../" * path.count("/") or "./"


def list_pages(features: Sequence[Feature], *, served: bool) -> dict[str, Page]:
    pages = {"": Page(f"{SHARED}/home.html"), "statistics/": Page(f"{SHARED}/statistics.html")}
    if served:
        pages["leaderboards/"] = Page(f"{SHARED}/leaderboards.html")
    for feature in features:
        for path, name in feature.pages.items():
            template = f"{feature.name}/web/{name}"
            for game in games_of(features).values() if "{game}" in path else ():
                pages[path.format(game=game.name)] = Page(template, {"game": game})
            if "{game}" not in path:
                pages[path] = Page(template)
        if feature.game:
            pages |= _pages_of(feature.game, assets_of(features))
    return pages


def _pages_of(game: AnyGame, assets: Assets) -> dict[str, Page]:
    """A game's `start.html` is at its name, and each other of its templates one folder down."""
    shared = {"play/": "game", "replay/": "replay", PAGE: "link"}
    pages = {path: f"{SHARED}/{name}.html" for path, name in shared.items()}
    for name in assets.templates_in(game.name):
        # Templates that start with an underscore are parts of pages.
        if not name.startswith("_"):
            pages["" if name == "start" else f"{name}/"] = f"{game.name}/web/{name}.html"
    context = {"game": game, "compares": f"{game.name}/web/comparing.js" in assets.files}
    return {f"{game.name}/{path}": Page(page, context) for path, page in pages.items()}


def _for_scripts(operation: Operation) -> dict[str, object]:
    """An `Operation` of `call.js`. Every page carries them all, so what is usual is left out."""
    route = operation.route
    traits = {
        "route": route.address + ("?cookies=check" if route.checks_cookie else ""),
        "spread": route.spread,
        "repeats": route.repeats,
        "ticketed": "ticket" in operation.arguments,
        "seconds": route.seconds != Route.seconds and route.seconds,
        "file": bool(route.file),
    }
    return {name: value for name, value in traits.items() if value}

"""Pages as answers, in the visitor's language."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from parlour.hosts.server import visitor
from parlour.shell.pages import Hosting, Pages, root_from

# Each application's pages, kept for as long as it lives.
_MADE: WeakKeyDictionary[object, dict[Hosting, Pages]] = WeakKeyDictionary()


def page(request: HTTPConnection, path: str) -> HTMLResponse:
    return HTMLResponse(_pages(request).html(path, visitor.lang_of(request), _root(request)))


def render(
    request: HTTPConnection,
    template: str,
    context: Mapping[str, object] | None = None,
    status: int = 200,
) -> HTMLResponse:
    """For a page that depends on its request, such as an error's or a room's."""
    lang = visitor.lang_of(request)
    html = _pages(request).render(template, lang, _root(request), context or {})
    return HTMLResponse(html, status)


def _root(request: HTTPConnection) -> str:
    return root_from(request.scope["path"].removeprefix("/"))


def _pages(request: HTTPConnection) -> Pages:
    site = visitor.site(request)
    # A visitor who came by `localhost` must not share that address.
    guess = site.lan_url if visitor.shared_url(request) == site.lan_url else None
    hosting, made = Hosting(site.public_url or guess or ""), _MADE.setdefault(request.app, {})
    if hosting not in made:
        made[hosting] = Pages(
            visitor.services(request).app.features, visitor.operations(request), hosting
        )
    return made[hosting]

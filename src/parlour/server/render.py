"""Pages from templates, in the visitor's language."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from babel.numbers import format_decimal
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from parlour import languages, text
from parlour.pages import assets
from parlour.server import visitor
from parlour.server.answers import to_json


def render(
    request: HTTPConnection,
    template: str,
    context: Mapping[str, object] | None = None,
    status: int = 200,
) -> HTMLResponse:
    page = templates(visitor.language_code(request)).get_template(template)
    games = visitor.services(request).games.registry
    public_url = request.app.state.site.public_url
    return HTMLResponse(page.render(context or {}, games=games, public_url=public_url), status)


@cache
def templates(code: str) -> Environment:
    language = languages.language(code)

    def written(value: object) -> object:
        return format_decimal(value, locale=code) if type(value) is int else value

    def said(phrase: Callable[..., text.Text]) -> Callable[..., str]:
        def say(*words: object, **values: object) -> str:
            said = phrase(*words, **values)
            return replace(said, values={k: written(v) for k, v in said.values.items()}).say(
                language
            )

        return say

    def json_in_page(content: object) -> Markup:
        return Markup(to_json(content, code).replace("<", "\\u003c"))

    environment = Environment(
        loader=PackageLoader("parlour.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: value.say(language) if isinstance(value, text.Phrase) else value,
    )
    environment.filters.update(json=json_in_page, modules=assets.modules)
    environment.globals.update(
        t=said(text.t),
        tn=said(text.tn),
        tc=said(text.tc),
        lang=code,
        languages=languages.NAMES,
        static=assets.static,
        texts=lambda scripts: _texts(code, frozenset(scripts)),
    )
    return environment


@lru_cache(maxsize=256)
def _texts(code: str, scripts: frozenset[str]) -> dict[str, Any]:
    """The translations that these scripts use, for `static/texts.js`."""
    catalog = languages.catalog(code)
    # Which plural form a number takes; past 100, its last two digits decide.
    forms = "".join(str(catalog.form(n)) for n in range(200))
    return {"messages": catalog.used_by(scripts), "forms": forms}

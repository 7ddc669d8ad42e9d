"""The templates, and what they may use, in each language."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache

from babel.numbers import format_decimal
from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from parlour import languages
from parlour.core import text
from parlour.shell import assets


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
        return Markup(languages.to_json(content, code).replace("<", "\\u003c"))

    environment = Environment(
        loader=PackageLoader("parlour.shell"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: value.say(language) if isinstance(value, text.Phrase) else value,
    )
    environment.filters.update(json=json_in_page, modules=assets.modules, within=_within)
    environment.tests.update(shipped=assets.is_shipped)
    environment.globals.update(
        t=said(text.t),
        tn=said(text.tn),
        tc=said(text.tc),
        lang=code,
        languages=languages.NAMES,
        static=_static,
        version=assets.version(),
        texts=lambda scripts: _texts(code, frozenset(scripts)),
    )
    return environment


def _within(folders: Iterable[str], name: str) -> list[str]:
    return [f"{folder}/{name}" for folder in folders]


@pass_context
def _static(context: Context, path: str) -> str:
    return f"{context['root']}{assets.static(path)}"


@lru_cache(maxsize=256)
def _texts(code: str, scripts: frozenset[str]) -> dict[str, object]:
    """The translations that these scripts use, for `shell/web/texts.js`."""
    catalog = languages.catalog(code)
    # Which plural form a number takes; past 100, its last two digits decide.
    forms = "".join(str(catalog.form(n)) for n in range(200))
    modules = {module for script in scripts for module in assets.modules(script, late=True)}
    return {"messages": catalog.used_by(modules), "forms": forms}

"""The templates, and what they may use, in each language."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache

from babel.numbers import format_decimal
from jinja2 import Environment, FunctionLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from parlour import languages
from parlour.core import text
from parlour.shell.assets import Assets


@cache
def templates(assets: Assets, lang: str) -> Environment:
    language = languages.language(lang)

    def written(value: object) -> object:
        return format_decimal(value, locale=lang) if type(value) is int else value

    def said(phrase: Callable[..., text.Text]) -> Callable[..., str]:
        def say(*words: object, **values: object) -> str:
            said = phrase(*words, **values)
            return replace(said, values={k: written(v) for k, v in said.values.items()}).say(
                language
            )

        return say

    def json_in_page(content: object) -> Markup:
        return Markup(languages.to_json(content, lang).replace("<", "\\u003c"))

    @pass_context
    def static(context: Context, path: str) -> str:
        return f"{context['root']}{assets.address(path)}"

    environment = Environment(
        loader=FunctionLoader(lambda path: assets.read(path) if path in assets.files else None),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: value.say(language) if isinstance(value, text.Phrase) else value,
    )
    environment.filters.update(json=json_in_page, modules=assets.modules, within=_within)
    environment.tests.update(shipped=lambda path: path in assets.shipped)
    environment.globals.update(
        t=said(text.t),
        tn=said(text.tn),
        tc=said(text.tc),
        lang=lang,
        languages=languages.NAMES,
        static=static,
        version=assets.version,
        texts=lambda scripts: _texts(assets, lang, frozenset(scripts)),
    )
    return environment


def _within(folders: Iterable[str], name: str) -> list[str]:
    return [f"{folder}/web/{name}" for folder in folders]


@lru_cache(maxsize=256)
def _texts(assets: Assets, lang: str, scripts: frozenset[str]) -> dict[str, object]:
    """The translations that these scripts use, for `shell/web/texts.js`."""
    catalog = languages.catalog(lang)
    # Which plural form a number takes; past 100, its last two digits decide.
    forms = "".join(str(catalog.form(n)) for n in range(200))
    modules = {module for script in scripts for module in assets.modules(script, late=True)}
    return {"messages": catalog.used_by(modules), "forms": forms}

"""The languages that Parlour speaks, read from the catalogs that `tools.catalogs` compiles."""

import json
from collections.abc import Iterable
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Generic, TypeVar

from parlour.core.text import ENGLISH, Language, Phrase, t
from parlour.refusal import Malformed, quote

Content = TypeVar("Content")
LOCALES = Path(__file__).with_name("locales")
NAMES = {"en": "English", "lv": "Latviešu", "pl": "Polski"}
# Between a text's context and the text, as in gettext's own files.
GLUE = "\x04"


class Catalog(Language):
    """A language's translations, each as the list of its plural forms."""

    def __init__(self, lang: str) -> None:
        super().__init__()
        self.form = c2py("n != 1")
        self._forms: dict[str, list[str]] = {}
        self._by_script: dict[str, list[str]] = {}
        for path in sorted(LOCALES.glob(f"{lang}/compiled/*.json")):
            part = json.loads(path.read_bytes())
            self.form = c2py(part["plural"])
            self._forms |= part["forms"]
            self._by_script |= part["scripts"]

    def gettext(self, message: str) -> str:
        return self._forms.get(message, [message])[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get(context + GLUE + message, [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._forms.get(msgid1)
        return forms[self.form(n)] if forms else super().ngettext(msgid1, msgid2, n)

    def used_by(self, scripts: Iterable[str]) -> dict[str, str | list[str]]:
        """The translations that these scripts of the pages need."""
        keys = sorted({key for script in scripts for key in self._by_script.get(script, ())})
        return {key: forms if len(forms := self._forms[key]) > 1 else forms[0] for key in keys}


@cache
def catalog(lang: str) -> Catalog:
    if lang not in NAMES:
        raise Malformed(
            t("There is no language {code}. There are {all}.", code=quote(lang), all=list(NAMES))
        )
    return Catalog(lang)


def language(code: str) -> Language:
    return ENGLISH if code == "en" else catalog(code)


class Said(Generic[Content]):
    """Content that is JSON already: a large answer is encoded where it was worked out."""

    def __init__(self, *parts: str) -> None:
        self.parts = parts


def to_json(content: object, lang: str) -> str:
    """With every phrase in it said in the language of that tag."""
    return "".join(content.parts) if isinstance(content, Said) else _encoder(lang).encode(content)


@cache
def _encoder(lang: str) -> json.JSONEncoder:
    def plain(value: object) -> object:
        return value.say(language(lang)) if isinstance(value, Phrase) else vars(value)

    return json.JSONEncoder(default=plain, separators=(",", ":"), check_circular=False)

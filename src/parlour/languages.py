"""The languages that Parlour speaks, and their gettext catalogs."""

import io
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from parlour.refusal import Malformed, quote
from parlour.text import ENGLISH, Language, t

LOCALES = Path(__file__).with_name("locales")
NAMES = {"en": "English", "lv": "Latviešu", "pl": "Polski"}


@cache
def catalog(code: str) -> Catalog:
    """All the `.po` files of a language as one catalog."""
    merged = Catalog(locale=code, fuzzy=False)
    for path in sorted(LOCALES.glob(f"{code}/*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=code):
                if message.id:
                    merged[message.id] = message
    return merged


@cache
def language(code: str) -> Language:
    """Compiled in memory, so that no build step stands between a `.po` file and the page."""
    if code not in NAMES:
        raise Malformed(
            t("There is no language {code}. There are {all}.", code=quote(code), all=list(NAMES))
        )
    if code == "en":
        return ENGLISH
    compiled = io.BytesIO()
    write_mo(compiled, catalog(code))
    compiled.seek(0)
    return GNUTranslations(compiled)

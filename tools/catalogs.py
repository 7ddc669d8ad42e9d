"""Brings the gettext catalogs up to date with the source: `python -m tools.catalogs [PART ...]`.

New texts arrive with an empty translation, and texts no longer in use are dropped.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from parlour.languages import LOCALES, NAMES

PACKAGE = LOCALES.parent
PARTS = ("parlour", "names", "network")
TRANSLATED = [code for code in NAMES if code != "en"]
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
HEADER = "# Parlour's texts. The translations are model-written; corrections are welcome."


def part_of(path: Path) -> str:
    if "network" in path.as_posix():
        return "network"
    return "names" if path.as_posix() == "fields/names.py" else "parlour"


def sources(part: str) -> Iterator[Path]:
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in EXTRACTORS and part_of(path.relative_to(PACKAGE)) == part:
            yield path


def extract(part: str, code: str) -> Catalog:
    """The part's texts as the source has them, untranslated."""
    found = Catalog(locale=code, header_comment=HEADER, fuzzy=False)
    for path in sources(part):
        for line, message, comments, context in extract_from_file(
            EXTRACTORS[path.suffix],
            path,
            keywords={"t": None, "tn": (1, 2), "tc": ((1, "c"), 2)},
            comment_tags=["Translators:"],
            options={"silent": "false", "parse_template_string": True},
        ):
            place = (path.relative_to(PACKAGE).as_posix(), line)
            found.add(message, locations=[place], auto_comments=comments, context=context)
    return found


def read(part: str, code: str) -> Catalog:
    path = LOCALES / code / f"{part}.po"
    if not path.exists():
        return Catalog(locale=code)
    with path.open("rb") as file:
        return read_po(file, locale=code)


def write(part: str, code: str, catalog: Catalog) -> None:
    with (LOCALES / code / f"{part}.po").open("wb") as file:
        fields = {
            "Language": code,
            "Content-Type": "text/plain; charset=utf-8",
            "Plural-Forms": catalog.plural_forms,
        }
        # Babel's own header would add dates and made-up people.
        lines = [HEADER, 'msgid ""', 'msgstr ""', *(f'"{k}: {v}\\n"' for k, v in fields.items())]
        file.write("\n".join([*lines, "", ""]).encode())
        write_po(file, catalog, width=0, omit_header=True, include_lineno=False)


def update(part: str, code: str) -> None:
    old, new = read(part, code), extract(part, code)
    for message in new:
        message.flags.clear()
        if message.id and (known := old.get(message.id, message.context)):
            message.string = known.string
    write(part, code, new)


if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        for code in TRANSLATED:
            update(part, code)

"""Brings the gettext catalogs up to date with the source: `python -m tools.catalogs [PART ...]`.

New texts arrive with an empty translation, and texts no longer in use are dropped. Each catalog is
also compiled, so run this again after translating.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from parlour.languages import GLUE, LOCALES, NAMES

PACKAGE = LOCALES.parent
# A source file's texts go to the first part whose pattern is found in its path.
PARTS = {
    "offline": "^hosts/offline/",
    "assignment": "assignment|lesson-plans",
    "network-pages": "^network/web/",
    "classroom-pages": "^classroom/web/",
    "icecream-pages": "^icecream/web/",
    "fields-pages": "^fields/web/",
    "network": "^network/",
    "names": r"^fields/names\.py",
    "advisers": "^icecream/coach/|^fields/solver/|^kernels/",
    "classroom": "^classroom/",
    "icecream": "^icecream/",
    "fields": "^fields/",
    "pages": "^shell/",
    "hosting": "^hosts/server/",
    "parlour": "",
}
TRANSLATED = [code for code in NAMES if code != "en"]
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
HEADER = "# Parlour's texts. The translations are model-written; corrections are welcome."


def part_of(path: Path) -> str:
    return next(part for part, pattern in PARTS.items() if re.search(pattern, path.as_posix()))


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


def compiled(catalog: Catalog) -> str:
    """What `parlour.languages` reads, with the standard library alone."""
    forms: dict[str, list[str]] = {}
    scripts: dict[str, list[str]] = {}
    for message in catalog:
        said = [message.string] if isinstance(message.string, str) else list(message.string or [""])
        if not (message.id and all(said)):
            continue
        key = message.id if isinstance(message.id, str) else message.id[0]
        key = message.context + GLUE + key if message.context else key
        forms[key] = said
        for place in sorted({place for place, _ in message.locations}):
            if place.endswith(".js"):
                scripts.setdefault(place, []).append(key)
    part = {"plural": catalog.plural_expr, "forms": forms, "scripts": scripts}
    return json.dumps(part, ensure_ascii=False, separators=(",", ":")) + "\n"


def compiled_path(part: str, code: str) -> Path:
    return LOCALES / code / "compiled" / f"{part}.json"


def update(parts: Iterable[str], code: str) -> None:
    """A text that any part has translated already needs no new translation."""
    old = {part: read(part, code) for part in PARTS}
    for part in parts:
        new = extract(part, code)
        for message in list(new)[1:]:
            message.flags.clear()
            for catalog in (old[part], *old.values()):
                known = catalog.get(message.id, message.context)
                if known and known.id == message.id and any(known.string or ""):
                    message.string = known.string
                    break
        write(part, code, new)
        compiled_path(part, code).write_bytes(compiled(read(part, code)).encode())


if __name__ == "__main__":
    for code in TRANSLATED:
        update(sys.argv[1:] or PARTS, code)

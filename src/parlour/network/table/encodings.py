"""From a text file's bytes to its text."""

import codecs
import re

from parlour.network.table.choices import CodePage
from parlour.network.table.grid import unreadable

# What speaks for each of Windows' code pages: its letters, where their languages put them.
_LETTERS: dict[CodePage, str] = {
    "cp1250": r"[ćłóśźż]|(?<=\w)[ąę]|ń(?![aeiouy])|[äöüßé]",
    "cp1257": r"[āēģīķļņšūž]|(?<![^\Waeiouāēīūnņ])č|[äöüßéó]",
    "cp1252": r"[äöüßéèêàâîôûñáíóúãõåø]|ç(?=[aouãõ])",
}
# In Windows-1250 these are Ł and ł, so they have to outweigh a letter.
_SIGNS = r"(?:£|(?<![^\W\d])(?:[cdkm]?m|ft|in)³)(?![^\W\d])"
# Enough to judge by.
_SAMPLE = 100_000


def decode(data: bytes, chosen: CodePage | None) -> tuple[str, CodePage | None]:
    """Also gives the code page, unless the file is Unicode."""
    encoding = _unicode(data[:2000])
    try:
        return data.decode(encoding).lstrip("\ufeff"), None
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise unreadable() from None
        sample = data[max(error.start - 20, 0) :][:_SAMPLE]

    texts = {page: sample.decode(page, "replace") for page in _LETTERS}

    def likelihood(page: CodePage) -> tuple[int, bool]:
        letters = len(re.findall(_LETTERS[page], texts[page], re.IGNORECASE))
        # A tie goes to the languages that Parlour speaks, unless it makes no difference.
        plain = page == "cp1252" and list(texts.values()).count(texts[page]) > 1
        return letters + 2 * len(re.findall(_SIGNS, texts[page])), plain

    page = chosen or max(texts, key=likelihood)
    return data.removeprefix(codecs.BOM_UTF8).decode(page, "replace"), page


def _unicode(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start.count(0) > len(start) / 4:
        return "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    return "utf-8"

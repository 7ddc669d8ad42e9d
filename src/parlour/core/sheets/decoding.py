"""From bytes to text, for every text file that Parlour reads."""

import codecs
from contextlib import suppress
from typing import Literal, cast, get_args

CodePage = Literal["cp1250", "cp1257", "cp1252", "cp1251"]

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# What Windows saves in where the language is spoken.
_USUAL = {"en": "cp1252", "lv": "cp1257", "pl": "cp1250"}
# A few letters fit several code pages about as well, so the reader's own counts double.
_FAVOUR = 2


def decode(
    data: bytes, language: str = "en", chosen: CodePage | None = None
) -> tuple[str, CodePage | None]:
    """Also gives the code page, unless the file is Unicode."""
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), None

    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[*_WIDE, *([chosen] if chosen else get_args(CodePage))],
        no_match_encoding=None,
    )
    usual = _USUAL.get(language)
    best = max(guesses, key=lambda g: g["confidence"] * (_FAVOUR if g["encoding"] == usual else 1))
    encoding = best["encoding"] or chosen or "cp1252"
    text = data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace").lstrip("\ufeff")
    return text, None if encoding in _WIDE else cast(CodePage, encoding)

"""The names that people give themselves, in any script."""

import unicodedata

from parlour.refusal import Malformed
from parlour.text import t

MAX_NAME = 32
# Invisible, but Persian and emoji are spelt with them.
JOINERS = "\u200c\u200d"
# Controls, marks that turn the text around, and halves of characters.
UNWANTED = ("Cc", "Cf", "Cs")


def clean_name(typed: str) -> str:
    words = (
        "".join(c for c in word if c in JOINERS or unicodedata.category(c) not in UNWANTED)
        for word in typed.split()
    )
    name = unicodedata.normalize("NFC", " ".join(word for word in words if word.strip(JOINERS)))
    if not name:
        raise Malformed(t("Please type a name."))
    if len(name) > MAX_NAME:
        raise Malformed(t("A name can be at most {limit} characters long.", limit=MAX_NAME))
    return name

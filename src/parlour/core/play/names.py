"""The names that people give themselves, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from parlour.core.text import t
from parlour.refusal import Malformed

MAX_NAME = 32
# Controls, marks that turn the text around, and halves of characters.
UNWANTED = ("Cc", "Cf", "Cs")
# Unseen themselves, but Persian, Mongolian, emoji and flags are spelt with them.
SPELLING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]")
# Letters and signs to Unicode, but drawn as nothing.
BLANKS = re.compile("[\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159]")


def clean_name(typed: str) -> str:
    words = (
        "".join(c for c in word if SPELLING.match(c) or unicodedata.category(c) not in UNWANTED)
        for word in BLANKS.sub(" ", typed).split()
    )
    name = unicodedata.normalize("NFC", " ".join(filter(_can_be_seen, words)))
    if not name:
        raise Malformed(t("Please type a name."))
    if len(name) > MAX_NAME:
        raise Malformed(t("A name can be at most {limit} characters long.", limit=MAX_NAME))
    return name


def told_apart(name: str, others: Iterable[str]) -> str:
    """A second Anna is “Anna (2)”."""
    taken, own, endings = set(map(likeness, others)), name, (f" ({n})" for n in count(2))
    while likeness(own) in taken:
        ending = next(endings)
        own = name[: MAX_NAME - len(ending)] + ending
    return own


def untold(name: str) -> str:
    """Without what `told_apart` has added."""
    return re.sub(r" \(\d+\)$", "", name)


def likeness(name: str) -> str:
    """Equal for names that a reader could not tell apart."""
    seen = BLANKS.sub(" ", SPELLING.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().split())


def _can_be_seen(word: str) -> bool:
    """An accent with no letter under it is no word."""
    return any(unicodedata.category(c)[0] != "M" for c in SPELLING.sub("", word))

"""Names in the order of the reader's alphabet, as a browser's `Intl.Collator` has them."""

import re
import unicodedata

# Each is a letter of its own, which comes after another. Any other accent only breaks a tie.
OWN_LETTERS = {
    "lv": dict(zip("āčēģyīķļņōŗšūž", "acegiiklnorsuz", strict=True)),
    "pl": dict(zip("ąćęłńóśźż", "acelnoszz", strict=True)),
}
# Unicode does not take these apart into a letter and an accent.
STROKED = str.maketrans("łøđ", "lod")


def alphabetical(name: str, language: str) -> tuple[list[tuple[str, int]], str]:
    """A key to sort by. Pupil 9 comes before Pupil 10."""
    own = OWN_LETTERS.get(language, {})
    letters = []
    for part in re.findall(r"[0-9]+|.", name.casefold()):
        if part.isascii() and part.isdigit():
            letters.append(("0", int(part[:60])))
        elif part in own:
            letters.append((own[part], 1 + list(own).index(part)))
        else:
            letters.append((unicodedata.normalize("NFD", part.translate(STROKED))[0], 0))
    return letters, name.casefold()

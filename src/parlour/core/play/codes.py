"""Short codes that people read out and type."""

import secrets
import unicodedata

# No vowels, so no words; and no two characters that are easily taken for each other.
ALPHABET = "CDFHJKMNPRTWX3479"


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def is_code(text: str, length: int) -> bool:
    return len(text) == length and set(text) <= set(ALPHABET)


def read_code(typed: str) -> str:
    """A code as it was issued, whatever its letter case, spaces and dashes."""
    return "".join(c for c in unicodedata.normalize("NFKC", typed).upper() if c.isalnum())

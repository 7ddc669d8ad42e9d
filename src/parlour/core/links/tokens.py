"""The part of a link after its `#`: a P, the format's version, and letters and digits.

Those are a checksum and the scrambled contents, as one number in base 62. A chat leaves letters and
digits alone. Scrambling hides an answer from the eye, but not from a program. All this holds for
every later version too, so that a later link can be told from a damaged one.
"""

import re
from hashlib import sha256, shake_128
from string import ascii_letters, digits

from parlour.core.text import t
from parlour.refusal import Malformed, Newer, TooLarge

VERSION = 1
MAX_TOKEN = 8000
# Under a game's name, the page that opens a link.
PAGE = "link/"
ALPHABET = digits + ascii_letters
CHECKSUM = 4
# Whatever follows our page's address is meant for one, however little of it is left. Mail programs
# that wrap an address in their own write `#` as `%23`.
TOKEN = re.compile(
    rf"(?:/{PAGE}(?:[a-z]+\.html)?#|(?:^|#|%23)(?=P[0-9][A-Za-z0-9]{{12}}))([A-Za-z0-9]*)"
)


def tokens_in(text: str) -> list[str]:
    """Each once, in their order."""
    return list(dict.fromkeys(TOKEN.findall(text)))


def wrap(contents: bytes, version: int = VERSION) -> str:
    checksum = _checksum(contents, version)
    # The leading 1 keeps any zeros that follow it.
    number = int.from_bytes(b"\1" + checksum + _scrambled(contents, checksum))
    letters: list[str] = []
    while number and len(letters) <= MAX_TOKEN:
        number, digit = divmod(number, len(ALPHABET))
        letters.append(ALPHABET[digit])
    token = f"P{version}{''.join(reversed(letters))}"
    if len(token) > MAX_TOKEN:
        raise TooLarge(t("That is too much for one link. Send fewer games."))
    return token


def unwrap(token: str) -> bytes:
    if len(token) > MAX_TOKEN:
        raise TooLarge(
            t("This link is too long. A link has at most {limit} characters.", limit=MAX_TOKEN)
        )
    if not re.fullmatch("P[0-9][1-9A-Za-z][A-Za-z0-9]+", token):
        raise damaged()
    version, number = int(token[1]), 0
    for letter in token[2:]:
        number = number * len(ALPHABET) + ALPHABET.index(letter)
    whole = number.to_bytes((number.bit_length() + 7) // 8)
    checksum = whole[1 : 1 + CHECKSUM]
    contents = _scrambled(whole[1 + CHECKSUM :], checksum)
    if whole[0] != 1 or checksum != _checksum(contents, version):
        raise damaged()
    if version > VERSION:
        raise later()
    return contents


def damaged() -> Malformed:
    return Malformed(t("This link is damaged or cut short. Ask for it to be sent again."))


def later() -> Newer:
    return Newer(t("This link was made by a newer Parlour. Update Parlour to open it."))


def _checksum(contents: bytes, version: int) -> bytes:
    return sha256(bytes([version]) + contents).digest()[:CHECKSUM]


def _scrambled(contents: bytes, key: bytes) -> bytes:
    """Scrambling twice gives the contents back."""
    stream = shake_128(key).digest(len(contents))
    return bytes(a ^ b for a, b in zip(contents, stream, strict=True))

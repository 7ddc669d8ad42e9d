"""The flavours. Digits in codes count only the flavours in play, in this order."""

from parlour.core.text import Phrase, t
from parlour.icecream.rules import DIGITS

FLAVOURS = {
    "strawberry": t("strawberry"),
    "mango": t("mango"),
    "vanilla": t("vanilla"),
    "pistachio": t("pistachio"),
    "blueberry": t("blueberry"),
    "chocolate": t("chocolate"),
    "cherry": t("cherry"),
    "mint": t("mint"),
    "plum": t("plum"),
    "liquorice": t("liquorice"),
}
# The last two are our own, and come in only when these are too few.
IN_THE_BOX = tuple(FLAVOURS)[:8]
# Of all that a view's `flavours` can hold: in Bulls and Cows, digits take the flavours' place.
NAMES: dict[str, Phrase] = FLAVOURS | {digit: t("digit {digit}", digit=digit) for digit in DIGITS}

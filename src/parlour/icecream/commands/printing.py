"""Rows in a terminal, in the colours of their flavours and pegs."""

from rich.text import Text

from parlour.icecream.rules import BEIGE, BROWN, DIGITS

THINKING = "Thinking"
_FLAVOUR_STYLES = (
    "black on hot_pink",
    "black on orange1",
    "black on cornsilk1",
    "black on dark_olive_green3",
    "bright_white on slate_blue3",
    "bright_white on orange4",
    "bright_white on red3",
    "black on aquamarine1",
    "bright_white on deep_pink4",
    "bright_white on grey23",
)
_PEG_STYLES = {BROWN: "bold dark_orange3", BEIGE: "bold tan"}


def scoops(row: str) -> Text:
    return Text.assemble(*((digit, _FLAVOUR_STYLES[DIGITS.index(digit)]) for digit in row))


def pegs(given: str) -> Text:
    return Text.assemble(*((peg, _PEG_STYLES.get(peg, "dim")) for peg in given))

"""Ice Cream Code: crack a hidden row of flavours from the pegs that your guesses earn."""

from parlour.icecream.deduction.ladder import Riddle, ladder
from parlour.icecream.rules import BEIGE, BROWN, LEVELS, NO_PEG, Row, Rules

__all__ = ["BEIGE", "BROWN", "LEVELS", "NO_PEG", "Riddle", "Row", "Rules", "ladder"]

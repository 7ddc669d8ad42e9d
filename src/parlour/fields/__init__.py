"""Connect the Fields: draw paths through cells of one colour until the board is clear."""

from parlour.fields.board import Board, Foul
from parlour.fields.dealing import Deal, deal
from parlour.fields.puzzles import Puzzle, ladder
from parlour.fields.scoring import points
from parlour.fields.stops import journey

__all__ = ["Board", "Deal", "Foul", "Puzzle", "deal", "journey", "ladder", "points"]

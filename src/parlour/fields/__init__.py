"""Connect the Fields: draw paths through cells of one colour until the board is clear."""

from parlour.fields.board import Board, Foul

__all__ = ["Board", "Foul"]

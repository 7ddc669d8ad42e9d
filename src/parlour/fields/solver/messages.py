"""What `search.py` and the kernels say to each other: a row of words."""

from parlour.fields.board import MAX_SIZE

# After the work left, how to search: see `Sweep`. Beam width is the positions kept for each number
# of cells, and the window the most cells of a group whose paths are listed.
BEAM_WIDTH, WINDOW, TO_BEAT, QUOTA, SALT = range(1, 6)
# The board: its cells and columns, counted.
CELLS, COLUMNS = range(6, 8)
# How far the sweep has got. It has not begun while STAGE is NEW.
STAGE, NEXT_LEFT, NEXT_SLOT = range(8, 11)
NEW, UNDER_WAY, FINISHED = range(3)
# What it found: the cells stranded from the start, the fewest cells reached, whether it passed over
# no position and no move, and whether the beam was ever full.
STRANDED, FEWEST, COMPLETE, CROWDED = range(11, 15)
# A word for each column of the board, with an empty one at each side.
BOARD = 15
# Once finished, the cells removed, from the last move back to the first. A 0 ends each move.
MOVES = BOARD + MAX_SIZE + 2
WORDS = MOVES + MAX_SIZE**2 * 5 // 4

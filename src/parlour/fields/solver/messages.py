"""What `search.py` and the kernels say to each other: a row of words, and then some masks.

A mask marks cells of the board: 16 bits for each of 16 columns, with the lowest at the floor.
"""

from parlour.fields.board import MAX_SIZE, SHORTEST

# After the work left, how to search. See `memory.Beam`.
BEAM_WIDTH, QUOTA, TO_BEAT, SALT, GREED = range(1, 6)
# The greed of a sweep that looks for the fewest cells, and not for points.
NO_GREED = 0
# The quota of a sweep that tries every move, and gives up rather than pass over any position.
EVERY_MOVE = 0
# How far the sweep has got.
STAGE, NEXT_LEFT, NEXT_RANK, POSITIONS, CHANCE = range(6, 11)
NEW, UNDER_WAY, FINISHED, GIVEN_UP = range(4)
# What it found: the cells stranded from the start, and whether the beam was ever too narrow.
STRANDED, CROWDED = range(11, 13)
# In a sweep for points: the slot where the best line ends, what it earns, and what none can pass.
BEST_SLOT, BEST_POINTS, CEILING = range(13, 16)
WORDS = 16

# The first three masks are the board: one for each bit of the colours' numbers, 1 to 7. Once the
# sweep has finished, the rest are the moves of the best play, from the last to the first.
PLANES = 3
MASKS = PLANES + MAX_SIZE**2 // SHORTEST

# The most positions that one sweep can keep, and the most with the same number of cells.
MOST_POSITIONS, WIDEST = 2**17, 2**15

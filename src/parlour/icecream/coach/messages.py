"""What `engine.py` and the kernels say to each other: a row of words, and then some bytes."""

# More than any total, and than any number of rows or guesses.
ENDLESS = 0xFFFF

# After the work left, the size of the table and of the memory for sets. These never change.
LENGTH, FLAVOURS, BY_PLACE, CODES, GUESSES, SHUFFLES, SLOTS = range(1, 8)
# The question.
ROWS, BREADTH = range(8, 10)
# The answer.
BEST_GUESS, TOTAL = range(10, 12)
# For the kernels' own use: the most parts that any guess made of the last set bounded.
BRANCHES = 12
WORDS = 13

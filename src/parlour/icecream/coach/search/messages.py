"""What `engine.py` and the kernel say to each other: a row of words, and then some bytes.

A question's bytes have a bit for every row of the flavours, in order, which is set for the codes
that it is about. What else the entry needs follows, from the next whole word.

A row in a word is *packed*: in hexadecimal, its digits are its flavours, counted from 0.
"""

# In bytes, at the start of the block.
ROOM = 2**21 + 2**10
# More than any total of an exact search, and than any number of its rows or guesses.
ENDLESS = 0xFFFF

# After the work left, the rules and the number of codes in the set.
LENGTH, FLAVOURS, BY_PLACE, GUESS_REPEATS, CODES = range(1, 6)
# The rows left on the board, and the tries charged for a code that outlasts them: 1 or NEVER.
ROWS, LATE = range(6, 8)
NEVER = 2**24
# Only a total under this is of interest.
LIMIT = 8
# For an exact search: the most bytes for its table, and how many sets it remembers.
TABLE, SLOTS = range(9, 11)
# For an estimate: how many guesses are ranked, and how many of the best are played out. There is
# one pair for the set itself, and one for the sets below it.
FIRST_SAMPLE, FIRST_BREADTH, SAMPLE, BREADTH = range(11, 15)
MOST_SAMPLE, MOST_BREADTH = 2**17, 256
# A guess that must come first, or -1. It is also the answer.
GUESS = 15
# The rest of the answer: the total, and how many words stand in place of the bytes.
TOTAL, COUNT = range(16, 18)
# For the kernel's own use: the most parts that any guess made of the last set bounded.
BRANCHES = 18
WORDS = 19

# An estimate is given the typical total of each size of set up to this, in 32 bits.
MOST_TYPICAL = 4096
# What one try counts for in those.
UNIT = 64

# A tree is its nodes in preorder. Each is a packed guess, and above it from these bits the reply
# that leads to the node, and its depth.
REPLY_BIT, DEPTH_BIT = 24, 40

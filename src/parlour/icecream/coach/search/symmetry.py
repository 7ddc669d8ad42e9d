"""Kernels that find which guesses are alike for a set of codes, so that only one is searched."""

from parlour.icecream.coach.search.memory import Search
from parlour.icecream.coach.search.messages import ENDLESS
from parlour.icecream.coach.search.replies import flavour_at
from parlour.kernels import WORK_LEFT
from parlour.kernels.writing import Array, kernel


@kernel
def image(search: Search, symmetry: Array, guess: int) -> int:
    """A symmetry is an order of the places, followed by a new name for each flavour.

    The image is ENDLESS if it is not among the search's guesses.
    """
    length, index = search.length, 0
    for place in range(length):
        flavour = flavour_at(search.guesses[guess], symmetry[place], length)
        index = index * search.flavour_count + symmetry[length + flavour]
    return int(search.numbers[index])


@kernel
def keeps(search: Search, symmetry: Array, codes: Array) -> bool:
    change = 0
    for code in codes:
        twin = image(search, symmetry, code)
        if twin >= len(search.keys):
            return False
        change += search.keys[twin] - search.keys[code]
    return change == 0


@kernel
def find_symmetries(search: Search, codes: Array, found: Array) -> int:
    """List ways to shuffle places and rename flavours that leave the set as it is.

    A flavour can only take the name of one that is as common at each place. Any symmetry missed
    costs time, never correctness. Returns how many were found.
    """
    length, flavours = search.length, search.flavour_count
    uses = search.tally
    search.message[WORK_LEFT] -= len(search.shuffles) * flavours * length
    for flavour in range(flavours):
        for place in range(length):
            # A flavour that is in no guess is like no other.
            uses[flavour * length + place] = -flavour * (search.left_out >> flavour & 1)
    for code in codes:
        for place in range(length):
            uses[flavour_at(search.guesses[code], place, length) * length + place] += 1

    count = 0
    # The first shuffle moves no place. It is tried once for each flavour, to swap it with a twin.
    for attempt in range(1 - flavours, len(search.shuffles)):
        symmetry, shuffle = found[count], search.shuffles[max(attempt, 0)]
        for place in range(length):
            symmetry[place] = shuffle[place]
        taken, moved = 0, attempt > 0
        for flavour in range(flavours):
            name = -1
            for other in range(flavours):
                alike = not taken >> other & 1
                for place in range(length):
                    alike &= uses[flavour * length + shuffle[place]] == uses[other * length + place]
                if alike and (name < 0 or name == flavour == -attempt):
                    name = other
            if name < 0:
                break
            taken |= 1 << name
            moved |= name != flavour
            symmetry[length + flavour] = name
        else:
            count += moved and keeps(search, symmetry, codes)
    return count


@kernel
def strike_out_twins(search: Search, symmetries: Array, bounds: Array, guess: int) -> None:
    """Guesses that the symmetries turn this one into are just as good, so none needs a search."""
    pending = search.tally
    pending[0], count = guess, 1
    bounds[guess] = ENDLESS
    while count:
        count -= 1
        guess = pending[count]
        for index in range(len(symmetries)):
            twin = image(search, symmetries[index], guess)
            if twin != ENDLESS and bounds[twin] != ENDLESS:
                bounds[twin] = ENDLESS
                pending[count] = twin
                count += 1

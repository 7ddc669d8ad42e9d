"""Puts questions about a set of codes to the kernel, and reads its answers."""

from array import array
from functools import cache
from itertools import chain, permutations, product
from math import log
from typing import NamedTuple, TypedDict

from parlour.icecream.coach.peg_grid import SMALL_GRID, Codes, PegGrid
from parlour.icecream.coach.search import messages
from parlour.icecream.coach.search.messages import DEPTH_BIT, ENDLESS, NEVER, REPLY_BIT, WORDS
from parlour.icecream.rules import BEIGE, BROWN, DIGITS, NO_PEG, Rules
from parlour.kernels import WORK_LEFT, Kernel

KERNEL = "parlour.icecream.coach.search.kernels"
# Work is counted in steps of about a nanosecond, not by a clock, so that advice is the same on
# every machine.
UNLIMITED = 2**62
# In bytes. An exact search needs one for each pair of a code and a guess.
MOST_TABLE = 2**25

_UNPACK, _PACK = str.maketrans("0123456789", DIGITS), str.maketrans(DIGITS, "0123456789")


class Node(TypedDict):
    guess: str
    # By the pegs that the guess gets. There is no entry for all browns.
    next: dict[str, "Node"]


class Weighed(NamedTuple):
    guess: str
    # The tries to come, this one included, summed over the codes.
    total: int
    # If False, the total is an estimate, and a “best” guess only a good one.
    exact: bool


class Task(NamedTuple):
    """To crack some codes in the least total of tries."""

    grid: PegGrid
    codes: Codes
    # Left on the board. A code that outlasts them counts as cracked by one try more…
    rows: int = ENDLESS
    # …unless it must not. Then it makes the total at least ENDLESS, or NEVER in a playout.
    strict: bool = False


class Effort(NamedTuple):
    """How many guesses are ranked for a set, and how many of the best are played out."""

    sample: int
    breadth: int


class Played(NamedTuple):
    total: int
    # As the kernel wrote them.
    nodes: "array[int]"

    def guess(self, rules: Rules) -> str:
        return _unpack(rules, self.nodes[0])

    def tree(self, rules: Rules) -> Node:
        pegs, path = pegs_by_reply(rules.length, rules.positional), list[Node]()
        for word in self.nodes:
            node: Node = {"guess": _unpack(rules, word), "next": {}}
            path[word >> DEPTH_BIT :] = [node]
            if len(path) > 1:
                path[-2]["next"][pegs[word % 2**DEPTH_BIT >> REPLY_BIT]] = node
        return path[0]


def block_size(slots: int) -> int:
    """For an engine that remembers that many sets. Memory that it does not use costs nothing."""
    return MOST_TABLE + 16 * slots + 24 * 2**20


class Engine:
    """It keeps nothing from one question to the next, so one serves all rules."""

    def __init__(self, kernel: Kernel, slots: int) -> None:
        """An exact search remembers up to that many sets: a power of two."""
        self._kernel, self._slots = kernel, slots

    def search(self, task: Task, work: int, limit: int = ENDLESS) -> Weighed | None:
        """The best guess, if that much work finds it. A total from the limit up is only a bound."""
        count, length = task.codes.bit_count(), task.grid.rules.length
        # A search weighs each pair many times, so a larger table would be filled in vain.
        table = min(MOST_TABLE, work // (4 if task.grid.size <= SMALL_GRID else 16))
        if count * count > table:
            return None
        words = {
            WORK_LEFT: work,
            messages.LIMIT: min(limit, ENDLESS),
            messages.TABLE: table,
            messages.SLOTS: min(self._slots, 2 ** (5 + count.bit_length() + count // 256)),
        }
        answer = self._run("find_best", task, words, _shuffles(length))
        if answer[WORK_LEFT] < 0:
            return None
        return Weighed(
            _unpack(task.grid.rules, answer[messages.GUESS]), answer[messages.TOTAL], True
        )

    def shortlist(self, task: Task, effort: Effort) -> list[str]:
        """The most promising guesses, the best first."""
        words = {messages.FIRST_SAMPLE: effort.sample, messages.FIRST_BREADTH: effort.breadth}
        answer = self._run("shortlist", task, words, _typical(task.grid.rules))
        return [_unpack(task.grid.rules, word) for word in _listed(answer)]

    def part_sizes(self, task: Task, guess: str) -> list[int]:
        """How many codes give each of the pegs that the guess could get, but for all browns."""
        answer = self._run("measure_parts", task, {messages.GUESS: _pack(guess)}, b"", 3**6)
        return [size for size in _listed(answer) if size]

    def play_out(
        self, task: Task, first: Effort | str, then: Effort, limit: int = UNLIMITED
    ) -> Played | None:
        """A whole strategy from that guess, or from one found with that effort, under the limit."""
        words = {
            messages.LIMIT: limit,
            messages.SAMPLE: then.sample,
            messages.BREADTH: then.breadth,
        }
        if isinstance(first, str):
            words[messages.GUESS] = _pack(first)
        else:
            words |= {messages.FIRST_SAMPLE: first.sample, messages.FIRST_BREADTH: first.breadth}
        typical, nodes = _typical(task.grid.rules), 2 * task.codes.bit_count()
        answer = self._run("play_out", task, words, typical, nodes)
        if answer[WORK_LEFT] < 0 or answer[messages.TOTAL] >= limit:
            return None
        return Played(answer[messages.TOTAL], _listed(answer))

    def _run(
        self, entry: str, task: Task, words: dict[int, int], rest: bytes, room: int = 0
    ) -> "array[int]":
        """With room for an answer of that many words."""
        rules = task.grid.rules
        given = {
            WORK_LEFT: UNLIMITED,
            messages.LENGTH: rules.length,
            messages.FLAVOURS: rules.flavours,
            messages.BY_PLACE: rules.positional,
            messages.GUESS_REPEATS: rules.guess_repeats,
            messages.CODES: task.codes.bit_count(),
            messages.ROWS: min(task.rows, ENDLESS),
            messages.LATE: NEVER if task.strict else 1,
            messages.GUESS: -1,
        } | words
        message = array("q", [given.get(word, 0) for word in range(WORDS)]).tobytes()
        message += task.codes.to_bytes(8 * (task.grid.size // 64 + 1), "little") + rest
        size = 8 * max(WORDS + room, len(message) // 8 + 1)
        return array("q", self._kernel.run(entry, message.ljust(size, b"\0")))


def typical_tries(codes: int, branches: float) -> float:
    """The mean tries of good play, where a guess does as well as splitting codes that many ways."""
    return 2 - 1 / codes + log(1 + ((codes - 1) / branches) ** 2) / (2 * log(branches))


@cache
def pegs_by_reply(length: int, positional: bool) -> list[str]:
    if positional:
        return list(map("".join, product(NO_PEG + BEIGE + BROWN, repeat=length)))
    return [
        (BROWN * browns + BEIGE * (pegs - browns)).ljust(length, NO_PEG)
        for pegs in range(length + 1)
        for browns in range(pegs + 1)
    ]


def _typical(rules: Rules) -> bytes:
    pooled = 0.45 * len(pegs_by_reply(rules.length, False))
    return _typical_totals(max(1.3 * 1.9**rules.length if rules.positional else pooled, 6))


@cache
def _typical_totals(branches: float) -> bytes:
    sizes = range(1, messages.MOST_TYPICAL + 1)
    totals = (round(messages.UNIT * size * typical_tries(size, branches)) for size in sizes)
    return array("i", [0, *totals]).tobytes()


@cache
def _shuffles(length: int) -> bytes:
    return bytes(chain(*permutations(range(length))))


def _listed(answer: "array[int]") -> "array[int]":
    return answer[WORDS : WORDS + answer[messages.COUNT]]


def _pack(row: str) -> int:
    return int(row.translate(_PACK), 16)


def _unpack(rules: Rules, word: int) -> str:
    return f"{word % 16**rules.length:0{rules.length}x}".translate(_UNPACK)

"""Each thing that is said of a board, held against brute force over 2,000 seeded games."""

import re
from collections import Counter
from functools import cache
from itertools import accumulate
from random import Random

from parlour.core.game import Viewer
from parlour.fields import Board, challenges, puzzles
from parlour.fields.board import CELLS
from parlour.fields.game import ConnectTheFields
from parlour.fields.solver import lines
from tests.fields import oracle
from tests.support import rules

GAME = ConnectTheFields()
GAMES = 2000
moves = cache(oracle.moves)


def cells(path):
    return frozenset(CELLS[name] for name in path)


def colour_near(board, path):
    """How many cells of the path's colour are in the unbroken stretch of columns that it is in."""
    x, y = CELLS[path[0]]
    counts = [column.count(board.columns[x][y]) for column in board.columns] + [0]
    left = next(i for i in range(x, -2, -1) if not counts[i])
    return sum(counts[left + 1 : counts.index(0, x)])


def stranded(board):
    every = [name for name, (x, y) in CELLS.items() if x < board.width and y < board.height]
    held = [name for name in every if board.columns[CELLS[name][0]][CELLS[name][1]] != "."]
    return sum(colour_near(board, [name]) < 4 for name in held)


def strands(board, path):
    return stranded(board.remove(path)) > stranded(board)


def fallen(taken, others):
    return frozenset((x, y - sum(a == x and b < y for a, b in taken)) for x, y in others)


def longest(board):
    most = max(map(len, moves(board)))
    return [path for path in moves(board).values() if len(path) == most]


def longest_through(board, path):
    group = next(group for group in oracle.groups(board) if group >= cells(path))
    inside = [other for held, other in moves(board).items() if held <= group]
    most = max(map(len, inside))
    return [other for other in inside if len(other) == most > len(path) and {*other} & {*path}]


def new_neighbours(board, path):
    """Whether two cells of a colour touch after the path that did not before."""
    gone = cells(path)
    was = {min(fallen(gone, [c])): c for g in oracle.groups(board) for c in g - gone}
    after = board.remove(path)
    return any(
        other in was
        and after.columns[x][y] == after.columns[other[0]][other[1]]
        and abs(was[x, y][0] - was[other][0]) + abs(was[x, y][1] - was[other][1]) > 1
        for x, y in was
        for other in ((x + 1, y), (x, y + 1))
    )


def goes_later(board, together):
    """Whether some clear takes just these cells in one path."""
    return any(
        oracle.clear(board.remove(path)) is not None
        if held == together
        else not held & together and goes_later(board.remove(path), fallen(held, together))
        for held, path in moves(board).items()
    )


def some(paths, holds):
    return bool(paths) and all(map(holds, paths))


# Each takes the board, and the path that the sentence is about.
OF_A_HINT = {
    "the best path that the solver found": lambda b, p: not oracle.clear(b),
    "It is the last one": lambda b, p: b.left == len(p),
    "a longer path would leave fewer than four": lambda b, p: some(
        longest_through(b, p), lambda other: 0 < colour_near(b, other) - len(other) < 4
    ),
    "the rest is a bridge": lambda b, p: some(longest_through(b, p), lambda o: strands(b, o)),
    "Take just this part": lambda b, p: longest_through(b, p),
    "The longest path has to wait": lambda b, p: some(longest(b), lambda o: strands(b, o)),
    "after the longest path, it would fall apart": lambda b, p: some(
        longest(b), lambda other: fallen(cells(other), cells(p)) not in moves(b.remove(other))
    ),
    "sweets of one colour fall together": new_neighbours,
    "the last of its colour there": lambda b, p: colour_near(b, p) == len(p),
    "enough of its colour for another": lambda b, p: colour_near(b, p) - len(p) >= 4,
}


OF_A_LOSING_MOVE = {
    "a group that no path runs through": lambda b, p: any(
        len(group) >= 4 and not any(held <= group for held in moves(b.remove(p)))
        for group in oracle.groups(b.remove(p))
    ),
    "had to wait for others to fall": lambda b, p: colour_near(b, p) > len(p),
    "another path had to go first": lambda b, p: goes_later(b, cells(p)),
    "pulls apart sweets that had to go first": lambda b, p: any(
        not held & cells(p) and fallen(cells(p), held) not in moves(b.remove(p))
        for held in moves(b)
    ),
    "a path needs four": lambda b, p: 0 < colour_near(b, p) - len(p) < 4,
    "breaks the bridge": lambda b, p: strands(b, p) and colour_near(b, p) - len(p) >= 4,
    "shared between two paths": lambda b, p: colour_near(b, p) >= 8,
}


class Checker:
    def __init__(self):
        self.said = Counter()

    def says(self, words, claims, *about):
        """Exactly one of the claims is made, and it holds."""
        (kind,) = [kind for kind in claims if kind in words]
        holds = claims[kind](*about) if about else claims[kind]
        assert holds, (words, *map(str, about))
        self.said[kind] += 1

    def hint(self, view, board):
        hint = rules.ask(GAME, {"topic": "hint"}, view)
        if hint.get("undo"):
            assert (view["source"], oracle.clear(board)) == ("ladder", None)
            return
        after = board.remove(hint["path"])
        assert ("leads to a clear" in hint["words"]) == (oracle.clear(after) is not None)
        self.says(hint["words"], OF_A_HINT, board, hint["path"])

    def clearable(self, view, start, board):
        words = rules.ask(GAME, {"topic": "clearable"}, view)["words"]
        then, now = oracle.clear(start), oracle.clear(board)
        claims = {
            "can still be cleared": now,
            "board cannot be cleared": not now and board == start,
            "can no longer be cleared": then and not now,
            "could never be cleared": not then,
        }
        self.says(words, claims)

    def review(self, view, positions):
        words, paths = rules.ask(GAME, {"topic": "review"}, view)["words"], view["paths"]
        alive = sum(oracle.clear(board) is not None for board in positions)
        claims = {
            "no way to clear this board at all": not alive,
            "Board cleared": not positions[-1].left,
            "from where you stopped": alive == len(positions) and positions[-1].left,
            "lost the clear": 0 < alive < len(positions) and f"Move {alive} lost" in words,
        }
        self.says(words, claims)
        if "lost the clear" in words:
            board, path = positions[alive - 1], paths[alive - 1]
            self.says(words, OF_A_LOSING_MOVE, board, path)
            if count := re.search(r"strands (\d+)", words):
                assert int(count[1]) == stranded(board.remove(path))

    def ending(self, view, board):
        claims = {
            "cleared": not board.left,
            "stuck": board.left and not moves(board),
            "gave_up": moves(board),
        }
        self.says(view["ending"], claims)
        assert len(view["stranded"]) == stranded(board)


def boards(chance):
    """The ladder's, which show every idea, and others that may have no clear at all."""
    yield from ({"puzzle": n} for n in puzzles.NUMBERS if puzzles.numbered(n).board.left <= 25)
    yield {"board": ["AA....AA", "BB....BB", "BB....BB", "CCAAAACC", "CCAAAACC"]}
    yield {"board": ["AAAA", "BBBB", "AAAA"]}
    yield {"board": ["A.A.A", "A.A.A", "AAAAA", "BBBBB", "AAAAA"]}
    for _ in range(60):
        width, marks = chance.randint(3, 6), chance.choice(["AB", "AAB", "AAABBBC"])
        rows = ["".join(chance.choices(marks, k=width)) for _ in range(14 // width)]
        if Board.parse("\n".join(rows)).has_move():
            yield {"board": rows}


def test_every_kind_of_sentence_is_said_and_is_true():
    chance, check = Random(19), Checker()
    orders = list(boards(chance))
    for _ in range(GAMES):
        lines.forget()
        run = rules.start(GAME, rules.set_up(GAME, chance.choice(orders)))
        start, skill = run.board, chance.choice([0, 0.7, 1])
        while not run.ending:
            view = GAME.view(run, Viewer(frozenset({0})), 0)
            if chance.random() < 0.3:
                check.hint(view, run.board)
                check.clearable(view, start, run.board)
            good = chance.random() < skill and oracle.clear(run.board)
            path = good[0] if good else chance.choice(list(moves(run.board).values()))
            run = rules.play(
                GAME, run, {"path": path} if chance.random() < 0.95 else {"give_up": True}
            )
        view = GAME.view(run, Viewer(frozenset({0})), 0)
        check.ending(view, run.board)
        check.review(view, list(accumulate(run.paths, Board.remove, initial=start)))
    assert {*OF_A_HINT, *OF_A_LOSING_MOVE} < check.said.keys()
    assert len(check.said) == len(OF_A_HINT) + len(OF_A_LOSING_MOVE) + 11, check.said


def test_a_challenge_is_out_of_reach_once_it_plainly_cannot_be_met():
    board = Board.parse("A" * 13)
    few = [challenges.is_in_reach({"paths": 5, "last": None}, board, n) for n in (3, 4)]
    last = [challenges.is_in_reach({"paths": None, "last": c}, board, 0) for c in "AB"]
    assert few == last == [True, False]

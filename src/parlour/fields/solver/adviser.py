"""Answers a player's questions about a game. It runs in a worker process, and sees only a view."""

import time
from itertools import accumulate

from parlour import fields
from parlour.fields.board import Board
from parlour.fields.building import Solution
from parlour.fields.solver import lines
from parlour.fields.solver.search import find_clear, solve, warm_up
from parlour.game import Json, check_fields
from parlour.refusal import Forbidden, Illegal, Malformed, quote
from parlour.text import t

__all__ = ["answer", "warm_up"]

TOPICS = ("hint", "clearable", "review")
SECONDS = 2.5


def answer(question: Json, view: Json | None) -> Json:
    topic = question.get("topic") if isinstance(question, dict) else None
    if topic not in TOPICS:
        raise Malformed(
            t("There is no topic {topic}. There are {all}.", topic=quote(topic), all=TOPICS)
        )
    check_fields(question, ["topic"])
    if view is None:
        raise Illegal(t("This question can be asked only about a game."))
    if topic == "review":
        if "solution" not in view:
            raise Forbidden(t("A board can be reviewed only when it has ended."))
        return _review(view)
    if not view["practice"]:
        raise Forbidden(t("Hints are given only in practice."))
    return _hint(view) if topic == "hint" else _clearable(view)


def _hint(view: Json) -> Json:
    board = _board(view["board"])
    paths = _known_clear(view)
    if paths is None:
        paths, _ = _look(board, SECONDS * 0.7)
        if paths is None:
            # With the clear gone there are still stars to earn.
            result = solve(board, SECONDS * 0.3)
            if result.left:
                return {"path": result.paths[0] if result.paths else None, "clears": False}
            paths = result.paths
            lines.remember(board, paths)
    return {"path": paths[0] if paths else None, "clears": True}


def _clearable(view: Json) -> Json:
    if _known_clear(view) is not None:
        return {"answer": "yes"}
    paths, proven = _look(_board(view["board"]), SECONDS)
    return {"answer": "yes" if paths is not None else "no" if proven else "unknown"}


def _review(view: Json) -> Json:
    """Every position before a clearable one is clearable too, so there is one border to find."""
    warm_up()
    deadline = time.monotonic() + SECONDS
    start, played, dealt = _board(view["start"]), view["paths"], view["solution"]
    positions = list(accumulate(played, Board.remove, initial=start))
    lines.remember(start, dealt)
    hopeless = set()
    # A glance at each position, from the last back to the start, whose solution is known.
    for kept in reversed(range(len(positions))):
        solution = lines.recall(positions[kept])
        if solution is None:
            solution = lines.reorder(start, dealt, played[:kept])
        if solution is None:
            solution, proven = _look(positions[kept], SECONDS / 3 / len(positions))
            if solution is None and proven:
                hopeless.add(kept)
        if solution is not None:
            break
    # Then all the time left goes to the first position in doubt.
    while kept < len(played) and kept + 1 not in hopeless:
        further, proven = _look(positions[kept + 1], max(0, deadline - time.monotonic()))
        if further is not None:
            kept, solution = kept + 1, further
        elif proven:
            hopeless.add(kept + 1)
        else:
            break
    assert solution is not None
    # A retry from there then gets its hints from the same solution.
    lines.remember(positions[kept], solution)
    lost_at = kept if kept + 1 in hopeless else None
    return {"lost_at": lost_at, "clearable_until": kept, "solution": solution}


def _known_clear(view: Json) -> Solution | None:
    board, start, level = _board(view["board"]), _board(view["start"]), view["level"]
    deal = fields.journey(level) if view["seed"] is None else fields.deal(level, view["seed"])
    # A stored game may come from another version's dealer.
    if deal.board != start:
        return lines.recall(board)
    lines.remember(start, deal.solution)
    paths = lines.recall(board)
    if paths is None and (paths := lines.reorder(start, deal.solution, view["paths"])):
        lines.remember(board, paths)
    return paths


def _look(board: Board, seconds: float) -> tuple[Solution | None, bool]:
    """Paths that clear the board or None, and whether that answer is certain."""
    result = find_clear(board, seconds)
    if result.left:
        return None, result.proven
    lines.remember(board, result.paths)
    return result.paths, True


def _board(rows: list[str]) -> Board:
    return Board.parse("\n".join(rows))

"""The questions that the solver answers. It sees only a view."""

import time
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NotRequired, TypedDict

from parlour import fields
from parlour.core.adviser import Adviser, Asker, Question
from parlour.core.text import Phrase, t
from parlour.fields import reasons
from parlour.fields.board import Board
from parlour.fields.building import Solution
from parlour.fields.formats import FieldsAction, FieldsView
from parlour.fields.solver import lines
from parlour.fields.solver.measuring import AskBestLine, AskPar
from parlour.fields.solver.search import find_clear, solve, warm_up
from parlour.refusal import Forbidden

# In seconds. Nine searches in ten that succeed need no longer.
GLANCE = 0.05


class PathHint(TypedDict):
    path: list[str] | None
    # Whether the board can be cleared that way.
    clears: bool
    reason: NotRequired[Phrase]
    # In a puzzle that is proven lost: the step to take is back, as only a clear solves it.
    undo: NotRequired[bool]
    # All of that, as it is said to the player.
    words: Phrase


class Clearable(TypedDict):
    answer: Literal["yes", "no", "unknown"]
    words: Phrase
    # Whether any path can be drawn.
    playable: bool


class BoardReview(TypedDict):
    # The move, from 0, that is proven to have lost the clear.
    lost_at: int | None
    # After so many moves the board could still be cleared, by `solution`.
    # Null for a board of one's own that is not known to have had a clear.
    clearable_until: int | None
    solution: Solution
    # What was wrong with the move at `lost_at`.
    why: NotRequired[reasons.Loss]
    words: Phrase


@dataclass(frozen=True)
class AskPath(Question[FieldsView]):
    is_hint = True
    seconds = 1.0

    topic: Literal["hint"]

    def answer(self, asker: Asker[FieldsView], seconds: float) -> PathHint:
        view = _in_practice(asker.view)
        board, (paths, proven) = Board.of_rows(view["board"]), _clear_in(view, seconds * 0.7)
        if paths is None and proven and view["source"] in ("ladder", "endless"):
            return PathHint(path=None, clears=False, undo=True, words=_no(board, view))
        if paths is None:
            # With the clear gone there are still stars to earn.
            result = solve(board, min(seconds * 0.3, 2 * GLANCE))
            if result.left:
                return _hint(board, result.paths, clears=False)
            paths = result.paths
            lines.remember(board, paths)
        return _hint(board, paths, clears=True)


@dataclass(frozen=True)
class AskClearable(Question[FieldsView]):
    is_hint = True
    seconds = 2.5

    topic: Literal["clearable"]
    # Lines from top to bottom, to ask about a board that is in no game.
    board: list[str] | None = None

    def answer(self, asker: Asker[FieldsView], seconds: float) -> Clearable:
        if self.board is None:
            view = _in_practice(asker.view)
            board, (paths, proven) = Board.of_rows(view["board"]), _clear_in(view, seconds)
        else:
            view, board = None, Board.of_rows(self.board)
            paths, proven = _look(board, seconds)
        playable = board.has_move()
        if paths is not None:
            return Clearable(answer="yes", words=_yes(board, view), playable=playable)
        if not proven:
            words = t("The solver found no way, but could not rule one out.")
            return Clearable(answer="unknown", words=words, playable=playable)
        return Clearable(answer="no", words=_no(board, view), playable=playable)


@dataclass(frozen=True)
class AskBoardReview(Question[FieldsView]):
    shows_answer = True
    # A losing move that is not proven by then is seldom proven at all.
    seconds = 0.4

    topic: Literal["review"]

    def answer(self, asker: Asker[FieldsView], seconds: float) -> BoardReview:
        if "solution" not in asker.view:
            raise Forbidden(t("A board can be reviewed only when it has ended."))
        return _review(asker.view, seconds)


def _hint(board: Board, paths: Solution, clears: bool) -> PathHint:
    if not paths:
        return PathHint(path=None, clears=clears, words=t("There is no path left."))
    reason = reasons.for_hint(board, paths[0], clears)
    words = t("This path leads to a clear. {reason}", reason=reason) if clears else reason
    return PathHint(path=paths[0], clears=clears, reason=reason, words=words)


def _yes(board: Board, view: FieldsView | None) -> Phrase:
    if not board.left:
        return t("This board is empty.")
    return t("Yes, this board can still be cleared.") if view else t("This board can be cleared.")


def _no(board: Board, view: FieldsView | None) -> Phrase:
    """Of a board that is proven to have no clear. Only a board of one's own may never have had."""
    if view is None or not view["paths"]:
        if not board.has_move():
            return t("This board has no path of four sweets to begin with.")
        return t("This board cannot be cleared.")
    paths, proven = (
        _look(Board.of_rows(view["start"]), GLANCE) if view["source"] == "own" else ([], True)
    )
    if paths is not None:
        return t("No, it can no longer be cleared. Try undoing a move.")
    return (
        t("This board could never be cleared.") if proven else t("It cannot be cleared from here.")
    )


def _in_practice(view: FieldsView) -> FieldsView:
    if not view["board"]:
        raise Forbidden(t("This game is paused."))
    if not view["practice"]:
        raise Forbidden(t("Hints are given only in practice."))
    return view


def _review(view: FieldsView, seconds: float) -> BoardReview:
    """Every position before a clearable one is clearable too, so there is one border to find."""
    warm_up()
    deadline = time.monotonic() + seconds
    start, played, dealt = Board.of_rows(view["start"]), view["paths"], view["solution"]
    positions = list(accumulate(played, Board.remove, initial=start))
    lines.remember(start, dealt)
    hopeless = set()
    # A glance at each position, from the last back to the start.
    for kept in reversed(range(len(positions))):
        solution = lines.recall(positions[kept])
        if solution is None and dealt:
            solution = lines.reorder(start, dealt, played[:kept])
        if solution is None:
            solution, proven = _look(positions[kept], seconds / 3 / len(positions))
            if solution is None and proven:
                hopeless.add(kept)
        if solution is not None:
            break
    else:
        kept = -1
    # Then all the time left goes to the first position in doubt.
    while kept < len(played) and kept + 1 not in hopeless:
        further, proven = _look(positions[kept + 1], max(0, deadline - time.monotonic()))
        if further is not None:
            kept, solution = kept + 1, further
        elif proven:
            hopeless.add(kept + 1)
        else:
            break
    if solution is None:
        words = t("The solver found no way to clear this board at all.")
        return BoardReview(lost_at=None, clearable_until=None, solution=[], words=words)
    # A retry from there then gets its hints from the same solution.
    lines.remember(positions[kept], solution)
    if kept + 1 in hopeless:
        why = reasons.for_loss(positions[kept], played[kept], solution)
        words = t("Move {move} lost the clear. {why}", move=kept + 1, why=why["words"])
        return BoardReview(
            lost_at=kept, clearable_until=kept, solution=solution, why=why, words=words
        )
    if kept < len(played):
        words = t(
            "Before move {move} the board could still be cleared. "
            "After it, the solver found no way.",
            move=kept + 1,
        )
    elif solution:
        words = t("The board could still be cleared from where you stopped.")
    else:
        words = t("Board cleared!")
    return BoardReview(lost_at=None, clearable_until=kept, solution=solution, words=words)


def _clear_in(view: FieldsView, seconds: float) -> tuple[Solution | None, bool]:
    """As `_look`, but helped by the dealer. Dealing again takes longer than most searches do."""
    board = Board.of_rows(view["board"])
    if (paths := lines.recall(board)) is not None:
        return paths, True
    deadline = time.monotonic() + seconds
    paths, proven = _look(board, min(seconds, GLANCE))
    if proven:
        return paths, proven
    if (paths := _dealers_clear(view)) is not None:
        return paths, True
    return _look(board, max(0, deadline - time.monotonic()))


def _dealers_clear(view: FieldsView) -> Solution | None:
    board, start, level = Board.of_rows(view["board"]), Board.of_rows(view["start"]), view["level"]
    if level is None:
        return None
    deal = fields.journey(level) if view["seed"] is None else fields.deal(level, view["seed"])
    # A stored game may come from another version's dealer.
    if deal.board != start:
        return None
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


SOLVER: Adviser[FieldsView, FieldsAction] = Adviser(
    (AskPath, AskClearable, AskBoardReview, AskPar, AskBestLine), warm_up
)

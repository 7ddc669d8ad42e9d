"""The questions that measure an ended board against its par."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from parlour.core.adviser import Asker, Question
from parlour.core.text import Phrase, t, tc
from parlour.fields.board import Board
from parlour.fields.building import Solution
from parlour.fields.formats import FieldsView
from parlour.fields.solver.par import Slip, best_after_each, par_line, worst_slip
from parlour.fields.solver.points import Line
from parlour.refusal import Forbidden


class Par(TypedDict):
    par: int
    # The player's on this board, without the speed bonus.
    points: int
    words: Phrase
    # Null below par.
    praise: Phrase | None


class CostliestMove(TypedDict):
    # From 0. Null if no move is known to have given up points.
    move: int | None
    gave_up: int
    # What to play instead, from that move on.
    better: Solution
    words: Phrase


class BestLine(TypedDict):
    paths: Solution
    points: int
    words: Phrase
    costliest: CostliestMove


@dataclass(frozen=True)
class AskPar(Question[FieldsView]):
    """It takes no heed of the clock, so that par is the same for everybody."""

    seconds = 0.25

    topic: Literal["par"]

    def answer(self, asker: Asker[FieldsView], seconds: float) -> Par:
        view = asker.view
        if "solution" not in view:
            raise Forbidden(t("Par is shown only when a board has ended."))
        points, par = view["points"], _par(view).points
        praise = t("You beat par!") if points > par else t("You played to par!")
        return Par(
            par=par,
            points=points,
            words=t("{points} of a par of {par}", points=_figure(points), par=_figure(par)),
            praise=praise if points >= par else None,
        )


@dataclass(frozen=True)
class AskBestLine(Question[FieldsView]):
    shows_answer = True
    seconds = 1.0

    topic: Literal["best_line"]

    def answer(self, asker: Asker[FieldsView], seconds: float) -> BestLine:
        view = asker.view
        if "solution" not in view:
            raise Forbidden(t("A board can be reviewed only when it has ended."))
        if view["contest"] and not asker.contest_is_over:
            raise Forbidden(
                t(
                    "The best line of a daily puzzle, a race or homework stays hidden until that "
                    "is over for everybody. Then it is in the review of the game that counted."
                )
            )
        par = _par(view)
        best = best_after_each(_start(view), view["paths"], par, seconds)
        return BestLine(
            paths=best[0].paths,
            points=best[0].points,
            words=_about(best[0], par, is_own=best[0].paths == list(map(list, view["paths"]))),
            costliest=_costliest(worst_slip(best)),
        )


def _about(best: Line, par: Line, is_own: bool) -> Phrase:
    points = _figure(best.points)
    if is_own and par.proven:
        return t("Your own paths earn {points}, and no line earns more.", points=points)
    if is_own:
        return t("Your own paths earn {points}. The solver found no more.", points=points)
    if best.points > par.points:
        return t(
            "From your moves, the solver found a line that earns {points} and beats par.",
            points=points,
        )
    if par.proven:
        return t("This line earns {points}, and no line earns more.", points=points)
    return t("This line earns {points}, the most that the solver found.", points=points)


def _costliest(slip: Slip | None) -> CostliestMove:
    if slip is None:
        words = t("The solver found no move of yours that gave up points.")
        return CostliestMove(move=None, gave_up=0, better=[], words=words)
    words = t(
        "Move {move} gave up most. Before it you could reach {before}, "
        "and after it the solver found {after} at best.",
        move=slip.move + 1,
        before=_figure(slip.before.points),
        after=_figure(slip.after.points),
    )
    better = slip.before.paths[slip.move :]
    return CostliestMove(move=slip.move, gave_up=slip.cost, better=better, words=words)


def _figure(points: int) -> Phrase | int:
    """As the pages write numbers. No board holds ten thousand points."""
    thousands, rest = divmod(points, 1000)
    if not thousands:
        return points
    return tc("a number of four digits", "{first},{rest}", first=thousands, rest=str(rest).zfill(3))


def _par(view: FieldsView) -> Line:
    return par_line(_start(view), view["solution"])


def _start(view: FieldsView) -> Board:
    return Board.of_rows(view["start"])

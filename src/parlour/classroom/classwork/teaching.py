"""What to teach next: the faults of thinking that a class's games show. It runs in the pool."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from parlour.classroom.classwork.formats import FaultExample, PronePupil, TeachingPoint
from parlour.classroom.classwork.work import WorkedGame
from parlour.core.game import AnyGame
from parlour.core.play.sitting import GameView, Sitting
from parlour.core.subject import Subject


class Study(NamedTuple):
    """One game, replayed in search of its subject's fault."""

    # Whether the pupil slipped, at each chance that counts.
    chances: Sequence[bool]
    # The views before and after each slip.
    slips: Sequence[tuple[GameView, GameView]]
    is_over: bool


def study(game: AnyGame, subject: Subject, worked: WorkedGame, now: float) -> Study:
    sitting = Sitting.begin(game, worked.stored).caught_up(worked.stored, worked.moves)
    replay = list(sitting.replay([0], now))
    judged = [(subject.slips(*move), move) for move in pairwise(replay)]
    return Study(
        chances=subject.weigh([slipped for slipped, _ in judged if slipped is not None]),
        slips=[move for slipped, move in judged if slipped],
        is_over=replay[-1]["status"] == "over",
    )


def teaching_point(
    game: AnyGame,
    subject: Subject,
    worked: Sequence[WorkedGame],
    names: Mapping[int, str],
    open_tasks: Collection[int],
    now: float,
) -> TeachingPoint | None:
    # By pupil: whether they slipped at each chance, and their first slip that spoils nothing.
    chances: dict[int, list[bool]] = defaultdict(list)
    showable: dict[int, tuple[GameView, GameView]] = {}
    for each in worked:
        studied = study(game, subject, each, now)
        chances[each.number] += studied.chances
        # A sealed game is of a round that others are still playing.
        if studied.is_over and not (each.stored.sealed or each.task in open_tasks):
            for before, after in studied.slips:
                if subject.may_show(after):
                    showable.setdefault(each.number, (before, after))
    prone = [
        PronePupil(
            number=number,
            name=names[number],
            slips=sum(own),
            chances=len(own),
            evidence=subject.evidence(sum(own), len(own)),
        )
        for number, own in sorted(chances.items(), key=lambda each: (-sum(each[1]), each[0]))
        # A good player too may now and then slip, or test a row that cannot be the code.
        if sum(own) >= max(subject.least_slips, len(own) / 2)
    ]
    if not (prone and subject.fault and subject.remedy):
        return None
    shown = next((showable[each["number"]] for each in prone if each["number"] in showable), None)
    return TeachingPoint(
        game=game.name,
        fault=subject.fault,
        remedy=subject.remedy,
        pupils=prone,
        example=_example(subject, *shown) if shown else None,
    )


def _example(subject: Subject, before: GameView, after: GameView) -> FaultExample:
    answer = subject.explain(before, after)
    return FaultExample(before=_anonymous(before), after=_anonymous(after), answer=answer)


def _anonymous(view: GameView) -> GameView:
    return {**view, "id": "", "players": [{"name": None, "computer": None, "mine": False}]}

"""What to teach next: the faults of thinking that a class's games show. It runs in the pool."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from parlour.game import AnyGame
from parlour.play.sitting import GameView, Sitting
from parlour.server.rooms.classwork.formats import FaultExample, PronePupil, TeachingPoint
from parlour.server.rooms.classwork.work import WorkedGame
from parlour.subject import Subject


def teaching_point(
    game: AnyGame,
    subject: Subject,
    worked: Sequence[WorkedGame],
    names: Mapping[int, str],
    now: float,
) -> TeachingPoint | None:
    example = None
    slips: Counter[int] = Counter()
    chances: Counter[int] = Counter()
    played = Counter(each.number for each in worked if each.moves)
    for number, stored, moves in worked:
        replay = list(Sitting.begin(game, stored).caught_up(stored, moves).replay([0], now))
        for before, after in pairwise(replay):
            slipped = subject.slips(before, after)
            chances[number] += slipped is not None
            slips[number] += bool(slipped)
            # A sealed game is of a round that others are still playing.
            if (
                slipped
                and not example
                and not stored.sealed
                and subject.may_show(after, replay[-1])
            ):
                example = FaultExample(before=_anonymous(before), after=_anonymous(after))
    prone = [
        PronePupil(number=number, name=names[number], slips=count)
        for number, count in slips.most_common()
        if count and subject.is_prone(count, chances[number], played[number])
    ]
    if not (prone and subject.fault and subject.remedy):
        return None
    return TeachingPoint(
        game=game.name, fault=subject.fault, remedy=subject.remedy, pupils=prone, example=example
    )


def _anonymous(view: GameView) -> GameView:
    return {**view, "id": "", "players": [{"name": None, "computer": None, "mine": False}]}

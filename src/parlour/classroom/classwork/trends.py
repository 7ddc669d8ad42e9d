"""Whether a pupil makes a game's commonest fault less often than before. It runs in the pool."""

from collections.abc import Sequence
from itertools import accumulate, chain
from math import sqrt
from typing import Literal, NamedTuple, TypedDict

from parlour.classroom.classwork.teaching import study
from parlour.classroom.classwork.work import WorkedGame
from parlour.core.game import AnyGame
from parlour.core.subject import Subject
from parlour.core.text import Phrase, t

# In each half of the work.
LEAST_GAMES = 6
# Standard deviations. Chance goes so far, one way or the other, about once in eighty times.
SELDOM = 2.5

Change = Literal["better", "worse", "unclear", "too_few"]


class TrendPoint(TypedDict):
    # The homework's last.
    day: str
    slips: int
    # It is 0 in a week that shows nothing.
    chances: int


class Trend(TypedDict):
    game: str
    fault: Phrase
    points: list[TrendPoint]
    change: Change
    verdict: Phrase


class Tally(NamedTuple):
    """Of one game, or of several."""

    slips: int
    chances: int


def trend_of(
    game: AnyGame,
    subject: Subject,
    weeks: Sequence[tuple[str, Sequence[WorkedGame]]],
    now: float,
) -> Trend | None:
    """Of one pupil's unhelped games, by their homework's last day, oldest first.

    None if the subject has no fault, or the games gave no chance to make it.
    """
    tallies = [_tallies(game, subject, worked, now) for _, worked in weeks]
    if not (subject.fault and any(tallies)):
        return None
    earlier, later = halves(tallies)
    change = change_between(earlier, later)
    return Trend(
        game=game.name,
        fault=subject.fault,
        points=[
            TrendPoint(day=day, slips=total.slips, chances=total.chances)
            for (day, _), total in zip(weeks, map(_total, tallies), strict=True)
        ],
        change=change,
        verdict=_verdict(change, *(subject.evidence(*_total(half)) for half in (earlier, later))),
    )


def halves(weeks: Sequence[Sequence[Tally]]) -> tuple[list[Tally], list[Tally]]:
    """The games, parted between two weeks as evenly as they can be."""
    games, cuts = list(chain(*weeks)), accumulate(map(len, weeks))
    cut = min(cuts, key=lambda cut: abs(2 * cut - len(games)))
    return games[:cut], games[cut:]


def change_between(earlier: Sequence[Tally], later: Sequence[Tally]) -> Change:
    """A permutation test, in its normal approximation.

    It shuffles whole games, because one muddle makes many slips in a game.
    """
    if min(len(earlier), len(later)) < LEAST_GAMES:
        return "too_few"
    games = [*earlier, *later]
    total, count = _total(games), len(games)
    # Each game's slips beyond the pupil's usual rate, scaled to stay whole.
    excess = [game.slips * total.chances - game.chances * total.slips for game in games]
    variance = len(earlier) * len(later) * sum(each**2 for each in excess) / (count * (count - 1))
    lately = sum(excess[len(earlier) :])
    if abs(lately) <= SELDOM * sqrt(variance):
        return "unclear"
    return "worse" if lately > 0 else "better"


def _tallies(
    game: AnyGame, subject: Subject, worked: Sequence[WorkedGame], now: float
) -> list[Tally]:
    studied = (study(game, subject, each, now).chances for each in worked)
    return [Tally(sum(chances), len(chances)) for chances in studied if chances]


def _total(games: Sequence[Tally]) -> Tally:
    return Tally(sum(game.slips for game in games), sum(game.chances for game in games))


def _verdict(change: Change, earlier: Phrase, later: Phrase) -> Phrase:
    counts = {"earlier": earlier, "later": later}
    return {
        "better": t("Less often than before: {earlier} at first, and {later} lately.", **counts),
        "worse": t(
            "More often than before: {earlier} at first, and {later} lately. "
            "Harder tasks can cause this too.",
            **counts,
        ),
        "unclear": t("No clear change: {earlier} at first, and {later} lately.", **counts),
        "too_few": t("There are too few games yet to tell whether this is changing."),
    }[change]

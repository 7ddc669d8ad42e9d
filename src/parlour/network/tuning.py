"""Chooses a table's learning rate and steps, by a short trial on the rows that are trained on.

How far a network gets depends mostly on its rate times its steps, which is called its effort here.
So one quick run finds the effort at which it does best on rows set aside, and training then makes
that effort at a lower rate, which is steadier.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from parlour.core.sheets.grid import as_text
from parlour.core.sheets.notes import Note
from parlour.core.text import t
from parlour.network.descent import descend
from parlour.network.lesson import Lesson

TRIAL_RATE = 2
EFFORTS = [1_250 * 2**n for n in range(8)]
FEWEST_STEPS, SMALL_GAIN = 10_000, 0.05


class Pace(NamedTuple):
    # The rate that is kept to while the steps allow.
    rate: float
    most_steps: int
    most_effort: int


# One odd row moves every prediction of a quantity, but it hardly changes a class.
FOR_CLASSES, FOR_QUANTITIES = Pace(0.5, 80_000, EFFORTS[-1]), Pace(0.25, 160_000, 40_000)
# These keep a trial and its training to a second or two. Work is steps times weights.
MOST_WORK, MOST_PASSES, MOST_SET_ASIDE = 16_000_000, 400, 500


def tuned(lesson: Lesson) -> Lesson:
    if not lesson.held_out:
        text = t("With so few rows there is no trial, and the learning rate is 2.")
        return replace(lesson, notes=[Note(text, "rate", "R")])
    pace = FOR_CLASSES if lesson.has_accuracy else FOR_QUANTITIES
    most = pace.most_steps
    while most * len(lesson.network.weights) > MOST_WORK:
        most //= 2
    errors = list(_trial(lesson, min(pace.most_effort, most)))
    best = min(errors, key=fmean)
    reached = max(n for n, each in enumerate(errors) if _is_as_good(each, best))
    # If it was still improving when the trial ended, it can go further.
    effort = min(EFFORTS[reached + (best is errors[-1])], pace.most_effort)
    steps = min(max(round(effort / pace.rate), FEWEST_STEPS), most)
    rate = effort / steps
    # Where the steps allow no lower rate, steadiness is worth more than a last small gain.
    if steps == most and not lesson.has_accuracy and _has_levelled(errors):
        rate /= 2
    text = t(
        "A short trial, without the rows held out, chose a learning rate of {rate} and "
        "{thousands},000 steps.",
        rate=as_text(rate),
        thousands=steps // 1000,
    )
    return replace(lesson, learning_rate=rate, enough=steps, notes=[Note(text, "rate", "R")])


def _trial(lesson: Lesson, most_effort: int) -> Iterator[list[float]]:
    """The error of each row set aside, after each of `EFFORTS` in turn."""
    rows = lesson.examples[: lesson.trained_on]
    aside = min(len(rows) // 4, MOST_SET_ASIDE)
    # A lesson of its own, so that the rows held out have no say even in its scales.
    trial = replace(lesson, examples=[*rows[aside:], *rows[:aside]], held_out=aside)
    fed = [(inputs, targets) for _, inputs, targets in trial.fed]
    turns, network, done = cycle(fed[:-aside]), trial.network, 0
    for effort in EFFORTS:
        due = effort // TRIAL_RATE
        if effort > most_effort or due > MOST_PASSES * trial.trained_on:
            return
        # After whole passes, the errors differ by what was learnt, and not by the last few rows.
        due = round(due / trial.trained_on) * trial.trained_on or due
        network = descend(network, islice(turns, due - done), TRIAL_RATE, trial.train_biases)
        done = due
        yield [network.error(*example) for example in fed[-aside:]]


def _has_levelled(errors: list[list[float]]) -> bool:
    return len(errors) > 1 and fmean(errors[-2]) < (1 + SMALL_GAIN) * fmean(errors[-1])


def _is_as_good(errors: list[float], best: list[float]) -> bool:
    """Whether it is worse by no more than half of what chance would explain."""
    excess = [error - least for error, least in zip(errors, best, strict=True)]
    return fmean(excess) <= pstdev(excess) / sqrt(len(excess)) / 2

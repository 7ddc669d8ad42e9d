"""How well one does with no network at all, which is what a network has to beat."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from parlour.network.classes import class_names
from parlour.network.lesson import Lesson, Score, class_of


class Guessing(NamedTuple):
    """Always the same answer, and its accuracies; or for quantities, its misses."""

    # Of the examples trained on: the commonest class, or the mean of each target.
    answer: str | list[float]
    trained_on: float
    held_out: float | None
    # For quantities: the miss on the examples held out, or on all if there are none.
    miss: float | None


def guessing(lesson: Lesson) -> Guessing:
    split = lesson.trained_on
    answer: str | list[float]
    if names := class_names(lesson):
        truths = [class_of(example.targets) for example in lesson.fed]
        counts = Counter(truths[:split])
        commonest = max(sorted(counts), key=counts.__getitem__)
        answer, scores = names[commonest], [float(truth == commonest) for truth in truths]
    else:
        answer = means = [
            fmean(column[:split]) for column in lesson.columns[len(lesson.input_names) :]
        ]
        scores = [
            fmean(abs(target - mean) for target, mean in zip(targets, means, strict=True))
            for _, _, targets in lesson.examples
        ]
    held_out = fmean(scores[split:]) if lesson.held_out else None
    miss = None if names else fmean(scores[split:] or scores)
    return Guessing(answer, fmean(scores[:split]), held_out, miss)


def unbeaten_guess(lesson: Lesson, score: Score) -> str | None:
    """An answer that does as well as the network, if there is one.

    `score` is that of the examples held out, if there are any. Their commonest class counts too, or
    a network that says the same to everything could pass for a good one.
    """
    if not (names := class_names(lesson)):
        return None if (score.miss or 0) < (guessing(lesson).miss or 0) else "the mean"
    judged = Counter(class_of(example.targets) for example in lesson.fed[-score.examples :])
    [(commonest, count)] = judged.most_common(1)
    return None if round((score.accuracy or 0) * score.examples) > count else names[commonest]

"""How well a network tells classes apart. A single yes-or-no target counts as two classes."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from parlour.network.lesson import Answer, Lesson, class_of


class Guessing(NamedTuple):
    """How often it is right to always answer with the commonest class of those trained on."""

    answer: str
    trained_on: float
    held_out: float | None


def class_names(lesson: Lesson) -> Sequence[str]:
    """None if the lesson learns quantities."""
    if lesson.classes:
        return lesson.classes
    if not lesson.yes_or_no or len(lesson.target_names) > 1:
        return []
    return [f"{value:.15g}" for value in sorted(set(lesson.columns[-1]))]


def guessing(lesson: Lesson) -> Guessing:
    truths = [class_of(example.targets) for example in lesson.fed]
    trained_on, held_out = truths[: lesson.trained_on], truths[lesson.trained_on :]
    counts = Counter(trained_on)
    commonest = max(sorted(counts), key=counts.__getitem__)
    return Guessing(
        class_names(lesson)[commonest],
        counts[commonest] / len(trained_on),
        fmean(truth == commonest for truth in held_out) if held_out else None,
    )


def confusions(lesson: Lesson, answers: Sequence[Answer]) -> list[list[int]]:
    """A row for each true class and a column for each predicted, among those held out if any."""
    start = lesson.trained_on if lesson.held_out else 0
    pairs = zip(lesson.fed[start:], answers[start:], strict=True)
    counts = Counter((class_of(fed.targets), class_of(answer.outputs)) for fed, answer in pairs)
    classes = range(len(class_names(lesson)))
    return [[counts[true, predicted] for predicted in classes] for true in classes]

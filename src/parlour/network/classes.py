"""How well a network tells classes apart. A single yes-or-no target counts as two classes."""

from collections import Counter
from collections.abc import Sequence

from parlour.network.lesson import Answer, Lesson, class_of


def class_names(lesson: Lesson) -> Sequence[str]:
    """None if the lesson learns quantities."""
    if lesson.classes:
        return lesson.classes
    if not lesson.yes_or_no or len(lesson.target_names) > 1:
        return []
    return [f"{value:.15g}" for value in sorted(set(lesson.columns[-1]))]


def confusions(lesson: Lesson, answers: Sequence[Answer]) -> list[list[int]]:
    """A row for each true class and a column for each predicted, among those held out if any."""
    start = lesson.trained_on if lesson.held_out else 0
    pairs = zip(lesson.fed[start:], answers[start:], strict=True)
    counts = Counter((class_of(fed.targets), class_of(answer.outputs)) for fed, answer in pairs)
    classes = range(len(class_names(lesson)))
    return [[counts[true, predicted] for predicted in classes] for true in classes]

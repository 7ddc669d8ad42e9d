"""Connect the Fields as a teacher sees it."""

from collections.abc import Sequence

from parlour.core.game import Json, Standing
from parlour.core.subject import Subject
from parlour.core.text import Phrase, t, tn
from parlour.fields.formats import FieldsView


class PlanningAhead(Subject):
    fault = t("Stranding colours")
    remedy = t(
        "Before you take a path, count what it leaves of that colour in neighbouring "
        "columns. Fewer than four can never go."
    )
    least_slips = 2

    def defaults(self) -> Json:
        return {"practice": True}

    def title(self, options: Json) -> Phrase | None:
        if options.get("puzzle"):
            return t("Board puzzle {number}", number=options["puzzle"])
        if options.get("endless") or options.get("board"):
            return t("Board puzzle")
        return t("Board of level {level}", level=options.get("level", 1))

    def is_same_for_all(self, options: Json) -> bool:
        is_surprise = options.get("surprise") and options.get("seed") is None
        return not (is_surprise or options.get("endless"))

    def is_solved(self, standing: Standing) -> bool:
        return bool(standing.summary["cleared"])

    def tries(self, standing: Standing) -> int:
        summary = standing.summary
        tries: int = summary.get("tries", 1)
        return tries if tries > 1 or summary["paths"] or summary["fouls"] else 0

    def slips(self, before: FieldsView, after: FieldsView) -> bool | None:
        if before["stranded"] or len(after["paths"]) <= len(before["paths"]):
            return None
        return bool(after["stranded"])

    def weigh(self, slips: Sequence[bool]) -> Sequence[bool]:
        # One slip loses a board, however many safe paths came before it.
        return [any(slips)] if slips else []

    def evidence(self, slips: int, chances: int) -> Phrase:
        return tn("{slips} of {n} board", "{slips} of {n} boards", chances, slips=slips)

    def explain(self, before: FieldsView, after: FieldsView) -> Phrase:
        return tn(
            "The path cut off {n} sweet of its own colour. "
            "Sweets never move sideways, so it can never be in a path of four.",
            "The path cut off {n} sweets of its own colour. "
            "Sweets never move sideways, so these can never be in a path of four.",
            len(after["stranded"]),
        )

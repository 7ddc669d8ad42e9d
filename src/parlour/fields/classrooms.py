"""Connect the Fields as a teacher sees it."""

from parlour.fields.formats import FieldsView
from parlour.game import Json, Standing
from parlour.subject import Subject
from parlour.text import Phrase, t


class PlanningAhead(Subject):
    fault = t("Stranding colours")
    remedy = t(
        "Before you take a path, count what it leaves of that colour in neighbouring "
        "columns. Fewer than four can never go."
    )

    def defaults(self) -> Json:
        return {"practice": True}

    def title(self, options: Json) -> Phrase | None:
        if options.get("puzzle"):
            return t("Board puzzle {number}", number=options["puzzle"])
        if options.get("endless") or options.get("board"):
            return t("Board puzzle")
        return t("Board of level {level}", level=options.get("level", 1))

    def is_solved(self, standing: Standing) -> bool:
        return bool(standing.summary["cleared"])

    def tries(self, standing: Standing) -> int:
        return int(standing.summary.get("tries", 1))

    def slips(self, before: FieldsView, after: FieldsView) -> bool | None:
        if before["stranded"] or len(after["paths"]) <= len(before["paths"]):
            return None
        return bool(after["stranded"])

    def is_prone(self, slips: int, chances: int, games: int) -> bool:
        # One slip loses a board, however many safe paths came before it.
        return 2 * slips >= games

"""Connect the Fields as a teacher sees it."""

from collections.abc import Sequence

from parlour import fields
from parlour.core.game import Json, Standing
from parlour.core.subject import Subject, TaskGroup
from parlour.core.text import Phrase, t, tn
from parlour.fields import puzzles
from parlour.fields.formats import FieldsView
from parlour.fields.levels import STAGES
from parlour.fields.reasons import Idea


def _puzzles(first: int, count: int) -> list[Json]:
    return [{"puzzle": number} for number in range(first, first + count)]


def _boards(*levels: int) -> list[Json]:
    return [{"level": level, "surprise": True} for level in levels]


class PlanningAhead(Subject):
    fault = t("Stranding colours")
    remedy = t(
        "Before you take a path, count what it leaves of that colour in neighbouring "
        "columns. Fewer than four can never go."
    )
    least_slips = 2

    ladder = tuple(
        TaskGroup(each["title"], each["idea"], _puzzles(each["first"], puzzles.PER_CHAPTER))
        for each in map(puzzles.chapter, Idea)
    )
    levels = tuple(
        TaskGroup(
            t("Whole boards, levels {first}–{last}", first=stage.levels[0], last=stage.levels[-1]),
            t("Each pupil clears a new board of their own, like the one shown."),
            _boards(*stage.levels),
        )
        for stage in STAGES
    )
    first_steps = tuple(_puzzles(1, 3))
    challenge = (*_puzzles(49, 2), *_boards(9))
    week = TaskGroup(
        t("Planning ahead"),
        t("What falls where"),
        (*_puzzles(13, 3), *_puzzles(25, 3), *_boards(2, 2)),
    )

    def listed_as(self, options: Json) -> Json | None:
        if options.get("puzzle"):
            return {"puzzle": options["puzzle"]}
        if options.get("endless") or options.get("board"):
            return None
        return {"level": options.get("level", 1), "surprise": True}

    def preview(self, options: Json) -> Json:
        if "puzzle" in options:
            return {"board": puzzles.numbered(options["puzzle"]).board.lines()}
        return {"board": fields.journey(options["level"]).board.lines()}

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

"""Ice Cream Code as a teacher sees it."""

from typing import cast

from parlour.core.game import Json, Standing
from parlour.core.shapes import read
from parlour.core.subject import Subject, TaskGroup
from parlour.core.text import Phrase, t, tn
from parlour.icecream.deduction.ladder import CHAPTERS, PER_CHAPTER, ladder
from parlour.icecream.formats import IceCreamOptions, IceCreamSummary, IceCreamView, row_views
from parlour.icecream.rules import BEIGE, BROWN, JUNIOR, LEVELS, MORE_LEVELS, Rules
from parlour.icecream.summaries import terms_in
from parlour.icecream.terms import OWN, flavours_in_play

LEVEL_TITLES = {
    "junior": t("Junior code"),
    "easy": t("Easy code"),
    "medium": t("Medium code"),
    "hard": t("Hard code"),
}


def _puzzles(first: int, count: int) -> list[Json]:
    return [{"puzzle": number} for number in range(first, first + count)]


def _codes(*levels: str) -> list[Json]:
    return [{"level": level} for level in levels]


class CodeBreaking(Subject):
    fault = t("Guessing against their own pegs")
    remedy = t(
        "Before you check a row, ask: if this were the code, would each earlier row "
        "have got its pegs?"
    )

    ladder = tuple(
        TaskGroup(chapter.title, chapter.lesson, _puzzles(at * PER_CHAPTER + 1, PER_CHAPTER))
        for at, chapter in enumerate(CHAPTERS)
    )
    levels = (
        TaskGroup(
            t("Whole codes"), t("Each pupil cracks a code of their own."), _codes(JUNIOR, *LEVELS)
        ),
        TaskGroup(t("More codes"), t("These levels are not from the box."), _codes(*MORE_LEVELS)),
    )
    first_steps = (*_codes("junior"), *_puzzles(1, 3), *_codes("easy"))
    challenge = (*_puzzles(49, 3), *_codes("hard", "hard"))
    week = TaskGroup(
        t("Deduction"),
        t("What each peg rules out"),
        (*_codes("easy"), *_puzzles(17, 4), *_codes("medium", "medium", "medium")),
    )

    def listed_as(self, options: Json) -> Json | None:
        if options.get("puzzle"):
            return {"puzzle": options["puzzle"]}
        terms = read(IceCreamOptions, options).terms
        is_listed = not (options.get("endless") or terms.devilish or terms.level == OWN)
        return {"level": terms.level} if is_listed else None

    def preview(self, options: Json) -> Json:
        riddle = ladder()[options["puzzle"] - 1] if "puzzle" in options else None
        rules = riddle.rules if riddle else Rules.for_level(options["level"])
        return {
            "rows": row_views(riddle.rows if riddle else ()),
            "flavours": flavours_in_play(rules),
            "length": rules.length,
            "positional": rules.positional,
        }

    def title(self, options: Json) -> Phrase | None:
        if options.get("puzzle"):
            return t("Code puzzle {number}", number=options["puzzle"])
        if options.get("endless"):
            return t("Code puzzle")
        terms = read(IceCreamOptions, options).terms
        return terms.title if terms.devilish else LEVEL_TITLES.get(terms.level, terms.title)

    def is_same_for_all(self, options: Json) -> bool:
        return bool(options.get("puzzle") or options.get("devilish"))

    def is_solved(self, standing: Standing) -> bool:
        return bool(standing.summary["tries"])

    def tries(self, standing: Standing) -> int:
        summary = standing.summary
        if "wrong" in summary:
            return int(summary["wrong"] + summary["solved"])
        return round(standing.done * terms_in(cast(IceCreamSummary, summary)).rules.rows)

    def slips(self, before: IceCreamView, after: IceCreamView) -> bool | None:
        if before["puzzle"] and after["puzzle"]:
            is_wrong = len(after["puzzle"]["wrong"]) > len(before["puzzle"]["wrong"])
            return is_wrong if is_wrong or after["cracked"] else None
        if not 0 < len(before["rows"]) < len(after["rows"]):
            return None
        return _first_broken(after) is not None

    def evidence(self, slips: int, chances: int) -> Phrase:
        return tn("{slips} of {n} guess", "{slips} of {n} guesses", chances, slips=slips)

    def explain(self, before: IceCreamView, after: IceCreamView) -> Phrase:
        broken = _first_broken(after)
        assert broken is not None
        earlier, would, got = broken
        rows = {"row": len(after["rows"]), "earlier": earlier}
        if not after["positional"]:
            return t(
                "Row {row} cannot be the code. If it were, row {earlier} would have got {would}. "
                "But it got {got}.",
                **rows,
                would=_in_words(would),
                got=_in_words(got),
            )
        place = next(at for at, peg in enumerate(got) if peg != would[at])
        return t(
            "Row {row} cannot be the code. If it were, scoop {place} of row {earlier} would have "
            "got {would}. But it got {got}.",
            **rows,
            place=place + 1,
            would=_in_words(would[place]),
            got=_in_words(got[place]),
        )

    def may_show(self, view: IceCreamView) -> bool:
        # A puzzle's rows give its code away, and it comes again in other flavours.
        return super().may_show(view) and not view["puzzle"]


def _first_broken(view: IceCreamView) -> tuple[int, str, str] | None:
    """The number of a row that the last guess does not fit, its pegs by that guess, and its own."""
    rules, (*earlier, last) = view["rules"], view["rows"]
    for number, row in enumerate(earlier, 1):
        if (would := rules.pegs(last["guess"], row["guess"])) != row["pegs"]:
            return number, would, row["pegs"]
    return None


def _in_words(pegs: str) -> Phrase | list[Phrase]:
    counted: list[Phrase] = []
    if browns := pegs.count(BROWN):
        counted.append(tn("{n} brown peg", "{n} brown pegs", browns))
    if beiges := pegs.count(BEIGE):
        counted.append(tn("{n} beige peg", "{n} beige pegs", beiges))
    return counted or tn("{n} peg", "{n} pegs", 0)

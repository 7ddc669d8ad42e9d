"""Ice Cream Code as a teacher sees it."""

from parlour.game import Json, Standing
from parlour.icecream.formats import IceCreamView
from parlour.icecream.rules import Rules
from parlour.subject import Subject
from parlour.text import Phrase, t

LEVEL_TITLES = {
    "junior": t("Junior code"),
    "easy": t("Easy code"),
    "medium": t("Medium code"),
    "hard": t("Hard code"),
}


class CodeBreaking(Subject):
    fault = t("Guessing against their own pegs")
    remedy = t(
        "Before you check a row, ask: if this were the code, would each earlier row "
        "have got its pegs?"
    )

    def title(self, options: Json) -> Phrase | None:
        if options.get("puzzle"):
            return t("Code puzzle {number}", number=options["puzzle"])
        if options.get("endless"):
            return t("Code puzzle")
        return LEVEL_TITLES.get(options.get("level", "easy"))

    def is_solved(self, standing: Standing) -> bool:
        return bool(standing.summary["tries"])

    def tries(self, standing: Standing) -> int:
        summary = standing.summary
        if "wrong" in summary:
            return int(summary["wrong"] + summary["solved"])
        return round(standing.done * (Rules.for_level(summary["level"]).rows or 0))

    def slips(self, before: IceCreamView, after: IceCreamView) -> bool | None:
        if before["puzzle"] and after["puzzle"]:
            is_wrong = len(after["puzzle"]["wrong"]) > len(before["puzzle"]["wrong"])
            return is_wrong if is_wrong or after["cracked"] else None
        if not 0 < len(before["rows"]) < len(after["rows"]):
            return None
        rules, guess = Rules.for_level(after["level"]), after["rows"][-1]["guess"]
        return any(rules.pegs(guess, row["guess"]) != row["pegs"] for row in before["rows"])

    def is_prone(self, slips: int, chances: int, games: int) -> bool:
        # A good player too may now and then test a row that cannot be the code.
        return 2 * slips >= chances

    def may_show(self, view: IceCreamView, latest: IceCreamView) -> bool:
        # The class would work out a code that its pupil still seeks. And classmates may still be
        # at the same puzzle, in other flavours.
        return super().may_show(view, latest) and latest["status"] == "over" and not view["puzzle"]

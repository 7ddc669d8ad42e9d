"""What is kept of each game for a player's history, and the sums over many."""

from collections import Counter
from collections.abc import Sequence

from parlour.core.text import Phrase, t
from parlour.icecream.formats import IceCreamSummary, LevelStatistics, stored_rules
from parlour.icecream.match import Duel
from parlour.icecream.rules import ALL_LEVELS, Rules
from parlour.icecream.terms import NAMED, OWN, TITLES, Terms


def summary_of(terms: Terms, guessed: Sequence[Duel]) -> IceCreamSummary:
    summary: IceCreamSummary = {
        "level": terms.level,
        "doubles": terms.doubles,
        "tries": [len(duel.rows) for duel in guessed if duel.cracked],
        "uncracked": sum(duel.revealed and not duel.cracked for duel in guessed),
    }
    if terms.level == OWN:
        summary["rules"] = stored_rules(terms.rules)
    if terms.devilish:
        summary["devilish"] = True
    return summary


def terms_in(summary: IceCreamSummary) -> Terms:
    """Of a game that is no puzzle."""
    own = summary.get("rules")
    rules = Rules(**own) if own else Rules.for_level(summary["level"], summary["doubles"])
    return Terms.of(rules, devilish=summary.get("devilish", False))


def statistics(summaries: Sequence[IceCreamSummary]) -> dict[str, LevelStatistics]:
    """For every level, and then for those of own rules and of the devil that have been played."""
    kinds: dict[tuple[str, bool], list[IceCreamSummary]] = {(n, False): [] for n in ALL_LEVELS}
    for summary in summaries:
        if "chapter" not in summary:
            kinds.setdefault((summary["level"], "devilish" in summary), []).append(summary)
    return {
        level + ".devilish" * devilish: _level_statistics(level, devilish, played)
        for (level, devilish), played in kinds.items()
    }


def _level_statistics(
    level: str, devilish: bool, summaries: Sequence[IceCreamSummary]
) -> LevelStatistics:
    tries = Counter(count for summary in summaries for count in summary["tries"])
    cracked = tries.total()
    named = [Terms.of(rules, devilish=devilish) for rules in NAMED if NAMED[rules] == level]
    rows = max(terms.rules.rows for terms in named or map(terms_in, summaries))
    bests: list[tuple[Phrase, str]] = [
        (t("Record with doubles") if terms.doubles else t("Record"), terms.best)
        for terms in named
        if terms.best
    ]
    return {
        "title": t("{level}, devilish", level=TITLES[level]) if devilish else TITLES[level],
        "bests": bests,
        "cracked": cracked,
        "uncracked": sum(summary["uncracked"] for summary in summaries),
        "mean_tries": sum(tries.elements()) / cracked if cracked else None,
        "by_tries": [tries[count + 1] for count in range(rows)],
    }

"""What the players agree on before a game: its rules, its flavours, and who sets the code."""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypedDict

from parlour.core.shapes import read
from parlour.core.text import Phrase, t
from parlour.icecream.flavours import FLAVOURS, IN_THE_BOX
from parlour.icecream.rules import ALL_LEVELS, DIGITS, LEVELS, MAX_LENGTH, Rules
from parlour.refusal import Malformed

# The `level` of rules that have no name: a player's own, and a puzzle's.
OWN, PUZZLE = "own", "puzzle"
TITLES = {
    "junior": t("Junior"),
    "easy": t("Easy"),
    "medium": t("Medium"),
    "hard": t("Hard"),
    "classic": t("Classic"),
    "master": t("Master"),
    "bulls": t("Bulls and Cows"),
    OWN: t("Own rules"),
    PUZZLE: t("Puzzle"),
}
# What a player may choose for rules of their own.
PLACES, FLAVOUR_COUNTS, ROWS = range(2, MAX_LENGTH + 1), range(2, len(DIGITS) + 1), range(4, 21)
# All rules that have a name, with their level.
NAMED = {rules: level for level, rules in ALL_LEVELS.items()} | {
    Rules.for_level(level, doubles=True): level for level in LEVELS
}


class TermsView(TypedDict):
    level: str
    title: Phrase
    doubles: bool
    devilish: bool
    rules: Rules
    flavours: Sequence[str]
    aside: list[str]
    length: int
    max_rows: int
    positional: bool


class Terms(NamedTuple):
    level: str
    rules: Rules
    flavours: tuple[str, ...]
    devilish: bool = False

    @classmethod
    def of(cls, rules: Rules, aside: Sequence[str] | None = None, devilish: bool = False) -> Self:
        return cls(NAMED.get(rules, OWN), rules, flavours_in_play(rules, aside), devilish)

    @property
    def doubles(self) -> bool:
        return self.rules.repeats == "pair"

    @property
    def aside(self) -> list[str]:
        if self.rules.flavours > len(IN_THE_BOX):
            return []
        return [name for name in IN_THE_BOX if name not in self.flavours]

    @property
    def title(self) -> Phrase:
        title = TITLES[self.level]
        if self.level == OWN:
            size = {"places": self.rules.length, "flavours": self.rules.flavours}
            title = t("Own rules, {places} of {flavours}", **size)
        elif self.doubles:
            title = t("{level}, with doubles", level=title)
        return t("{level}, devilish", level=title) if self.devilish else title

    @property
    def best(self) -> str | None:
        """The name of its record. Rules of one's own have none."""
        if self.level not in ALL_LEVELS:
            return None
        return f"icecream.{self.level}" + ".doubles" * self.doubles + ".devilish" * self.devilish

    def view(self) -> TermsView:
        return {
            "level": self.level,
            "title": self.title,
            "doubles": self.doubles,
            "devilish": self.devilish,
            "rules": self.rules,
            "flavours": self.flavours,
            "aside": self.aside,
            "length": self.rules.length,
            "max_rows": self.rules.rows,
            "positional": self.rules.positional,
        }


def own_rules(given: object) -> Rules:
    rules = read(Rules, given, "rules")
    if not (rules.length in PLACES and rules.flavours in FLAVOUR_COUNTS and rules.rows in ROWS):
        raise Malformed(t("A game can have 2 to 6 places, 2 to 10 flavours and 4 to 20 rows."))
    return rules


def chosen_rules(level: str | None, doubles: bool, own: Rules | None) -> Rules:
    """Those of a level, which is easy by default, or one's own."""
    if own is None:
        return Rules.for_level("easy" if level is None else level, doubles)
    if level is not None or doubles:
        raise Malformed(t("Give either a level or your own rules, and not both."))
    return own


def flavours_in_play(rules: Rules, aside: Sequence[str] | None = None) -> tuple[str, ...]:
    spare = len(IN_THE_BOX) - rules.flavours
    if aside and spare <= 0:
        raise Malformed(t("These rules use all eight flavours of the box, so none is set aside."))
    if rules == ALL_LEVELS["bulls"]:
        return tuple(DIGITS)
    if aside is None or spare <= 0:
        return tuple(FLAVOURS)[: rules.flavours]
    in_play = tuple(name for name in IN_THE_BOX if name not in aside)
    if len(aside) != spare or len(in_play) != rules.flavours:
        raise Malformed(
            t(
                "Set aside exactly {count} of these flavours, or name none: {all}.",
                count=spare,
                all=list(IN_THE_BOX),
            )
        )
    return in_play

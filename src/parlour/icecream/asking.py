"""The terms of a game that is not stored: one on the wooden board, or a code for a friend."""

from dataclasses import dataclass
from typing import Literal

from parlour.core.adviser import Asker, Question
from parlour.icecream.formats import IceCreamView, Level, OwnRules
from parlour.icecream.terms import Terms, TermsView, chosen_rules


@dataclass(frozen=True)
class AskTerms(Question[IceCreamView]):
    topic: Literal["terms"]
    level: Level | None = None
    doubles: bool = False
    rules: OwnRules | None = None
    aside: list[str] | None = None

    def answer(self, asker: Asker[IceCreamView], seconds: float) -> TermsView:
        return Terms.of(chosen_rules(self.level, self.doubles, self.rules), self.aside).view()

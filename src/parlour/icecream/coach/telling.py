"""A review in words, for a child first: how it ended, how it was played, and one thing to try.

Cost is an average over all the codes that fitted. So before a sentence says what a row did, or what
another would have done, it is checked against the code that was really hidden.
"""

from dataclasses import dataclass
from typing import Literal, TypedDict

from parlour.core.text import Phrase, t, tc, tn
from parlour.icecream.coach.peg_grid import grid_for
from parlour.icecream.coach.review import Review, ReviewedGuess
from parlour.icecream.rules import Row, Rules
from parlour.icecream.sentences import code_ending

# In tries. Less luck or cost than these is not worth a word.
NOTABLE_LUCK = 0.3
NOTABLE_COST = 0.1

Tone = Literal["best", "good", "fair", "weak"]


class ReviewFigure(TypedDict):
    # It says which way the figure counts, so that no figure needs a sign.
    label: Phrase
    tries: float


class BetterRow(TypedDict):
    label: Phrase
    guess: str


class ReviewTip(TypedDict):
    text: Phrase
    # The row that it speaks of, by number, and one to play in its place.
    row: int | None
    better: BetterRow | None


class RowVerdict(TypedDict):
    tone: Tone
    word: Phrase
    codes: Phrase
    figures: list[ReviewFigure]
    better: BetterRow | None


class ReviewWords(TypedDict):
    lead: list[Phrase]
    tip: ReviewTip | None
    figures: list[ReviewFigure]
    # How to read the figures.
    key: Phrase
    rows: list[RowVerdict]


@dataclass(frozen=True)
class ToldReview(Review):
    words: ReviewWords


def tell(rules: Rules, review: Review, *, devilish: bool = False) -> ToldReview:
    teller = _Teller(rules, review, devilish=devilish)
    words: ReviewWords = {
        "lead": teller.lead(),
        "tip": teller.tip(),
        "figures": teller.figures(),
        "key": teller.key(),
        "rows": [teller.verdict(at) for at in range(len(review.guesses))],
    }
    return ToldReview(**vars(review), words=words)


class _Teller:
    """Its `at` counts rows from 0."""

    def __init__(self, rules: Rules, review: Review, *, devilish: bool) -> None:
        self.devilish = devilish
        self.rules, self.review, self.guesses = rules, review, review.guesses
        self.grid = grid_for(rules)
        self.rows = [Row(row.guess, row.pegs) for row in review.guesses]
        self.ran_out = not review.cracked and len(self.rows) >= rules.rows

    def lead(self) -> list[Phrase]:
        if not self.rows:
            return [code_ending(0, cracked=False)]
        lead = [self._ending(), self._skill(), self._luck()]
        if not self.review.exact:
            lead.append(t("There were too many codes to be sure, so this review is an estimate."))
        return lead

    def tip(self) -> ReviewTip | None:
        if not self.rows:
            return None
        last = len(self.rows) - 1
        if self._is_thrown_away(last):
            return self._about(last, t("On the last row, try a code that fits all the pegs."))
        judged = [at for at in range(len(self.rows)) if not self._had_to_fit(at)]
        worst = max(judged, key=lambda at: self.guesses[at].cost, default=0)
        if self.guesses[worst].cost >= NOTABLE_COST:
            return self._about(worst, self._fault(worst))
        if self.ran_out:
            return None
        if self.review.cracked:
            text = t("This is the way to play. No guess wasted much.")
        else:
            text = tn(
                "Keep going! {n} code still fitted the pegs.",
                "Keep going! {n} codes still fitted the pegs.",
                self.guesses[last].after,
            )
        return {"text": text, "row": None, "better": None}

    def figures(self) -> list[ReviewFigure]:
        shown = self.review.shown
        label = t("Best play needs") if self.review.exact else t("Good play needs about")
        if self.devilish:
            label = t("A hidden code takes about")
        par: ReviewFigure = {"label": label, "tries": shown.par}
        taken: ReviewFigure = {"label": t("Tries taken"), "tries": len(self.rows)}
        figures = [par, *self._changes(shown.cost, shown.luck)]
        return [*figures, taken] if self.review.cracked else figures

    def key(self) -> Phrase:
        if self.devilish:
            return t(
                "All figures count tries, as if a code had been hidden. So they do not say how "
                "well this setter can be played."
            )
        if self.review.exact:
            return t(
                "All figures count tries. Best play needs {par} on average. A weaker choice adds "
                "tries, whatever the code was. Lucky pegs take tries away, and unlucky ones add "
                "them.",
                par=self.review.shown.par,
            )
        return t(
            "All figures count tries, and are estimates. A weaker choice adds tries, whatever the "
            "code was. Lucky pegs take tries away, and unlucky ones add them."
        )

    def verdict(self, at: int) -> RowVerdict:
        row, shown = self.guesses[at], self.review.shown
        tone, word = self._grade(at)
        # Translators: how many codes fitted before a guess, and how many after it.
        codes = tn(
            "{n} code fitted, then {after}",
            "{n} codes fitted, then {after}",
            row.before,
            after=row.after,
        )
        return {
            "tone": tone,
            "word": word,
            "codes": codes,
            "figures": self._changes(shown.costs[at], shown.lucks[at]),
            "better": self._better(at),
        }

    def _ending(self) -> Phrase:
        if self.review.cracked:
            return code_ending(len(self.rows), cracked=True)
        if self.ran_out:
            return t("The code was not cracked before the rows ran out.")
        return tn(
            "The code was not cracked: play stopped after {n} row.",
            "The code was not cracked: play stopped after {n} rows.",
            len(self.rows),
        )

    def _skill(self) -> Phrase:
        cost = self.review.cost
        if cost >= 1 or self._is_thrown_away(len(self.rows) - 1):
            return t("There were stronger rows to play.")
        if self.ran_out:
            return t("With so few rows, even good play can run out.")
        if not self.review.cracked:
            return t("It was going well.")
        if all(map(_is_best, self.guesses)):
            return t("Perfect play!")
        if cost >= 0.25:
            return t("Good play.")
        return t("Very close to perfect play.") if self.review.exact else t("Very good play.")

    def _luck(self) -> Phrase:
        if self.devilish:
            return t("There was no luck: the setter always kept the most codes open.")
        if abs(self.review.luck) < NOTABLE_LUCK:
            return t("Luck made little difference.")
        return t("The pegs were lucky.") if self.review.luck > 0 else t("The pegs were unlucky.")

    def _about(self, at: int, text: Phrase) -> ReviewTip:
        return {"text": text, "row": at + 1, "better": self._better(at)}

    def _fault(self, at: int) -> Phrase:
        played, row, code = self.guesses[at], at + 1, self.review.code
        if played.guess == code:
            return t("Row {row} worked, but another row was safer.", row=row)
        if any(earlier.guess == played.guess for earlier in self.rows[:at]):
            return t("Try something new in every row. Row {row} was a repeat.", row=row)
        # Where the best row is a test that ignores the pegs too, ignoring them was not the fault.
        if (other := self._ruled_out_by(at)) and self._best_could_win(at):
            return t(
                "Test your row against the pegs so far. Row {other} had ruled row {row} out.",
                row=row,
                other=other,
            )
        if played.best == code:
            return t("In place of row {row}, a stronger row would have cracked the code.", row=row)
        instead = Row(played.best, self.rules.pegs(code, played.best))
        left = self.grid.fits(*self.rows[:at], instead).bit_count()
        if left >= played.after:
            return t("Row {row} turned out well, but another row was safer.", row=row)
        if len(set(played.guess)) < len(set(played.best)):
            return t("Try more different flavours at once. Row {row} tested too few.", row=row)
        return tn(
            "Row {row} left {n} code to choose from. Another row would have left only {count}.",
            "Row {row} left {n} codes to choose from. Another row would have left only {count}.",
            played.after,
            row=row,
            count=left,
        )

    def _better(self, at: int) -> BetterRow | None:
        played = self.guesses[at]
        if played.best == played.guess or self._had_to_fit(at):
            return None
        if not played.exact and played.cost < NOTABLE_COST:
            # The estimate could be out by as much.
            return None
        if self._best_could_win(at):
            return {"label": t("Try instead:"), "guess": played.best}
        label = t("Try this test instead, though it cannot be the code:")
        return {"label": label, "guess": played.best}

    def _grade(self, at: int) -> tuple[Tone, Phrase]:
        played = self.guesses[at]
        if _is_best(played):
            return "best", tc("a guess", "Best")
        if played.guess == self.review.code and played.cost:
            return "good", tc("a guess", "Lucky")
        if played.after == played.before or self._is_thrown_away(at):
            return "weak", tc("a guess", "Wasted")
        if played.cost < 0.2:
            return "good", tc("a guess", "Good")
        if played.cost < 0.5:
            return "fair", tc("a guess", "Fair")
        return "weak", tc("a guess", "Weak")

    def _is_thrown_away(self, at: int) -> bool:
        """The board's last row, which could not win."""
        return at + 1 == self.rules.rows == len(self.rows) and not self.guesses[at].could_win

    def _had_to_fit(self, at: int) -> bool:
        """The board's last row, where a test would be the better row only if more were to come."""
        return at + 1 == self.rules.rows == len(self.rows) and not self._best_could_win(at)

    def _changes(self, cost: float, luck: float) -> list[ReviewFigure]:
        # Translators: a number of tries follows each of these.
        labelled = [
            (t("Choices added"), cost),
            (t("The setter’s pegs saved") if self.devilish else t("Good luck saved"), luck),
            (t("The setter’s pegs added") if self.devilish else t("Bad luck added"), -luck),
        ]
        return [{"label": label, "tries": tries} for label, tries in labelled if tries > 0]

    def _best_could_win(self, at: int) -> bool:
        return self.grid.holds(self.grid.fits(*self.rows[:at]), self.guesses[at].best)

    def _ruled_out_by(self, at: int) -> int | None:
        """The first earlier row, by number, that would have other pegs if this were the code."""
        guess, earlier = self.rows[at].guess, enumerate(self.rows[:at], 1)
        return next(
            (n for n, row in earlier if self.rules.pegs(guess, row.guess) != row.pegs), None
        )


def _is_best(played: ReviewedGuess) -> bool:
    return played.cost == 0 and played.exact

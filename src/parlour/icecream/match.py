"""A match: who sets, who guesses, and the points that follow."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self, TypedDict

from parlour.core.text import t
from parlour.icecream.rules import Row, Rules
from parlour.refusal import Illegal

Phase = Literal["setting", "guessing", "revealed"]
SEATS = range(1, 7)


class Footing(TypedDict):
    """What one seat guesses at, in a match where each has a level of their own."""

    level: str
    # For a code that is cracked on each row.
    points: list[Annotated[int, range(1000)]]


@dataclass(frozen=True)
class Duel:
    """One code, from its setting to its reveal."""

    # None where the computer sets the codes for someone who plays alone.
    setter: int | None
    guesser: int
    code: str | None = None
    rows: tuple[Row, ...] = ()
    revealed: bool = False
    points: int = 0
    # The match was stopped before the first guess, so nobody has failed at this code.
    called_off: bool = False

    @property
    def phase(self) -> Phase:
        if self.revealed:
            return "revealed"
        return "setting" if self.code is None else "guessing"

    @property
    def cracked(self) -> bool:
        return bool(self.rows) and self.rows[-1].guess == self.code


@dataclass(frozen=True)
class Match:
    # Of the present code.
    rules: Rules
    seats: int
    rounds: int
    # The seat that last ate ice cream.
    first: int
    # The computer's code for each round, when there is one seat only.
    codes: tuple[str, ...] = ()
    duels: tuple[Duel, ...] = ()
    stopped: bool = False
    # One for each seat, or none under the box's rules.
    footings: tuple[Footing, ...] = ()

    @property
    def duel(self) -> Duel:
        return self.duels[-1]

    @property
    def round(self) -> int:
        return (len(self.duels) - 1) // self.seats + 1

    @property
    def over(self) -> bool:
        played_out = self.duel.revealed and len(self.duels) == self.rounds * self.seats
        return played_out or self.stopped

    @property
    def awaited(self) -> int | None:
        if self.duel.revealed:
            return None
        return self.duel.setter if self.duel.code is None else self.duel.guesser

    def scores(self) -> list[int]:
        scores = [0] * self.seats
        for duel in self.duels:
            scores[duel.guesser] += duel.points
        return scores

    def rules_of(self, guesser: int) -> Rules:
        return Rules.for_level(self.footings[guesser]["level"]) if self.footings else self.rules

    def winners(self) -> list[int]:
        if not self.over or (self.stopped and all(duel.called_off for duel in self.duels)):
            return []
        scores = self.scores()
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def next_duel(self) -> Self:
        """The guesser becomes the setter, so in a round every seat does both once."""
        if self.duels:
            self._expect("revealed")
        number = len(self.duels)
        if self.codes:
            duel = Duel(None, 0, self.codes[number])
        else:
            setter = (self.first + number) % self.seats
            duel = Duel(setter, (setter + 1) % self.seats)
        return replace(self, rules=self.rules_of(duel.guesser), duels=(*self.duels, duel))

    def set_code(self, seat: int, code: object) -> Self:
        self._expect("setting", seat)
        return self._with(replace(self.duel, code=self.rules.check_code(code)))

    def guess(self, seat: int, guess: object) -> Self:
        self._expect("guessing", seat)
        duel, tried = self.duel, self.rules.check_guess(guess)
        assert duel.code is not None
        rows = (*duel.rows, Row(tried, self.rules.pegs(duel.code, tried)))
        revealed = tried == duel.code or len(rows) == self.rules.rows
        points = self._points(len(rows)) if tried == duel.code else 0
        return self._with(Duel(duel.setter, duel.guesser, duel.code, rows, revealed, points))

    def swap_code(self, code: object) -> Self:
        """As the devilish setter does, and only for one that would have given the same pegs."""
        other = self.rules.check_code(code)
        if any(self.rules.pegs(other, guess) != pegs for guess, pegs in self.duel.rows):
            raise Illegal(t("These pegs do not fit that code."))
        return self._with(replace(self.duel, code=other))

    def record(self, points: int) -> Self:
        """A code that was played on the wooden board, of which only the points are known."""
        self._expect("setting", self.duel.setter)
        return self._with(replace(self.duel, revealed=True, points=points))

    def give_up(self, seat: int) -> Self:
        self._expect("guessing", seat)
        return self._with(replace(self.duel, revealed=True))

    def stop(self) -> Self:
        duel = self.duel
        if not duel.revealed:
            duel = replace(duel, revealed=True, called_off=not duel.rows)
        return replace(self._with(duel), stopped=True)

    def _points(self, tries: int) -> int:
        if self.footings:
            return self.footings[self.duel.guesser]["points"][tries - 1]
        return self.rules.points(tries)

    def _with(self, duel: Duel) -> Self:
        duels = (*self.duels[:-1], duel)
        return type(self)(
            self.rules,
            self.seats,
            self.rounds,
            self.first,
            self.codes,
            duels,
            footings=self.footings,
        )

    def _expect(self, phase: Phase, seat: int | None = None) -> None:
        if self.over:
            raise Illegal(t("This game is over."))
        if self.duel.phase != phase:
            raise Illegal(_WHY_NOT[self.duel.phase])
        if seat != self.awaited:
            raise Illegal(t("It is another player’s turn."))


_WHY_NOT = {
    "setting": t("The code has not been set yet."),
    "guessing": t("The code is set, and it is still being guessed."),
    "revealed": t("This code has been revealed. Go on to the next one."),
}

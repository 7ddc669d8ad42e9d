"""Ice Cream Code under the game contract: its options, its actions and what each seat sees."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from random import Random
from types import MappingProxyType
from typing import NamedTuple, TypedDict

from parlour.core.adviser import Adviser
from parlour.core.game import (
    Game,
    Json,
    LadderChapter,
    Move,
    Occasion,
    Standing,
    Transcript,
    Viewer,
)
from parlour.core.links.linking import Linking
from parlour.core.text import Phrase, t
from parlour.icecream import devil
from parlour.icecream.asking import AskTerms
from parlour.icecream.deduction import attempt
from parlour.icecream.deduction.attempt import DealtRiddle
from parlour.icecream.deduction.ladder import CHAPTERS, PER_CHAPTER, Chapter, ladder
from parlour.icecream.even import USUAL_LEVELS, levels_of
from parlour.icecream.flavours import FLAVOURS, IN_THE_BOX
from parlour.icecream.formats import (
    DuelView,
    IceCreamAction,
    IceCreamChoices,
    IceCreamOptions,
    IceCreamSetup,
    IceCreamSummary,
    IceCreamView,
    LevelStatistics,
    row_views,
)
from parlour.icecream.match import SEATS, Duel, Match
from parlour.icecream.questions import QUESTIONS
from parlour.icecream.rebuilding import rebuild
from parlour.icecream.rules import ALL_LEVELS, JUNIOR, LEVELS, MORE_LEVELS
from parlour.icecream.sentences import code_ending, meaning_of, puzzle_ending
from parlour.icecream.setups import match_terms, new_setup
from parlour.icecream.summaries import statistics, summary_of, terms_in
from parlour.icecream.terms import FLAVOUR_COUNTS, PLACES, PUZZLE, ROWS, TITLES, Terms


class Menu(TypedDict):
    # The youngest players' level, those of the box, and the others.
    junior: Terms
    box: Sequence[Terms]
    more: Sequence[Terms]
    # What each number of one's own rules may be.
    own: Mapping[str, range]
    flavours: Mapping[str, Phrase]
    chapters: Sequence[Chapter]
    per_chapter: int


class Drawn(TypedDict, total=False):
    # A setter's random code, or the devil's stand-in for the guess that is being made.
    code: str


class State(NamedTuple):
    match: Match
    terms: Terms
    moved_at: float
    puzzle: DealtRiddle | None
    # With which the player began, handed on to their next game.
    rating: tuple[float, int] | None
    # Of a challenge. Anybody may have chosen its code, so it sets no best.
    link: str | None
    one_device: bool = False

    def terms_of(self, guesser: int) -> Terms:
        return Terms.of(self.match.rules_of(guesser)) if self.match.footings else self.terms

    def at(self, match: Match, now: float) -> "State":
        return self._replace(match=match, terms=self.terms_of(match.duel.guesser), moved_at=now)


class IceCreamCode(Game[IceCreamOptions, IceCreamSetup, IceCreamAction, State, IceCreamView]):
    name = "icecream"
    title = t("Ice Cream Code")
    version = 3
    guests_apart_since = 2
    seats = SEATS
    options = IceCreamOptions
    action = IceCreamAction
    daily = IceCreamOptions(level="hard")
    other_dailies = MappingProxyType(
        {"beginner": IceCreamOptions(level="junior"), "regular": IceCreamOptions(level="medium")}
    )
    inner_progress = ("icecream.unaided.",)
    secret_fields = frozenset({"code"})
    strengths = ("easy", "medium", "perfect")

    def adviser(self) -> Adviser[IceCreamView, IceCreamAction]:
        from parlour.icecream.coach.adviser import COACH

        return replace(COACH, questions=(*COACH.questions, *QUESTIONS, AskTerms))

    def linking(self) -> Linking[State]:
        from parlour.icecream.linking import CodeLinking

        return CodeLinking(self)

    def menu(self) -> Menu:
        return {
            "junior": Terms.of(ALL_LEVELS[JUNIOR]),
            "box": list(map(Terms.of, LEVELS.values())),
            "more": list(map(Terms.of, MORE_LEVELS.values())),
            "own": {"length": PLACES, "flavours": FLAVOUR_COUNTS, "rows": ROWS},
            "flavours": {name: FLAVOURS[name] for name in IN_THE_BOX},
            "chapters": CHAPTERS,
            "per_chapter": PER_CHAPTER,
        }

    def choices(self, occasion: Occasion) -> IceCreamChoices:
        usual = USUAL_LEVELS[occasion.player_level or "regular"]
        return {**attempt.ladder_view(occasion), "titles": TITLES, "level": usual}

    def chapters(self) -> Sequence[LadderChapter]:
        return attempt.chapters()

    def set_up(self, options: IceCreamOptions, occasion: Occasion, chance: Random) -> IceCreamSetup:
        return new_setup(options, occasion, chance)

    def continues(self, state: State, options: IceCreamOptions) -> bool:
        if state.link:
            return False
        if options.puzzle or options.endless:
            return state.puzzle is not None and state.puzzle.number == options.puzzle
        match = state.match
        if match.footings or options.levels:
            same = levels_of(match.footings) == options.levels
        else:
            same = state.terms == options.terms
        return same and match.rounds == options.rounds

    def start(self, setup: IceCreamSetup, now: float, version: int) -> State:
        puzzle = DealtRiddle.of(setup["puzzle"]) if "puzzle" in setup else None
        if puzzle:
            terms = Terms(PUZZLE, puzzle.riddle.rules, tuple(setup["flavours"]))
        else:
            terms = match_terms(setup)
        rules, rounds = terms.rules, setup["rounds"]
        codes = [rules.code_at(0)] * rounds if terms.devilish else setup["codes"]
        match = Match(rules, setup["seats"], rounds, setup["first"], tuple(codes))
        match = replace(match, footings=tuple(setup.get("footings", ()))).next_duel()
        marks = setup.get("rating"), setup.get("link"), setup.get("one_device", False)
        return State(match, terms, now, puzzle, *marks).at(match, now)

    def draw(self, state: State, action: IceCreamAction, chance: Random) -> Drawn:
        rules, duel = state.match.rules, state.match.duel
        if "guess" in action and state.terms.devilish and not duel.revealed:
            return {"code": devil.stand_in(rules, duel.rows, rules.check_guess(action["guess"]))}
        return {"code": rules.random_code(chance)} if "random_code" in action else {}

    def draws_slowly(self, state: State, action: IceCreamAction) -> bool:
        return "guess" in action and state.terms.devilish and devil.is_slow(state.match.rules)

    def apply(self, state: State, move: Move[IceCreamAction]) -> State:
        match, action = state.match, move.action
        if "guess" in action:
            if state.terms.devilish and "code" in move.drawn:
                match = match.swap_code(move.drawn["code"])
            after = match.guess(move.seat, action["guess"])
            if state.puzzle:
                match.rules.check_code(action["guess"])
        elif "code" in action:
            after = match.set_code(move.seat, action["code"])
        elif "random_code" in action:
            after = match.set_code(move.seat, move.drawn["code"])
        elif "give_up" in action:
            after = match.give_up(move.seat)
        else:
            after = match.next_duel()
        return state.at(after, move.at)

    def stop(self, state: State, now: float) -> State:
        return state._replace(match=state.match.stop(), moved_at=now)

    def is_on_one_device(self, state: State) -> bool:
        return state.one_device

    def awaited(self, state: State) -> int | None:
        return state.match.awaited

    def forfeit(self, state: State) -> IceCreamAction:
        if state.match.duel.revealed:
            return {"next": True}
        return {"give_up": True} if state.match.duel.code else {"random_code": True}

    def ends_at(self, state: State) -> float | None:
        return state.moved_at if state.match.over else None

    def puzzle_key(self, state: State) -> str | None:
        if state.terms.devilish:
            # The same guesses get the same pegs every time, so a hint helps the next go too.
            return f"devilish {astuple(state.match.rules)}"
        if not (state.puzzle and (number := state.puzzle.number)):
            return None
        # The ladder's answer is no help with a puzzle in disguise.
        return f"disguised {number}" if _is_disguised(state) else f"{number}"

    def shows_answer(self, state: State) -> bool:
        duel = state.match.duel
        if state.terms.devilish:
            return False
        # Whoever has solved one disguise has been told nothing about the next.
        return duel.revealed and not (duel.cracked and _is_disguised(state))

    def view(self, state: State, viewer: Viewer, now: float) -> IceCreamView:
        match, duel, terms = state.match, state.match.duel, state.terms
        scores = match.scores()
        # On a shared device "the" score is that of whoever is guessing.
        own = duel.guesser if duel.guesser in viewer.seats else min(viewer.seats, default=None)
        rows = state.puzzle.riddle.rows if state.puzzle else duel.rows
        explained = () if match.over else rows
        view: IceCreamView = {
            "status": "over" if match.over else "cleared" if duel.revealed else "playing",
            "score": 0 if own is None else scores[own],
            **terms.view(),
            "round": match.round,
            "rounds": match.rounds,
            "scores": scores,
            "winners": match.winners(),
            "phase": duel.phase,
            "ending": _ending(state) if duel.revealed else None,
            "meanings": [
                meaning_of(row, terms.rules.positional, terms.flavours) for row in explained
            ],
            **_duel_view(duel, viewer),
            "earlier": [_duel_view(earlier, viewer) for earlier in match.duels[:-1]],
            "footings": list(match.footings),
            "levels": levels_of(match.footings),
            "link": state.link,
            "puzzle": state.puzzle.view(duel) if state.puzzle else None,
        }
        if state.puzzle:
            view["rows"] = row_views(rows)
            view["max_rows"] = len(view["rows"])
            view["score"] = view["points"] = attempt.stars(duel)
            view["scores"] = [view["score"]]
        return view

    def standings(self, state: State) -> Sequence[Standing]:
        if state.puzzle:
            return [_puzzle_standing(state, state.puzzle)]
        return [_standing(state, seat, score) for seat, score in enumerate(state.match.scores())]

    def is_sound(self, state: State) -> bool:
        match = state.match
        for code in match.codes:
            match.rules.check_code(code)
        has_codes = match.seats > 1 or len(match.codes) == match.rounds
        # A level's name stands for its rules, and only they set its records.
        terms = state.terms
        proper = Terms.of(match.rules, terms.aside, terms.devilish)
        has_terms = terms == (proper._replace(level=PUZZLE) if state.puzzle else proper)
        if terms.devilish and not (
            match.seats == 1 and all(devil.has_answered(match.rules, d.rows) for d in match.duels)
        ):
            return False
        rows = [len(footing["points"]) for footing in match.footings]
        if rows and (match.codes or rows != [match.rules_of(s).rows for s in range(match.seats)]):
            return False
        return has_codes and has_terms and match.first in range(match.seats)

    def rebuild(self, exported: Json, version: int) -> Transcript | None:
        return rebuild(exported, version)

    def caption(self, summary: IceCreamSummary) -> Phrase | None:
        if "chapter" in summary:
            return None
        title = terms_in(summary).title
        return (
            t("{level}, in a match of own levels", level=title)
            if "own_levels" in summary
            else title
        )

    def statistics(self, summaries: Sequence[IceCreamSummary]) -> dict[str, LevelStatistics]:
        return statistics(summaries)


def _is_disguised(state: State) -> bool:
    puzzle = state.puzzle
    return bool(puzzle and puzzle.number and puzzle.riddle != ladder()[puzzle.number - 1])


def _ending(state: State) -> Phrase:
    duel = state.match.duel
    if state.puzzle:
        return puzzle_ending(duel.cracked)
    return code_ending(len(duel.rows), duel.cracked)


def _duel_view(duel: Duel, viewer: Viewer) -> DuelView:
    view: DuelView = {
        "setter": duel.setter,
        "guesser": duel.guesser,
        "rows": row_views(duel.rows),
        "cracked": duel.cracked,
        "points": duel.points,
    }
    # A setter who shares the device with the guesser must not be sent the code either.
    own_code = duel.setter in viewer.seats and duel.guesser not in viewer.seats
    if duel.code and (own_code or (duel.revealed and not viewer.sealed)):
        view["code"] = duel.code
    return view


def _standing(state: State, seat: int, score: int) -> Standing:
    guessed = [duel for duel in state.match.duels if duel.guesser == seat and not duel.called_off]
    earned = [duel.points for duel in guessed if duel.cracked]
    terms = state.terms_of(seat)
    # Points that have been made even are not those of a level.
    best = None if state.link or state.match.footings else terms.best
    duel = state.match.duel
    has_raised = (
        duel.guesser == seat and duel.cracked and duel.points > max(earned[:-1], default=-1)
    )
    return Standing(
        score,
        done=len(guessed[-1].rows) / terms.rules.rows if guessed else 0.0,
        bests={best: max(earned)} if earned and best else {},
        summary=_summary(state, terms, guessed),
        raised=best if has_raised else None,
    )


def _puzzle_standing(state: State, puzzle: DealtRiddle) -> Standing:
    duel = state.match.duel
    summary = _summary(state, state.terms, [duel])
    summary["puzzle"], summary["chapter"] = puzzle.number, puzzle.riddle.chapter
    summary["solved"], summary["wrong"] = duel.cracked, len(duel.rows) - duel.cracked
    # Of what a link brings, only the ladder's own puzzles cannot have been made up.
    earns = not state.link or (puzzle.number and not _is_disguised(state))
    if puzzle.step is not None and earns:
        summary["right"] = attempt.is_right(duel)
    return Standing(
        attempt.stars(duel),
        done=1.0 if duel.cracked else len(duel.rows) / state.match.rules.rows,
        progress=puzzle.progress(duel) if earns else {},
        unaided=puzzle.unaided(duel) if earns else {},
        summary=summary,
    )


def _summary(state: State, terms: Terms, guessed: Sequence[Duel]) -> IceCreamSummary:
    summary = summary_of(terms, guessed)
    if state.match.footings:
        summary["own_levels"] = True
    if state.rating:
        summary["rating"] = state.rating
    return summary

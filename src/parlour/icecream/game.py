"""Ice Cream Code under the game contract: its options, its actions and what each seat sees."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypedDict

from parlour.core.adviser import Adviser
from parlour.core.game import Game, Json, Move, Occasion, Standing, Transcript, Viewer
from parlour.core.links.linking import Linking
from parlour.core.rating import carried_on
from parlour.core.shapes import whole_number
from parlour.core.text import Phrase, t
from parlour.icecream.deduction import attempt
from parlour.icecream.deduction.attempt import DealtRiddle
from parlour.icecream.deduction.ladder import CHAPTERS, PER_CHAPTER, STEPS, Chapter, ladder
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.formats import (
    PLAYED,
    PUZZLE,
    DuelView,
    IceCreamAction,
    IceCreamOptions,
    IceCreamSetup,
    IceCreamSummary,
    IceCreamView,
    LadderView,
    LevelStatistics,
    PuzzleSetup,
    row_views,
)
from parlour.icecream.match import SEATS, Duel, Match
from parlour.icecream.questions import QUESTIONS
from parlour.icecream.rebuilding import rebuild
from parlour.icecream.rules import JUNIOR, Rules
from parlour.icecream.sentences import code_ending, meaning_of, puzzle_ending
from parlour.refusal import Malformed


class Menu(TypedDict):
    levels: dict[str, Rules]
    flavours: Mapping[str, Phrase]
    chapters: Sequence[Chapter]
    per_chapter: int


class Drawn(TypedDict, total=False):
    code: str


class State(NamedTuple):
    match: Match
    level: str
    flavours: tuple[str, ...]
    moved_at: float
    puzzle: DealtRiddle | None
    # With which the player began, handed on to their next game.
    rating: tuple[float, int] | None
    # Of a challenge. Anybody may have chosen its code, so it sets no best.
    link: str | None

    @property
    def doubles(self) -> bool:
        return self.match.rules.repeats == "pair"


class IceCreamCode(Game[IceCreamOptions, IceCreamSetup, IceCreamAction, State, IceCreamView]):
    name = "icecream"
    title = t("Ice Cream Code")
    version = 2
    guests_apart_since = 2
    seats = SEATS
    options = IceCreamOptions
    action = IceCreamAction
    daily = IceCreamOptions(level="hard")
    inner_progress = ("icecream.unaided.",)
    secret_fields = frozenset({"code"})
    strengths = ("easy", "medium", "perfect")

    def adviser(self) -> Adviser[IceCreamView, IceCreamAction]:
        from parlour.icecream.coach.adviser import COACH

        return replace(COACH, questions=(*COACH.questions, *QUESTIONS))

    def linking(self) -> Linking[State]:
        from parlour.icecream.linking import CodeLinking

        return CodeLinking(self)

    def menu(self) -> Menu:
        return {
            "levels": {name: Rules.for_level(name) for name in PLAYED},
            "flavours": FLAVOURS,
            "chapters": CHAPTERS,
            "per_chapter": PER_CHAPTER,
        }

    def choices(self, occasion: Occasion) -> LadderView:
        return attempt.ladder_view(occasion.progress)

    def set_up(self, options: IceCreamOptions, occasion: Occasion, chance: Random) -> IceCreamSetup:
        rating = carried_on(occasion.recent, STEPS)
        if options.puzzle:
            _check_alone(options, IceCreamOptions(puzzle=options.puzzle), occasion)
            setup = puzzle_setup(attempt.deal_from_ladder(options.puzzle, occasion, chance))
        elif options.endless:
            _check_alone(options, IceCreamOptions(endless=True), occasion)
            rating = rating or attempt.first_rating(occasion.progress)
            setup = puzzle_setup(attempt.deal_endless(rating, chance))
        else:
            setup = _match_setup(options, occasion, chance)
        if rating:
            setup["rating"] = (rating.height, rating.misses)
        return setup

    def continues(self, state: State, options: IceCreamOptions) -> bool:
        if state.link:
            return False
        if state.puzzle:
            asked = options.puzzle or options.endless
            return bool(asked) and state.puzzle.number == options.puzzle
        begun = state.level, state.doubles, state.match.rounds
        return (
            not (options.puzzle or options.endless)
            and begun == (options.level, options.doubles, options.rounds)
            and list(state.flavours) == _flavours_in_play(state.match.rules, options.aside)
        )

    def start(self, setup: IceCreamSetup, now: float, version: int) -> State:
        puzzle = DealtRiddle.of(setup["puzzle"]) if "puzzle" in setup else None
        rules = puzzle.riddle.rules if puzzle else Rules.for_level(setup["level"], setup["doubles"])
        match = Match(rules, setup["seats"], setup["rounds"], setup["first"], tuple(setup["codes"]))
        flavours, rating, link = tuple(setup["flavours"]), setup.get("rating"), setup.get("link")
        return State(match.next_duel(), setup["level"], flavours, now, puzzle, rating, link)

    def draw(self, state: State, action: IceCreamAction, chance: Random) -> Drawn:
        return {"code": state.match.rules.random_code(chance)} if "random_code" in action else {}

    def apply(self, state: State, move: Move[IceCreamAction]) -> State:
        match, action = state.match, move.action
        if "guess" in action:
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
        return state._replace(match=after, moved_at=move.at)

    def stop(self, state: State, now: float) -> State:
        return state._replace(match=state.match.stop(), moved_at=now)

    def awaited(self, state: State) -> int | None:
        return state.match.awaited

    def forfeit(self, state: State) -> IceCreamAction:
        if state.match.duel.revealed:
            return {"next": True}
        return {"give_up": True} if state.match.duel.code else {"random_code": True}

    def ends_at(self, state: State) -> float | None:
        return state.moved_at if state.match.over else None

    def puzzle_key(self, state: State) -> str | None:
        if not (state.puzzle and (number := state.puzzle.number)):
            return None
        # The ladder's answer is no help with a puzzle in disguise.
        return f"disguised {number}" if _is_disguised(state) else f"{number}"

    def shows_answer(self, state: State) -> bool:
        duel = state.match.duel
        # Whoever has solved one disguise has been told nothing about the next.
        return duel.revealed and not (duel.cracked and _is_disguised(state))

    def view(self, state: State, viewer: Viewer, now: float) -> IceCreamView:
        match, duel, rules = state.match, state.match.duel, state.match.rules
        scores = match.scores()
        # On a shared device "the" score is that of whoever is guessing.
        own = duel.guesser if duel.guesser in viewer.seats else min(viewer.seats, default=None)
        rows = state.puzzle.riddle.rows if state.puzzle else duel.rows
        explained = () if match.over else rows
        view: IceCreamView = {
            "status": "over" if match.over else "cleared" if duel.revealed else "playing",
            "score": 0 if own is None else scores[own],
            "level": state.level,
            "doubles": state.doubles,
            "flavours": state.flavours,
            "length": rules.length,
            "max_rows": rules.rows,
            "positional": rules.positional,
            "round": match.round,
            "rounds": match.rounds,
            "scores": scores,
            "winners": match.winners(),
            "phase": duel.phase,
            "ending": _ending(state) if duel.revealed else None,
            "meanings": [meaning_of(row, rules.positional, state.flavours) for row in explained],
            **_duel_view(duel, viewer),
            "earlier": [_duel_view(earlier, viewer) for earlier in match.duels[:-1]],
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
        has_flavours = len(set(state.flavours)) == len(state.flavours) == match.rules.flavours
        return has_codes and has_flavours and match.first in range(match.seats)

    def rebuild(self, exported: Json, version: int) -> Transcript | None:
        return rebuild(exported, version)

    def statistics(self, summaries: Sequence[IceCreamSummary]) -> dict[str, LevelStatistics]:
        return {
            level: _level_statistics(level, [s for s in summaries if s["level"] == level])
            for level in PLAYED
        }


def _is_disguised(state: State) -> bool:
    puzzle = state.puzzle
    return bool(puzzle and puzzle.number and puzzle.riddle != ladder()[puzzle.number - 1])


def _check_alone(given: IceCreamOptions, bare: IceCreamOptions, occasion: Occasion) -> None:
    if given != bare or occasion.seats > 1:
        raise Malformed(t("A puzzle is for one player, and takes no other options."))


def puzzle_setup(puzzle: PuzzleSetup) -> IceCreamSetup:
    riddle = DealtRiddle.of(puzzle).riddle
    return {
        "level": PUZZLE,
        "doubles": False,
        "flavours": _flavours_in_play(riddle.rules, None),
        "seats": 1,
        "rounds": 1,
        "first": 0,
        "codes": [riddle.code],
        "puzzle": puzzle,
    }


def _match_setup(options: IceCreamOptions, occasion: Occasion, chance: Random) -> IceCreamSetup:
    rules = Rules.for_level(options.level, options.doubles)
    rounds = 1 if occasion.contest else options.rounds
    alone = occasion.seats == 1
    return {
        "level": options.level,
        "doubles": options.doubles,
        "flavours": _flavours_in_play(rules, options.aside),
        "seats": occasion.seats,
        "rounds": rounds,
        "first": whole_number(range(occasion.seats), options.first, "first"),
        "codes": [rules.random_code(chance) for _ in range(rounds)] if alone else [],
    }


def _flavours_in_play(rules: Rules, aside: list[str] | None) -> list[str]:
    names = list(FLAVOURS)
    if aside is None:
        return names[: rules.flavours]
    if len(aside) == len(names) - rules.flavours:
        in_play = [name for name in names if name not in aside]
        if len(in_play) == rules.flavours:
            return in_play
    if rules.flavours == len(names):
        raise Malformed(t("The easy level uses all eight flavours, so none is set aside."))
    if rules == Rules.for_level(JUNIOR):
        raise Malformed(t("At the junior level, set aside four different flavours, or name none."))
    raise Malformed(t("Set aside exactly two different flavours out of {all}.", all=names))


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
    best = f"icecream.{state.level}" + (".doubles" if state.doubles else "")
    duel = state.match.duel
    has_raised = (
        duel.guesser == seat and duel.cracked and duel.points > max(earned[:-1], default=-1)
    )
    return Standing(
        score,
        done=len(guessed[-1].rows) / state.match.rules.rows if guessed else 0.0,
        bests={best: max(earned)} if earned and not state.link else {},
        summary=_summary(state, guessed),
        raised=best if has_raised and not state.link else None,
    )


def _puzzle_standing(state: State, puzzle: DealtRiddle) -> Standing:
    duel = state.match.duel
    summary = _summary(state, [duel])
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


def _summary(state: State, guessed: Sequence[Duel]) -> IceCreamSummary:
    summary: IceCreamSummary = {
        "level": state.level,
        "doubles": state.doubles,
        "tries": [len(duel.rows) for duel in guessed if duel.cracked],
        "uncracked": sum(duel.revealed and not duel.cracked for duel in guessed),
    }
    if state.rating:
        summary["rating"] = state.rating
    return summary


def _level_statistics(level: str, summaries: Sequence[IceCreamSummary]) -> LevelStatistics:
    tries = Counter(count for summary in summaries for count in summary["tries"])
    cracked = tries.total()
    return {
        "cracked": cracked,
        "uncracked": sum(summary["uncracked"] for summary in summaries),
        "mean_tries": sum(tries.elements()) / cracked if cracked else None,
        "by_tries": [tries[count + 1] for count in range(Rules.for_level(level).rows)],
    }

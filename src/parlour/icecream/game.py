"""Ice Cream Code under the game contract: its options, its actions and what each seat sees."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from parlour.adviser import Adviser
from parlour.game import Game, Json, Move, Occasion, Standing, Viewer
from parlour.icecream.flavours import FLAVOURS
from parlour.icecream.formats import (
    DuelView,
    IceCreamAction,
    IceCreamOptions,
    IceCreamSetup,
    IceCreamSummary,
    IceCreamView,
    LevelStatistics,
)
from parlour.icecream.match import Duel, Match
from parlour.icecream.rules import LEVELS, Rules
from parlour.refusal import Malformed
from parlour.shapes import read, whole_number
from parlour.text import t


class State(NamedTuple):
    match: Match
    level: str
    flavours: tuple[str, ...]
    moved_at: float

    @property
    def doubles(self) -> bool:
        return self.match.rules.repeats == "pair"


class IceCreamCode(Game[IceCreamOptions, IceCreamSetup, IceCreamAction, State, IceCreamView]):
    name = "icecream"
    title = t("Ice Cream Code")
    version = 1
    seats = range(1, 7)
    options = IceCreamOptions
    action = IceCreamAction
    daily = IceCreamOptions(level="hard")
    secret_fields = frozenset({"code"})
    strengths = ("easy", "medium", "perfect")

    def adviser(self) -> Adviser[IceCreamView, IceCreamAction]:
        from parlour.icecream.coach.adviser import COACH

        return COACH

    def menu(self) -> Json:
        return {"levels": {name: Rules.for_level(name) for name in LEVELS}, "flavours": FLAVOURS}

    def set_up(self, options: IceCreamOptions, occasion: Occasion, chance: Random) -> IceCreamSetup:
        options = read(self.options, options) if isinstance(options, dict) else options  # SHIM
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
            "codes": [chance.choice(rules.codes()) for _ in range(rounds)] if alone else [],
        }

    def start(self, setup: IceCreamSetup, now: float, version: int) -> State:
        rules = Rules.for_level(setup["level"], setup["doubles"])
        match = Match(rules, setup["seats"], setup["rounds"], setup["first"], tuple(setup["codes"]))
        return State(match.next_duel(), setup["level"], tuple(setup["flavours"]), now)

    def draw(self, state: State, action: IceCreamAction, chance: Random) -> Json:
        return {"code": chance.choice(state.match.rules.codes())} if "random_code" in action else {}

    def apply(self, state: State, move: Move[IceCreamAction]) -> State:
        match, action = state.match, move.action
        if "guess" in action:
            after = match.guess(move.seat, action["guess"])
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

    def view(self, state: State, viewer: Viewer, now: float) -> IceCreamView:
        match, duel, rules = state.match, state.match.duel, state.match.rules
        scores = match.scores()
        # On a shared device "the" score is that of whoever is guessing.
        own = duel.guesser if duel.guesser in viewer.seats else min(viewer.seats, default=None)
        return {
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
            **_duel_view(match, duel, viewer),
            "earlier": [_duel_view(match, earlier, viewer) for earlier in match.duels[:-1]],
        }

    def standings(self, state: State) -> Sequence[Standing]:
        match = state.match
        best = f"icecream.{state.level}" + (".doubles" if state.doubles else "")
        standings = []
        for seat, score in enumerate(match.scores()):
            guessed = [duel for duel in match.duels if duel.guesser == seat and not duel.called_off]
            cracked = [duel for duel in guessed if duel.cracked]
            standings.append(
                Standing(
                    score,
                    done=len(guessed[-1].rows) / match.rules.rows if guessed else 0.0,
                    bests={best: max(map(match.points, cracked))} if cracked else {},
                    summary=IceCreamSummary(
                        {
                            "level": state.level,
                            "doubles": state.doubles,
                            "tries": [len(duel.rows) for duel in cracked],
                            "uncracked": sum(duel.revealed for duel in guessed) - len(cracked),
                        }
                    ),
                )
            )
        return standings

    def statistics(self, summaries: Sequence[IceCreamSummary]) -> dict[str, LevelStatistics]:
        return {
            level: _level_statistics(level, [s for s in summaries if s["level"] == level])
            for level in LEVELS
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
    raise Malformed(t("Set aside exactly two different flavours out of {all}.", all=names))


def _duel_view(match: Match, duel: Duel, viewer: Viewer) -> DuelView:
    view: DuelView = {
        "setter": duel.setter,
        "guesser": duel.guesser,
        "rows": [{"guess": guess, "pegs": pegs} for guess, pegs in duel.rows],
        "cracked": duel.cracked,
        "points": match.points(duel),
    }
    # A setter who shares the device with the guesser must not be sent the code either.
    own_code = duel.setter in viewer.seats and duel.guesser not in viewer.seats
    if duel.code and (own_code or (duel.revealed and not viewer.sealed)):
        view["code"] = duel.code
    return view


def _level_statistics(level: str, summaries: Sequence[IceCreamSummary]) -> LevelStatistics:
    tries = Counter(count for summary in summaries for count in summary["tries"])
    cracked = tries.total()
    return {
        "cracked": cracked,
        "uncracked": sum(summary["uncracked"] for summary in summaries),
        "mean_tries": sum(tries.elements()) / cracked if cracked else None,
        "by_tries": [tries[count + 1] for count in range(Rules.for_level(level).rows)],
    }

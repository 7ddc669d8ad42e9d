"""Connect the Fields under the game contract: its options, its actions and what a player sees."""

from collections.abc import Sequence
from random import Random

from parlour import fields
from parlour.adviser import Adviser
from parlour.fields import names, scoring
from parlour.fields.board import Board
from parlour.fields.formats import (
    FieldsAction,
    FieldsOptions,
    FieldsSetup,
    FieldsStatistics,
    FieldsSummary,
    FieldsView,
    StoredDeal,
)
from parlour.fields.levels import LEVELS, SEEDS, STAGES
from parlour.fields.run import GRACE, Dealt, Run, Terms
from parlour.game import Game, Json, Move, Occasion, Standing, Viewer
from parlour.refusal import Forbidden
from parlour.shapes import read
from parlour.text import t


class ConnectTheFields(Game[FieldsOptions, FieldsSetup, FieldsAction, Run, FieldsView]):
    name = "fields"
    title = t("Connect the Fields")
    version = 1
    seats = range(1, 2)
    options = FieldsOptions
    action = FieldsAction
    daily = FieldsOptions(level=5, surprise=True)
    first_bests = ("fields",)

    def adviser(self) -> Adviser[FieldsView, FieldsAction]:
        from parlour.fields.solver.adviser import SOLVER

        return SOLVER

    def menu(self) -> Json:
        return {"stages": STAGES, "names": {n: fields.journey(n).title for n in LEVELS}}

    def set_up(self, options: FieldsOptions, occasion: Occasion, chance: Random) -> FieldsSetup:
        options = read(self.options, options) if isinstance(options, dict) else options  # SHIM
        level, practice = options.level, options.practice and not occasion.contest
        # In a contest the seed is a secret: it leads straight to a solution.
        seed = chance.choice(SEEDS) if options.surprise else None
        if options.seed is not None:
            seed = options.seed
        if occasion.repeat:
            seed = chance.choice(SEEDS)
        is_open = level == 1 or occasion.progress.get(_stars_name(level - 1), 0) > 0
        if seed is None and not (is_open or occasion.contest or occasion.homework):
            raise Forbidden(
                t(
                    "Board {level} is locked. Earn a star on board {previous} to open it.",
                    level=level,
                    previous=level - 1,
                )
            )
        return {
            "seed": seed,
            "last_level": level if occasion.contest else LEVELS[-1],
            "practice": practice,
            "contest": occasion.contest,
            "pace": None if practice else 1.0,
            "deal": _deal(level, seed),
        }

    def sets_up_slowly(self, options: FieldsOptions) -> bool:
        return options.surprise or options.seed is not None

    def paced(self, setup: FieldsSetup, pace: float | None) -> FieldsSetup:
        return {**setup, "pace": pace}

    def start(self, setup: FieldsSetup, now: float, version: int) -> Run:
        dealt = _dealt(setup["deal"])
        terms = Terms(
            setup["seed"], setup["last_level"], setup["practice"], setup["contest"], setup["pace"]
        )
        return Run(terms, dealt, dealt.board, now, now)

    def draw(self, state: Run, action: FieldsAction, chance: Random) -> Json:
        if "next" in action and state.status == "cleared":
            return {"deal": _deal(state.dealt.level + 1, state.terms.seed)}
        return {}

    def draws_slowly(self, state: Run, action: FieldsAction) -> bool:
        return "next" in action and state.terms.seed is not None

    def apply(self, state: Run, move: Move[FieldsAction]) -> Run:
        action = move.action
        if "path" in action:
            return state.play(action["path"], move.at)
        if "next" in action:
            state.check_cleared(move.at)
            return state.next_board(_dealt(move.drawn["deal"]), move.at)
        if "give_up" in action:
            return state.give_up(move.at)
        return state.undo(move.at, to_start="retry" in action)

    def stop(self, state: Run, now: float) -> Run:
        return state.stop(now)

    def awaited(self, state: Run) -> int | None:
        return None if state.ending else 0

    def forfeit(self, state: Run) -> FieldsAction:
        return {"next": True} if state.status == "cleared" else {"give_up": True}

    def ends_at(self, state: Run) -> float | None:
        if state.ending:
            return state.moved_at if state.status == "over" else None
        return None if state.deadline is None else state.deadline + GRACE

    def played_until(self, state: Run) -> float | None:
        ends_at, deadline = self.ends_at(state), state.deadline
        if ends_at is None or deadline is None:
            return ends_at
        return min(ends_at, deadline)

    def view(self, state: Run, viewer: Viewer, now: float) -> FieldsView:
        run = state.at(now)
        terms, dealt, seconds_left = run.terms, run.dealt, run.seconds_left(now)
        disclosed = run.ending is not None and not viewer.sealed
        view: FieldsView = {
            "status": run.status,
            "ending": "won" if run.won and not terms.contest else run.ending,
            "score": run.score,
            "level": dealt.level,
            "last": dealt.level == terms.last_level,
            "name": names.from_key(dealt.name),
            "board": run.board.lines(),
            "start": dealt.board.lines(),
            "paths": run.paths,
            "left": run.board.left,
            "stars": run.stars,
            "fouls": run.tally.fouls,
            "seconds": None if terms.pace is None else dealt.seconds * terms.pace,
            "seconds_left": None if seconds_left is None else round(seconds_left, 2),
            "practice": terms.practice,
            "can_undo": run.before is not None,
            "surprise": terms.seed is not None,
            "seed": terms.seed if disclosed or not terms.contest else None,
        }
        if run.ending == "cleared":
            view["bonus"] = {"clear": scoring.CLEAR_BONUS, "speed": run.speed_bonus}
        if disclosed:
            view["solution"] = [path.split() for path in dealt.solution]
        return view

    def standings(self, state: Run) -> Sequence[Standing]:
        terms = state.terms
        on_journey = terms.seed is None and not terms.contest
        results = state.all_results() if on_journey else {}
        # Kept current at every move, so that closing the tab forgets no record.
        bests = {f"fields.board.{level}": n for level, (n, _) in results.items() if n}
        return [
            Standing(
                state.score,
                done=1 - state.board.left / state.dealt.board.left,
                bests={"fields": state.score, **bests} if terms.pace == 1 else {},
                progress={_stars_name(level): stars for level, (_, stars) in results.items()},
                summary=FieldsSummary(
                    level=state.dealt.level,
                    surprise=terms.seed is not None,
                    practice=terms.practice,
                    stars=state.stars,
                    paths=state.tally.paths,
                    longest=state.tally.longest,
                    fouls=state.tally.fouls,
                    cleared=state.tally.cleared,
                ),
            )
        ]

    def statistics(self, summaries: Sequence[FieldsSummary]) -> FieldsStatistics:
        return {
            "paths": sum(summary["paths"] for summary in summaries),
            "fouls": sum(summary["fouls"] for summary in summaries),
            "cleared": sum(summary["cleared"] for summary in summaries),
            "longest": max((summary["longest"] for summary in summaries), default=0),
        }


def _stars_name(level: int) -> str:
    return f"fields.stars.{level}"


def _deal(level: int, seed: int | None) -> StoredDeal:
    deal = fields.journey(level) if seed is None else fields.deal(level=level, seed=seed)
    return {
        "level": level,
        "name": deal.title.key,
        "board": deal.board.lines(),
        "seconds": deal.seconds,
        "solution": [" ".join(path) for path in deal.solution],
    }


def _dealt(stored: StoredDeal) -> Dealt:
    board = Board.parse("\n".join(stored["board"]))
    return Dealt(stored["level"], stored["name"], board, stored["seconds"], stored["solution"])

"""Connect the Fields under the game contract: its options, its actions and what a player sees."""

from collections.abc import Sequence
from random import Random

from parlour import fields, game
from parlour.fields import names, scoring
from parlour.fields.board import Board
from parlour.fields.levels import LEVELS, SEEDS, STAGES
from parlour.fields.run import GRACE, Dealt, Run, Terms
from parlour.game import Json, Move, Standing, Table, Viewer
from parlour.refusal import Forbidden
from parlour.text import t

OPTIONS = ("level", "seed", "surprise", "practice")
ACTIONS = ("path", "next", "undo", "retry", "give_up")


class ConnectTheFields(game.Game[Run]):
    def __init__(self) -> None:
        self.name = "fields"
        self.title = t("Connect the Fields")
        self.version = 1
        self.seats = range(1, 2)
        self.daily = {"level": 5, "surprise": True}
        self.first_bests = ("fields",)
        self.secret_fields = frozenset()
        self.adviser = "parlour.fields.solver.adviser"
        self.hints = frozenset({"hint", "clearable"})

    def menu(self) -> Json:
        return {"stages": STAGES, "names": {n: fields.journey(n).title for n in LEVELS}}

    def set_up(self, options: Json, table: Table, chance: Random) -> Json:
        game.check_fields(options, OPTIONS)
        level = game.whole_number(options, "level", LEVELS, 1)
        practice = game.flag(options, "practice") and not table.contest
        # In a contest the seed is a secret: it leads straight to a solution.
        seed = chance.choice(SEEDS) if game.flag(options, "surprise") else None
        if options.get("seed") is not None:
            seed = game.whole_number(options, "seed", SEEDS)
        if table.repeat:
            seed = chance.choice(SEEDS)
        is_open = level == 1 or table.progress.get(_stars_name(level - 1), 0) > 0
        if seed is None and not table.contest and not is_open:
            raise Forbidden(
                t(
                    "Board {level} is locked. Earn a star on board {previous} to open it.",
                    level=level,
                    previous=level - 1,
                )
            )
        terms = Terms(
            seed,
            last_level=level if table.contest else LEVELS[-1],
            practice=practice,
            contest=table.contest,
            pace=None if practice else 1.0,
        )
        return {**terms._asdict(), "deal": _deal(level, seed)}

    def paced(self, setup: Json, pace: float | None) -> Json:
        return {**setup, "pace": pace}

    def start(self, setup: Json, now: float) -> Run:
        dealt = _dealt(setup["deal"])
        return Run(Terms(*(setup[name] for name in Terms._fields)), dealt, dealt.board, now, now)

    def draw(self, state: Run, action: Json, chance: Random) -> Json:
        if "next" in action and state.status == "cleared":
            return {"deal": _deal(state.dealt.level + 1, state.terms.seed)}
        return {}

    def apply(self, state: Run, move: Move) -> Run:
        kind = game.kind_of(move.action, ACTIONS)
        if kind == "path":
            return state.play(move.action["path"], move.at)
        game.confirm(move.action, kind)
        if kind == "next":
            state.check_cleared(move.at)
            return state.next_board(_dealt(move.drawn["deal"]), move.at)
        if kind == "give_up":
            return state.give_up(move.at)
        return state.undo(move.at, to_start=kind == "retry")

    def stop(self, state: Run, now: float) -> Run:
        return state.stop(now)

    def awaited(self, state: Run) -> int | None:
        return None if state.ending else 0

    def forfeit(self, state: Run) -> Json:
        return {"next" if state.status == "cleared" else "give_up": True}

    def ends_at(self, state: Run) -> float | None:
        if state.ending:
            return state.moved_at if state.status == "over" else None
        return None if state.deadline is None else state.deadline + GRACE

    def played_until(self, state: Run) -> float | None:
        ends_at, deadline = self.ends_at(state), state.deadline
        if ends_at is None or deadline is None:
            return ends_at
        return min(ends_at, deadline)

    def view(self, state: Run, viewer: Viewer, now: float) -> Json:
        run = state.at(now)
        terms, dealt, seconds_left = run.terms, run.dealt, run.seconds_left(now)
        disclosed = run.ending is not None and not viewer.sealed
        view: Json = {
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
                summary={
                    "level": state.dealt.level,
                    "surprise": terms.seed is not None,
                    "practice": terms.practice,
                    "stars": state.stars,
                    **state.tally._asdict(),
                },
            )
        ]

    def statistics(self, summaries: Sequence[Json]) -> Json:
        sums = {name: sum(s[name] for s in summaries) for name in ("paths", "fouls", "cleared")}
        return {**sums, "longest": max((s["longest"] for s in summaries), default=0)}


def _stars_name(level: int) -> str:
    return f"fields.stars.{level}"


def _deal(level: int, seed: int | None) -> Json:
    deal = fields.journey(level) if seed is None else fields.deal(level=level, seed=seed)
    return {
        "level": level,
        "name": deal.title.key,
        "board": deal.board.lines(),
        "seconds": deal.seconds,
        "solution": [" ".join(path) for path in deal.solution],
    }


def _dealt(stored: Json) -> Dealt:
    board = Board.parse("\n".join(stored["board"]))
    return Dealt(stored["level"], stored["name"], board, stored["seconds"], stored["solution"])

"""Connect the Fields under the game contract: its options, its actions and what a player sees."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import TypedDict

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
from parlour.fields import names, progress, puzzles, setups, views, worksheets
from parlour.fields.formats import (
    FieldsAction,
    FieldsChoices,
    FieldsOptions,
    FieldsSetup,
    FieldsStatistics,
    FieldsSummary,
    FieldsView,
    StoredDeal,
)
from parlour.fields.levels import LEVELS, SEEDS, STAGES, Stage
from parlour.fields.linking import BoardLinking
from parlour.fields.reasons import Idea
from parlour.fields.rebuilding import rebuild
from parlour.fields.run import GRACE, Run


class Menu(TypedDict):
    stages: Sequence[Stage]
    names: dict[int, Phrase]
    chapters: list[puzzles.FieldsChapter]
    examples: list[puzzles.ChapterExample]
    steps: int


class Drawn(TypedDict, total=False):
    # The next board.
    deal: StoredDeal


class ConnectTheFields(Game[FieldsOptions, FieldsSetup, FieldsAction, Run, FieldsView]):
    name = "fields"
    title = t("Connect the Fields")
    # In version 1, extra time raised the speed bonus.
    version = 2
    seats = range(1, 2)
    options = FieldsOptions
    action = FieldsAction
    daily = FieldsOptions(level=5, surprise=True)
    other_dailies = MappingProxyType(
        {
            "beginner": FieldsOptions(level=1, surprise=True),
            "expert": FieldsOptions(level=17, surprise=True),
        }
    )
    first_bests = ("fields",)
    inner_progress = (
        "fields.unaided.",
        "fields.challenge.",
        "fields.puzzle_unaided.",
        "fields.points",
    )

    def adviser(self) -> Adviser[FieldsView, FieldsAction]:
        from parlour.fields.solver.adviser import SOLVER

        return SOLVER

    def linking(self) -> Linking[Run]:
        return BoardLinking(self)

    def menu(self) -> Menu:
        return {
            "stages": STAGES,
            "names": {level: names.JourneyName(level) for level in LEVELS},
            "chapters": [puzzles.chapter(idea) for idea in Idea],
            "examples": [chapter["example"] for chapter in puzzles.chapters()],
            "steps": puzzles.STEPS,
        }

    def leaderboards(self) -> dict[str, Phrase]:
        return {progress.BEST.format(level): t("Board {level}", level=level) for level in LEVELS}

    def worksheets(self) -> list[list[worksheets.Exercise]]:
        """For this game's own page of them."""
        return worksheets.sheets()

    def chapters(self) -> Sequence[LadderChapter]:
        return progress.chapters()

    def choices(self, occasion: Occasion) -> FieldsChoices:
        return progress.choices(occasion)

    def lacks_progress(self, reached: Mapping[str, int]) -> bool:
        return progress.lacks_points(reached)

    def set_up(self, options: FieldsOptions, occasion: Occasion, chance: Random) -> FieldsSetup:
        return setups.set_up(options, occasion, chance)

    def continues(self, state: Run, options: FieldsOptions) -> bool:
        return setups.continues(state, options)

    def again(self, state: Run, options: FieldsOptions, occasion: Occasion) -> FieldsSetup:
        return setups.again(state, options, occasion)

    def sets_up_slowly(self, options: FieldsOptions) -> bool:
        return options.surprise or options.seed is not None

    def paced(self, setup: FieldsSetup, pace: float | None) -> FieldsSetup:
        return {**setup, "pace": pace}

    def start(self, setup: FieldsSetup, now: float, version: int) -> Run:
        dealt = setups.dealt(setup["deal"])
        return Run(setups.terms(setup, version), dealt, dealt.board, now, now)

    def draw(self, state: Run, action: FieldsAction, chance: Random) -> Drawn:
        if "next" in action and state.status == "cleared" and state.dealt.level:
            return {"deal": setups.of_level(state.dealt.level + 1, state.terms.seed)}
        return {}

    def draws_slowly(self, state: Run, action: FieldsAction) -> bool:
        return "next" in action and state.terms.seed is not None

    def apply(self, state: Run, move: Move[FieldsAction]) -> Run:
        action = move.action
        if "path" in action:
            return state.play(action["path"], move.at)
        if "next" in action:
            state.check_cleared(move.at)
            return state.next_board(setups.dealt(move.drawn["deal"]), move.at)
        if "give_up" in action:
            return state.give_up(move.at)
        if "pause" in action:
            return state.pause(move.at)
        if "resume" in action:
            return state.resume(move.at)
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
        return None if state.deadline is None or state.paused else state.deadline + GRACE

    def played_until(self, state: Run) -> float | None:
        ends_at, deadline = self.ends_at(state), state.deadline
        if ends_at is None or deadline is None:
            return ends_at
        return min(ends_at, deadline)

    def puzzle_key(self, state: Run) -> str:
        return "/".join(state.dealt.board.columns)

    def view(self, state: Run, viewer: Viewer, now: float) -> FieldsView:
        return views.view(state.at(now), viewer.sealed, now)

    def standings(self, state: Run) -> Sequence[Standing]:
        return [progress.standing(state)]

    def is_sound(self, state: Run) -> bool:
        level, (seed, last_level) = state.dealt.level, (state.terms.seed, state.terms.last_level)
        if level is None or last_level is None:
            return level == last_level
        return level <= last_level <= LEVELS[-1] and (seed is None or 0 <= seed < SEEDS.stop)

    def rebuild(self, exported: Json, version: int) -> Transcript | None:
        return rebuild(self, exported, version)

    def statistics(self, summaries: Sequence[FieldsSummary]) -> FieldsStatistics:
        return {
            "paths": sum(summary["paths"] for summary in summaries),
            "fouls": sum(summary["fouls"] for summary in summaries),
            "cleared": sum(summary["cleared"] for summary in summaries),
            "longest": max((summary["longest"] for summary in summaries), default=0),
        }

"""The neural network's jobs. The page trains its network itself."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Caller
from parlour.core.operation import Route
from parlour.fields import Board
from parlour.languages import Said, to_json
from parlour.network import jobs
from parlour.network.table import MAX_BYTES
from parlour.network.table.view import UnderstandingView
from parlour.network.views import NetworkView, WeightsView, WorkingView

Shown = TypeVar("Shown")
# Guesses at how long jobs take, which let short ones pass long ones.
SHORTEST_JOB, BYTES_A_SECOND, WORKBOOK_BYTES_A_SECOND = 0.1, 1_500_000, 10_000
TRIAL = 0.5

_job = partial(
    Route, largest_body=MAX_BYTES, spends=HEAVY_WORK, seconds=60, droppable=True, public=False
)


@_job("GET network/presets/{name}")
async def network_preset(app: App, caller: Caller, job: jobs.PresetJob) -> Said[NetworkView]:
    work = partial(jobs.preset, job, _has_move)
    return await app.runner.run(partial(_said, work, caller.language), SHORTEST_JOB)


@_job("GET network/working")
async def network_working(app: App, caller: Caller, job: jobs.WorkingJob) -> Said[WorkingView]:
    work = partial(jobs.working, job)
    return await app.runner.run(partial(_said, work, caller.language), SHORTEST_JOB)


@_job("GET network/weights")
async def network_weights(app: App, caller: Caller, job: jobs.WeightsJob) -> Said[WeightsView]:
    work = partial(jobs.weights, job)
    return await app.runner.run(partial(_said, work, caller.language), SHORTEST_JOB)


@_job("POST network/understanding")
async def network_understanding(
    app: App, caller: Caller, job: jobs.TableJob
) -> Said[UnderstandingView]:
    work = partial(jobs.understanding, job, caller.language)
    seconds = SHORTEST_JOB + len(job.data) / BYTES_A_SECOND
    return await app.runner.run(partial(_said, work, caller.language), seconds)


@_job("POST network/table")
async def network_table(app: App, caller: Caller, job: jobs.TableJob) -> Said[NetworkView]:
    work = partial(jobs.table, job, caller.language)
    seconds = TRIAL + len(job.data) / BYTES_A_SECOND
    return await app.runner.run(partial(_said, work, caller.language), seconds)


@_job("POST network/workbook", file="lesson.xlsx", seconds=200)
async def network_workbook(app: App, caller: Caller, job: jobs.WorkbookJob) -> bytes:
    work = partial(jobs.workbook, replace(job, language=caller.language))
    seconds = min(SHORTEST_JOB + len(job.data) / WORKBOOK_BYTES_A_SECOND, 30)
    return await app.runner.run(work, seconds)


def _has_move(board: str) -> bool:
    """One preset is labelled by the rules of Connect the Fields."""
    return Board.parse(board).has_move()


def _said(work: Callable[[], Shown], language: str) -> Said[Shown]:
    return Said(to_json(work(), language))

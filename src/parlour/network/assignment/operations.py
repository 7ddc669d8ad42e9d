"""The spreadsheet assignment: a class's workbooks, their key, and their marks."""

from functools import partial

from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Caller
from parlour.core.operation import Route
from parlour.core.sheets.files import is_workbook
from parlour.network.assignment import jobs
from parlour.network.assignment.summary import Summary

# Guesses at how long jobs take, which let short ones pass long ones.
SHORTEST_JOB, NAME_BYTES_A_SECOND, FILE_BYTES_A_SECOND = 0.1, 1000, 1_000_000
TYPED, NO_FILES = 20_000, b"[]\n"

_job = partial(
    Route,
    largest_body=jobs.MAX_UPLOAD,
    spends=HEAVY_WORK,
    seconds=200,
    droppable=True,
    public=False,
)


@_job("POST assignment/names")
async def assignment_names(app: App, caller: Caller, job: jobs.ListJob) -> jobs.ListView:
    # A workbook needs a library, and may take long however small it is.
    seconds = SHORTEST_JOB if len(job.data) < TYPED and not is_workbook(job.data) else 1
    return await app.runner.run(partial(jobs.names, job, caller.language), seconds)


@_job("POST assignment/set", file="class.zip")
async def assignment_set(app: App, caller: Caller, job: jobs.ClassJob) -> bytes:
    seconds = min(SHORTEST_JOB + len(job.data) / NAME_BYTES_A_SECOND, 5)
    return await app.runner.run(partial(jobs.class_set, job, caller.language), seconds)


@_job("POST assignment/key", file="key.xlsx")
async def assignment_key(app: App, caller: Caller, job: jobs.ClassJob) -> bytes:
    return await app.runner.run(partial(jobs.key, job, caller.language), SHORTEST_JOB)


@_job("POST assignment/marks")
async def assignment_marks(app: App, caller: Caller, job: jobs.MarkingJob) -> list[jobs.KeptFile]:
    return await app.runner.run(partial(jobs.marks, job, caller.language), _seconds(job))


@_job("POST assignment/summary")
async def assignment_summary(app: App, caller: Caller, job: jobs.MarkingJob) -> Summary:
    seconds = SHORTEST_JOB if job.data.startswith(NO_FILES) else _seconds(job)
    return await app.runner.run(partial(jobs.summary, job, caller.language), seconds)


@_job("POST assignment/workbook", file="marks.xlsx")
async def assignment_workbook(app: App, caller: Caller, job: jobs.MarkingJob) -> bytes:
    return await app.runner.run(partial(jobs.marks_workbook, job, caller.language), _seconds(job))


def _seconds(job: jobs.MarkingJob) -> float:
    return SHORTEST_JOB + len(job.data) / FILE_BYTES_A_SECOND

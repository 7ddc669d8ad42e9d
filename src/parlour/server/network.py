"""The neural network's page, and the private routes that serve it.

The page trains its network itself. Reading tables and writing workbooks happens in other
processes, one job at a time in each, so that a download never holds up a game.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI, Query, Request, Response

from parlour.network import jobs
from parlour.network.presets import STEPS, Preset, first_lesson
from parlour.network.table import MAX_BYTES
from parlour.network.views import network_view
from parlour.play.workers import Worker
from parlour.refusal import TooMany, Unavailable
from parlour.server import network_jobs, visitor
from parlour.server.limits import HEAVY_WORK
from parlour.server.render import render
from parlour.text import t

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Body limits in bytes, by start of path, for routes that take more than the usual 16 KB.
UPLOADS = {"/api/network/table": MAX_BYTES, "/api/network/workbook": MAX_BYTES}
PATIENCE = 180


@asynccontextmanager
async def _workers(app: FastAPI) -> AsyncIterator[None]:
    # Each starts at its first job. Two, so that picking a preset need not wait for a workbook.
    workers = {kind: Worker(network_jobs.__name__, PATIENCE) for kind in ("quick", "slow")}
    app.state.network_workers = workers
    try:
        yield
    finally:
        for worker in workers.values():
            worker.stop()


router = APIRouter(include_in_schema=False, lifespan=_workers)

Seed = Annotated[int, Query(ge=0, lt=2**53)]


@router.api_route("/network", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    return render(request, "network.html", {"data": network_view(first_lesson(), STEPS)})


@router.get("/api/network/presets/{name}")
async def preset(
    request: Request, name: Preset, seed: Seed = 1, hidden: int | None = None
) -> Response:
    return await _run(request, jobs.PresetJob(name, seed, hidden))


@router.get("/api/network/working")
async def working(request: Request, inputs: int, hidden: int, outputs: int) -> Response:
    return await _run(request, jobs.WorkingJob(inputs, hidden, outputs))


@router.post("/api/network/table")
async def table(
    request: Request, seed: Seed = 1, hidden: int | None = None, targets: int = 1
) -> Response:
    data = await request.body()
    return await _run(request, jobs.TableJob(data, seed, hidden, targets))


@router.post("/api/network/workbook")
async def workbook(request: Request) -> Response:
    code = visitor.language_code(request)
    return await _run(request, jobs.WorkbookJob(await request.body(), code))


async def _run(request: Request, job: object) -> Response:
    visitor.spend(request, HEAVY_WORK)
    slow = isinstance(job, jobs.WorkbookJob)
    worker: Worker = request.app.state.network_workers["slow" if slow else "quick"]
    question = {"job": job, "code": visitor.language_code(request)}
    try:
        answer = await worker.ask(question, None)
    except (TooMany, Unavailable) as refusal:
        raise type(refusal)(t("The server is busy. Try again in a moment.")) from refusal
    return Response(answer["body"], media_type=XLSX if slow else "application/json")

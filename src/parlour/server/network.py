"""The neural network's page, and the private routes that serve it."""

from fastapi import APIRouter, Request, Response

from parlour.network.presets import STEPS, first_lesson
from parlour.network.table import MAX_BYTES
from parlour.network.views import network_view
from parlour.server.calls import call_slowly, query
from parlour.server.render import render

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Body limits in bytes, by start of path, for routes that take more than the usual 16 KB.
UPLOADS = {"/api/network/table": MAX_BYTES, "/api/network/workbook": MAX_BYTES}

router = APIRouter(include_in_schema=False)


@router.api_route("/network", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    return render(request, "network.html", {"data": network_view(first_lesson(), STEPS)})


@router.get("/api/network/presets/{name}")
async def preset(request: Request, name: str) -> Response:
    return await call_slowly(request, "network_preset", query(request) | {"name": name})


@router.get("/api/network/working")
async def working(request: Request) -> Response:
    return await call_slowly(request, "network_working", query(request))


@router.post("/api/network/table")
async def table(request: Request) -> Response:
    given = query(request) | {"data": await request.body()}
    return await call_slowly(request, "network_table", given)


@router.post("/api/network/workbook")
async def workbook(request: Request) -> Response:
    return await call_slowly(request, "network_workbook", {"data": await request.body()}, XLSX)

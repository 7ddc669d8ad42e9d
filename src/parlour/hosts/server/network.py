"""The private routes that serve the neural network's page."""

from fastapi import APIRouter, Request, Response

from parlour.hosts.server.calls import call_slowly, query
from parlour.network.table import MAX_BYTES

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Body limits in bytes, by start of path, for routes that take more than the usual 16 KB.
UPLOADS = {f"/api/network/{name}": MAX_BYTES for name in ("understanding", "table", "workbook")}

router = APIRouter(include_in_schema=False)


@router.get("/api/network/presets/{name}")
async def preset(request: Request, name: str) -> Response:
    return await call_slowly(request, "network_preset", query(request) | {"name": name})


@router.get("/api/network/working")
async def working(request: Request) -> Response:
    return await call_slowly(request, "network_working", query(request))


@router.get("/api/network/weights")
async def weights(request: Request) -> Response:
    return await call_slowly(request, "network_weights", query(request))


@router.post("/api/network/understanding")
async def understanding(request: Request) -> Response:
    given = query(request) | {"data": await request.body()}
    return await call_slowly(request, "network_understanding", given)


@router.post("/api/network/table")
async def table(request: Request) -> Response:
    given = query(request) | {"data": await request.body()}
    return await call_slowly(request, "network_table", given)


@router.post("/api/network/workbook")
async def workbook(request: Request) -> Response:
    return await call_slowly(request, "network_workbook", {"data": await request.body()}, XLSX)

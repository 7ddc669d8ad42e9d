"""The private routes of the spreadsheet assignment's page."""

from fastapi import APIRouter, Request, Response

from parlour.hosts.server.calls import call_slowly, query
from parlour.hosts.server.network import XLSX
from parlour.network.assignment.jobs import MAX_UPLOAD

UPLOADS = {"/api/assignment/": MAX_UPLOAD}

router = APIRouter(prefix="/api/assignment", include_in_schema=False)


@router.post("/set")
async def class_set(request: Request) -> Response:
    return await _call(request, "assignment_set", "application/zip")


@router.post("/key")
async def key(request: Request) -> Response:
    return await _call(request, "assignment_key", XLSX)


@router.post("/marks")
async def marks(request: Request) -> Response:
    return await _call(request, "assignment_marks")


@router.post("/workbook")
async def marks_workbook(request: Request) -> Response:
    return await _call(request, "assignment_workbook", XLSX)


async def _call(request: Request, operation: str, file_type: str | None = None) -> Response:
    given = query(request) | {"data": await request.body()}
    return await call_slowly(request, operation, given, file_type)

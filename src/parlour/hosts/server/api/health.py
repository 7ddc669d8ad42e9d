from fastapi import APIRouter, Request

from parlour.hosts.server import visitor

router = APIRouter(tags=["Health"])


@router.get("/healthz")
async def check_health(request: Request) -> dict[str, str]:
    """200 when the server can serve; 503 when its database is away."""
    await visitor.services(request).check_store()
    return {"status": "ok"}


@router.get("/api/ping", status_code=204)
async def ping() -> None:
    """Does nothing, so it measures the network and the server alone."""

"""The neural network's page and its routes."""

from fastapi import APIRouter

router = APIRouter(tags=["The neural network"])
# Body limits in bytes, by start of path, for routes that take more than the usual 16 KB.
UPLOADS: dict[str, int] = {}

"""Scripts, styles and pictures, at addresses that change whenever they do."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).with_name("static")
IMPORT = re.compile(r'^(?:import|export|\}) ?(?:[^;"]* from )?"(\.[^"]+)";', re.MULTILINE)
LATE_IMPORT = re.compile(r'await import\("(\.[^"]+)"\)')

# Not from `mimetypes`: Windows takes those from its registry, where any program may change them.
TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Content-Type"] = TYPES.get(Path(path).suffix, "application/octet-stream")
        current = scope["path_params"]["version"] == version()
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if current else "no-cache"
        return response


@cache
def version() -> str:
    digest = hashlib.sha256()
    for path in sorted(STATIC.rglob("*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def static(path: str) -> str:
    return f"static/{version()}/{path}"


def is_shipped(path: str) -> bool:
    return (STATIC / path).is_file()


@cache
def modules(script: str, *, late: bool = False) -> tuple[str, ...]:
    """A script and all that it imports. With `late`, also what it imports only when it must."""
    found = [script]
    for module in found:
        source = (STATIC / module).read_text(encoding="utf-8")
        for imported in IMPORT.findall(source) + (LATE_IMPORT.findall(source) if late else []):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), imported))
            if path not in found:
                found.append(path)
    return tuple(found)

"""Scripts, styles and pictures, at addresses that change whenever they do."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

STATIC = Path(__file__).with_name("static")
IMPORT = re.compile(r'^(?:import|export|\}) ?(?:[^;"]* from )?"(\.[^"]+)";', re.MULTILINE)
LATE_IMPORT = re.compile(r'await import\("(\.[^"]+)"\)')
STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
STYLE_URL = re.compile(r'url\("([^"#:]+)"\)')
# Only forms that no string holds: a comment that starts its line, or a type's annotation.
COMMENT = re.compile(r"^ *//[^\n]*|^ */\*.*?\*/|/\*\* @.*?\*/", re.MULTILINE | re.DOTALL)
INDENT = re.compile(r"^ +", re.MULTILINE)

# Not from `mimetypes`: Windows takes those from its registry, where any program may change them.
TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Assets:
    """Serves `static/{version}/{path}` from memory."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removeprefix(scope["root_path"]).removeprefix("/")
        if scope["type"] != "http" or not is_shipped(path):
            raise HTTPException(404)
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        current = scope["path_params"]["version"] == version()
        headers = {
            "Content-Type": TYPES[Path(path).suffix],
            "Cache-Control": "max-age=31536000, immutable" if current else "no-cache",
        }
        await Response(content(path), headers=headers)(scope, receive, send)


@cache
def shipped() -> tuple[str, ...]:
    files = (file for file in STATIC.rglob("*.*") if file.suffix in TYPES)
    return tuple(sorted(file.relative_to(STATIC).as_posix() for file in files))


@cache
def content(path: str) -> bytes:
    """A file as browsers get it. A script keeps its line numbers, for the sake of errors."""
    source = _with_imports(path) if path.endswith(".css") else _read(path)
    bare = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    return INDENT.sub("", bare).encode()


@cache
def version() -> str:
    digest = hashlib.sha256()
    for path in shipped():
        digest.update(path.encode() + (STATIC / path).read_bytes())
    return digest.hexdigest()[:10]


def static(path: str) -> str:
    return f"static/{version()}/{path}"


def is_shipped(path: str) -> bool:
    return path in shipped()


@cache
def modules(script: str, *, late: bool = False) -> tuple[str, ...]:
    """A script and all that it imports. With `late`, also what it imports only when it must."""
    found = [script]
    for module in found:
        source = _read(module)
        for imported in IMPORT.findall(source) + (LATE_IMPORT.findall(source) if late else []):
            path = _beside(module, imported)
            if path not in found:
                found.append(path)
    return tuple(found)


def _with_imports(sheet: str) -> str:
    """A style sheet with those that it imports written into it, which saves their requests."""

    def imported(rule: re.Match[str]) -> str:
        def moved(url: re.Match[str]) -> str:
            return f'url("{posixpath.join(posixpath.dirname(rule[1]), url[1])}")'

        return STYLE_URL.sub(moved, _with_imports(_beside(sheet, rule[1])))

    return STYLE_IMPORT.sub(imported, _read(sheet))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _read(path: str) -> str:
    return (STATIC / path).read_text(encoding="utf-8")

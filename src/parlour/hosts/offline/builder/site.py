"""Puts the site's files together, and names the build."""

import json
from pathlib import PurePosixPath

from parlour import languages
from parlour.hosts.offline.builder import extras
from parlour.hosts.offline.builder.files import Files, digest
from parlour.hosts.offline.builder.node import HERE, NodeJs
from parlour.hosts.offline.builder.python import python_folder
from parlour.registry import GAMES
from parlour.shell import assets
from parlour.shell.pages import Host, Pages

TYPES = assets.TYPES | {
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
}


def site_files(daily_seed: str, server: str = "") -> Files:
    """In an order that is safe to write while the folder is served: what is named comes first."""
    with NodeJs() as node:
        python = python_folder(node)
        files = {f"python/{name}": content for name, content in python.files.items()}
        files |= extras.icons(node) | extras.manifests() | extras.licences(node, python.libraries)
    files |= {assets.static(path): assets.content(path) for path in assets.shipped()}
    contents = json.dumps(python.contents | {"daily_seed": daily_seed}, sort_keys=True).encode()
    build = digest(contents + _listing(files | _pages(server, build="")).encode())
    files |= {f"python/{build}.json": contents} | _pages(server, build)
    return files | {"service-worker.js": _service_worker(build, files)}


def _pages(server: str, build: str) -> Files:
    pages = Pages(
        GAMES, Host(transport="hosts/offline/web/transport.js", server=server, build=build)
    )
    # The service worker knows a page by the build's name in it.
    updating = (HERE / "updating.html").read_bytes() + f"<!-- {build} -->\n".encode()
    return {"updating.html": updating} | {
        f"{path}{'index' if code == 'en' else code}.html": pages.html(path, code).encode()
        for path in pages.by_path
        for code in languages.NAMES
    }


def _service_worker(build: str, files: Files) -> bytes:
    constants = f'const BUILD = "{build}";\nconst FILES = {_listing(files)};\n'
    return constants.encode() + (HERE / "service-worker.js").read_bytes()


def _listing(files: Files) -> str:
    def entry(path: str) -> dict[str, str]:
        kind = TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
        return {"digest": digest(files[path]), "type": kind}

    return json.dumps({path: entry(path) for path in sorted(files)}, separators=(",", ":"))

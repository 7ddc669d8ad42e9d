"""Puts the site's files together, and names the build."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from parlour import languages
from parlour.core.app import operations_of
from parlour.core.feature import Feature
from parlour.hosts.offline.builder import extras, npm
from parlour.hosts.offline.builder.files import Files, digest
from parlour.hosts.offline.builder.node import HERE, NodeJs
from parlour.hosts.offline.builder.python import python_folder
from parlour.registry import FEATURES
from parlour.shell.assets import TYPES as ASSET_TYPES
from parlour.shell.assets import assets_of
from parlour.shell.pages import Hosting, Pages

PACKAGE = "parlour.hosts.offline"
TYPES = ASSET_TYPES | {
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
}


def site_files(daily_seed: str, server: str = "", features: Sequence[Feature] = FEATURES) -> Files:
    """In an order that is safe to write while the folder is served: what is named comes first."""
    assets, packages = assets_of(features, PACKAGE), [feature.package for feature in features]
    with NodeJs() as node:
        python = python_folder(node, packages)
        files = {f"python/{name}": content for name, content in python.files.items()}
        files |= extras.icons(node, assets.read("shell/web/icon.svg"))
        borrowed = npm.packages(node, assets)
        files |= extras.manifests() | extras.licences(node, python.libraries, borrowed.values())
    files |= {assets.address(path): assets.content(path) for path in assets.shipped}
    files |= {assets.address(path): npm.script(package) for path, package in borrowed.items()}
    own = {"daily_seed": daily_seed, "features": packages}
    contents = json.dumps(python.contents | own, sort_keys=True).encode()
    build = digest(contents + _listing(files | _pages(features, server, build="")).encode())
    files |= {f"python/{build}.json": contents} | _pages(features, server, build)
    return files | {"service-worker.js": _service_worker(build, files)}


def _pages(features: Sequence[Feature], server: str, build: str) -> Files:
    hosting = Hosting(package=PACKAGE, server=server, build=build)
    pages = Pages(features, operations_of(features), hosting)
    # The service worker knows a page by the build's name in it.
    updating = (HERE / "updating.html").read_bytes() + f"<!-- {build} -->\n".encode()
    return {"updating.html": updating} | {
        f"{path}{'index' if lang == 'en' else lang}.html": pages.html(path, lang).encode()
        for path in pages.by_path
        for lang in languages.NAMES
    }


def _service_worker(build: str, files: Files) -> bytes:
    constants = f'const BUILD = "{build}";\nconst FILES = {_listing(files)};\n'
    return constants.encode() + (HERE / "service-worker.js").read_bytes()


def _listing(files: Files) -> str:
    def entry(path: str) -> dict[str, str]:
        kind = TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
        return {"digest": digest(files[path]), "type": kind}

    return json.dumps({path: entry(path) for path in sorted(files)}, separators=(",", ":"))

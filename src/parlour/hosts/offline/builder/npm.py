"""The libraries that the site's scripts import. Each takes the place of its file in `web/npm/`."""

import json
from pathlib import Path, PurePosixPath

from parlour.hosts.offline.builder.node import NodeJs
from parlour.shell.assets import Assets, stripped

FOLDER = "hosts/offline/web/npm/"


def packages(node: NodeJs, assets: Assets) -> dict[str, Path]:
    """Each one's folder, by the path that scripts import."""
    paths = [path for path in assets.shipped if path.startswith(FOLDER)]
    return {path: node.packages / PurePosixPath(path).stem for path in paths}


def script(package: Path) -> bytes:
    """Its ES module, which must be a single file."""
    module = json.loads((package / "package.json").read_bytes())["module"]
    return stripped((package / module).read_text(encoding="utf-8"))


def licence(package: Path) -> str:
    about = json.loads((package / "package.json").read_bytes())
    text = (package / "LICENSE").read_text(encoding="utf-8").strip()
    return f"{about['name']} {about['version']}, without its comments.\n\n{text}"

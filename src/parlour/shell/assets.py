"""Scripts, styles and pictures, at addresses that change whenever they do.

Each has the path that it has in the package, such as `shell/web/dom.js`. So do the templates.
"""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

from parlour.core.feature import Feature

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
    def __init__(self, packages: Mapping[str, str]) -> None:
        """`packages` are those with a `web/` folder, by that folder's path."""
        self.files = {
            f"{web}/{file.relative_to(folder).as_posix()}": file
            for web, package in packages.items()
            for folder in [Path(str(files(package)), "web")]
            for file in sorted(folder.rglob("*.*"))
        }
        self.shipped = dict.fromkeys(path for path, f in self.files.items() if f.suffix in TYPES)
        self.content = cache(self._content)
        self.modules = cache(self._modules)

    @cached_property
    def version(self) -> str:
        digest = hashlib.sha256()
        for path in self.shipped:
            digest.update(path.encode() + self.files[path].read_bytes())
        return digest.hexdigest()[:10]

    def address(self, path: str) -> str:
        """From the site's root."""
        return f"static/{self.version}/{path}"

    def read(self, path: str) -> str:
        return self.files[path].read_text(encoding="utf-8")

    def templates_in(self, feature: str) -> list[str]:
        """The names, with no ending, of those at the top of its folder."""
        found = (re.fullmatch(rf"{feature}/web/([^/]+)\.html", path) for path in self.files)
        return [name[1] for name in found if name]

    def _content(self, path: str) -> bytes:
        """A file as browsers get it."""
        return stripped(self._with_imports(path) if path.endswith(".css") else self.read(path))

    def _modules(self, script: str, *, late: bool = False) -> tuple[str, ...]:
        """A script and all that it imports. With `late`, also what it imports only when it must."""
        found = [script]
        for module in found:
            source = self.read(module)
            for imported in IMPORT.findall(source) + (LATE_IMPORT.findall(source) if late else []):
                path = _beside(module, imported)
                if path not in found:
                    found.append(path)
        return tuple(found)

    def _with_imports(self, sheet: str) -> str:
        """A style sheet with those that it imports written into it, which saves their requests."""

        def imported(rule: re.Match[str]) -> str:
            def moved(url: re.Match[str]) -> str:
                return f'url("{posixpath.join(posixpath.dirname(rule[1]), url[1])}")'

            return STYLE_URL.sub(moved, self._with_imports(_beside(sheet, rule[1])))

        return STYLE_IMPORT.sub(imported, self.read(sheet))


def assets_of(features: Iterable[Feature], host: str = "") -> Assets:
    """With the shell's own, and those of the host's package if it has any."""
    own = [(web_folder(package), package) for package in ("parlour.shell", host) if package]
    return _assets((*own, *((f"{each.name}/web", each.package) for each in features)))


def stripped(source: str) -> bytes:
    """Without comments and indents. It keeps its line numbers, for the sake of errors.

    No minifier has wheels for every machine that a server may run on.
    """
    bare = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    return INDENT.sub("", bare).encode()


def web_folder(package: str) -> str:
    return "/".join([*package.split(".")[1:], "web"])


@cache
def _assets(packages: tuple[tuple[str, str], ...]) -> Assets:
    return Assets(dict(packages))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))

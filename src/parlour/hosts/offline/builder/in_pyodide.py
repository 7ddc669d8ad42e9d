"""The builder's tasks for Pyodide itself, as only that Python can write its own bytecode."""

import ast
import json
import marshal
import sys
from base64 import b64decode, b64encode
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name

# The header of a .pyc file that is never compared with a source.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
NEVER_TRUE = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


def describe() -> str:
    """The modules that a Pyodide holds once it has started, and its folder for packages."""
    major, minor = sys.version_info[:2]
    return json.dumps([sorted(sys.modules), f"/lib/python{major}.{minor}/site-packages"])


def compile_module(path: str, source: str, optimise: int) -> str:
    tree = ast.parse(b64decode(source), path)
    code = compile(tree, path, "exec", dont_inherit=True, optimize=optimise)
    package = path.rpartition("/")[0].replace("/", ".")
    imports = sorted(set(_imports(tree, package, at_once=True)))
    return json.dumps([b64encode(HEADER + marshal.dumps(code)).decode(), imports])


def _imports(node: ast.AST, package: str, *, at_once: bool) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module, and whether it is imported outside any function."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, at_once) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from ((f"{module}.{alias.name}", at_once) for alias in node.names)
    else:
        at_once &= not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        unused = isinstance(node, ast.If) and ast.unparse(node.test) in NEVER_TRUE
        for block in ("orelse", "handlers", "finalbody", "cases", *([] if unused else ["body"])):
            for child in getattr(node, block, ()):
                yield from _imports(child, package, at_once=at_once)

"""Node, with the packages that `package.json` pins. They and each answer are kept for next time."""

import json
import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from platformdirs import user_cache_path

from parlour.core.text import t
from parlour.hosts.offline.builder.files import digest, write_whole
from parlour.refusal import Unavailable

HERE = Path(__file__).parent
PINS = ("package.json", "package-lock.json")
TASKS = ("tasks.js", "in_pyodide.py")
OLDEST_NODE = 18


class NodeJs:
    def __init__(self) -> None:
        cache = Path(os.environ.get("PARLOUR_CACHE") or user_cache_path("parlour", appauthor=False))
        self._folder = cache.resolve() / f"site-{_digest_of(PINS)}"
        self._answers = self._folder / f"answers-{_digest_of(TASKS)}"
        self._process: subprocess.Popen[bytes] | None = None
        self.packages = self._folder / "node_modules"

    def __enter__(self) -> Self:
        if not self.packages.is_dir():
            self._install()
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()

    def ask(self, *task: object) -> Any:
        """One of the tasks of `tasks.js`, with its arguments."""
        line = json.dumps(task).encode() + b"\n"
        kept = self._answers / digest(line)
        with suppress(OSError, ValueError):
            return json.loads(kept.read_bytes())
        answer = self._perform(line)
        write_whole(kept, json.dumps(answer).encode())
        return answer

    def _perform(self, line: bytes) -> object:
        self._process = self._process or subprocess.Popen(
            [_find("node"), HERE / "tasks.js"],
            cwd=self._folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(line)
            self._process.stdin.flush()
        outcome = json.loads(self._process.stdout.readline() or '{"failure": "it stopped"}')
        if "failure" in outcome:
            raise Unavailable(
                t("Node.js could not build the site: {cause}", cause=outcome["failure"])
            )
        return outcome["answer"]

    def _install(self) -> None:
        _find("node")
        self._folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self._folder) as scratch:
            for name in PINS:
                shutil.copyfile(HERE / name, Path(scratch, name))
            command = [_find("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
            done = subprocess.run(command, cwd=scratch, capture_output=True, check=False)
            if done.returncode:
                cause = done.stderr.decode(errors="replace").strip()
                raise Unavailable(t("npm could not fetch Pyodide: {cause}", cause=cause))
            try:
                Path(scratch, "node_modules").rename(self.packages)
            except OSError:
                # Another build may have been quicker.
                if not self.packages.is_dir():
                    raise


def _digest_of(names: tuple[str, ...]) -> str:
    return digest(b"".join((HERE / name).read_bytes() for name in names))


def _find(program: str) -> str:
    if found := shutil.which(program):
        return found
    raise Unavailable(
        t(
            "Building the site needs Node.js {version} or newer, with npm, and {program} was not "
            "found. Install it from https://nodejs.org. Players will not need it.",
            version=OLDEST_NODE,
            program=program,
        )
    )

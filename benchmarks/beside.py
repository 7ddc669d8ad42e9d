"""Runs a program in a process of its own, to measure it beside another."""

import compileall
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).parents[1] / "src"


class Measured(NamedTuple):
    output: str
    # Of CPU time.
    seconds: float
    # At its peak. It is never below that of this process at the time, so measure memory first.
    mebibytes: float


def measure(command: Sequence[str | Path], **environment: str) -> Measured:
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={**os.environ, **environment}
    )
    assert process.stdout
    with process.stdout:
        output = process.stdout.read()
    _, process.returncode, used = os.wait4(process.pid, 0)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(output, used.ru_utime + used.ru_stime, peak)


class Install:
    """The source as pip would leave it: byte-compiled, with no kernel compiled yet."""

    def __init__(self, folder: Path) -> None:
        shutil.copytree(SOURCE, folder, ignore=shutil.ignore_patterns("__pycache__"))
        compileall.compile_dir(folder, quiet=1)
        self._folder = folder

    def python(self, *arguments: str, runtime: str = "") -> Measured:
        command = [sys.executable, *arguments]
        return measure(command, PYTHONPATH=str(self._folder), PARLOUR_KERNELS=runtime)

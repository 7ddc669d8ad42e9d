"""Folders that the processes of one run of the tests share."""

import fcntl
import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RUN_FOLDER = "TESTS_RUN_FOLDER"
_folders = []


def run_folder():
    """A scratch folder that lasts as long as this process, and that its children share."""
    if RUN_FOLDER not in os.environ:
        _folders.append(TemporaryDirectory(prefix="parlour-run-"))
        os.environ[RUN_FOLDER] = _folders[-1].name
    return os.environ[RUN_FOLDER]


@contextmanager
def shared_folder(name):
    """One process has it at a time. The first must make it."""
    folder = Path(run_folder(), name)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder

"""An adviser that does as its question says, to try the worker that runs it."""

import os
import time
from pathlib import Path

from parlour.refusal import Malformed
from parlour.text import Text


def warm_up():
    pass


def answer(question, view):
    if question["topic"] == "refuse":
        raise Malformed(Text("No {thing}.", {"thing": "kale"}))
    if question["topic"] == "die":
        os._exit(1)
    if question["topic"] == "wait":
        Path(question["began"]).touch()
        while not Path(question["until"]).exists():
            time.sleep(0.01)
    return {"pid": os.getpid()}

"""Work and questions that do as they are told, to try the pool that runs them."""

import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from parlour.core.adviser import Adviser, Question
from parlour.core.text import Text
from parlour.icecream.game import IceCreamCode
from parlour.refusal import Malformed


def refuse():
    raise Malformed(Text("No {thing}.", {"thing": "kale"}))


def wait(folder, name, seconds=None):
    """Notes in the folder that it has begun, and goes on until there is a file called `go`."""
    with Path(folder, name).open("a") as note:
        note.write(f"{os.getpid()}\n")
    while not Path(folder, "go").exists():
        time.sleep(0.01)
    return name if seconds is None else seconds


@dataclass(frozen=True)
class Wait(Question):
    seconds = 10

    topic: Literal["wait"]
    folder: str

    def answer(self, asker, seconds):
        return wait(self.folder, "began")


class SlowlyCoached(IceCreamCode):
    def adviser(self):
        return Adviser((Wait,), os.getpid)

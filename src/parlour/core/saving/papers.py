"""The papers of a progress file, which their keepers check before anything is stored."""

import json
import re
from collections.abc import Callable, Mapping

from parlour.core.game import AnyGame, Json
from parlour.core.play.papers import kind_of
from parlour.core.play.store import Paper
from parlour.core.saving.outline import Edited
from parlour.core.saving.replaying import FAULTS
from parlour.core.text import t
from parlour.refusal import Newer

NAME = re.compile(r"[a-z0-9/-]{1,80}")
LARGEST_PAPER = 100_000
# A paper may hold a week's games, which are replayed.
PAPERS_AT_ONCE = 10


def admit_papers(
    registry: Mapping[str, AnyGame],
    admits: Mapping[str, Callable[[Mapping[str, AnyGame], str, Json], Json]],
    papers: Mapping[str, Paper],
) -> dict[str, Paper]:
    def admitted(name: str, text: str) -> str:
        if not NAME.fullmatch(name) or len(text) > LARGEST_PAPER:
            raise ValueError
        return json.dumps(admits[kind_of(name)](registry, name, json.loads(text)), allow_nan=False)

    try:
        return {name: Paper(admitted(name, text), at) for name, (text, at) in papers.items()}
    except Newer:
        raise
    except (*FAULTS, RecursionError):
        raise Edited(t("A part of this file is damaged. Nothing was loaded.")) from None

"""Finds each Journey board's par: `python -m tools.find_pars`.

The search does a fixed amount of work, so it writes the same file on any machine. That takes
about five minutes.
"""

import json

from rich.progress import track

from parlour import fields
from parlour.core.terminal import err
from parlour.fields import challenges, pars, scoring
from parlour.fields.levels import LEVELS
from parlour.fields.pars import StoredPar
from parlour.fields.solver.points import improve
from parlour.fields.solver.search import for_glances

GLANCES = 3000


def find(level: int) -> StoredPar:
    deal = fields.journey(level)
    challenge = [path.split() for path in challenges.stored()[level - 1]["solution"]]
    known = max(deal.solution, challenge, key=lambda paths: scoring.of_line(deal.board, paths))
    best = improve(deal.board, known, for_glances(GLANCES))
    return StoredPar(points=best.points, proven=best.proven, line=list(map(" ".join, best.paths)))


if __name__ == "__main__":
    lines = [json.dumps(find(level)) for level in track(LEVELS, "Boards", console=err)]
    pars.DATA.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n", newline="\n")

"""What a progress file holds."""

from typing import NotRequired, TypedDict

from parlour.core.game import Json, PlayerLevel, Transcript
from parlour.core.play.records import HistoryLine
from parlour.core.play.sitting import GameView
from parlour.core.text import t
from parlour.refusal import Newer

# A file with no "format" is of the first, which has no transcripts. The second has no `others`.
FORMAT = 3
MAX_MEGABYTES = 250
GAMES_AT_ONCE = 50
# A guess at the work on so many, which keeps it in the static site's first Python.
SECONDS_AT_ONCE = 0.1


class ExportedGame(HistoryLine):
    # Of the rules that it was played by.
    version: int
    # See `StoredGame`.
    hints: int
    unaided_turns: int
    day_level: PlayerLevel | None
    late: bool
    view: GameView
    # The player's own: each is its `turn`, its time `at`, and its action.
    moves: list[Json]
    # It can go on only where it began.
    stays: bool
    # Unless it would give a secret away.
    transcript: NotRequired[Transcript]


class ExportedPlayer(TypedDict):
    # On the leaderboards.
    name: str | None
    nickname: str | None
    picture: int
    best: dict[str, int]
    progress: dict[str, int]
    # When they last had help with each puzzle.
    help: dict[str, float]
    # By name: each one's text, and when it was written. See `core/play/papers.py`.
    papers: dict[str, tuple[str, float]]
    games: list[ExportedGame]


class Export(ExportedPlayer):
    """Whoever was playing, and then the device's other profiles."""

    format: int
    others: list[ExportedPlayer]


def newer() -> Newer:
    return Newer(t("This file was saved by a newer Parlour. Update Parlour to load it."))

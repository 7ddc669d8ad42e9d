"""Reads a player's export, and replays every game in it. Only what replays is believed."""

import json
import math
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, NamedTuple, get_type_hints

from parlour.core.game import AnyGame, Json, Move, Transcript
from parlour.core.play.games import GAME_ID, MAX_MOVES, check_seats, read_action
from parlour.core.play.names import clean_name
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Outlook, Seat, StoredGame, Whole
from parlour.core.shapes import read
from parlour.core.text import t
from parlour.languages import to_json
from parlour.refusal import Malformed, Newer, TooLarge

# A file with no "format" is of the first, which has no transcripts.
FORMAT = 2
MAX_MEGABYTES = 20
MAX_GAMES = 10_000
# What any store can hold.
NUMBERS = range(2**31)
Count: Any = Annotated[int, NUMBERS]


class ProgressFile(NamedTuple):
    games: list[Whole]
    left_out: int


def read_progress(data: bytes, registry: Mapping[str, AnyGame], player: str) -> ProgressFile:
    try:
        file = json.loads(data, parse_constant=int)
        version, listed = read(int, file.get("format", 1)), read(list[Json], file["games"])
    except (ValueError, KeyError, AttributeError, RecursionError):
        raise Malformed(t("This is not a file of Parlour’s progress, or it is damaged.")) from None
    if version > FORMAT:
        raise _newer()
    if len(listed) > MAX_GAMES:
        raise TooLarge(t("A file can hold at most {limit} games.", limit=MAX_GAMES))
    games = []
    for number, exported in enumerate(listed, 1):
        try:
            if whole := _replayed(exported, registry, player):
                games.append(whole)
        except Newer:
            raise
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            AssertionError,
        ):
            # Without a transcript, a game of this format is one that still keeps a secret.
            if version < FORMAT or "transcript" in exported:
                damaged = t(
                    "Game {number} of this file is damaged. Nothing was loaded.", number=number
                )
                raise Malformed(damaged) from None
    return ProgressFile(games, len(listed) - len(games))


def _newer() -> Newer:
    return Newer(t("This file was saved by a newer Parlour. Update Parlour to load it."))


def _replayed(exported: Json, registry: Mapping[str, AnyGame], player: str) -> Whole | None:
    game, view = registry.get(read(str, exported["game"])), exported["view"]
    if game is None:
        raise _newer()
    if not exported["over"] and (exported["room"] or exported["day"]):
        return None
    version = read(int, exported.get("version", 1))
    given = exported.get("transcript") or game.rebuild(exported, version)
    if given is None:
        return None
    transcript = read(Transcript, given)
    if transcript["version"] > game.version:
        raise _newer()
    stored = StoredGame(
        read(str, exported["id"]),
        game.name,
        transcript["version"],
        read(get_type_hints(game.start).get("setup", Json), transcript["setup"]),
        tuple(_seat(sitter, player) for sitter in view["players"]),
        read(float, exported["started_at"]),
        hinted=read(bool, exported["hinted"]),
        day=exported["day"] and str(read(date, exported["day"])),
        imported=True,
        hints=read(Count, exported.get("hints", 0)),
        unaided_turns=read(Count, exported.get("unaided_turns", 0)),
    )
    check_seats(game, stored.seats)
    moves = [
        Move(seat, read_action(game, action), at, drawn, by_referee)
        for seat, action, at, drawn, by_referee in transcript["moves"][: MAX_MOVES + 1]
    ]
    sitting = Sitting.begin(game, stored).caught_up(stored._replace(revision=len(moves)), moves)
    outlook = _with_unaided(sitting)
    _check(sitting, outlook, view, player)
    return Whole(sitting.stored, moves, outlook)


def _with_unaided(sitting: Sitting) -> Outlook:
    """A hinted game keeps what it had earned before its first help. A hint withdraws its bests."""
    stored, outlook = sitting.stored, sitting.outlook()
    if not (stored.hinted and stored.unaided_turns):
        return outlook
    unaided = stored._replace(hinted=False)
    early = Sitting.begin(sitting.game, unaided).caught_up(
        unaided, sitting.moves[: stored.unaided_turns]
    )
    kept = [record for record in early.outlook().records if not (record.best and stored.hints)]
    latest = {(record.seat, record.name): record for record in (*kept, *outlook.records)}
    return outlook._replace(records=list(latest.values()))


def _seat(sitter: Any, player: str) -> Seat:
    name = sitter["name"] and read(str, sitter["name"])
    try:
        name = name and clean_name(name)
    except Malformed:
        # The first release took names that cannot be seen.
        name = None
    return Seat(player if sitter["mine"] else None, name or None, sitter["computer"])


def _check(sitting: Sitting, outlook: Outlook, view: Json, player: str) -> None:
    """It must come out as the file says, and be fit to store and to show."""
    stored, seats = sitting.stored, sitting.seats_of(player)
    times = [stored.started_at, *(move.at for move in sitting.moves)]
    *_, last = map(json.loads, (to_json(v, "en") for v in sitting.replay(seats, times[-1])))
    numbers = [*(s.score for s in outlook.standings), *(r.value for r in outlook.records)]
    read(list[Count], numbers)
    json.dumps(
        [stored.setup, [vars(m) for m in sitting.moves]], ensure_ascii=False, allow_nan=False
    ).encode()
    if not (
        GAME_ID.fullmatch(stored.id)
        and seats
        and len(outlook.standings) == len(stored.seats)
        and all(move.seat in range(len(stored.seats)) for move in sitting.moves)
        and times == sorted(times)
        and math.isfinite(outlook.ends_at or 0)
        and all(last.get(name) == view.get(name) for name in ("turn", "score", "rows", "board"))
    ):
        raise ValueError

"""The second reading of a progress file, which replays every game in it."""

import json
import math
import pickle
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints

from parlour.core.game import AnyGame, Json, Move, PlayerLevel, Transcript
from parlour.core.play.games import GAME_ID, MAX_MOVES, check_seats, read_action
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy, Outlook, Seat, StoredGame
from parlour.core.saving.format import newer
from parlour.core.saving.outline import CLOCKS_DIFFER, Part, damaged, dated_ahead, seen_name
from parlour.core.shapes import read
from parlour.languages import to_json
from parlour.refusal import Newer

# What any store can hold.
Count: Any = Annotated[int, range(2**31)]
DayLevel: Any = PlayerLevel | None
FAULTS = ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError


class Replayed(NamedTuple):
    """Pickled, as the objects of a whole file would make each collection of garbage long."""

    pickled: bytes
    left_out: int

    @property
    def copies(self) -> list[Copy]:
        copies: list[Copy] = pickle.loads(self.pickled)
        return copies


def replay_part(
    registry: Mapping[str, AnyGame], part: Part, file_format: int, player: str, now: float
) -> Replayed:
    copies = []
    for number, exported in enumerate(map(json.loads, part.games), part.first_number):
        try:
            copy = _replayed(exported, registry, player)
        except Newer:
            raise
        except FAULTS:
            # From the second format on, a game without a transcript is one that keeps a secret.
            if file_format == 1 or "transcript" in exported:
                raise damaged(number) from None
            continue
        if copy and copy.moves and copy.moves[-1].at > now + CLOCKS_DIFFER:
            raise dated_ahead(number)
        copies += [copy] if copy else []
    return Replayed(pickle.dumps(copies), len(part.games) - len(copies))


def _replayed(exported: Json, registry: Mapping[str, AnyGame], player: str) -> Copy | None:
    game, view = registry.get(read(str, exported["game"])), exported["view"]
    if game is None:
        raise newer()
    if exported.get("stays", not exported["over"] and (exported["room"] or exported["day"])):
        return None
    version = read(int, exported.get("version", 1))
    given = exported.get("transcript") or game.rebuild(exported, version)
    if given is None:
        return None
    transcript = read(Transcript, given)
    if transcript["version"] > game.version:
        raise newer()
    stored = StoredGame(
        read(str, exported["id"]),
        game.name,
        read(Count, transcript["version"]),
        read(_setup_type(type(game)), transcript["setup"]),
        tuple(_seat(sitter, player) for sitter in view["players"]),
        read(float, exported["started_at"]),
        hinted=read(bool, exported["hinted"]),
        day=str(read(date, exported["day"])) if exported["day"] else None,
        imported=True,
        hints=read(Count, exported.get("hints", 0)),
        unaided_turns=read(Count, exported.get("unaided_turns", 0)),
        day_level=read(DayLevel, exported.get("day_level")),
        late=read(bool, exported.get("late", False)),
    )
    check_seats(game, stored.seats)
    moves = [
        Move(seat, read_action(game, action), at, drawn, by_referee)
        for seat, action, at, drawn, by_referee in transcript["moves"][: MAX_MOVES + 1]
    ]
    sitting = Sitting.of(game, Copy(stored._replace(revision=len(moves)), moves))
    outlook = sitting.whole_outlook()
    _check(sitting, outlook, view, player)
    return Copy(sitting.stored, moves, outlook)


@cache
def _setup_type(kind: type[AnyGame]) -> Any:
    return get_type_hints(kind.start).get("setup", Json)


def _seat(sitter: Any, player: str) -> Seat:
    return Seat(player if sitter["mine"] else None, seen_name(sitter["name"]), sitter["computer"])


def _check(sitting: Sitting, outlook: Outlook, view: Json, player: str) -> None:
    """It must come out as the file says, and be fit to store, to show and to play on."""
    stored, seats = sitting.stored, sitting.seats_of(player)
    times = [stored.started_at, *(move.at for move in sitting.moves)]
    *_, last = (to_json(each, "en") for each in sitting.replay(seats, times[-1]))
    shown = json.loads(last)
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
        and times[0] > 0
        and math.isfinite(outlook.ends_at or 0)
        and sitting.game.is_sound(sitting.state)
        and all(shown.get(name) == view.get(name) for name in ("turn", "score", "rows", "board"))
    ):
        raise ValueError

"""Writes games as a progress file holds them. It runs away from other players' moves."""

from collections.abc import Collection, Mapping, Sequence

from parlour.core.game import AnyGame, Json, Transcript
from parlour.core.play.games import game_of
from parlour.core.play.merging import stays_where_it_began
from parlour.core.play.sitting import Sitting
from parlour.core.play.store import Copy
from parlour.core.saving.format import ExportedGame
from parlour.languages import to_json


def write_games(
    registry: Mapping[str, AnyGame],
    copies: Sequence[Copy],
    own: Collection[str],
    now: float,
    lang: str,
) -> str:
    """The items of a JSON list, without its brackets. `own` are the player and their passes."""
    sittings = (Sitting.of(game_of(registry, copy.stored), copy) for copy in copies)
    return ",".join(to_json(_exported(sitting, own, now), lang) for sitting in sittings)


def _exported(sitting: Sitting, own: Collection[str], now: float) -> ExportedGame:
    """It must not give away a code that is still hidden."""
    stored, over = sitting.stored, sitting.is_over(now)
    seats = [number for number, seat in enumerate(stored.seats) if seat.player in own]
    view, standing = sitting.view(seats, now), sitting.game.standings(sitting.state)[seats[0]]
    if not over and sitting.game.is_on_one_device(sitting.state):
        # A setter's own view has the code, which a guesser at the same device must not get.
        view = {**sitting.view(range(len(stored.seats)), now), "players": view["players"]}
    moves: list[Json] = [
        {"turn": turn, "at": move.at}
        | dict(move.action if over else sitting.without_secrets(move.action))
        for turn, move in enumerate(sitting.moves)
        if move.seat in seats
    ]
    exported: ExportedGame = {
        "id": stored.id,
        "game": stored.game,
        "started_at": stored.started_at,
        "over": over,
        "day": stored.day,
        "room": stored.room,
        "hinted": stored.hinted,
        "seats": len(stored.seats),
        "score": standing.score,
        "summary": standing.summary,
        "version": stored.version,
        "hints": stored.hints,
        "unaided_turns": stored.unaided_turns,
        "day_level": stored.day_level,
        "late": stored.late,
        "view": view,
        "moves": moves,
        "stays": stays_where_it_began(sitting, now),
    }
    has_secrets = exported["stays"] or sitting.game.secret_fields or view.get("paused")
    if not stored.sealed and (over or not has_secrets):
        exported["transcript"] = _transcript(sitting)
    return exported


def _transcript(sitting: Sitting) -> Transcript:
    moves = [(m.seat, m.action, m.at, m.drawn, m.by_referee) for m in sitting.moves]
    return {"version": sitting.stored.version, "setup": sitting.stored.setup, "moves": moves}

"""What people are shown of a room. It is built from standings, which give away no secret."""

from parlour.game import Json
from parlour.play.sitting import Sitting
from parlour.server.rooms.room import Member, Room
from parlour.server.rooms.scoreboard import Line, Scoreboard


def shared_view(room: Room, now: float) -> Json:
    """The same for everybody."""
    plan, lines = room.plan, Scoreboard.of(room).lines()
    place_of = {line.number: line.place for line in lines}
    return {
        "code": room.code,
        "version": room.version,
        "kind": plan.kind,
        "game": plan.game,
        "status": room.status,
        "series": room.series,
        "round": room.round,
        "rounds": plan.rounds,
        "places": plan.places,
        "timed": plan.timed,
        "pace": room.pace,
        "locked": room.locked,
        "host": room.host,
        "players": [_player(room, m, place_of.get(m.number), now) for m in room.players],
        "standings": [_standing(room, line) for line in lines],
        "spectators": [
            {"number": member.number, "name": member.name}
            for member in room.members
            if member.role == "watches"
        ],
    }


def own_view(room: Room, member: Member | None, match: Sitting | None, now: float) -> Json:
    """What differs from one person to the next. Whoever is no member is shown a spectator's."""
    attempt = member.attempt if member and member.role == "plays" else None
    is_host = member is not None and member.number == room.host
    return {
        "you": member and _you(member),
        "game_id": attempt and attempt.game_id,
        "hosting": _hosting(room) if is_host else None,
        "view": match and match.view(match.seats_of(member and member.player), now),
    }


def scoreboard_view(room: Room, board: Scoreboard) -> Json:
    standings = [
        _standing(room, line) | {"rounds": [result._asdict() for result in line.results]}
        for line in board.lines()
    ]
    about = {"series": board.series, "kind": board.kind, "game": board.game}
    return about | {"rounds": board.rounds, "standings": standings}


def _standing(room: Room, line: Line) -> Json:
    name = room.name_of(line.number)
    return {"number": line.number, "name": name, "place": line.place, "score": line.score}


def _you(member: Member) -> Json:
    may_play = member.benched != "host"
    return {"number": member.number, "name": member.name, "role": member.role, "may_play": may_play}


def _player(room: Room, member: Member, place: int | None, now: float) -> Json:
    attempt, playing = member.attempt, room.status == "playing"
    return {
        "number": member.number,
        "name": member.name,
        "computer": member.computer,
        "here": bool(member.computer) or member.here_until > now,
        "score": room.score_of(member),
        "place": place,
        "round": attempt
        and {
            "seat": attempt.seat,
            "score": attempt.score,
            "moves": attempt.moves,
            "done": round(attempt.done, 2),
            "finished": attempt.is_over(now) or not playing,
        },
    }


def _hosting(room: Room) -> Json:
    # Who needs extra time is nobody else's business.
    return {
        "options": room.plan.options,
        "paces": {str(m.number): m.pace for m in room.members if m.is_in and m.pace != 1},
        "removed": [
            {"number": m.number, "name": m.name} for m in room.members if m.role == "removed"
        ],
    }

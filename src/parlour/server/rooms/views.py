"""What people are shown of a room. It is built from standings, which give away no secret."""

from parlour.game import Json
from parlour.play.sitting import Sitting
from parlour.server.rooms.room import Member, Room


def shared_view(room: Room, now: float) -> Json:
    """The same for everybody."""
    plan, place_of = room.plan, places(room)
    return {
        "code": room.code,
        "version": room.version,
        "kind": plan.kind,
        "game": plan.game,
        "status": room.status,
        "round": room.round,
        "rounds": plan.rounds,
        "places": plan.places,
        "timed": plan.timed,
        "pace": room.pace,
        "locked": room.locked,
        "host": room.host,
        "players": [_player(room, m, place_of.get(m.number), now) for m in room.players],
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
        "you": member and {"number": member.number, "name": member.name, "role": member.role},
        "game_id": attempt and attempt.game_id,
        "hosting": _hosting(room) if is_host else None,
        "view": match and match.view(match.seats_of(member and member.player), now),
    }


def places(room: Room) -> dict[int, int]:
    """By the rounds that have closed, for each member who played one. Equal points share."""
    points = {member.number: member.banked for member in room.players if member.results}
    best_first = sorted(points.values(), reverse=True)
    return {number: best_first.index(own) + 1 for number, own in points.items()}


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

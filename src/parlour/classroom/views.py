"""What people are shown of a room. It is built from standings, which give away no secret."""

from datetime import UTC, datetime
from typing import TypedDict

from parlour.classroom.people import passes_on
from parlour.classroom.room import Kind, Member, Pace, Role, Room, RoomStatus
from parlour.classroom.scoreboard import Scoreboard, ScoreLine
from parlour.core.game import Json
from parlour.core.play.sitting import GameView, Sitting
from parlour.core.text import Phrase, t


class MemberView(TypedDict):
    number: int
    name: str


class YouView(MemberView):
    role: Role
    may_play: bool


class AttemptView(TypedDict):
    seat: int
    score: int
    moves: int
    done: float
    finished: bool


class PlayerView(MemberView):
    computer: str | None
    here: bool
    score: int
    place: int | None
    round: AttemptView | None


class PlaceView(MemberView):
    place: int
    score: int


class HostingView(TypedDict):
    options: Json
    paces: dict[str, Pace]
    removed: list[MemberView]


class SharedView(TypedDict):
    """The same for everybody."""

    code: str
    version: int
    kind: Kind
    game: str
    status: RoomStatus
    series: int
    round: int
    rounds: int
    places: int
    timed: bool
    pace: Pace
    locked: bool
    # The day until which the room is kept, unless it is used again.
    # It is null in a class's room, which stays for as long as the class.
    kept_until: str | None
    class_code: str | None
    host: int
    players: list[PlayerView]
    standings: list[PlaceView]
    spectators: list[MemberView]


class PersonalView(TypedDict):
    """What differs from one person to the next. Whoever is no member is shown a spectator's."""

    you: YouView | None
    game_id: str | None
    hosting: HostingView | None
    view: GameView | None


class RoomView(SharedView, PersonalView):
    pass


class ResultsLine(PlaceView):
    rounds: list[dict[str, int]]


class ScoreboardView(TypedDict):
    series: int
    kind: Kind
    game: str
    rounds: int
    standings: list[ResultsLine]


class Membership(TypedDict):
    """A line of a player's list of rooms."""

    code: str
    kind: Kind
    game: str
    status: RoomStatus
    title: str
    hosting: bool
    role: Role
    class_code: str | None


def shared_view(room: Room, now: float) -> SharedView:
    plan, lines = room.plan, Scoreboard.of(room).lines(room)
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
        "kept_until": day_of(room.kept_until) if room.kept_until else None,
        "class_code": room.class_code,
        "host": room.host,
        "players": [_player(room, m, place_of.get(m.number), now) for m in room.players],
        "standings": [_place(room, line) for line in lines],
        "spectators": [_member(m) for m in room.members if m.role == "watches"],
    }


def personal_view(
    room: Room, member: Member | None, match: Sitting | None, now: float
) -> PersonalView:
    attempt = member.attempt if member and member.role == "plays" else None
    return {
        "you": _you(member) if member else None,
        "game_id": attempt.game_id if attempt else None,
        "hosting": _hosting(room) if member and member.number == room.host else None,
        "view": match.view(match.seats_of(member.player if member else None), now)
        if match
        else None,
    }


def room_view(room: Room, member: Member | None, match: Sitting | None, now: float) -> RoomView:
    return {**shared_view(room, now), **personal_view(room, member, match, now)}


def scoreboard_view(room: Room, board: Scoreboard) -> ScoreboardView:
    return {
        "series": board.series,
        "kind": board.kind,
        "game": board.game,
        "rounds": board.rounds,
        "standings": [
            {**_place(room, line), "rounds": [result._asdict() for result in line.results]}
            for line in board.lines(room)
        ],
    }


def day_of(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def loss_of(membership: Membership, *, goes: bool) -> Phrase:
    """What goes with a player who is deleted."""
    room = membership["title"] or membership["code"]
    if not goes:
        return t(
            "Your way into the homework {room}. The work stays, as another device is signed in too",
            room=room,
        )
    if membership["kind"] != "homework":
        if membership["hosting"] and not passes_on(membership["kind"], membership["role"]):
            return t("The room {room}, with everybody’s results", room=room)
        return t("Your name in the room {room}", room=room)
    if membership["hosting"]:
        return t("The homework {room}, with all its pupils’ results", room=room)
    return t("Your work in the homework {room}", room=room)


def _member(member: Member) -> MemberView:
    return {"number": member.number, "name": member.name}


def _you(member: Member) -> YouView:
    return {**_member(member), "role": member.role, "may_play": member.benched != "host"}


def _place(room: Room, line: ScoreLine) -> PlaceView:
    name = room.name_of(line.number)
    return {"number": line.number, "name": name, "place": line.place, "score": line.score}


def _player(room: Room, member: Member, place: int | None, now: float) -> PlayerView:
    return {
        "number": member.number,
        "name": member.name,
        "computer": member.computer,
        "here": bool(member.computer) or member.here_until > now,
        "score": room.score_of(member),
        "place": place,
        "round": {
            "seat": attempt.seat,
            "score": attempt.score,
            "moves": attempt.moves,
            "done": round(attempt.done, 2),
            "finished": attempt.is_over(now) or room.status != "playing",
        }
        if (attempt := member.attempt)
        else None,
    }


def _hosting(room: Room) -> HostingView:
    # Who needs extra time is nobody else's business.
    return {
        "options": room.plan.options,
        "paces": {str(m.number): m.pace for m in room.members if m.is_in and m.pace != 1},
        "removed": [_member(m) for m in room.members if m.role == "removed" and m.can_return],
    }

"""What a room plays, and how its rounds begin and close."""

from dataclasses import replace

from parlour.classroom import people
from parlour.classroom.room import Attempt, Kind, Room, RoomPlan, RoundResult
from parlour.classroom.scoreboard import Scoreboard
from parlour.classroom.store import RoomChange
from parlour.core.game import Json, Occasion
from parlour.core.play.games import Games, check_seats
from parlour.core.shapes import read, whole_number
from parlour.core.text import t
from parlour.refusal import Conflict, Illegal, Malformed

ROUNDS = range(1, 21)
MAX_SERIES = 200
# Seconds in which the host can take back a removal that would close the round.
SECOND_THOUGHTS = 60
# Seconds for which a class's round waits for pupils who have not come.
LATECOMERS = 60


async def make_plan(games: Games, kind: Kind, name: str, given: Json) -> RoomPlan:
    """The game is set up once and thrown away, so that wrong options are refused at once."""
    game, options = games.named(name), dict(given)
    if kind == "race":
        rounds = whole_number(ROUNDS, options.pop("rounds", 1), "rounds")
        places, occasion = people.MAX_RACERS, Occasion(contest=True)
    else:
        rounds, places, occasion = 1, game.seats[-1], Occasion(game.seats[-1])
        if places < 2:
            raise Malformed(t("{game} has no matches. Play it as a race.", game=game.title))
    setup = await games.set_up(game, read(game.options, options), occasion)
    timed, strengths = game.paced(setup, None) != setup, game.strengths
    stand_in = strengths[len(strengths) // 2] if strengths else None
    return RoomPlan(kind, name, options, rounds, places, timed, stand_in)


def check_for_class(plan: RoomPlan, class_code: str | None) -> None:
    if class_code and plan.kind == "match":
        raise Illegal(t("A class can have races and homework, but no match."))


def replan(room: Room, plan: RoomPlan) -> RoomChange:
    """Back to the lobby with the same people, to play something else."""
    _check_idle(room)
    check_for_class(plan, room.class_code)
    fresh = _afresh(room)
    return fresh._replace(room=people.fit(replace(fresh.room, plan=plan, status="lobby")))


async def next_setup(games: Games, room: Room) -> Json:
    """Dealing can be slow, so it is done before the room is locked."""
    _check_idle(room)
    game, players = games.named(room.plan.game), room.players
    if room.plan.kind == "race":
        if not players:
            raise Illegal(t("Nobody has joined to play yet."))
        occasion = Occasion(contest=True, repeat=room.status != "lobby")
    else:
        if len(players) < 2:
            raise Illegal(t("A match needs at least two players. Invite one, or add a computer."))
        check_seats(game, [member.seat for member in players])
        occasion = Occasion(len(players), repeat=room.status != "lobby")
    return await games.set_up(game, read(game.options, room.plan.options), occasion)


def begin(games: Games, room: Room, setup: Json, now: float) -> RoomChange:
    """The next round, or after the last one a rematch."""
    _check_idle(room)
    room, _, ended = _afresh(room) if room.status == "over" else RoomChange(room)
    room = room.with_members(m._replace(attempt=None, stands_in_for=None) for m in room.members)
    room = replace(room, status="playing", round=room.round + 1, held_until=0.0)
    if room.plan.kind == "race":
        dealt = deal_in(games, replace(room, setup=setup), now)
        held_until = now + LATECOMERS if dealt.room.absentees else 0.0
        return RoomChange(replace(dealt.room, held_until=held_until), dealt.games, ended)
    seats = [member.seat for member in room.players]
    sitting = games.lay(games.named(room.plan.game), setup, seats, now, room=room.code)
    seated = (m._replace(attempt=Attempt.at(sitting, i)) for i, m in enumerate(room.players))
    return RoomChange(room.with_members(seated), [sitting], ended)


def deal_in(games: Games, room: Room, now: float) -> RoomChange:
    """Every racer without a game of this round gets one, with a clock of their own."""
    if room.plan.kind != "race" or room.status != "playing" or room.setup is None:
        return RoomChange(room)
    game, sittings, dealt = games.named(room.plan.game), [], []
    for member in room.players:
        # A pupil of a class is in the room without having come.
        if member.attempt is None and (member.here_until > now or not room.class_code):
            setup = game.paced(room.setup, room.pace_of(member))
            sitting = games.lay(game, setup, [member.seat], now, room=room.code, sealed=True)
            sittings.append(sitting)
            dealt.append(member._replace(attempt=Attempt.at(sitting, 0)))
    return RoomChange(room.with_members(dealt), sittings)


def hold(room: Room, now: float) -> Room:
    """A closed round is final, so a slip of the host's finger must not close one."""
    return replace(room, held_until=now + SECOND_THOUGHTS) if room.is_played_out(now) else room


def close(room: Room, now: float) -> Room:
    """Record the round's results. One who has left keeps theirs; one who is removed gets none."""
    if room.due_at is not None:
        return replace(room, status="over", due_at=min(room.due_at, now))
    banked = []
    for member in room.members:
        if (attempt := member.attempt) and member.role != "removed":
            result = RoundResult(room.round, attempt.score, attempt.moves, attempt.seconds(now))
            banked.append(member._replace(results=(*member.results, result), name_fixed=True))
    is_last = room.round >= room.plan.rounds
    return replace(room.with_members(banked), status="over" if is_last else "between")


def _afresh(room: Room) -> RoomChange:
    """The scores start again, and those so far are put by."""
    if room.round == 0:
        return RoomChange(room)
    if room.series >= MAX_SERIES:
        raise Conflict(t("This room holds as many results as it can. Please make a new one."))
    blank = (member._replace(results=(), attempt=None) for member in room.members)
    fresh = replace(room.with_members(blank), round=0, series=room.series + 1)
    return RoomChange(fresh, scoreboards=[Scoreboard.of(room)])


def _check_idle(room: Room) -> None:
    if room.is_homework:
        raise Conflict(t("Homework has no rounds: it is open until its date."))
    if room.status == "playing":
        raise Conflict(t("Wait until this round is over."))

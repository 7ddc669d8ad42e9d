"""What a room plays, and how its rounds begin and close."""

from dataclasses import replace

from parlour.game import Json, Table, whole_number
from parlour.play.games import CHANCE, Games, check_seats
from parlour.refusal import Conflict, Illegal, Malformed
from parlour.server.rooms.people import MAX_RACERS
from parlour.server.rooms.room import Attempt, Kind, Member, Pace, Plan, Result, Room
from parlour.server.rooms.store import Change
from parlour.text import t

ROUNDS = range(1, 21)


def make_plan(games: Games, kind: Kind, name: str, options: Json) -> Plan:
    """The game is set up once and thrown away, so that wrong options are refused at once."""
    game = games.named(name)
    if kind == "race":
        rounds, places = whole_number(options, "rounds", ROUNDS, 1), MAX_RACERS
        options = {option: value for option, value in options.items() if option != "rounds"}
        setup = game.set_up(options, Table(contest=True), CHANCE)
    else:
        rounds, places = 1, game.seats[-1]
        if places < 2:
            raise Malformed(t("{game} has no matches. Play it as a race.", game=game.title))
        setup = game.set_up(options, Table(places), CHANCE)
    return Plan(kind, name, options, rounds, places, timed=game.paced(setup, None) != setup)


def replan(room: Room, plan: Plan) -> Room:
    """Back to the lobby with the same people, to play something else."""
    _check_idle(room)
    room = replace(_afresh(room), plan=plan, status="lobby")
    if plan.kind == "race":
        room = room.with_members(m._replace(role="left") for m in room.players if m.computer)
    return room.with_members(
        member._replace(role="left" if member.computer else "watches")
        for member in room.players[plan.places :]
    )


def next_setup(games: Games, room: Room) -> Json:
    """Dealing can be slow, so it is done before the room is locked."""
    _check_idle(room)
    game, players = games.named(room.plan.game), room.players
    if room.plan.kind == "race":
        if not players:
            raise Illegal(t("Nobody has joined to play yet."))
        table = Table(contest=True, repeat=room.status != "lobby")
    else:
        if len(players) < 2:
            raise Illegal(t("A match needs at least two players. Invite one, or add a computer."))
        check_seats(game, [member.seat for member in players])
        table = Table(len(players), repeat=room.status != "lobby")
    return game.set_up(room.plan.options, table, CHANCE)


def begin(games: Games, room: Room, setup: Json, now: float) -> Change:
    """The next round, or after the last one a rematch."""
    _check_idle(room)
    if room.status == "over":
        room = _afresh(room)
    room = room.with_members(member._replace(attempt=None) for member in room.members)
    room = replace(room, status="playing", round=room.round + 1)
    if room.plan.kind == "race":
        return deal_in(games, replace(room, setup=setup), now)
    seats = [member.seat for member in room.players]
    sitting = games.lay(games.named(room.plan.game), setup, seats, now, room=room.code)
    seated = (m._replace(attempt=Attempt.at(sitting, i)) for i, m in enumerate(room.players))
    return Change(room.with_members(seated), [sitting])


def deal_in(games: Games, room: Room, now: float) -> Change:
    """Every racer without a game of this round gets one, with a clock of their own."""
    if room.plan.kind != "race" or room.status != "playing" or room.setup is None:
        return Change(room)
    game, sittings, dealt = games.named(room.plan.game), [], []
    for member in room.players:
        if member.attempt is None:
            setup = game.paced(room.setup, _pace(room, member))
            sitting = games.lay(game, setup, [member.seat], now, room=room.code, sealed=True)
            sittings.append(sitting)
            dealt.append(member._replace(attempt=Attempt.at(sitting, 0)))
    return Change(room.with_members(dealt), sittings)


def close(room: Room, now: float) -> Room:
    """Bank the round's points."""
    banked = []
    for member in room.members:
        if attempt := member.attempt:
            seconds = round(min(attempt.ends_at or now, now) - attempt.started_at)
            result = Result(room.round, attempt.score, attempt.moves, max(0, seconds))
            banked.append(member._replace(results=(*member.results, result)))
    is_last = room.round >= room.plan.rounds
    return replace(room.with_members(banked), status="over" if is_last else "between")


def _afresh(room: Room) -> Room:
    blank = (member._replace(results=(), attempt=None) for member in room.members)
    return replace(room.with_members(blank), round=0)


def _pace(room: Room, member: Member) -> Pace:
    """The more generous of the room's and the member's own."""
    return None if room.pace is None or member.pace is None else max(room.pace, member.pace)


def _check_idle(room: Room) -> None:
    if room.status == "playing":
        raise Conflict(t("Wait until this round is over."))

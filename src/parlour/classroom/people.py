"""Who is in a room: coming, going, names and seats."""

from collections.abc import Collection
from dataclasses import replace

from parlour.classroom.room import Kind, Member, Pace, Role, Room, best_of
from parlour.core.play.codes import new_code
from parlour.core.play.names import clean_name, likeness, told_apart, untold
from parlour.core.text import t, tn
from parlour.refusal import Conflict, Forbidden, Illegal, Missing

MAX_RACERS = 200
MAX_SPECTATORS = 100
# Those who left or were removed are remembered too, so that coming back gains them nothing.
MAX_MEMBERS = 500
PERSONAL_CODE_LENGTH = 8
# The same in every language.
COMPUTER_NAME = "Robo"


def join(room: Room, player: str, name: str, plays: bool | None, here_until: float) -> Room:
    """Coming back undoes none of the host's choices."""
    name, member = clean_name(name), room.member_of(player)
    if member and member.role == "removed":
        raise Forbidden(t("The host has removed you from this room."))
    if member and room.is_homework and not (member.name_fixed or goes_by(member, name)):
        raise _belongs_to(member)
    if member and member.is_in:
        stays = plays is None or member.benched == "host"
        return room if stays else set_playing(room, member.number, bool(plays))
    if member is None and room.class_code:
        raise Forbidden(t("This room is for a class. Come in with your card."))
    if room.locked:
        raise Forbidden(t("This room is locked. Ask the host to unlock it."))
    if member is None and room.is_homework and room.status == "over":
        raise Forbidden(t("The time for this homework is over. Your teacher can give you more."))
    if member and member.has_work and name != member.name:
        raise _belongs_to(member)
    member = member or newcomer(room, player, name)
    if not member.name_fixed:
        member = member._replace(name=name)
    return come_back(room, member._replace(here_until=here_until), plays)


def goes_by(member: Member, name: str) -> bool:
    """“Anna (2)” knows herself as Anna."""
    return likeness(clean_name(name)) in map(likeness, (member.name, untold(member.name)))


def newcomer(room: Room, player: str, name: str) -> Member:
    code = new_code(PERSONAL_CODE_LENGTH) if room.is_homework else None
    return Member(_next_number(room), player, name, "left", personal_code=code)


def come_back(room: Room, member: Member, plays: bool | None) -> Room:
    member, watches = member._replace(name=_own_name(room, member)), plays is False
    return _give_role(room, member, "watches" if watches or member.benched == "host" else "plays")


def let_back(room: Room, number: int) -> Room:
    """One who had left comes back as they were."""
    member = room.members[number - 1]
    return come_back(room, member, None) if member.role == "left" else room


def add_computer(room: Room, strength: str) -> Room:
    if room.plan.kind != "match":
        raise Illegal(t("Computers play in matches, not in races."))
    if room.status == "playing":
        raise Conflict(t("Wait until this round is over."))
    return _give_role(room, _computer(room, strength), "plays")


def set_playing(room: Room, number: int, plays: bool) -> Room:
    member, role = room.numbered(number), "plays" if plays else "watches"
    if member.role == role:
        return room
    if member.computer:
        raise Illegal(t("A computer cannot watch. Remove it instead."))
    if member.role == "plays" and member.attempt and room.status == "playing":
        raise Conflict(t("Wait until this round is over."))
    member = member._replace(name=_own_name(room, member))
    return _give_role(room, member, "plays" if plays else "watches")


def cast(room: Room, number: int, plays: bool) -> Room:
    """The host's choice of who plays. It also lets back in somebody who was removed."""
    member = room.numbered(number)
    if not (member.is_in or member.can_return):
        raise Missing(t("There is no such player in this room."))
    stand_in = next((m for m in room.players if m.stands_in_for == number), None)
    if plays and member.role == "removed" and stand_in and stand_in.attempt:
        room = room.with_members([member._replace(name=_own_name(room, member), role="watches")])
        if room.status == "playing":
            return reseat(room, stand_in.attempt.seat, number)
        room = part(room, stand_in.number, "left")
    room = set_playing(room, number, plays)
    if plays or number == room.host:
        return room
    return room.with_members([room.numbered(number)._replace(benched="host")])


def fit(room: Room) -> Room:
    """Fill the plan's places. Those who find none watch, and play again when there is space."""
    if room.plan.kind == "race":
        room = room.with_members(m._replace(role="left") for m in room.players if m.computer)
    waiting = [m for m in room.members if m.role == "watches" and m.benched == "places"]
    keen, places = room.players + waiting, room.plan.places
    seated = [member._replace(role="plays", benched=None) for member in keen[:places]]
    return room.with_members([*seated, *map(_benched, keen[places:])])


def rename(room: Room, number: int, name: str) -> Room:
    if room.class_code:
        raise Illegal(t("Rename this pupil on the class’s page."))
    member = room.numbered(number)._replace(name=clean_name(name), name_fixed=True)
    return room.with_members([member._replace(name=_own_name(room, member))])


def set_pace(room: Room, number: int, pace: Pace) -> Room:
    return room.with_members([room.numbered(number)._replace(pace=pace)])


def part(room: Room, number: int, role: Role) -> Room:
    """In a match under way a computer takes the seat, so that the others can finish."""
    if number == room.host:
        raise Illegal(t("The host cannot leave, but can close the room."))
    member = room.numbered(number, or_left=True)
    if room.match_id and room.status == "playing" and member.attempt:
        if member.computer or not room.plan.stand_in:
            raise Conflict(t("Wait until this round is over."))
        room = reseat(room, member.attempt.seat, room.plan.stand_in)
        stand_in = next(m for m in room.players if m.attempt == member.attempt)
        room = room.with_members([stand_in._replace(stands_in_for=number)])
        member = room.numbered(number)
    # A computer that only makes way for somebody keeps its place in the results.
    makes_way = member.computer and member.is_in
    return room.with_members([member._replace(role="left" if makes_way else role)])


def reseat(room: Room, seat: int, taker: int | str) -> Room:
    """Give a seat of the match, with its points, to a member or to a computer of that strength."""
    if room.match_id is None or room.status != "playing":
        raise Conflict(t("A seat can change hands only during a match."))
    old = next((m for m in room.members if m.attempt and m.attempt.seat == seat), None)
    if old is None:
        raise Missing(t("There is no such seat in this match."))
    new = _computer(room, taker) if isinstance(taker, str) else room.numbered(taker)
    if not new.is_in and not new.computer:
        raise Missing(t("There is no such player in this room."))
    if new.attempt:
        raise Illegal(t("{name} has a seat already.", name=new.name))
    new = new._replace(role="plays", benched=None, attempt=old.attempt)
    return room.with_members([_benched(old)._replace(attempt=None), new])


def mark_here(room: Room, numbers: Collection[int], until: float) -> Room:
    return room.with_members(
        member._replace(here_until=until) for member in room.members if member.number in numbers
    )


def may_merge(room: Room, member: Member) -> bool:
    """Others may hold a pass to a member, and must not get the host's, nor get round a removal."""
    return member.number != room.host and member.role != "removed"


def passes_on(kind: Kind, hosts_role: Role) -> bool:
    """Only among equals in a match. No pupil inherits the view of a class's work."""
    return kind == "match" and hosts_role == "plays"


def forget(room: Room, player: str, heir: str | None) -> Room | None:
    """The room after a player was joined to `heir`, or deleted. None if it goes with its host."""
    gone, twin = room.member_of(player), room.member_of(heir)
    if gone is None:
        return room
    if heir and twin is None:
        return room.with_members([gone._replace(player=heir)])
    if twin:
        # One player is one member: the host if either was, or else one who is in, and has played.
        kept, gone = sorted(
            (twin, gone), key=lambda m: (m.number != room.host, not m.is_in, not m.has_work)
        )
        if room.class_code:
            # The class has chosen, and a pupil has the same number in all its rooms.
            kept, gone = _with_results_of(twin, kept if gone == twin else gone)
        room = room.with_members([kept._replace(player=heir)])
    if gone.number == room.host:
        others = [m for m in room.players if m.player and m.number != gone.number]
        if not (others and passes_on(room.plan.kind, gone.role)):
            return None
        room = replace(room, host=others[0].number)
    if gone.is_in:
        room = part(room, gone.number, "left")
    gone = room.members[gone.number - 1]._replace(player=None, personal_code=None)
    # Results stay, so that nobody else's place changes.
    return room.with_members([gone if heir and gone.has_work else gone._replace(name="")])


def _with_results_of(kept: Member, gone: Member) -> tuple[Member, Member]:
    worse, better = sorted((gone.attempt, kept.attempt), key=lambda a: a.score if a else -1)
    both = kept._replace(results=best_of(kept.results, gone.results), attempt=better)
    return both, gone._replace(results=(), attempt=worse)


def _belongs_to(member: Member) -> Conflict:
    return Conflict(
        t(
            "In this room, this player is {name}. Another child can tap the picture at the top, "
            "and add a player.",
            name=member.name,
        )
    )


def _benched(member: Member) -> Member:
    if member.is_in and member.player:
        return member._replace(role="watches", benched="places")
    return member._replace(role="left")


def _give_role(room: Room, member: Member, role: Role) -> Room:
    taken = sum(other.role == role for other in room.members)
    if role == "plays" and taken >= room.plan.places:
        raise Conflict(
            tn(
                "This room is full: it has {n} place. You can still watch.",
                "This room is full: it has {n} places. You can still watch.",
                room.plan.places,
            )
        )
    if role == "watches" and taken >= MAX_SPECTATORS:
        raise Conflict(t("This room has as many spectators as it can take."))
    stays_benched = role == "watches" and member.benched == "host"
    return room.with_members(
        [member._replace(role=role, benched="host" if stays_benched else None)]
    )


def _computer(room: Room, strength: str) -> Member:
    # Taking over an earlier computer's number keeps the list of members short.
    gone = (m for m in room.members if m.computer and not m.is_in)
    spare = (m.number for m in gone if not m.attempt and not m.name_fixed)
    member = Member(next(spare, None) or _next_number(room), None, COMPUTER_NAME, "left", strength)
    return member._replace(name=_own_name(room, member))


def _next_number(room: Room) -> int:
    if len(room.members) >= MAX_MEMBERS:
        raise Conflict(t("Too many people have come to this room. Please make a new one."))
    return len(room.members) + 1


def _own_name(room: Room, member: Member) -> str:
    """A second Anna is “Anna (2)”, also where the first is left only in the results."""
    others = (m for m in room.members if m.number != member.number)
    return told_apart(
        member.name, (m.name for m in others if m.is_in or m.results or m.personal_code)
    )

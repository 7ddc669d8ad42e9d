"""A class, its pupils, and how they come and go."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from parlour.classroom.people import MAX_MEMBERS, MAX_RACERS
from parlour.classroom.room import Member, Room
from parlour.core.play.codes import new_code
from parlour.core.play.games import DAY
from parlour.core.play.names import clean_name, told_apart
from parlour.core.play.profiles import PICTURES, new_player_id
from parlour.core.text import t
from parlour.refusal import Conflict, Illegal, Malformed, Missing, TooMany, quote

# One longer than a room's, so that one field takes both.
CODE_LENGTH = 7
CARD_LENGTH = 8
TEACHER_KEY_LENGTH = 12
KEPT = 400 * DAY
# Of one teacher, and of one class.
MAX_CLASSES, MAX_ROOMS = 50, 400
# In each room of the class. The pupils' numbers follow it.
TEACHER = 1


class Pupil(NamedTuple):
    # It is their number in every room of the class too.
    number: int
    # None once they have been removed, or merged with another.
    player: str | None
    name: str
    picture: int
    # The first is the one to print. Others come from a merge, and work as well.
    cards: tuple[str, ...]
    added_at: float


@dataclass(frozen=True)
class SchoolClass:
    code: str
    name: str
    # Pupils may add themselves.
    is_open: bool
    used_at: float
    # The player who hosts its rooms. Those who teach it hold a pass to them.
    teacher: str = field(default_factory=new_player_id)
    teacher_key: str = field(default_factory=lambda: new_code(TEACHER_KEY_LENGTH))
    # Part of the class's link, and too long to be guessed.
    key: str = field(default_factory=lambda: secrets.token_hex(10))
    # Everybody who has ever been in it, by number.
    roll: tuple[Pupil, ...] = ()

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.roll if pupil.player]

    def pupil_of(self, player: str | None) -> Pupil | None:
        return next((pupil for pupil in self.pupils if pupil.player == player), None)

    def numbered(self, number: int) -> Pupil:
        for pupil in self.pupils:
            if pupil.number == number:
                return pupil
        raise Missing(t("There is no such pupil in this class."))

    def seal_of(self, card: str) -> str:
        """A card's QR code holds it, so that it works where too many cards have been guessed."""
        return hashlib.sha256(f"{self.teacher} {card}".encode(errors="replace")).hexdigest()[:20]

    def with_pupils(self, *changed: Pupil) -> Self:
        roll = {pupil.number: pupil for pupil in (*self.roll, *changed)}
        return replace(self, roll=tuple(roll.values()))


def add(group: SchoolClass, names: Iterable[str], now: float) -> SchoolClass:
    for typed in names:
        number = TEACHER + len(group.roll) + 1
        if len(group.pupils) >= MAX_RACERS or number > MAX_MEMBERS:
            raise Conflict(t("A class can have at most {limit} pupils.", limit=MAX_RACERS))
        name, picture = _own_name(group, number, typed), PICTURES[len(group.roll) % len(PICTURES)]
        group = group.with_pupils(Pupil(number, new_player_id(), name, picture, _new_cards(), now))
    return group


def rename(group: SchoolClass, number: int, name: str) -> SchoolClass:
    return group.with_pupils(group.numbered(number)._replace(name=_own_name(group, number, name)))


def new_card(group: SchoolClass, number: int) -> SchoolClass:
    return group.with_pupils(group.numbered(number)._replace(cards=_new_cards()))


def remove(group: SchoolClass, number: int) -> SchoolClass:
    return group.with_pupils(group.numbered(number)._replace(player=None, name="", cards=()))


def merge(group: SchoolClass, number: int, into: int) -> SchoolClass:
    gone, kept = group.numbered(number), group.numbered(into)
    if gone == kept:
        raise Illegal(t("Choose two different pupils."))
    both = kept._replace(cards=kept.cards + gone.cards, added_at=min(kept.added_at, gone.added_at))
    return remove(group, number).with_pupils(both)


def seat_in(room: Room, group: SchoolClass) -> Room:
    """The room with the class's pupils as its members. What its host has chosen there stays."""

    def member(pupil: Pupil) -> Member:
        known = room.members[pupil.number - 1 : pupil.number]
        own = known[0] if known else Member(pupil.number, None, "", "plays", name_fixed=True)
        role = own.role if pupil.player else "removed"
        return own._replace(player=pupil.player, name=pupil.name, role=role)

    return replace(room, class_code=group.code).with_members(map(member, group.roll))


def no_such_class() -> Missing:
    return Missing(t("There is no class with that code. Check it, or ask your teacher."))


def too_many_classes() -> TooMany:
    return TooMany(t("You have too many classes. Delete one of them first."))


def _own_name(group: SchoolClass, number: int, typed: str) -> str:
    try:
        name = clean_name(typed)
    except Malformed as refusal:
        reason = t("{name}: {reason}", name=quote(typed), reason=refusal.reason)
        raise Malformed(reason if typed.strip() else refusal.reason) from None
    return told_apart(name, (pupil.name for pupil in group.pupils if pupil.number != number))


def _new_cards() -> tuple[str]:
    return (new_code(CARD_LENGTH),)

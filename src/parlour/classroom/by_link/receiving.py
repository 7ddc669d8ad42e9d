"""Taking hand-ins into a class, and finding whose they are."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import partial

from parlour.classroom.by_link import codes
from parlour.classroom.by_link.hand_in import HandIn, Received, covers, key_of
from parlour.classroom.by_link.papers import HAND_INS
from parlour.classroom.by_link.register import Changes, Register
from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import Pupil
from parlour.classroom.people import MAX_RACERS
from parlour.core.game import AnyGame, Json
from parlour.core.links.format import Kind, read_link
from parlour.core.links.reading import find_tokens, read_each
from parlour.core.play.names import likeness
from parlour.core.shapes import read
from parlour.core.text import Phrase, t
from parlour.refusal import Illegal, Missing

# By homework: each task's game, and all its options.
Tasks = Mapping[str, Sequence[tuple[str, Json]]]


def receive_all(
    registry: Mapping[str, AnyGame], classes: Collection[str], tasks: Tasks, text: str
) -> tuple[list[Received], list[Phrase]]:
    """The hand-ins, and a sentence for each that is refused. Other links are passed over."""
    received, refused = read_each(
        find_tokens(text), partial(_receive, registry, classes, tasks), text
    )
    return [each for each in received if each], refused


def to_take(register: Register, new: Received, now: float) -> Changes:
    """Nothing, if the class has all its goes already."""
    own = {
        key: each["goes"]
        for key, each in register.hand_ins.items()
        if (each["homework"], each["sender"]) == (new["homework"], new["sender"])
    }
    if covers([go for goes in own.values() for go in goes], new["goes"]):
        return {}
    outdone = (key for key, goes in own.items() if covers(new["goes"], goes))
    changes: Changes = dict.fromkeys(register.name_of(HAND_INS, key) for key in outdone)
    changes[register.name_of(HAND_INS, key_of(new["token"]))] = new
    return changes | (_to_place(register, new, now) if register.is_new(new["sender"]) else {})


def to_add(register: Register, sender: str, name: str, now: float) -> Changes:
    group = roster.add(register.group, [name], now)
    return register.to_become(group) | register.to_match([sender], group.roll[-1])


def likeliest(register: Register, name: str) -> Pupil | None:
    """For the teacher to confirm."""
    from difflib import get_close_matches

    by_name, typed = {_plain(pupil.name): pupil for pupil in register.group.pupils}, _plain(name)
    sharing = [own for own in by_name if set(typed.split()) & set(own.split())]
    close = get_close_matches(typed, sharing or by_name, 1, 0 if sharing else 0.7)
    return by_name[close[0]] if close else None


def _plain(name: str) -> str:
    """As it is typed on a keyboard with no accents."""
    return "".join(
        c for c in unicodedata.normalize("NFD", likeness(name)) if not unicodedata.combining(c)
    )


def _to_place(register: Register, new: Received, now: float) -> Changes:
    """Only where there is no doubt. A second sender of one name may be another child."""
    name, group = likeness(new["name"]), register.group
    # “Anna” could be “Anna K” or “Anna (2)” too.
    could_be = [p for p in group.pupils if set(name.split()) <= set(likeness(p.name).split())]
    if [likeness(p.name) for p in could_be] == [name] and not register.senders_of(could_be[0]):
        return register.to_match([new["sender"]], could_be[0])
    if group.is_open and not could_be and len(group.pupils) < MAX_RACERS:
        return to_add(register, new["sender"], new["name"], now)
    return {}


def _receive(
    registry: Mapping[str, AnyGame], classes: Collection[str], tasks: Tasks, token: str
) -> Received | None:
    link = read_link(registry, token)
    if link.kind != Kind.HAND_IN:
        return None
    hand_in = HandIn.read(link)
    if codes.class_of(hand_in.homework) not in classes:
        raise Missing(
            t(
                "This is {name}’s work for a class that this player does not teach. Its teacher "
                "can open it, or paste it under “Add hand-ins”, where the class is kept.",
                name=link.name,
            )
        )
    if hand_in.homework not in tasks:
        raise Missing(
            t(
                "This is {name}’s work for homework that was deleted, or was set in another "
                "browser. Load a file that has it.",
                name=link.name,
            )
        )
    by_number = dict(enumerate(tasks[hand_in.homework], 1))
    for go in hand_in.goes:
        game, (name, options) = go.linked.game, by_number.get(go.task, ("", {}))
        first = go.linked.sittings[0].state
        if not (game.name == name and game.continues(first, read(game.options, options))):
            raise Illegal(t("{name}’s link has a game that was not set.", name=link.name))
    return hand_in.received(token)

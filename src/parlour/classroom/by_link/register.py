"""A teacher's papers of one class, read as the values that a server's store would give."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from parlour.classroom.by_link import papers
from parlour.classroom.by_link.hand_in import Outcome, Received, headway
from parlour.classroom.by_link.homework import SetHomework, room_of
from parlour.classroom.by_link.papers import HAND_INS, PUPILS, SENDERS, ListedPupil, NamedClass
from parlour.classroom.classes.roster import TEACHER, Pupil, SchoolClass, seat_in
from parlour.classroom.classes.store import SetRoom
from parlour.classroom.classwork.work import Work
from parlour.classroom.room import Room, tasks_in
from parlour.core.game import Json
from parlour.core.text import t
from parlour.refusal import Missing

# Papers by their whole names. None throws one away.
Changes = dict[str, Json | None]


@dataclass(frozen=True)
class Register:
    code: str
    named: NamedClass
    # By code.
    homework: Mapping[str, SetHomework]
    # The class's other papers, by the rest of their names.
    own: Mapping[str, Any]

    @cached_property
    def group(self) -> SchoolClass:
        # Two devices may each have given out one number, before their files met.
        listed = sorted(self._listed.items(), key=lambda each: (each[1]["number"], each[0]))
        roll = tuple(
            Pupil(n, key if p["name"] else None, p["name"], p["picture"], ("",), p["added_at"])
            for n, (key, p) in enumerate(listed, TEACHER + 1)
        )
        name, is_open = self.named["name"], self.named["is_open"]
        return SchoolClass(self.code, name, is_open, 0, "", "", "", roll)

    @cached_property
    def hand_ins(self) -> dict[str, Received]:
        """By key. A file may have brought some whose homework has been deleted."""
        kept: dict[str, Received] = self._under(HAND_INS)
        return {key: each for key, each in kept.items() if self._is_set(each)}

    @cached_property
    def pupil_by_sender(self) -> dict[str, Pupil]:
        found = {key: self.group.pupil_of(s["pupil"]) for key, s in self._under(SENDERS).items()}
        return {sender: pupil for sender, pupil in found.items() if pupil}

    @cached_property
    def senders(self) -> dict[str, str]:
        """The latest name of each who has handed something in."""
        in_order = sorted(self.hand_ins.values(), key=lambda each: each["goes"][-1]["moved_at"])
        return {each["sender"]: each["name"] for each in in_order}

    def is_new(self, sender: str) -> bool:
        return sender not in self.senders and SENDERS + sender not in self.own

    def rooms(self) -> list[SetRoom]:
        in_order = sorted(self.homework.items(), key=lambda h: (h[1]["made_at"], h[1]["due_at"]))
        return [
            SetRoom(
                *(code, "homework", "", {"tasks": each["tasks"]}, "playing", each["title"]),
                *(each["made_at"], each["changed_at"], each["due_at"], each["due_offset"]),
            )
            for code, each in in_order
        ]

    def room(self, code: str, now: float) -> Room:
        if code not in self.homework:
            raise no_such_homework()
        room = seat_in(room_of(code, self.group.name, self.homework[code]), self.group)
        return replace(room, status="over") if self.homework[code]["due_at"] <= now else room

    @cached_property
    def work(self) -> dict[str, list[Work]]:
        """By homework, with first goes first. Of each go, the copy that has got furthest counts."""
        copies: dict[tuple[int, str, int, int], list[tuple[str, Outcome]]] = defaultdict(list)
        for key, each in sorted(self.hand_ins.items()):
            if pupil := self.pupil_by_sender.get(each["sender"]):
                for nth, go in enumerate(each["goes"]):
                    slot = go["started_at"], each["homework"], pupil.number, go["task"]
                    copies[slot].append((f"{self.code}{key}{nth:02x}", go))
        found = defaultdict(list)
        for (_, homework, number, _), own in sorted(copies.items()):
            found[homework].append(_work(number, own))
        return dict(found)

    def handed_in(self, game_id: str) -> tuple[Received, int] | None:
        """The hand-in that has this game, and its place there."""
        found, nth = self.hand_ins.get(game_id[len(self.code) : -2]), int(game_id[-2:], 16)
        return (found, nth) if found and nth < len(found["goes"]) else None

    def to_become(self, after: SchoolClass) -> Changes:
        """A pupil who has gone takes their work along."""
        named = NamedClass(name=after.name, is_open=after.is_open)
        changes: Changes = {} if named == self.named else {papers.CLASSES + self.code: named}
        before = {pupil.number: pupil for pupil in self.group.roll}
        for pupil in after.roll:
            was = before.get(pupil.number)
            if pupil != was:
                changes[self.name_of(PUPILS, str((was or pupil).player))] = ListedPupil(
                    number=pupil.number,
                    name=pupil.name,
                    picture=pupil.picture,
                    added_at=pupil.added_at,
                )
            if was and was.player and not pupil.player:
                changes |= self.without(self.senders_of(was))
        return changes

    def to_match(self, senders: Iterable[str], pupil: Pupil | None) -> Changes:
        player = pupil.player if pupil else ""
        return {self.name_of(SENDERS, sender): {"pupil": player} for sender in senders}

    def without(self, senders: Sequence[str]) -> Changes:
        theirs = (key for key, each in self._under(HAND_INS).items() if each["sender"] in senders)
        names = [self.name_of(SENDERS, sender) for sender in senders]
        return dict.fromkeys([*names, *(self.name_of(HAND_INS, key) for key in theirs)])

    def without_homework(self, code: str) -> Changes:
        own = (key for key, each in self.hand_ins.items() if each["homework"] == code)
        return dict.fromkeys([papers.SET + code, *(self.name_of(HAND_INS, key) for key in own)])

    def without_class(self) -> Changes:
        homework = (papers.SET + code for code in self.homework)
        own = (papers.within(self.code) + name for name in self.own)
        return dict.fromkeys([papers.CLASSES + self.code, *homework, *own])

    def after(self, changes: Changes) -> "Register":
        def changed(held: Mapping[str, Any], start: str) -> dict[str, Any]:
            news = {n.removeprefix(start): p for n, p in changes.items() if n.startswith(start)}
            return {name: paper for name, paper in {**held, **news}.items() if paper is not None}

        named = changed({self.code: self.named}, papers.CLASSES)[self.code]
        homework = changed(self.homework, papers.SET)
        return Register(self.code, named, homework, changed(self.own, papers.within(self.code)))

    def senders_of(self, pupil: Pupil) -> list[str]:
        return [sender for sender, own in self.pupil_by_sender.items() if own == pupil]

    def name_of(self, kind: str, key: str) -> str:
        return papers.within(self.code) + kind + key

    @property
    def _listed(self) -> dict[str, ListedPupil]:
        return self._under(PUPILS)

    def _under(self, kind: str) -> dict[str, Any]:
        return {name.removeprefix(kind): p for name, p in self.own.items() if name.startswith(kind)}

    def _is_set(self, received: Received) -> bool:
        homework = self.homework.get(received["homework"])
        games = dict(enumerate((game for game, _ in tasks_in(homework)), 1)) if homework else {}
        return all(games.get(go["task"]) == go["game"] for go in received["goes"])


def no_such_homework() -> Missing:
    return Missing(t("This player has no such homework. Open its link again."))


def _work(number: int, copies: Sequence[tuple[str, Outcome]]) -> Work:
    game_id, go = max(copies, key=lambda copy: headway(copy[1]))
    return Work(
        *(number, go["task"], game_id, go["game"], go["score"], go["done"]),
        has_acted=go["moves"] > 0,
        hints=max(each["hints"] for _, each in copies),
        hinted=any(each["hinted"] for _, each in copies),
        moved_at=go["moved_at"],
        # The pupil's clock may be ahead of the teacher's.
        ends_at=0 if go["over"] else None,
        summary=go["summary"],
    )

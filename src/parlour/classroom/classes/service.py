"""All that can be done with classes."""

from collections.abc import Callable
from dataclasses import replace
from secrets import compare_digest

from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import Pupil, SchoolClass, no_such_class
from parlour.classroom.classes.store import ClassStore
from parlour.classroom.service import CLOSED, Rooms
from parlour.classroom.store import Notice
from parlour.core.app import App
from parlour.core.play.codes import is_code, new_code, read_code
from parlour.core.play.games import DAY
from parlour.core.play.players import Players
from parlour.core.play.store import Offer
from parlour.core.text import Phrase, t, tn
from parlour.refusal import Missing


class Classes:
    def __init__(self, app: App, store: ClassStore) -> None:
        self.store = store
        self._app = app
        self._clock = app.games.clock
        self._rooms = app.part(Rooms)
        app.belongings.append(self._belongings)

    async def create(
        self, holder: str, name: str, pupils: list[str], *, is_open: bool
    ) -> SchoolClass:
        group = roster.add(SchoolClass("", name, is_open, self._clock()), pupils, self._clock())
        if len(await self.store.of_player(holder)) >= roster.MAX_CLASSES:
            raise roster.too_many_classes()
        while True:
            group = replace(group, code=new_code(roster.CODE_LENGTH))
            if await self.store.add(group, holder):
                return group

    async def look(self, typed_code: str) -> SchoolClass:
        code = read_code(typed_code)
        group = await self.store.load(code) if is_code(code, roster.CODE_LENGTH) else None
        if group is None:
            raise no_such_class()
        return group

    async def teaches(self, group: SchoolClass, player: str | None) -> bool:
        return player is not None and group.teacher in await self._app.players.passes(player)

    async def used(self, group: SchoolClass) -> SchoolClass:
        """By a teacher or a pupil, which keeps it."""
        if abs(self._clock() - group.used_at) < DAY:
            return group
        await self.store.mark_used(group.code, self._clock())
        return replace(group, used_at=self._clock())

    async def edit(self, code: str, edit: Callable[[SchoolClass], SchoolClass]) -> SchoolClass:
        group, versions = await self.store.change(code, edit, self._clock())
        # A pupil may have lost their devices.
        self._app.part(Players).forget_all()
        for room, version in versions.items():
            self._rooms.announce(Notice(room, version))
        return group

    async def delete(self, group: SchoolClass) -> None:
        rooms = await self.store.rooms(group.code)
        await self._app.players.delete(group.teacher)
        for room in rooms:
            self._rooms.announce(Notice(room.code, CLOSED))

    async def sign_in(self, device: str, group: SchoolClass, pupil: Pupil) -> None:
        """A classmate who has not signed out is signed out now, so that nobody sees their work."""
        players = self._app.part(Players)
        assert pupil.player is not None
        held = await self._app.players.profiles(device)
        classmates = [each for each in held if group.pupil_of(each.player) not in (None, pupil)]
        await players.sign_in(
            device, Offer(pupil.player, pupil.picture, pupil.name, True), classmates
        )

    async def _belongings(self, player: str) -> list[Phrase]:
        return [
            tn(
                "The class {name}, with {n} pupil and all their work",
                "The class {name}, with {n} pupils and all their work",
                len(group.pupils),
                name=group.name,
            )
            for group in await self.store.going_with(player)
        ]


def owner_of(group: SchoolClass, typed: str) -> Pupil | None:
    """Of a card. None if it is the teacher's key."""
    card = read_code(typed).encode(errors="replace")
    if compare_digest(card, group.teacher_key.encode()):
        return None
    for pupil in group.pupils:
        if any(compare_digest(card, own.encode()) for own in pupil.cards):
            return pupil
    raise Missing(t("No card of this class has that key. Check it, or ask for a new card."))

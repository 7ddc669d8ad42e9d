"""A class that a server keeps, as its teachers and pupils are shown it."""

from collections.abc import Callable, Sequence
from functools import partial

from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import SchoolClass
from parlour.classroom.classes.service import Classes
from parlour.classroom.classes.store import SetRoom
from parlour.classroom.classes.term import Term, room_view
from parlour.classroom.classes.views import OwnRoomView, SchoolClassView
from parlour.classroom.classwork.teacher import Hosted
from parlour.classroom.classwork.work import Work, WorkedGame
from parlour.classroom.door import class_link, find_class, find_hosted, find_taught
from parlour.classroom.service import Rooms
from parlour.classroom.views import day_of
from parlour.core.app import App, Visitor


class ServedBook:
    def __init__(self, app: App, caller: Visitor, group: SchoolClass) -> None:
        self.group = group
        self._app = app
        self._caller = caller
        self._classes = app.part(Classes)

    async def view(self) -> SchoolClassView:
        return await class_view(self._app, self._caller, self.group)

    async def rooms(self) -> list[SetRoom]:
        return await self._classes.store.rooms(self.group.code)

    async def hosted(self, code: str) -> Hosted:
        rooms = self._app.part(Rooms)
        return rooms.hosted(await rooms.look(code))

    async def work(self, number: int | None = None) -> dict[str, list[Work]]:
        return await self._classes.store.work(self.group.code, number)

    async def games(self, number: int) -> dict[str, Sequence[WorkedGame]]:
        return await self._classes.store.games(self.group.code, number)

    async def edit(self, edit: Callable[[SchoolClass], SchoolClass]) -> None:
        self.group = await self._classes.edit(self.group.code, edit)

    async def merge(self, number: int, into: int) -> None:
        await self.edit(partial(roster.merge, number=number, into=into))
        await self._app.merging.merge(str(self.group.numbered(into).player))

    async def delete(self) -> None:
        await self._classes.delete(self.group)


class ServedBooks:
    def __init__(self, app: App) -> None:
        self._app = app

    async def view(self, caller: Visitor, code: str) -> SchoolClassView:
        return await class_view(self._app, caller, await find_class(self._app, caller, code))

    async def taught(self, caller: Visitor, code: str) -> ServedBook:
        return ServedBook(self._app, caller, await find_taught(self._app, caller, code))

    async def hosted(self, caller: Visitor, code: str) -> Hosted:
        return await find_hosted(self._app, caller, code)


async def class_view(
    app: App, caller: Visitor, group: SchoolClass, *, with_pupils: bool = True
) -> SchoolClassView:
    classes, player = app.part(Classes), await caller.known()
    pupil, teaches = group.pupil_of(player), await classes.teaches(group, player)
    view = SchoolClassView(code=group.code, name=group.name, open=group.is_open, role=None)
    if not (pupil or teaches):
        return view
    group, rooms = await classes.used(group), await classes.store.rooms(group.code)
    shown = [pupil] if pupil else group.pupils if with_pupils else []
    work = await classes.store.work(group.code, pupil and pupil.number) if shown else {}
    lines = Term.of(rooms, work).lines(app.subjects, shown)
    listed = [OwnRoomView(**room_view(room, app.games.clock()), work=None) for room in rooms]
    view["role"] = "pupil" if pupil else "teacher"
    view["kept_until"] = day_of(group.used_at + roster.KEPT)
    view["homework"] = [room for room in listed if room["kind"] == "homework"]
    view["races"] = [room for room in listed if room["kind"] == "race"]
    if pupil:
        for room, own in zip(view["homework"], lines[0]["homework"], strict=True):
            room["work"] = own
    elif with_pupils:
        view["pupils"], view["link"] = lines, class_link(caller, group)
    return view

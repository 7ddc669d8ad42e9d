"""A class as its teacher has it, whether a server or links carry the pupils' work to it."""

from collections.abc import Callable, Sequence
from typing import Protocol, cast

from parlour.classroom.by_link.book import PaperBook
from parlour.classroom.by_link.codes import is_by_link
from parlour.classroom.classes.roster import SchoolClass, no_such_class
from parlour.classroom.classes.store import SetRoom
from parlour.classroom.classes.views import SchoolClassView
from parlour.classroom.classwork.teacher import Hosted
from parlour.classroom.classwork.work import Work, WorkedGame
from parlour.core.app import App, Caller, Visitor


class Book(Protocol):
    @property
    def group(self) -> SchoolClass: ...

    async def view(self) -> SchoolClassView: ...

    async def rooms(self) -> list[SetRoom]:
        """In the order in which they were set."""

    async def hosted(self, code: str) -> Hosted:
        """One of its rooms."""

    async def work(self, number: int | None = None) -> dict[str, list[Work]]:
        """By homework, with first goes first: of the class, or of one pupil."""

    async def games(self, number: int) -> dict[str, Sequence[WorkedGame]]:
        """By homework: those that the pupil played without help."""

    async def edit(self, edit: Callable[[SchoolClass], SchoolClass]) -> None: ...

    async def merge(self, number: int, into: int) -> None: ...

    async def delete(self) -> None: ...


class Served(Protocol):
    """The classes and rooms that a server keeps."""

    async def view(self, caller: Visitor, code: str) -> SchoolClassView: ...

    async def taught(self, caller: Visitor, code: str) -> Book: ...

    async def hosted(self, caller: Visitor, code: str) -> Hosted: ...


class Books:
    def __init__(self, app: App) -> None:
        self.served: Served | None = None
        self._app = app

    async def view(self, caller: Caller, code: str) -> SchoolClassView:
        """On a server, pupils and strangers may ask too."""
        if is_by_link(code):
            return await (await self.taught(caller, code)).view()
        return await self._server().view(cast(Visitor, caller), code)

    async def taught(self, caller: Caller, code: str) -> Book:
        if is_by_link(code):
            return await PaperBook.open(self._app, await caller.known(), code)
        return await self._server().taught(cast(Visitor, caller), code)

    async def hosted(self, caller: Caller, code: str) -> Hosted:
        if is_by_link(code):
            return await (await self.taught(caller, code)).hosted(code)
        return await self._server().hosted(cast(Visitor, caller), code)

    def _server(self) -> Served:
        if self.served is None:
            raise no_such_class()
        return self.served

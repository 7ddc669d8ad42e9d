"""A class and its pupils.

Each change answers 403 to anybody but its teachers.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from parlour.classroom.books import Books
from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import SchoolClass
from parlour.classroom.classes.views import ReadNames, SchoolClassView
from parlour.classroom.people import MAX_RACERS
from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Caller
from parlour.core.operation import Route
from parlour.core.play.names import MAX_NAME, clean_name
from parlour.core.sheets.files import MAX_BYTES
from parlour.core.sheets.pupils import read_class_list

# Two hundred of the longest names fit.
LARGEST_LIST = 96 * 1024


@Route("POST class-lists", largest_body=MAX_BYTES, spends=HEAVY_WORK, seconds=30, public=False)
async def read_names(app: App, caller: Caller, *, data: bytes) -> ReadNames:
    """The names in a pasted list, or in a register's file."""
    reading = partial(read_class_list, data, caller.language, most=MAX_RACERS, longest=MAX_NAME)
    names, notes = await app.runner.run(reading, 0.2)
    return {"names": names, "notes": list(notes)}


@Route("GET classes/{code}", repeats=True)
async def see_term(app: App, caller: Caller, *, code: str) -> SchoolClassView:
    """A teacher gets every pupil, with their card and their homework. A pupil gets their own
    homework, and anybody else the class's name."""
    return await app.part(Books).view(caller, code)


@Route("PATCH classes/{code}")
async def edit_class(
    app: App, caller: Caller, *, code: str, name: str | None = None, open: bool | None = None
) -> SchoolClassView:
    """Renames it, or says whether pupils can add themselves."""

    def edited(group: SchoolClass) -> SchoolClass:
        renamed = group.name if name is None else clean_name(name)
        return replace(group, name=renamed, is_open=group.is_open if open is None else open)

    return await _edit(app, caller, code, edited)


@Route("DELETE classes/{code}", seconds=60)
async def delete_class(app: App, caller: Caller, *, code: str) -> None:
    """With its pupils, its rooms and all their games."""
    await (await app.part(Books).taught(caller, code)).delete()


@Route("POST classes/{code}/pupils", largest_body=LARGEST_LIST, spends=HEAVY_WORK, seconds=30)
async def add_pupils(app: App, caller: Caller, *, code: str, pupils: list[str]) -> SchoolClassView:
    """They are in the class's open homework at once."""
    return await _edit(app, caller, code, partial(roster.add, names=pupils, now=app.games.clock()))


@Route("PATCH classes/{code}/pupils/{number}", seconds=30)
async def rename_pupil(
    app: App, caller: Caller, *, code: str, number: int, name: str
) -> SchoolClassView:
    """In every room of the class, and on the pupil's devices."""
    return await _edit(app, caller, code, partial(roster.rename, number=number, name=name))


@Route("POST classes/{code}/pupils/{number}/merge", seconds=60)
async def merge_pupils(
    app: App, caller: Caller, *, code: str, number: int, into: int
) -> SchoolClassView:
    """This pupil's work, card and devices become those of the pupil numbered `into`."""
    book = await app.part(Books).taught(caller, code)
    await book.merge(number, into)
    return await book.view()


@Route("DELETE classes/{code}/pupils/{number}", seconds=30)
async def remove_pupil(app: App, caller: Caller, *, code: str, number: int) -> SchoolClassView:
    """With all their work."""
    return await _edit(app, caller, code, partial(roster.remove, number=number))


async def _edit(
    app: App, caller: Caller, code: str, edit: Callable[[SchoolClass], SchoolClass]
) -> SchoolClassView:
    book = await app.part(Books).taught(caller, code)
    await book.edit(edit)
    return await book.view()

"""A class's pupils and their cards.

Each answers 403 to anybody but its teachers.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import SchoolClass
from parlour.classroom.classes.service import Classes
from parlour.classroom.classes.views import Card, SchoolClassView
from parlour.classroom.door import find_taught
from parlour.classroom.operations.classes import LARGEST_LIST, cards_of, class_view
from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Visitor
from parlour.core.operation import Route
from parlour.core.play.codes import new_code
from parlour.core.play.names import clean_name

SECONDS_A_CARD = 0.02


@Route("PATCH classes/{code}")
async def edit_class(
    app: App, caller: Visitor, *, code: str, name: str | None = None, open: bool | None = None
) -> SchoolClassView:
    """Renames it, or says whether pupils can add themselves."""

    def edited(group: SchoolClass) -> SchoolClass:
        renamed = group.name if name is None else clean_name(name)
        return replace(group, name=renamed, is_open=group.is_open if open is None else open)

    return await _edit(app, caller, code, edited)


@Route("DELETE classes/{code}", seconds=60)
async def delete_class(app: App, caller: Visitor, *, code: str) -> None:
    """With its pupils, its rooms and all their games."""
    await app.part(Classes).delete(await find_taught(app, caller, code))


@Route("POST classes/{code}/pupils", largest_body=LARGEST_LIST, spends=HEAVY_WORK, seconds=30)
async def add_pupils(app: App, caller: Visitor, *, code: str, pupils: list[str]) -> SchoolClassView:
    """They are in the class's open homework at once."""
    return await _edit(app, caller, code, partial(roster.add, names=pupils, now=app.games.clock()))


@Route("PATCH classes/{code}/pupils/{number}", seconds=30)
async def rename_pupil(
    app: App, caller: Visitor, *, code: str, number: int, name: str
) -> SchoolClassView:
    """In every room of the class, and on the pupil's devices."""
    return await _edit(app, caller, code, partial(roster.rename, number=number, name=name))


@Route("POST classes/{code}/pupils/{number}/card", seconds=30)
async def renew_card(app: App, caller: Visitor, *, code: str, number: int) -> SchoolClassView:
    """The old card stops working, and every device of the pupil is signed out."""
    return await _edit(app, caller, code, partial(roster.new_card, number=number))


@Route("POST classes/{code}/pupils/{number}/merge", seconds=60)
async def merge_pupils(
    app: App, caller: Visitor, *, code: str, number: int, into: int
) -> SchoolClassView:
    """This pupil's work, card and devices become those of the pupil numbered `into`."""
    view = await _edit(app, caller, code, partial(roster.merge, number=number, into=into))
    if player := (await app.part(Classes).look(code)).numbered(into).player:
        await app.merging.merge(player)
    return view


@Route("DELETE classes/{code}/pupils/{number}", seconds=30)
async def remove_pupil(app: App, caller: Visitor, *, code: str, number: int) -> SchoolClassView:
    """With all their work."""
    return await _edit(app, caller, code, partial(roster.remove, number=number))


@Route("GET classes/{code}/cards", spends=HEAVY_WORK, repeats=True, seconds=30)
async def see_cards(
    app: App, caller: Visitor, *, code: str, number: int | None = None
) -> list[Card]:
    """Every pupil's, or one's."""
    group = await find_taught(app, caller, code)
    pupils = group.pupils if number is None else [group.numbered(number)]
    drawing = partial(cards_of, caller.shared_url, group, pupils)
    return await app.runner.run(drawing, SECONDS_A_CARD * len(pupils))


@Route("GET classes/{code}/key", spends=HEAVY_WORK, repeats=True)
async def see_teacher_key(app: App, caller: Visitor, *, code: str) -> Card:
    """It lets another browser, or a colleague, teach the class."""
    return cards_of(caller.shared_url, await find_taught(app, caller, code), None)[0]


@Route("POST classes/{code}/key", spends=HEAVY_WORK)
async def renew_teacher_key(app: App, caller: Visitor, *, code: str) -> Card:
    """The old key stops working, and everybody else who teaches the class is signed out."""
    group, key = await find_taught(app, caller, code), new_code(roster.TEACHER_KEY_LENGTH)
    await app.part(Classes).store.renew_teacher_key(group.code, key, await caller.player())
    return await see_teacher_key(app, caller, code=code)


async def _edit(
    app: App, caller: Visitor, code: str, edit: Callable[[SchoolClass], SchoolClass]
) -> SchoolClassView:
    group = await find_taught(app, caller, code)
    return await class_view(app, caller, await app.part(Classes).edit(group.code, edit))

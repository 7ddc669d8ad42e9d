"""Setting homework by link, and taking hand-ins in."""

from dataclasses import replace
from functools import partial
from typing import TypedDict

from parlour.classroom import views
from parlour.classroom.by_link import codes, papers
from parlour.classroom.by_link.book import PaperBook
from parlour.classroom.by_link.homework import homework_of, write_homework
from parlour.classroom.by_link.papers import NamedClass
from parlour.classroom.by_link.receiving import receive_all, to_add, to_take
from parlour.classroom.by_link.register import Changes, Register
from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import MAX_CLASSES, MAX_ROOMS
from parlour.classroom.classes.views import SchoolClassView
from parlour.classroom.classwork.formats import HomeworkView
from parlour.classroom.classwork.homework import HomeworkOrder, homework_view, plan_of, set_due
from parlour.classroom.operations.roster import LARGEST_LIST
from parlour.classroom.room import Room, tasks_in
from parlour.core.allowances import HEAVY_WORK
from parlour.core.app import App, Caller
from parlour.core.app.links import LARGEST_PASTE, SECONDS, address_of
from parlour.core.operation import Route
from parlour.core.play.names import clean_name
from parlour.core.text import Phrase, t
from parlour.refusal import Conflict, Malformed, TooMany

_route = partial(Route, spends=HEAVY_WORK, seconds=30, public=False)


class LinkedHomework(HomeworkView):
    # For the pupils. Without a server, from the site's root.
    link: str


class Taken(TypedDict):
    homework: str
    title: str
    # The pupil's, or else the sender's.
    name: str
    # The teacher has yet to say whose it is.
    waits: bool
    # The class did not have all of it before.
    news: bool


class HandInsTaken(TypedDict):
    # One for each sender and homework.
    taken: list[Taken]
    refused: list[Phrase]


@_route("POST by-link/classes", largest_body=LARGEST_LIST, checks_cookie=True)
async def make_class_by_link(
    app: App, caller: Caller, *, name: str, pupils: list[str] | None = None
) -> SchoolClassView:
    """It is kept with this player. With no `pupils`, each who hands something in becomes one."""
    named, player = NamedClass(name=clean_name(name), is_open=not pupils), await caller.player()
    if len(await app.papers.read(player, papers.CLASSES)) >= MAX_CLASSES:
        raise roster.too_many_classes()
    book = PaperBook(app, player, Register(codes.new_class(), named, {}, {}))
    listed = book.register.to_become(roster.add(book.group, pupils or [], app.games.clock()))
    await book.write({papers.CLASSES + book.group.code: named, **listed})
    return await book.view()


@_route("POST by-link/classes/{code}/homework")
async def set_homework_by_link(
    app: App, caller: Caller, *, code: str, order: HomeworkOrder
) -> LinkedHomework:
    """The answer has the link to give to the pupils."""
    book, now = await _book(app, caller, code), app.games.clock()
    if len(book.register.homework) >= MAX_ROOMS:
        raise TooMany(t("This class has too much homework. Delete some of it first."))
    plan = await plan_of(app.games, app.subjects, order.tasks)
    room = order.prepare(Room("", plan, roster.TEACHER, (), changed_at=now), now)
    code = codes.new_homework(book.group.code)
    await book.write({papers.SET + code: homework_of(room, now)})
    return _shown(app, caller, book, code)


@_route("GET by-link/set/{code}", spends=None, repeats=True)
async def see_homework_by_link(app: App, caller: Caller, *, code: str) -> LinkedHomework:
    """For its teacher."""
    return _shown(app, caller, await _book(app, caller, code), code)


@_route("PATCH by-link/set/{code}")
async def redate_homework_by_link(app: App, caller: Caller, *, code: str, due: str) -> None:
    """Pupils who open its new link get the new date, and keep their work."""
    book, now = await _book(app, caller, code), app.games.clock()
    room = book.register.room(code, now)
    room = replace(set_due(room, due, now), changed_at=max(now, room.changed_at + 1))
    await book.write(
        {papers.SET + code: homework_of(room, book.register.homework[code]["made_at"])}
    )


@_route("DELETE by-link/set/{code}")
async def delete_homework_by_link(app: App, caller: Caller, *, code: str) -> None:
    """With all that was handed in for it."""
    book = await _book(app, caller, code)
    await book.write(book.register.without_homework(code))


@_route("POST by-link/hand-ins", seconds=120, largest_body=LARGEST_PASTE)
async def take_hand_ins(app: App, caller: Caller, *, text: str) -> HandInsTaken:
    """Replays each hand-in of the text, and adds it to its class among this player's."""
    player = await caller.known()
    classes = set(await app.papers.read(player, papers.CLASSES))
    tasks = {
        code: [(game, {**app.subjects[game].defaults(), **own}) for game, own in tasks_in(homework)]
        for code, homework in (await app.papers.read(player, papers.SET)).items()
    }
    work = partial(receive_all, app.games.registry, classes, tasks, text)
    received, refused = await app.runner.run(work, SECONDS)
    if not (received or refused):
        raise Malformed(t("There is no link of a hand-in here."))
    taken: list[Taken] = []
    for code in dict.fromkeys(codes.class_of(each["homework"]) for each in received):
        book, changes = await PaperBook.open(app, player, code), Changes()
        register, news = book.register, dict[tuple[str, str], bool]()
        for each in (each for each in received if codes.class_of(each["homework"]) == code):
            own, whose = (
                to_take(register, each, app.games.clock()),
                (each["homework"], each["sender"]),
            )
            register, changes = register.after(own), changes | own
            news[whose] = bool(own or news.get(whose))
        await book.write(changes)
        taken += [_taken(register, *whose, news=is_news) for whose, is_news in news.items()]
    return HandInsTaken(taken=taken, refused=refused)


@_route("PUT by-link/classes/{code}/senders/{sender}")
async def match_sender(
    app: App, caller: Caller, *, code: str, sender: str, pupil: int | None = None, new: bool = False
) -> SchoolClassView:
    """Their hand-ins, and all later ones, are that `pupil`'s, or a `new` one's. With neither, they
    are nobody's again."""
    book = await _book(app, caller, code)
    register = book.register
    if sender not in register.senders or (new and sender in register.pupil_by_sender):
        raise Conflict(t("This hand-in has been dealt with already."))
    if new:
        await book.write(to_add(register, sender, register.senders[sender], app.games.clock()))
    else:
        matched = None if pupil is None else book.group.numbered(pupil)
        await book.write(register.to_match([sender], matched))
    return await book.view()


@_route("DELETE by-link/classes/{code}/senders/{sender}")
async def discard_sender(app: App, caller: Caller, *, code: str, sender: str) -> SchoolClassView:
    """Deletes the hand-ins of one who is no pupil."""
    book = await _book(app, caller, code)
    if sender in book.register.senders and sender not in book.register.pupil_by_sender:
        await book.write(book.register.without([sender]))
    return await book.view()


async def _book(app: App, caller: Caller, code: str) -> PaperBook:
    return await PaperBook.open(app, await caller.known(), code)


def _shown(app: App, caller: Caller, book: PaperBook, code: str) -> LinkedHomework:
    now = app.games.clock()
    room = book.register.room(code, now)
    token = write_homework(code, book.group.name, book.register.homework[code])
    view = homework_view(room, views.room_view(room, None, None, now), [], None)
    return LinkedHomework(**view, link=address_of(caller, "homework", token))


def _taken(register: Register, homework: str, sender: str, *, news: bool) -> Taken:
    pupil, title = register.pupil_by_sender.get(sender), register.homework[homework]["title"]
    name = pupil.name if pupil else register.senders[sender]
    return Taken(homework=homework, title=title, name=name, waits=pupil is None, news=news)

"""Making a class, and coming into one."""

from functools import partial
from secrets import compare_digest

from parlour.classroom.classes import roster
from parlour.classroom.classes.roster import Pupil, SchoolClass
from parlour.classroom.classes.service import Classes, owner_of
from parlour.classroom.classes.term import Term, room_view
from parlour.classroom.classes.views import Card, OwnRoomView, ReadNames, SchoolClassView
from parlour.classroom.door import class_link, find_class
from parlour.classroom.people import MAX_RACERS
from parlour.classroom.service import Rooms
from parlour.classroom.views import day_of
from parlour.core.allowances import HEAVY_WORK, WRONG_KEYS, Allowance
from parlour.core.app import App, Visitor
from parlour.core.app.profiles import present_profile
from parlour.core.operation import Route
from parlour.core.play.codes import read_code
from parlour.core.play.names import MAX_NAME, clean_name, likeness
from parlour.core.play.profiles import PICTURES
from parlour.core.qr import qr_code
from parlour.core.sheets.files import MAX_BYTES
from parlour.core.sheets.pupils import read_class_list
from parlour.core.text import t
from parlour.refusal import Conflict, Forbidden, quote

NEW_CLASSES = Allowance("new classes from an address", 100, 0.01)
# Two hundred of the longest names fit.
LARGEST_LIST = 96 * 1024


@Route(
    "POST classes",
    status=201,
    location="classes/{code}",
    largest_body=LARGEST_LIST,
    spends=NEW_CLASSES,
    checks_cookie=True,
)
async def make_class(
    app: App,
    caller: Visitor,
    *,
    name: str,
    pupils: list[str] | None = None,
    open: bool | None = None,
) -> SchoolClassView:
    """Whoever makes a class teaches it. If it is `open`, pupils can add themselves; it is by
    default where no names are given."""
    name, is_open = clean_name(name), not pupils if open is None else open
    holder = await _own_player(app, caller)
    group = await app.part(Classes).create(holder, name, pupils or [], is_open=is_open)
    return await class_view(app, caller, group)


@Route("POST class-lists", largest_body=MAX_BYTES, spends=HEAVY_WORK, seconds=30, public=False)
async def read_names(app: App, caller: Visitor, *, data: bytes) -> ReadNames:
    """The names in a pasted list, or in a register's file."""
    reading = partial(read_class_list, data, caller.language, most=MAX_RACERS, longest=MAX_NAME)
    names, notes = await app.runner.run(reading, 0.2)
    return {"names": names, "notes": list(notes)}


@Route("GET classes", repeats=True)
async def my_classes(app: App, caller: Visitor) -> list[SchoolClassView]:
    """Those that this player teaches or is a pupil of, without their `pupils`."""
    player = await caller.known()
    found = await app.part(Classes).store.of_player(player) if player else []
    return [await class_view(app, caller, group, with_pupils=False) for group in found]


@Route("GET classes/{code}", repeats=True)
async def see_term(app: App, caller: Visitor, *, code: str) -> SchoolClassView:
    """A teacher gets every pupil, with their card and their homework. A pupil gets their own
    homework, and anybody else the class's name."""
    return await class_view(app, caller, await find_class(app, caller, code))


@Route("POST classes/{class_code}/enter", checks_cookie=True)
async def enter_class(
    app: App, caller: Visitor, *, class_code: str, code: str, seal: str = ""
) -> SchoolClassView:
    """With the key on a pupil's card, this device plays as that pupil, and their other devices go
    on doing so. With the teacher's key, this player teaches the class."""
    classes = app.part(Classes)
    group = await find_class(app, caller, class_code, lambda group: _is_sealed(group, code, seal))
    if _is_sealed(group, code, seal):
        pupil = owner_of(group, code)
    else:
        with caller.guessing(WRONG_KEYS):
            pupil = owner_of(group, code)
    if pupil:
        await caller.player()
        await classes.sign_in(await caller.device(), group, pupil)
    else:
        await app.part(Rooms).passes.give(await _own_player(app, caller), group.teacher)
    return await class_view(app, caller, group)


@Route("POST classes/{code}/join", status=201, checks_cookie=True, spends=HEAVY_WORK)
async def join_class(app: App, caller: Visitor, *, code: str, name: str) -> Card:
    """A pupil adds themselves to an open class, and this device plays as them. The answer is their
    card, which only the teacher can see afterwards."""
    classes, group = app.part(Classes), await find_class(app, caller, code)
    pupil = group.pupil_of(await caller.player())
    is_repeat = pupil and likeness(pupil.name) == likeness(clean_name(name))
    if not (pupil and is_repeat and app.games.clock() - pupil.added_at < 60):
        if not pupil:
            await app.profiles.check_space_for(await caller.device(), "")
        group = await classes.edit(group.code, partial(_add_oneself, name, app.games.clock()))
        pupil = group.roll[-1]
        await classes.sign_in(await caller.device(), group, pupil)
    return cards_of(caller.shared_url, group, [pupil])[0]


@Route("POST classes/{code}/leave")
async def leave_class(app: App, caller: Visitor, *, code: str) -> None:
    """This player stops teaching the class, which stays. The teacher's key brings it back."""
    group = await find_class(app, caller, code)
    if player := await caller.known():
        await app.part(Rooms).passes.take(player, group.teacher)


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
    lines = Term.of(rooms, work).lines(app.part(Rooms).subjects, shown)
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


def cards_of(site: str, group: SchoolClass, pupils: list[Pupil] | None) -> list[Card]:
    """None for the teacher's."""

    def card(number: int | None, name: str, picture: int, key: str) -> Card:
        link = f"{site}/classes/{group.code}#card={key}{group.seal_of(key)}"
        return Card(
            number=number, name=name, picture=picture, code=key, link=link, qr=qr_code(link)
        )

    if pupils is None:
        return [card(None, group.name, PICTURES[0], group.teacher_key)]
    return [card(each.number, each.name, each.picture, each.cards[0]) for each in pupils]


def _add_oneself(name: str, now: float, group: SchoolClass) -> SchoolClass:
    if not group.is_open:
        raise Forbidden(t("Only the teacher can add pupils to this class. Ask for your card."))
    if likeness(clean_name(name)) in (likeness(pupil.name) for pupil in group.pupils):
        raise Conflict(
            t(
                "{name} is in this class already. If that is you, use your card, or ask your "
                "teacher for it. If not, add a letter of your surname.",
                name=quote(name, MAX_NAME),
            )
        )
    return roster.add(group, [name], now)


def _is_sealed(group: SchoolClass, card: str, seal: str) -> bool:
    return compare_digest(seal.encode(errors="replace"), group.seal_of(read_code(card)).encode())


async def _own_player(app: App, caller: Visitor) -> str:
    """A pupil must not get a teacher's pass, or anybody with their card would have it too."""
    profile, device = await present_profile(app, caller), await caller.device()
    if profile.managed:
        own = (each for each in await app.players.profiles(device) if not each.managed)
        profile = next(own, None) or await app.profiles.add(device, PICTURES[0], None)
        await app.players.switch(device, profile.player)
    return profile.player

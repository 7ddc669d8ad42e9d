"""Making a class on a server, its cards, and coming into it."""

from functools import partial
from secrets import compare_digest

from parlour.classroom.classes import roster
from parlour.classroom.classes.book import class_view
from parlour.classroom.classes.roster import Pupil, SchoolClass
from parlour.classroom.classes.service import Classes, owner_of
from parlour.classroom.classes.views import Card, SchoolClassView
from parlour.classroom.door import find_class, find_taught
from parlour.classroom.operations.roster import LARGEST_LIST
from parlour.classroom.service import Rooms
from parlour.core.allowances import HEAVY_WORK, WRONG_KEYS, Allowance
from parlour.core.app import App, Visitor
from parlour.core.app.profiles import present_profile
from parlour.core.operation import Route
from parlour.core.play.codes import new_code, read_code
from parlour.core.play.names import MAX_NAME, clean_name, likeness
from parlour.core.play.profiles import PICTURES
from parlour.core.qr import qr_code
from parlour.core.text import t
from parlour.refusal import Conflict, Forbidden, quote

NEW_CLASSES = Allowance("new classes from an address", 100, 0.01)
SECONDS_A_CARD = 0.02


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


@Route("GET classes", repeats=True)
async def my_classes(app: App, caller: Visitor) -> list[SchoolClassView]:
    """Those that this player teaches or is a pupil of, without their `pupils`."""
    player = await caller.known()
    found = await app.part(Classes).store.of_player(player) if player else []
    return [await class_view(app, caller, group, with_pupils=False) for group in found]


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


@Route("POST classes/{code}/pupils/{number}/card", seconds=30)
async def renew_card(app: App, caller: Visitor, *, code: str, number: int) -> SchoolClassView:
    """The old card stops working, and every device of the pupil is signed out."""
    group, renew = await find_taught(app, caller, code), partial(roster.new_card, number=number)
    return await class_view(app, caller, await app.part(Classes).edit(group.code, renew))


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

"""Doing homework that came by link, and handing it in."""

from functools import partial
from typing import TypedDict

from parlour.classroom.by_link import codes, papers
from parlour.classroom.by_link.homework import read_homework
from parlour.classroom.by_link.own_work import OwnWork, tokens_of
from parlour.classroom.by_link.papers import OwnName
from parlour.classroom.classwork.formats import HomeworkView
from parlour.core.allowances import HEAVY_WORK, NEW_GAMES
from parlour.core.app import App, Caller
from parlour.core.app.links import SECONDS, address_of, first_token
from parlour.core.app.profiles import present_profile
from parlour.core.operation import Route
from parlour.core.play.games import DAY
from parlour.core.play.names import clean_name, likeness
from parlour.core.play.profiles import free_picture
from parlour.core.play.store import Profile
from parlour.core.text import t
from parlour.refusal import Conflict, Illegal

# After its last day, homework is still on the home page for so long, to be handed in.
LISTED = 14 * DAY
_route = partial(Route, spends=HEAVY_WORK, repeats=True, seconds=30, public=False)


class Listed(TypedDict):
    code: str
    name: str


class ByLink(TypedDict):
    # Those that the player teaches.
    classes: list[Listed]
    # The player's own, the first to be due first.
    homework: list[HomeworkView]


@_route("GET by-link", spends=None)
async def see_by_link(app: App, caller: Caller) -> ByLink:
    """What this player teaches by link, and has been set."""
    player, since = await caller.known(), app.games.clock() - LISTED
    taught = await app.papers.read(player, papers.CLASSES)
    kept = (await app.papers.read(player, papers.OWN_HOMEWORK)).values()
    rooms = (read_homework(app.games.registry, each["token"]) for each in kept)
    recent = sorted((room.due_at, room.code) for room in rooms if (room.due_at or 0) > since)
    return ByLink(
        classes=[Listed(code=code, name=each["name"]) for code, each in sorted(taught.items())],
        homework=[await (await OwnWork.open(app, player, code)).view() for _, code in recent],
    )


@_route("POST by-link/homework", checks_cookie=True)
async def open_homework(app: App, caller: Caller, *, link: str) -> HomeworkView:
    """This player keeps it from now on. Of two links to it, the later counts, for all the device's
    players."""
    token, read = first_token(link), partial(read_homework, app.games.registry)
    room, player = read(token), await caller.player()
    name = papers.OWN_HOMEWORK + room.code
    for profile in await app.players.profiles(await caller.device()):
        held = (await app.papers.read(profile.player, name)).get("")
        if read(held["token"]).changed_at < room.changed_at if held else profile.player == player:
            await app.papers.write(profile.player, {name: {"token": token}})
    return await (await OwnWork.open(app, player, room.code)).view()


@_route("GET by-link/homework/{code}", spends=None)
async def see_own_homework(app: App, caller: Caller, *, code: str) -> HomeworkView:
    """`you` is null until the pupil has given their name."""
    return await (await OwnWork.open(app, await caller.known(), code)).view()


@_route("POST by-link/homework/{code}/name", repeats=False)
async def give_name(
    app: App, caller: Caller, *, code: str, name: str, mine: bool = False
) -> HomeworkView:
    """It holds for all homework of the class. A second child at the device becomes a player of
    their own, who plays from now on. A name that has been given there before gets 409. With `mine`,
    its player carries on, or else the present player's name is corrected."""
    name, present = clean_name(name), await present_profile(app, caller)
    await OwnWork.open(app, present.player, code)
    kept = (await app.papers.read(present.player, papers.OWN_HOMEWORK + code))[""]
    profile, own = await _player_called(app, caller, codes.class_of(code), name, mine=mine)
    named = OwnName(name=name, sender=own["sender"] if own else codes.new_sender())
    await app.papers.write(
        profile.player,
        {papers.OWN_HOMEWORK + code: kept, papers.OWN_NAMES + codes.class_of(code): named},
    )
    if profile.nickname in (None, own and own["name"]) and not profile.managed:
        await app.players.edit_profile(await caller.device(), profile._replace(nickname=name))
    await app.players.switch(await caller.device(), profile.player)
    return await (await OwnWork.open(app, profile.player, code)).view()


@_route("POST by-link/homework/{code}/next", spends=NEW_GAMES)
async def next_own_task(
    app: App, caller: Caller, *, code: str, task: int | None = None, again: bool = False
) -> HomeworkView:
    """As in a room, but a task can be begun after the last day too. It is then marked late."""
    player = await caller.known()
    work = await OwnWork.open(app, player, code)
    game_id = await work.homework.next_game(work.room, player, task, again=again)
    return {**await work.view(), "game_id": game_id}


@_route("POST by-link/homework/{code}/hand-in")
async def hand_in(app: App, caller: Caller, *, code: str) -> list[str]:
    """The links to send to the teacher. There are several only for much more than a usual week."""
    work = await OwnWork.open(app, await caller.known(), code)
    if not (begun := await work.begun()):
        raise Conflict(t("There is nothing to hand in yet. Do a task first."))
    write = partial(tokens_of, app.games.registry, work.nothing_handed_in, begun, app.games.clock())
    return [address_of(caller, "hand-in", token) for token in await app.runner.run(write, SECONDS)]


async def _player_called(
    app: App, caller: Caller, class_code: str, name: str, *, mine: bool
) -> tuple[Profile, OwnName | None]:
    """With the name that they have in the class so far, if any."""
    present, device = await present_profile(app, caller), await caller.device()
    held = [present, *(each for each in await app.players.profiles(device) if each != present)]
    names: dict[Profile, OwnName | None] = {
        each: (await app.papers.read(each.player, papers.OWN_NAMES)).get(class_code)
        for each in held
    }
    for profile, own in names.items():
        if own and likeness(own["name"]) == likeness(name):
            if mine:
                return profile, own
            raise Conflict(
                t(
                    "{name} has begun on this device already. If that is another child, add a "
                    "letter of your surname.",
                    name=own["name"],
                )
            )
    if mine:
        return present, names[present]
    words, newcomers = set(likeness(name).split()), [each for each in held if not names[each]]
    for profile in newcomers:
        if profile.nickname and set(likeness(profile.nickname).split()) <= words:
            return profile, None
    if present in newcomers and not present.nickname:
        return present, None
    try:
        return await app.profiles.add(device, free_picture(held, 0), name), None
    except Conflict as full:
        # So that a page can tell it from a name that is taken.
        raise Illegal(full.reason) from None

"""Doing homework."""

from typing import cast

from parlour.classroom import people
from parlour.classroom.classwork.formats import HomeworkView
from parlour.classroom.classwork.homework import check_homework
from parlour.classroom.door import find_room
from parlour.classroom.service import Rooms
from parlour.classroom.views import RoomView
from parlour.core.allowances import NEW_GAMES, WRONG_KEYS
from parlour.core.app import App, Visitor
from parlour.core.app.profiles import present_profile
from parlour.core.operation import Route
from parlour.core.play.players import Players


@Route("POST rooms/{code}/next", spends=NEW_GAMES, repeats=True)
async def next_task(
    app: App, caller: Visitor, *, code: str, task: int | None = None, again: bool = False
) -> HomeworkView:
    """The room, whose `game_id` is this pupil's game of that `task`, counted from 1. With no task
    it is the unfinished or next one, or null after the last. `again` deals a task afresh, if it has
    ended unsolved."""
    rooms, (room, player) = app.part(Rooms), await find_room(app, caller, code)
    game_id = await rooms.homework.next_game(room, player, task, again=again)
    return {**cast(HomeworkView, await rooms.show(room, player)), "game_id": game_id}


@Route("POST rooms/{code}/resume", checks_cookie=True)
async def resume_homework(app: App, caller: Visitor, *, code: str, personal_code: str) -> RoomView:
    """This player plays as the member who has that personal code. Others who do, go on doing so."""
    rooms, (room, _) = app.part(Rooms), await find_room(app, caller, code)
    check_homework(room)
    player = await caller.player()
    with caller.guessing(WRONG_KEYS):
        member = await rooms.passes.resume(room, player, personal_code)
    # The player may have brought the same games in a file.
    await app.merging.merge(player)
    if not member.is_in:
        room = await rooms.edit(room.code, lambda room: people.let_back(room, member.number))
    return await rooms.show(room, member.player)


@Route("POST rooms/{code}/sign-out")
async def sign_out(app: App, caller: Visitor, *, code: str) -> RoomView:
    """Takes this pupil's work off a shared device. Their personal code brings it back."""
    rooms, (room, _) = app.part(Rooms), await find_room(app, caller, code)
    check_homework(room)
    player = await caller.known()
    if room.class_code and room.member_of(player):
        await app.part(Players).sign_out(await caller.device(), await present_profile(app, caller))
        await caller.leave()
        player = None
    elif player:
        await rooms.passes.sign_out(room, player)
    return await rooms.show(room, player)

"""The pages of rooms."""

import io

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from parlour.classroom.api.door import KEY_COOKIE, find_room, has_key, link_to
from parlour.classroom.classwork.homework import MAX_TASKS, MAX_TITLE
from parlour.classroom.people import MAX_RACERS
from parlour.classroom.room import Room
from parlour.core.play.names import MAX_NAME
from parlour.hosts.server import visitor
from parlour.hosts.server.pages import METHODS
from parlour.hosts.server.render import render
from parlour.refusal import Missing

router = APIRouter(prefix="/rooms", include_in_schema=False)


@router.api_route("", methods=METHODS)
async def entrance(request: Request, code: str = "", changing: str = "") -> Response:
    """The form for joining comes back here with its `code`, so it needs no script."""
    if code.strip():
        return await room_page(request, code)
    if changing:
        room, player = await find_room(request, changing)
        room.check_host(player)
        return _entrance(request, changing=room.code)
    return _entrance(request)


@router.api_route("/homework", methods=METHODS)
async def set_homework(request: Request) -> Response:
    limits = {"max_name": MAX_NAME, "max_title": MAX_TITLE, "max_tasks": MAX_TASKS}
    return render(request, "classroom/web/setting.html", limits)


@router.api_route("/{code}", methods=METHODS)
async def room_page(request: Request, code: str) -> Response:
    try:
        room, player = await find_room(request, code)
    except Missing as missing:
        return _entrance(request, 404, typed=code[:20], problem=missing.reason)
    if has_key(request, room):
        visitor.set_cookie(request, KEY_COOKIE, room.key)
    if room.is_homework and room.is_host(player):
        return RedirectResponse(f"/rooms/{room.code}/class", 303)
    if request.url.path != f"/rooms/{room.code}":
        return RedirectResponse(f"/rooms/{room.code}", 303)
    if room.is_homework:
        return _of_room(request, "classroom/web/homework.html", room)
    return _of_room(request, "classroom/web/room.html", room, room.plan.game)


@router.api_route("/{code}/class", methods=METHODS)
async def class_page(request: Request, code: str) -> Response:
    room, player = await find_room(request, code)
    if not room.is_host(player):
        return RedirectResponse(f"/rooms/{room.code}", 303)
    return _of_room(request, "classroom/web/class.html", room)


@router.api_route("/{code}/{game}/task", methods=METHODS)
async def task_page(request: Request, code: str, game: str) -> Response:
    room, _ = await find_room(request, code)
    return _of_room(request, "classroom/web/task.html", room, game)


@router.api_route("/{code}/{game}/example", methods=METHODS)
async def example_page(request: Request, code: str, game: str, series: int = 0) -> Response:
    room, _ = await find_room(request, code)
    return _of_room(request, "classroom/web/example.html", room, game, series=series)


@router.api_route("/{code}/qr.svg", methods=METHODS)
async def qr_code(request: Request, code: str) -> Response:
    room, _ = await find_room(request, code)
    picture = io.BytesIO()
    # Dark on white in either theme: not every camera reads the opposite.
    segno.make_qr(link_to(request, room), error="m").save(
        picture, "svg", light="#fff", omitsize=True
    )
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _of_room(
    request: Request, template: str, room: Room, game: str | None = None, **given: object
) -> Response:
    context: dict[str, object] = {
        **given,
        "code": room.code,
        "homework": room.is_homework,
        "max_name": MAX_NAME,
        "link": link_to(request, room),
        "unreachable": not visitor.is_shareable(request),
    }
    if game:
        context["game"] = visitor.services(request).games.named(game)
    return render(request, template, context)


def _entrance(request: Request, status: int = 200, **given: object) -> Response:
    games = visitor.services(request).games.registry.values()
    matches = [("match", game) for game in games if game.seats[-1] > 1]
    context = {
        "plans": [("race", game) for game in games] + matches,
        "option_scripts": [f"{game.name}/options.js" for game in games],
        "option_styles": [f"{game.name}/options.css" for game in games],
        "max_name": MAX_NAME,
        "max_racers": MAX_RACERS,
        "typed": "",
        "problem": None,
        "changing": "",
    }
    return render(request, "classroom/web/entrance.html", context | given, status)

"""The pages of rooms and classes."""

import io
from functools import partial

import segno
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from parlour.classroom.by_link.codes import is_by_link
from parlour.classroom.classes import roster
from parlour.classroom.door import KEY_COOKIE, find_room, find_taught, has_key, link_to
from parlour.classroom.people import MAX_RACERS
from parlour.classroom.room import Room
from parlour.core.play.codes import is_code, read_code
from parlour.core.text import t
from parlour.hosts.server import visitor
from parlour.hosts.server.render import render
from parlour.refusal import Missing


async def entrance(request: Request) -> Response:
    """The form for joining comes back here with its `code`, so it needs no script."""
    if typed := request.query_params.get("code", "").strip():
        if is_code(code := read_code(typed), roster.CODE_LENGTH):
            return RedirectResponse(f"/classes/{code}", 303)
        if is_code(code, roster.CARD_LENGTH) or is_code(code, roster.TEACHER_KEY_LENGTH):
            why = t("That is a key. Type the class’s or the room’s code here first.")
            return _entrance(request, 404, problem=why)
        return await _room_page(request, typed)
    if changing := request.query_params.get("changing"):
        room, player = await _find(request, changing)
        room.check_host(player)
        return _entrance(request, changing=room.code, racing=room.class_code or "")
    return _entrance(request)


async def race_page(request: Request) -> Response:
    app, caller = visitor.services(request).app, visitor.ByRequest(request)
    group = await find_taught(app, caller, request.path_params["code"])
    return _entrance(request, racing=group.code)


async def of_class(template: str, request: Request) -> Response:
    """It looks nothing up, so a card's link opens it even after too many wrong codes."""
    caller = visitor.ByRequest(request)
    if (key := caller.in_address("key")).isascii() and key.isalnum():
        caller.remember(KEY_COOKIE, key)
    context = {
        "code": read_code(request.path_params.get("code", "")),
        "unreachable": not visitor.is_shareable(request),
    }
    return render(request, f"classroom/web/{template}.html", context)


async def room_page(request: Request) -> Response:
    return await _room_page(request, request.path_params["code"])


async def _room_page(request: Request, code: str) -> Response:
    if is_by_link(code):
        return RedirectResponse(f"/homework/?code={code}", 303)
    try:
        room, player = await _find(request, code)
    except Missing as missing:
        return _entrance(request, 404, typed=code[:20], problem=missing.reason)
    if has_key(caller := visitor.ByRequest(request), room):
        caller.remember(KEY_COOKIE, room.key)
    if room.class_code and not room.member_of(player):
        return RedirectResponse(f"/classes/{room.class_code}?room={room.code}", 303)
    if room.is_homework and room.is_host(player):
        return RedirectResponse(f"/rooms/{room.code}/class", 303)
    if request.url.path != f"/rooms/{room.code}":
        return RedirectResponse(f"/rooms/{room.code}", 303)
    if room.is_homework:
        return _of_room(request, "classroom/web/homework.html", room)
    return _of_room(
        request, "classroom/web/room.html", room, room.plan.game, hosts=room.is_host(player)
    )


async def class_page(request: Request) -> Response:
    room, player = await _find(request)
    if not room.is_host(player):
        return RedirectResponse(f"/rooms/{room.code}", 303)
    return _of_room(request, "classroom/web/class.html", room)


async def task_page(request: Request) -> Response:
    room, _ = await _find(request)
    return _of_room(request, "classroom/web/task.html", room, request.path_params["game"])


async def practice_page(request: Request) -> Response:
    room, _ = await _find(request)
    return _of_room(request, "classroom/web/practice.html", room, request.path_params["game"])


async def example_page(request: Request) -> Response:
    room, _ = await _find(request)
    return _of_room(request, "classroom/web/example.html", room, request.path_params["game"])


async def qr_code(request: Request) -> Response:
    room, _ = await _find(request)
    picture = io.BytesIO()
    # Dark on white in either theme: not every camera reads the opposite.
    segno.make_qr(link_to(visitor.ByRequest(request), room), error="m").save(
        picture, "svg", light="#fff", omitsize=True
    )
    return Response(picture.getvalue(), media_type="image/svg+xml")


async def _find(request: Request, code: str = "") -> tuple[Room, str | None]:
    app, caller = visitor.services(request).app, visitor.ByRequest(request)
    return await find_room(app, caller, code or request.path_params["code"])


def _of_room(
    request: Request, template: str, room: Room, game: str | None = None, **given: object
) -> Response:
    context: dict[str, object] = {
        **given,
        "code": room.code,
        "homework": room.is_homework,
        "class_code": room.class_code,
        "link": link_to(visitor.ByRequest(request), room),
        "unreachable": not visitor.is_shareable(request),
    }
    if game:
        context["game"] = visitor.services(request).games.named(game)
    return render(request, template, context)


def _entrance(request: Request, status: int = 200, **given: object) -> Response:
    games = visitor.services(request).games.registry.values()
    matches = [("match", game) for game in games if game.seats[-1] > 1]
    context = {
        "plans": [("race", game) for game in games] + ([] if given.get("racing") else matches),
        "option_scripts": [f"{game.name}/web/options.js" for game in games],
        "option_styles": [f"{game.name}/web/options.css" for game in games],
        "max_racers": MAX_RACERS,
        "typed": "",
        "problem": None,
        "changing": "",
        "racing": "",
    }
    return render(request, "classroom/web/entrance.html", context | given, status)


ROUTES = [
    Route("/rooms", entrance),
    Route("/rooms/homework", partial(of_class, "classes/new")),
    Route("/rooms/{code}", room_page),
    Route("/rooms/{code}/class", class_page),
    Route("/rooms/{code}/qr.svg", qr_code),
    Route("/rooms/{code}/{game}/task", task_page),
    Route("/rooms/{code}/{game}/practice", practice_page),
    Route("/rooms/{code}/{game}/example", example_page),
    Route("/classes/{code}", partial(of_class, "classes/page")),
    Route("/classes/{code}/cards", partial(of_class, "classes/cards")),
    Route("/classes/{code}/homework", partial(of_class, "setting")),
    Route("/classes/{code}/race", race_page),
    Route("/classes/{code}/pupils/{number}", partial(of_class, "classes/pupil")),
]

"""The way into a room: by its code or its link, with a browser that keeps cookies."""

from secrets import compare_digest
from typing import Annotated, Literal

from fastapi import Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.requests import HTTPConnection

from parlour.classroom.room import Room, no_such_room
from parlour.core.text import t
from parlour.hosts.server import visitor
from parlour.hosts.server.limits import WRONG_CODES
from parlour.refusal import Forbidden, Missing

KEY_COOKIE = "room-key"

Cookies = Annotated[
    Literal["check", "sent"] | None,
    Query(description="`check` first makes sure, by a redirect, that the client keeps cookies."),
]


async def find_room(request: HTTPConnection, code: str) -> tuple[Room, str | None]:
    """The room and who is asking. Wrong codes shut out neither members nor holders of the link."""
    player = await visitor.known_player(request)
    try:
        room = await visitor.services(request).rooms.look(code)
    except Missing:
        room = None
    if room is None or not (room.member_of(player) or has_key(request, room)):
        with visitor.guessing(request, WRONG_CODES):
            if room is None:
                raise no_such_room()
    return room, player


def link_to(request: Request, room: Room) -> str:
    return f"{visitor.shared_url(request)}/rooms/{room.code}?key={room.key}"


def has_key(request: HTTPConnection, room: Room) -> bool:
    key = request.query_params.get("key") or request.cookies.get(KEY_COOKIE, "")
    return compare_digest(key.encode(errors="replace"), room.key.encode())


async def check_cookies(request: Request, cookies: Cookies) -> Response | None:
    """A redirect that hands out the player's cookie, if it has yet to be seen coming back.

    A browser that drops it would otherwise add a new member with each press of Join.
    """
    if cookies is None or await visitor.known_player(request):
        return None
    if cookies == "sent":
        raise Forbidden(
            t("Playing together needs cookies. Allow them for this site and try again.")
        )
    await visitor.player(request)
    return RedirectResponse("?cookies=sent", 307)

"""Adds rooms to a server."""

from fastapi import FastAPI

from parlour.server.rooms import pages
from parlour.server.rooms.api import host, members, pupil, teacher
from parlour.server.rooms.live import route as live
from parlour.server.rooms.service import Rooms
from parlour.server.rooms.turnstile import Turnstile


def add_rooms(app: FastAPI, rooms: Rooms, *, limited: bool) -> None:
    app.state.sockets = live.Sockets(rooms, limited=limited)
    for part in (members, host, teacher, pupil, live, pages):
        app.include_router(part.router)
    app.add_middleware(Turnstile)

"""Adds rooms to a server."""

from fastapi import FastAPI

from parlour.classroom import pages
from parlour.classroom.api import host, members, pupil, teacher
from parlour.classroom.live import route as live
from parlour.classroom.service import Rooms
from parlour.classroom.turnstile import Turnstile


def add_rooms(app: FastAPI, rooms: Rooms, *, limited: bool) -> None:
    app.state.sockets = live.Sockets(rooms, limited=limited)
    for part in (members, host, teacher, pupil, live, pages):
        app.include_router(part.router)
    app.add_middleware(Turnstile)

"""Adds rooms to a server. See `hosts/server/serving.py`."""

from starlette.routing import BaseRoute, WebSocketRoute

from parlour.classroom import pages
from parlour.classroom.books import Books
from parlour.classroom.classes.book import ServedBooks
from parlour.classroom.classes.service import Classes
from parlour.classroom.live.route import Sockets
from parlour.classroom.operations import classes, host, members, projector, pupil
from parlour.classroom.service import Rooms
from parlour.classroom.storage.classes import SqlClasses
from parlour.classroom.storage.notices import notices_for
from parlour.classroom.storage.parting import follow_players
from parlour.classroom.storage.rooms import SqlRooms
from parlour.hosts.server.services import Services

OPERATIONS = classes, members, host, pupil, projector


def serve(services: Services) -> list[BaseRoute]:
    app, database, limited = services.app, services.database, services.limited
    follow_players(database, services.sweep)
    rooms = Rooms(app, SqlRooms(database), notices_for(database), limited=limited)
    app.add_parts(rooms)
    app.add_parts(Classes(app, SqlClasses(database)))
    app.part(Books).served = ServedBooks(app)
    services.chores.append(rooms.run)
    sockets = Sockets(app, limited=limited)
    return [WebSocketRoute("/api/rooms/{code}/live", sockets.follow), *pages.ROUTES]

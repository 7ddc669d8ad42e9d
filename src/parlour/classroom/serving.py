"""Adds rooms to a server. See `hosts/server/serving.py`."""

from starlette.routing import BaseRoute, WebSocketRoute

from parlour.classroom import pages
from parlour.classroom.live.route import Sockets
from parlour.classroom.operations import host, members, projector, pupil, tasks, teacher
from parlour.classroom.service import Rooms
from parlour.classroom.storage.notices import notices_for
from parlour.classroom.storage.rooms import SqlRooms
from parlour.hosts.server.services import Services

OPERATIONS = members, host, teacher, pupil, tasks, projector


def serve(services: Services) -> list[BaseRoute]:
    app, database, limited = services.app, services.database, services.limited
    subjects = {feature.name: feature.subject for feature in app.features}
    store, notices = SqlRooms(database), notices_for(database)
    rooms = Rooms(app.games, app.coaching, subjects, store, notices, limited=limited)
    app.add_parts(rooms)
    services.chores.append(rooms.run)
    sockets = Sockets(app, limited=limited)
    return [WebSocketRoute("/api/rooms/{code}/live", sockets.follow), *pages.ROUTES]

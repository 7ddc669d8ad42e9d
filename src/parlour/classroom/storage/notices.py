"""Tells other server processes that a room has changed, by PostgreSQL's LISTEN and NOTIFY.

All that a notice says is in the store too, so a lost one costs only time: whoever missed it reads
the room again.
"""

import asyncio
import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from sqlalchemy import Connection, func, select, text

from parlour.classroom.room import Attempt
from parlour.classroom.store import Notice, Notices
from parlour.hosts.server.storage.database import Database
from parlour.refusal import Unavailable

CHANNEL = "parlour_rooms"
# A payload must stay under 8,000 bytes, and a notice takes at most 180.
NOTICES_IN_PAYLOAD = 40
GATHERING = 0.02
RETRY = 0.5
# How long the listener may take to see that it should stop.
WAKING = 0.25
# A connection that has died in silence is found out by using it.
WAKINGS_BETWEEN_CHECKS = 40

log = logging.getLogger(__name__)


def notices_for(database: Database) -> Notices:
    return NoNotices() if database.is_sqlite else PostgresNotices(database)


class NoNotices:
    """SQLite serves one process, which has nobody to tell."""

    def send(self, notice: Notice) -> None:
        pass

    async def run(self, hear: Callable[[Notice], None], missed: Callable[[], None]) -> None:
        pass


class PostgresNotices:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsent: dict[tuple[str, str | None], Notice] = {}
        self._has_unsent = asyncio.Event()

    def send(self, notice: Notice) -> None:
        key = notice.code, notice.game_id
        self._unsent[key] = max(notice, self._unsent.get(key, notice), key=lambda n: n.version)
        self._has_unsent.set()

    async def run(self, hear: Callable[[Notice], None], missed: Callable[[], None]) -> None:
        loop, stopped = asyncio.get_running_loop(), threading.Event()

        def receive(payload: str | None) -> None:
            if payload is None:
                missed()
            for code, version, game_id, attempt in json.loads(payload or "[]"):
                hear(Notice(code, version, game_id, attempt and Attempt(*attempt)))

        def pass_on(payload: str | None) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(receive, payload)

        # In a thread, because psycopg cannot wait on the event loop that Windows has by default.
        threading.Thread(target=self._listen, args=[pass_on, stopped], daemon=True).start()
        try:
            await self._send_all()
        finally:
            stopped.set()

    async def _send_all(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            with suppress(Unavailable):
                await self._notify(list(self._unsent.values()))
            await asyncio.sleep(GATHERING)

    async def _notify(self, notices: list[Notice]) -> None:
        def notify(db: Connection) -> None:
            # NOTIFY holds a lock of the whole cluster until its commit, which need not be durable.
            db.execute(text("SET LOCAL synchronous_commit = off"))
            for start in range(0, len(notices), NOTICES_IN_PAYLOAD):
                part = notices[start : start + NOTICES_IN_PAYLOAD]
                db.execute(select(func.pg_notify(CHANNEL, json.dumps(part, separators=(",", ":")))))

        self._unsent.clear()
        await self._database.write(notify)

    def _listen(self, pass_on: Callable[[str | None], None], stopped: threading.Event) -> None:
        """Passes on each payload, and None whenever listening begins anew."""
        import psycopg  # Slow to import, and of no use to a server on SQLite.

        engine = self._database.reading
        _, address = engine.dialect.create_connect_args(self._database.url)
        while not stopped.is_set():
            try:
                with psycopg.connect(**{"connect_timeout": 5, **address}, autocommit=True) as db:
                    db.execute(f"LISTEN {CHANNEL}")
                    pass_on(None)
                    for waking in count(1):
                        for notify in db.notifies(timeout=WAKING):
                            pass_on(notify.payload)
                        if stopped.is_set():
                            return
                        if waking % WAKINGS_BETWEEN_CHECKS == 0:
                            db.execute("SELECT 1")
            except psycopg.Error as error:
                log.info("Listening for notices again soon: %s", error)
                stopped.wait(RETRY)

"""Connections and transactions, run in threads so that the event loop never waits for a disk."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from parlour.core.text import t
from parlour.hosts.server.storage import faults, tables
from parlour.refusal import Malformed, Unavailable, changed_meanwhile

Result = TypeVar("Result")
READERS = 4
POSTGRESQL_WRITERS = 4
SQLITE_SETTINGS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS a plain fsync leaves the data in the disk's own cache.
    "fullfsync=ON",
    "foreign_keys=ON",
    # Moves rewrite the same few pages, and a checkpoint copies each page only once.
    "wal_autocheckpoint=4000",
    "journal_size_limit=33554432",
)
# A database that has gone in silence must not hold a request for minutes. The URL may differ.
POSTGRESQL_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "2",
    "tcp_user_timeout": "20000",
    "client_encoding": "utf8",
    "application_name": "parlour",
}
DEADLOCK = "40P01"
# While a fault lasts every request meets it, and the log may be on the disk that is full.
SECONDS_BETWEEN_COMPLAINTS = 10

log = logging.getLogger(__name__)


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # SQLite gets one writing connection: two would only wait for each other's locks.
        writers = 1 if self.is_sqlite else POSTGRESQL_WRITERS
        self.writing = self._engine(writers, "BEGIN IMMEDIATE")
        # In PostgreSQL each query sees its own moment anyway, so BEGIN would only cost a trip.
        alone = {} if self.is_sqlite else {"isolation_level": "AUTOCOMMIT"}
        self.reading = self._engine(READERS, "BEGIN", **alone)
        self._writers = ThreadPoolExecutor(writers, "write")
        self._readers = ThreadPoolExecutor(READERS, "read")
        self._quiet_until = 0.0
        # For features with tables of their own. Each is called in the transaction that deletes a
        # player, with that player and the one to whom they are joined, if any.
        self.on_parting: set[Callable[[Database, Connection, str, str | None], None]] = set()

    async def read(self, work: Callable[[Connection], Result]) -> Result:
        return await self._run(self._readers, self.reading, work)

    async def write(self, work: Callable[[Connection], Result]) -> Result:
        """One transaction, on disk when this returns. A broken constraint is a `Conflict`."""
        return await self._run(self._writers, self.writing, work)

    async def check(self) -> None:
        await self.read(lambda db: db.execute(select(tables.games.c.id).limit(1)).all())

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self.reading.dispose()
        self.writing.dispose()

    async def _run(
        self, threads: ThreadPoolExecutor, engine: Engine, work: Callable[[Connection], Result]
    ) -> Result:
        def transaction() -> Result:
            while True:
                try:
                    with engine.begin() as connection:
                        return work(connection)
                except DBAPIError as error:
                    # PostgreSQL ends a deadlock by undoing one side, which may simply go again.
                    if getattr(error.orig, "sqlstate", None) != DEADLOCK:
                        raise

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, transaction)
        except IntegrityError as error:
            raise changed_meanwhile() from error
        except DataError as error:
            raise Malformed(t("The request holds a value that cannot be stored.")) from error
        except DBAPIError as error:
            fault = faults.fault_of(error.orig)
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + SECONDS_BETWEEN_COMPLAINTS
                log.error("%s", faults.for_owner(self.url, fault, error.orig))
            raise Unavailable(faults.for_player(fault)) from error

    def _engine(self, connections: int, begin: str, **options: str) -> Engine:
        defaults = {} if self.is_sqlite else POSTGRESQL_DEFAULTS
        # Parameters hold codes and token hashes, which no log may show.
        engine = create_engine(
            self.url,
            connect_args={k: v for k, v in defaults.items() if k not in self.url.query},
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
            pool_pre_ping=not self.is_sqlite,
            **options,
        )
        if self.is_sqlite:
            event.listen(engine, "connect", _configure_sqlite)
            event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
        return engine


def _configure_sqlite(connection: Any, _record: object) -> None:
    # The driver's own BEGIN comes too late, and is never IMMEDIATE.
    connection.isolation_level = None
    for setting in SQLITE_SETTINGS:
        connection.execute(f"PRAGMA {setting}")

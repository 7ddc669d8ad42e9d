"""What a database's errors mean: for the player who meets one, and for the site's owner."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from parlour.core.text import Phrase, Text, t
from parlour.refusal import Unavailable


class Fault(Enum):
    FULL = "cannot be written: its disk is full or failing. Free some space"
    READ_ONLY = "cannot be written: it is read-only, or belongs to another user"
    DAMAGED = "is damaged, or is not a database. Put it aside, and use `parlour restore`"
    BUSY = "is locked by another program"
    AWAY = "cannot be reached. Check that it is running, and check the URL"
    OTHER = "cannot be used"


_SQLITE = {
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_IOERR: Fault.FULL,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Fault.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
    sqlite3.SQLITE_BUSY: Fault.BUSY,
}
# By SQLSTATE, or else by its class, which is the first two characters.
_POSTGRESQL = {
    "53100": Fault.FULL,
    "58030": Fault.FULL,
    "25006": Fault.READ_ONLY,
    "42501": Fault.READ_ONLY,
    "XX001": Fault.DAMAGED,
    "XX002": Fault.DAMAGED,
    "55P03": Fault.BUSY,
    "08": Fault.AWAY,
    "57": Fault.AWAY,
}


def fault_of(error: BaseException | None) -> Fault:
    """`error` is the driver's own."""
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, Fault.OTHER)
    # An error without a state did not come from the server.
    state = getattr(error, "sqlstate", None) or "08"
    return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2], Fault.OTHER)


def for_player(fault: Fault) -> Phrase:
    return {
        Fault.FULL: t("The server’s disk is full, so nothing can be saved just now."),
        Fault.READ_ONLY: t("The server may not write to its database, so nothing can be saved."),
        Fault.DAMAGED: t("The server’s database is damaged. Its owner has to restore it."),
    }.get(fault, t("The server cannot use its database just now."))


def for_owner(url: URL, fault: Fault, cause: object) -> Phrase:
    # Only the first line: PostgreSQL goes on to quote the values.
    said = str(cause).strip().partition("\n")[0]
    return plainly(f"The database {place(url)} {fault.value}. ({said})")


def plainly(message: str) -> Phrase:
    """For the command line and the log, which are in English."""
    return Text("{message}", {"message": message})


def place(url: URL) -> str:
    """Where a database is, without its password."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return URL.create("postgresql", None, None, url.host, url.port, url.database).render_as_string()


@contextmanager
def explained(url: URL, sqlite: URL | None = None) -> Iterator[None]:
    """For commands: a database's failure becomes a refusal that its owner can act on.

    Where a SQLite file is in use beside PostgreSQL, `sqlite` names it.
    """
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        failed = sqlite if sqlite and isinstance(cause, sqlite3.Error) else url
        raise Unavailable(for_owner(failed, fault_of(cause), cause)) from error

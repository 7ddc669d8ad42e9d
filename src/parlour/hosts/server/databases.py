"""Finds and opens the database that the settings name."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage import schema
from parlour.hosts.server.storage.database import Database, sqlite_url
from parlour.hosts.server.storage.faults import plainly
from parlour.refusal import Malformed, Unavailable

FILE = "parlour.sqlite3"
POSTGRESQL = "postgresql+psycopg"


def database_url(settings: Settings) -> URL:
    if not settings.database:
        return sqlite_url(settings.data / FILE)
    try:
        url = make_url(settings.database.strip())
    except (ArgumentError, ValueError):
        raise _not_a_url() from None
    if url.drivername in ("postgres", "postgresql", POSTGRESQL):
        if "@" in (url.host or ""):
            # The rest of a password, which messages would show as the host.
            raise _not_a_url()
        _check_driver()
        return url.set(drivername=POSTGRESQL)
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return sqlite_url(Path(str(url.database)))
    raise _not_a_url()


def sqlite_file(settings: Settings) -> Path | None:
    url = database_url(settings)
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def open_database(settings: Settings) -> Database:
    """Made if it is missing, and migrated if it is old."""
    if file := sqlite_file(settings):
        make_folder(file.parent)
    database = Database(database_url(settings))
    try:
        schema.upgrade(database)
    except BaseException:
        database.close()
        raise
    return database


def make_folder(folder: Path) -> None:
    try:
        # Other users of the machine could read the hidden codes.
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        why = f"Cannot make the folder {folder}: {error.strerror}. Choose another with --data."
        raise Unavailable(plainly(why)) from error


def _check_driver() -> None:
    """Where the driver has no wheels, as on Windows for ARM, it borrows the system's library."""
    try:
        import psycopg  # noqa: F401
    except ImportError as error:
        why = (
            "PostgreSQL needs its client library, libpq, on this machine. Install it (libpq5 on "
            "Debian; on Windows, PostgreSQL's command line tools, with their folder on PATH), or "
            'run `pip install "psycopg[binary]"` if that has a wheel for it.'
        )
        raise Unavailable(plainly(why)) from error


def _not_a_url() -> Malformed:
    """It does not repeat the URL, which may hold a password."""
    return Malformed(
        plainly(
            "--database (PARLOUR_DATABASE): Give a URL such as "
            "postgresql://user:password@host:5432/name. Write an @ in the password as %40."
        )
    )

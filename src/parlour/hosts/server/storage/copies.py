"""Backups, and copying a site from one database into another. A backup is always a SQLite file."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import JSON, URL, Connection, MetaData, Table, Text, cast, column, select, table

from parlour.hosts.server.storage import schema
from parlour.hosts.server.storage.database import Database, sqlite_url
from parlour.hosts.server.storage.faults import (
    Fault,
    explained,
    fault_of,
    for_owner,
    place,
    plainly,
)
from parlour.hosts.server.storage.tables import metadata
from parlour.refusal import Conflict, Missing, Unavailable

ROWS_AT_ONCE = 2000


def back_up(source: URL, to: Path) -> None:
    """One moment of a site, which may be serving, and may be of an older version.

    The file appears whole or not at all.
    """
    if to.exists():
        raise Conflict(plainly(f"{to} exists already. Give the backup another name."))
    with _scratch_file(to.parent) as partial:
        is_sqlite = source.get_backend_name() == "sqlite"
        (_snapshot_sqlite if is_sqlite else _snapshot_postgresql)(source, partial)
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
            if sys.platform == "darwin":
                import fcntl

                # A network disk may not know this one.
                with suppress(OSError):
                    fcntl.fcntl(written, fcntl.F_FULLFSYNC)
        partial.rename(to)


@contextmanager
def opened(file: Path) -> Iterator[Database]:
    """A backup or a SQLite site, at this version. Only a copy of the file is migrated."""
    with _scratch_file(Path(tempfile.gettempdir())) as scratch:
        _snapshot_sqlite(sqlite_url(file), scratch)
        with closing(Database(sqlite_url(scratch))) as copy:
            with explained(copy.url), copy.reading.begin() as db:
                schema.revision(db, str(file))
            schema.upgrade(copy)
            yield copy


def copy_site(source: Database, target: Database) -> dict[str, int]:
    """Into an empty database, whole or not at all. Gives the number of rows in each table."""
    tables = metadata.sorted_tables
    with explained(target.url), source.reading.begin() as old, target.writing.begin() as new:
        if any(new.execute(select(each).limit(1)).first() for each in tables):
            why = "already holds a site, which is left as it is. Choose an empty one"
            raise Conflict(plainly(f"The database {place(target.url)} {why}."))
        counts = {each.name: _copy(each, old, new) for each in tables}
        if not target.is_sqlite:
            new.exec_driver_sql(f"ANALYZE {', '.join(counts)}")
    return counts


def read_only_uri(file: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a Windows share's goes into the path."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file://{'' if path.startswith('/') else '/'}{path}?mode=ro"


def _snapshot_sqlite(source: URL, to: Path) -> None:
    file = Path(str(source.database))
    if not file.is_file():
        raise _no_site(source)
    read_only = read_only_uri(file.resolve())
    with explained(source), closing(sqlite3.connect(read_only, uri=True)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchall():
            raise _no_site(source)
        try:
            db.execute("VACUUM INTO ?", [str(to)])
        except sqlite3.Error as error:
            if fault_of(error) is not Fault.FULL:
                raise
            raise Unavailable(for_owner(sqlite_url(to), Fault.FULL, error)) from error


def _snapshot_postgresql(source: URL, to: Path) -> None:
    with closing(Database(source)) as site, closing(Database(sqlite_url(to))) as copy:
        one_moment = site.reading.execution_options(isolation_level="REPEATABLE READ")
        with explained(source, copy.url), one_moment.begin() as old:
            revision = schema.revision(old, place(source))
            if revision is None:
                raise _no_site(source)
            schema.upgrade(copy, revision)
            with copy.writing.begin() as new:
                as_it_was = MetaData()
                as_it_was.reflect(new, only=lambda name, _: name != schema.VERSION.name)
                for each in as_it_was.sorted_tables:
                    _copy(each, old, new)
    # Without a write-ahead log it can be read anywhere, even on a read-only disk.
    with explained(copy.url), closing(sqlite3.connect(to)) as db:
        db.execute("PRAGMA journal_mode=DELETE")


def _copy(rows: Table, old: Connection, new: Connection) -> int:
    """JSON goes as the text that it is, which also keeps its null apart from SQL's."""
    is_json = {each.name for each in rows.c if isinstance(each.type, JSON)}
    read = [cast(each, Text) if each.name in is_json else each for each in rows.c]
    written = [column(each.name, None if each.name in is_json else each.type) for each in rows.c]
    insert, count = table(rows.name, *written).insert(), 0
    found = old.execute(select(*read).execution_options(yield_per=ROWS_AT_ONCE))
    for part in found.mappings().partitions():
        new.execute(insert, list(map(dict, part)))
        count += len(part)
    return count


def _no_site(source: URL) -> Missing:
    return Missing(plainly(f"There is no Parlour site in {place(source)}."))


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """Only its owner may read it: a site holds hidden codes and the daily puzzles' secret."""
    try:
        with tempfile.TemporaryDirectory(prefix=".parlour-", dir=folder) as scratch:
            file = Path(scratch, "copy.sqlite3")
            file.touch(0o600)
            yield file
    except OSError as error:
        raise Unavailable(plainly(f"Cannot write in {folder}: {error.strerror}.")) from error

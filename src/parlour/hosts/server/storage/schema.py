"""Brings a database up to this version's schema, or says why it must be left alone."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, column, false, func, inspect, select, table, update

from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.faults import Fault, explained, for_owner, place, plainly
from parlour.refusal import Unavailable

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).with_name("migrations")
# Oldest first. Each file's name starts with its revision, so a usual start needs no Alembic.
REVISIONS = sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
VERSION = table("alembic_version", column("version_num"))
# Any number will do, as long as every version of Parlour uses the same one.
MIGRATION_LOCK = 0x7061726C
# A larger file would take too long to read through at every start.
CHECKED_BYTES = 32 * 2**20


def upgrade(database: Database, to: str = REVISIONS[-1]) -> None:
    """Of several processes that start at once, one migrates while the others wait."""
    with explained(database.url), database.writing.begin() as db:
        if not database.is_sqlite:
            db.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        is_behind = revision(db, place(database.url)) != to
        if database.is_sqlite and (is_behind or _size(db) <= CHECKED_BYTES):
            _check_pages(db)
        if is_behind:
            from alembic import command

            command.upgrade(alembic_config(db), to)
        # Changes nothing, but finds a read-only database before the first player does.
        db.execute(update(VERSION).where(false()).values(version_num=to))


def revision(db: Connection, name: str) -> str | None:
    """None for an empty database."""
    tables = inspect(db).get_table_names()
    found: str | None = db.scalar(select(VERSION)) if VERSION.name in tables else None
    if found in REVISIONS or not tables:
        return found
    if found and found.isdecimal() and len(found) == len(REVISIONS[-1]):
        why = "was made by a newer Parlour. Update Parlour to open it"
    else:
        why = "belongs to another program. Give Parlour a database of its own"
    raise Unavailable(plainly(f"The database {name} {why}."))


def _check_pages(db: Connection) -> None:
    """Reads a SQLite file through."""
    verdict = db.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
    if verdict != "ok":
        raise Unavailable(for_owner(db.engine.url, Fault.DAMAGED, verdict.splitlines()[-1]))


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _size(db: Connection) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(db.exec_driver_sql(query).scalar_one())

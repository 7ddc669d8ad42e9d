from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Integer, event, inspect

from parlour.hosts.server import databases
from parlour.hosts.server.settings import Settings
from parlour.hosts.server.storage import schema
from parlour.hosts.server.storage.database import Database
from parlour.hosts.server.storage.tables import metadata
from tests.support.servers import Player, ServerProcess, ok, wait_until


def test_the_migrations_give_the_schema_of_the_tables(database):
    with database.reading.begin() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        # Alembic does not compare primary keys.
        for table in metadata.sorted_tables:
            key = inspect(db).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_the_names_of_the_files_are_the_revisions_in_order():
    scripts = ScriptDirectory.from_config(schema.alembic_config(None)).walk_revisions()
    assert [script.revision for script in scripts] == schema.REVISIONS[::-1]


def test_no_table_has_a_sequence_which_a_copy_would_leave_behind():
    keys = [list(table.primary_key) for table in metadata.sorted_tables]
    assert not [key for key in keys if len(key) == 1 and isinstance(key[0].type, Integer)]


def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path, database_url):
    url = databases.database_url(Settings(data=tmp_path, database=database_url))
    with closing(Database(url)) as database:
        schema.upgrade(database, "0001")

        def tables():
            with database.reading.begin() as db:
                return schema.revision(db, "test"), inspect(db).get_table_names()

        def fail(connection, cursor, statement, *_):
            if "CREATE TABLE members" in statement:
                raise KeyboardInterrupt

        before = tables()
        event.listen(database.writing, "before_cursor_execute", fail)
        with pytest.raises(KeyboardInterrupt):
            schema.upgrade(database)
        assert tables() == before
        event.remove(database.writing, "before_cursor_execute", fail)
        schema.upgrade(database)
        assert tables()[0] == schema.REVISIONS[-1]


def test_servers_that_start_together_take_turns_to_migrate(postgres_url):
    with (
        psycopg.connect(postgres_url, autocommit=True) as db,
        ThreadPoolExecutor() as threads,
        ExitStack() as stack,
    ):
        # Holding the lock brings both to the empty database at the same moment.
        db.execute("SELECT pg_advisory_lock(%s)", [schema.MIGRATION_LOCK])
        starting = [threads.submit(ServerProcess, "--database", postgres_url) for _ in range(2)]
        waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        try:
            wait_until(lambda: db.execute(waiting).fetchone() == (2,))
        finally:
            db.execute("SELECT pg_advisory_unlock_all()")
            servers = [stack.enter_context(server.result()) for server in starting]
        for server in servers:
            with Player(server.url) as player:
                ok(player.get("/healthz"))


def test_sqlite_waits_for_the_disk(own_server):
    with own_server.database.writing.begin() as db:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names] == ["wal", 2, 1]

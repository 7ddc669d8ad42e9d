"""Alembic runs this. All migrations share the caller's transaction, so they apply whole or not."""

from alembic import context

from parlour.hosts.server.storage.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    transactional_ddl=True,
)
context.run_migrations()

"""A database is emptied for each test: connecting and compiling its SQL cost more than most."""

from parlour.hosts.server.storage import tables


def emptied(database):
    database.on_parting.clear()
    with database.writing.begin() as db:
        for table in reversed(tables.metadata.sorted_tables):
            db.execute(table.delete())
    return database

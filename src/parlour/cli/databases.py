"""Finds and opens the database that the settings name."""

from sqlalchemy import URL, make_url

from parlour.cli.settings import Settings
from parlour.storage import schema
from parlour.storage.database import Database


def open_database(settings: Settings) -> Database:
    if settings.database:
        url = make_url(settings.database)
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
    else:
        settings.data.mkdir(parents=True, exist_ok=True)
        url = URL.create("sqlite", database=str(settings.data / "parlour.sqlite3"))
    database = Database(url)
    schema.upgrade(database)
    return database

"""The `parlour backup`, `parlour restore` and `parlour copy` commands."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter

from parlour.core.terminal import out, working
from parlour.hosts.server.commands.serve import Data, DatabaseUrl

if TYPE_CHECKING:
    from parlour.hosts.server.settings import Settings


def backup(
    file: Annotated[
        Path | None,
        Argument(
            help="The file to make, or a folder to make it in.",
            show_default="parlour-<date>-<time>.sqlite3",
        ),
    ] = None,
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Save the whole site in one file. It may go on serving meanwhile."""
    from datetime import datetime

    from parlour.hosts.server.databases import database_url
    from parlour.hosts.server.storage.copies import back_up

    if file is None or file.is_dir():
        file = Path(file or "", f"parlour-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3")
    with working("Backing up"):
        back_up(database_url(_settings(data, database)), file)
    out.print(f"Saved the site in {file}.")


def restore(
    file: Annotated[Path, Argument(help="A file that `parlour backup` made.")],
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Bring a backup into an empty database, SQLite or PostgreSQL."""
    _bring(file, _settings(data, database))


def copy(data: Data = None, database: DatabaseUrl = None) -> None:
    """Copy a SQLite site to PostgreSQL. From --data, into the empty database at --database."""
    from parlour.hosts.server.databases import FILE

    settings = _settings(data, database)
    if not settings.database:
        raise BadParameter("Give the URL of the database to copy into.", param_hint="--database")
    _bring(settings.data / FILE, settings)


def _settings(data: Path | None, database: str | None) -> "Settings":
    from parlour.hosts.server.settings import Settings

    return Settings.read(data=data, database=database, workers=1)


def _bring(file: Path, settings: "Settings") -> None:
    from parlour.hosts.server.databases import open_database
    from parlour.hosts.server.storage import copies
    from parlour.hosts.server.storage.faults import place

    with working("Copying"), copies.opened(file) as site, closing(open_database(settings)) as new:
        rows = copies.copy_site(site, new)
    counts = ", ".join(f"{name}: {rows[name]:,}" for name in ("players", "games", "moves", "rooms"))
    out.print(f"Copied the site into {place(new.url)} ({counts}).")

"""The `parlour serve` command."""

import gc
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

Data = Annotated[
    Path | None, Option(help="Folder of the SQLite database.", show_default="your data folder")
]
DatabaseUrl = Annotated[
    str | None, Option(help="A postgresql:// URL, to use instead of SQLite.", metavar="URL")
]


def serve(
    host: Annotated[str | None, Option(help="Address to bind.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, Option(help="0 takes any free one.", show_default="8000")] = None,
    data: Data = None,
    database: DatabaseUrl = None,
    workers: Annotated[
        int | None, Option(help="Server processes. Several need PostgreSQL.", show_default="1")
    ] = None,
    lan: Annotated[
        bool | None,
        Option("--lan", help="Let other devices on this network in, and print a QR code."),
    ] = None,
    public_url: Annotated[
        str | None, Option(help="The address that players type, behind a proxy.", metavar="URL")
    ] = None,
    proxy: Annotated[
        str | None, Option(help="Addresses of the proxies whose forwarded headers count.")
    ] = None,
    framed_by: Annotated[
        str | None, Option(help="Sites that may show the pages in a frame.", metavar="URLS")
    ] = None,
) -> None:
    """Serve the games. Each option can also be set as PARLOUR_<NAME>."""
    start(
        host=host,
        port=port,
        data=data,
        database=database,
        workers=workers,
        lan=lan,
        public_url=public_url,
        proxy=proxy,
        framed_by=framed_by,
    )


def start(*, open_browser: bool = False, **options: object) -> None:
    # Imports leave next to no garbage, and looking for it takes a tenth of the start.
    gc.disable()
    from parlour.hosts.server.commands import server
    from parlour.hosts.server.settings import Settings

    gc.freeze()
    gc.enable()
    server.run(Settings.read(**options), open_browser=open_browser and sys.stdout.isatty())

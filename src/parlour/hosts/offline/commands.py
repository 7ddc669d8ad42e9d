"""The `parlour site` command."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from typer import Argument, BadParameter, Option

from parlour.core.terminal import out, working


def site(
    folder: Annotated[Path, Argument(metavar="OUT", help="The folder to write, or to update.")],
    server: Annotated[
        str | None,
        Option(metavar="URL", help="A Parlour server to link to, for rooms and leaderboards."),
    ] = None,
    daily_seed: Annotated[
        str | None,
        Option(
            metavar="TEXT",
            help="Any text. It decides the daily puzzles.",
            show_default="that of the site in OUT, or a fixed one",
        ),
    ] = None,
) -> None:
    """Write the games as plain files, which play with no server. Building needs Node.js."""
    from parlour.hosts.offline.builder.folder import SiteFolder
    from parlour.hosts.offline.builder.site import site_files

    address = _address(server) if server else ""
    try:
        target = SiteFolder(folder)
        seed = daily_seed or target.earlier.daily_seed
        with working("Building the site (the first time takes a minute)"):
            files = site_files(seed, address)
            target.write(files, seed)
    except OSError as error:
        raise BadParameter(f"{error.filename or folder}: {error.strerror}.") from error
    size = sum(map(len, files.values())) / 1e6
    out.print(f"Wrote the site in {folder} ({len(files)} files, {size:.1f} MB).")
    out.print(f'Put it on any static host, or try it: python3 -m http.server -d "{folder}"')


def _address(server: str) -> str:
    try:
        url = urlsplit(server)
    except ValueError:
        url = urlsplit("")
    if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment:
        raise BadParameter("Give an address such as https://example.org.", param_hint="--server")
    return server.rstrip("/")

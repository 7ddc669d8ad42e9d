"""Gathers the commands. Each imports its heavy parts only when it runs, to keep the start quick."""

import sys
from importlib import metadata
from typing import Annotated

import typer

from parlour.core.terminal import allow_any_letter, err
from parlour.fields import commands as fields
from parlour.hosts.offline import commands as site
from parlour.hosts.server.commands import backups, serve
from parlour.icecream import commands as icecream
from parlour.network import commands as network
from parlour.refusal import Refusal

app = typer.Typer(
    pretty_exceptions_enable=False,
    # Plain help, as the one in boxes shows a flag as if it took a value.
    rich_markup_mode=None,
    context_settings={"max_content_width": 110},
)
for command in (serve.serve, site.site, backups.backup, backups.restore, backups.copy):
    app.command()(command)
app.add_typer(icecream.app, name="icecream")
app.add_typer(fields.app, name="fields")
app.add_typer(network.app, name="network")


@app.callback(invoke_without_command=True)
def parlour(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Two logic games for the browser. With no command, serve them and open the browser."""
    if version:
        print("parlour", metadata.version("parlour"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.start(open_browser=True)


def main() -> None:
    allow_any_letter()
    try:
        app(prog_name="parlour")
    except Refusal as refusal:
        err.print(f"Error: {refusal}", style="red")
        sys.exit(1)

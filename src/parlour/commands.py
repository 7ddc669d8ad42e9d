"""Gathers the commands. Each imports its heavy parts only when it runs, to keep the start quick."""

import sys
from importlib import import_module, metadata
from typing import Annotated

import typer

from parlour.core.terminal import allow_any_letter, err
from parlour.hosts.offline.commands import site
from parlour.hosts.server.commands import backups, serve
from parlour.refusal import Refusal
from parlour.registry import FEATURES

app = typer.Typer(
    pretty_exceptions_enable=False,
    # Plain help, as the one in boxes shows a flag as if it took a value.
    rich_markup_mode=None,
    context_settings={"max_content_width": 110},
)
for command in (serve.serve, site, backups.backup, backups.restore, backups.copy):
    app.command()(command)
for feature in FEATURES:
    if feature.commands:
        app.add_typer(import_module(feature.commands).app, name=feature.name)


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

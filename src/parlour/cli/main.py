"""Gathers the commands. Each imports its heavy parts only when it runs, to keep the start quick."""

import sys

import typer

from parlour.cli import fields, icecream, network
from parlour.cli.output import err
from parlour.refusal import Refusal

app = typer.Typer(pretty_exceptions_enable=False)
app.add_typer(icecream.app, name="icecream")
app.add_typer(fields.app, name="fields")
app.add_typer(network.app, name="network")


def main() -> None:
    try:
        app(prog_name="parlour")
    except Refusal as refusal:
        err.print(f"Error: {refusal}", style="red")
        sys.exit(1)

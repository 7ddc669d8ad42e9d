"""The `parlour icecream` commands."""

import typer

from parlour.icecream.commands.coaching import deal, hint, review, solve
from parlour.icecream.commands.options import with_rules
from parlour.icecream.commands.strategies import bots, strategy, total

app = typer.Typer(
    no_args_is_help=True, help="Hints, strategies, bots and puzzles for Ice Cream Code."
)
for command in (hint, solve, review, total, strategy, bots, deal):
    app.command()(with_rules(command))
